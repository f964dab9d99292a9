//! The data folder as the game's storage.

use roundel_art::Skin;
use roundel_store::{DataFolder, Notice, Scores, Session, Settings};

use crate::screen::Storage;
use crate::words::{Words, fill};

impl Storage for DataFolder {
    fn resume(&mut self) -> Option<Session> {
        self.resume()
    }

    fn autosave(&mut self, session: &Session) -> bool {
        self.autosave(session)
    }

    fn save(&mut self, session: &Session) {
        self.save(session);
    }

    fn settings(&self) -> &Settings {
        self.settings()
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.save_settings(settings);
    }

    fn skin(&mut self) -> Option<Skin> {
        self.skin(|bytes| Skin::from_bytes(bytes).map_err(|cause| cause.to_string()))
    }

    fn save_skin(&mut self, skin: &Skin) {
        if skin.is_empty() { self.remove_skin() } else { self.save_skin(skin.to_bytes()) }
    }

    fn scores(&self) -> &Scores {
        self.scores()
    }

    fn record_score(&mut self, session: &Session) {
        self.record_score(session);
    }

    fn save_replay(&mut self, session: &Session) {
        self.save_replay(session);
    }

    fn is_saving_replay(&self) -> bool {
        self.is_saving_replay()
    }

    fn take_notices(&mut self, words: &Words) -> Vec<String> {
        let say = |notice| match notice {
            Notice::SetAside { path, cause, .. } => fill(words.set_aside, [&path.display(), &cause]),
            Notice::LeftAlone { path, cause, .. } => fill(words.left_alone, [&path.display(), &cause]),
            Notice::CannotSave { folder, cause, .. } => fill(words.cannot_save, [&folder.display(), &cause]),
            Notice::ReplaySaved(path) => fill(words.replay_saved, [&path.display()]),
            Notice::ReplayNotSaved(cause) => fill(words.replay_not_saved, [&cause]),
            other => other.to_string(),
        };
        self.take_notices().into_iter().map(say).collect()
    }
}
