//! Decides when the game is saved. Nothing else in the window knows where.

use roundel_art::Skin;
use roundel_game::Board;
use roundel_store::{DataFolder, Marks, Notice, Scores, Session, Settings};

use crate::words::{Words, fill};

/// A kill loses about this much of a short game.
const SECONDS_BETWEEN_SAVES: f64 = 2.0;
/// A long game's save is large, and so is written a second less often for this many drops.
const DROPS_A_SECOND_MORE: f64 = 2000.0;
/// How soon to look again whether a replay has been written.
const SECONDS_TO_LISTEN: f64 = 0.05;

/// Differs whenever a game has changed in a way worth saving.
type Progress = (u64, u64, u32, Marks, Board);

pub(crate) struct Keeper {
    folder: DataFolder,
    saved: Option<Progress>,
    next_save: f64,
}

impl Keeper {
    pub(crate) fn new(folder: DataFolder) -> Self {
        Self { folder, saved: None, next_save: 0.0 }
    }

    pub(super) fn resume(&mut self) -> Option<Session> {
        self.folder.resume()
    }

    /// Saves if it is time. Returns the seconds after which to call again, to save or to hear how a save went.
    pub(super) fn autosave(&mut self, session: &Session, now: f64) -> Option<f64> {
        let game = session.game();
        let progress = Some((game.seed(), game.ticks(), game.drops(), session.marks(), game.wanted_board()));
        if progress != self.saved && now >= self.next_save {
            self.next_save = now + SECONDS_BETWEEN_SAVES + f64::from(game.drops()) / DROPS_A_SECOND_MORE;
            if self.folder.autosave(session) {
                self.saved = progress;
            }
        }
        if self.folder.is_saving_replay() {
            return Some(SECONDS_TO_LISTEN);
        }
        (now < self.next_save).then_some(self.next_save - now)
    }

    pub(super) fn save_and_wait(&mut self, session: &Session) {
        self.folder.save(session);
    }

    pub(crate) fn settings(&self) -> Settings {
        self.folder.settings().clone()
    }

    pub(super) fn save_settings(&mut self, settings: &Settings) {
        self.folder.save_settings(settings);
    }

    pub(crate) fn skin(&mut self) -> Skin {
        self.folder.skin(|bytes| Skin::from_bytes(bytes).map_err(|cause| cause.to_string())).unwrap_or_default()
    }

    pub(super) fn save_skin(&mut self, skin: &Skin) {
        if skin.is_empty() { self.folder.remove_skin() } else { self.folder.save_skin(skin.to_bytes()) }
    }

    pub(super) fn scores(&self) -> &Scores {
        self.folder.scores()
    }

    pub(super) fn record_score(&mut self, session: &Session) {
        self.folder.record_score(session);
    }

    pub(super) fn save_replay(&mut self, session: &Session) {
        self.folder.save_replay(session);
    }

    pub(crate) fn take_notices(&mut self, words: &'static Words) -> impl Iterator<Item = String> + use<> {
        self.folder.take_notices().into_iter().map(|notice| match notice {
            Notice::SetAside { path, cause } => fill(words.set_aside, [&path.display(), &cause]),
            Notice::LeftAlone { path, cause } => fill(words.left_alone, [&path.display(), &cause]),
            Notice::CannotSave { folder, cause } => fill(words.cannot_save, [&folder.display(), &cause]),
            Notice::ReplaySaved(path) => fill(words.replay_saved, [&path.display()]),
            Notice::ReplayNotSaved(cause) => fill(words.replay_not_saved, [&cause]),
            other => other.to_string(),
        })
    }
}
