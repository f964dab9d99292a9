//! Decides when the game is saved.

use roundel_game::Board;
use roundel_store::{Marks, Session};

use super::Storage;

/// A kill loses about this much of a short game.
const SECONDS_BETWEEN_SAVES: f64 = 2.0;
/// A long game's save is large, and so is written a second less often for this many drops.
const DROPS_A_SECOND_MORE: f64 = 2000.0;
/// How soon to look again whether a replay has been written.
const SECONDS_TO_LISTEN: f64 = 0.05;

/// Differs whenever a game has changed in a way worth saving.
type Progress = (u64, u64, u32, Marks, Board);

pub(crate) struct Keeper {
    pub(crate) storage: Box<dyn Storage>,
    saved: Option<Progress>,
    next_save: f64,
}

impl Keeper {
    pub(crate) fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), saved: None, next_save: 0.0 }
    }

    /// Saves if it is time. Returns the seconds after which to call again, to save or to hear how a save went.
    pub(super) fn autosave(&mut self, session: &Session, now: f64) -> Option<f64> {
        let game = session.game();
        let progress = Some((game.seed(), game.ticks(), game.drops(), session.marks(), game.wanted_board()));
        if progress != self.saved && now >= self.next_save {
            self.next_save = now + SECONDS_BETWEEN_SAVES + f64::from(game.drops()) / DROPS_A_SECOND_MORE;
            if self.storage.autosave(session) {
                self.saved = progress;
            }
        }
        if self.storage.is_saving_replay() {
            return Some(SECONDS_TO_LISTEN);
        }
        (now < self.next_save).then_some(self.next_save - now)
    }
}
