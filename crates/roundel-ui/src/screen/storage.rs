//! Where games, scores and choices are kept: the data folder, or the browser.

use roundel_art::Skin;
use roundel_store::{Scores, Session, Settings};

use crate::words::Words;

/// Nothing here fails or overwrites what it cannot read: trouble becomes a notice, and the game goes on.
pub(crate) trait Storage {
    /// The saved game. Later saves replace it; without this call it waits for another time.
    fn resume(&mut self) -> Option<Session>;

    /// False if it is busy, and has done nothing.
    fn autosave(&mut self, session: &Session) -> bool;

    /// As for a quit.
    fn save(&mut self, session: &Session);

    /// Whether there is a game to [`swap`](Self::swap) for.
    fn has_waiting(&self) -> bool {
        false
    }

    /// Gives a game that was waiting. The one in play waits in its turn.
    fn swap(&mut self, _in_play: &Session) -> Option<Session> {
        None
    }

    fn settings(&self) -> &Settings;

    fn save_settings(&mut self, settings: &Settings);

    fn skin(&mut self) -> Option<Skin>;

    fn save_skin(&mut self, skin: &Skin);

    fn scores(&self) -> &Scores;

    fn record_score(&mut self, session: &Session);

    fn save_replay(&mut self, session: &Session);

    /// Whether a notice about a replay is still to come.
    fn is_saving_replay(&self) -> bool {
        false
    }

    fn take_notices(&mut self, words: &Words) -> Vec<String>;
}
