//! The data folder. Nothing here fails: trouble becomes a notice, and the game goes on.

mod choices;
mod disk;
mod notice;
mod shared;

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs, io, mem};

use roundel_game::Phase;

use crate::{Replay, Scores, Session, Settings, files};
use disk::Claim;
pub use notice::Notice;
use shared::SharedFile;

const SCORES_FILE: &str = "scores.data";

/// One window's use of the data folder. Each window saves to a file of its own, and all share the scores, the
/// settings and the skin.
#[derive(Debug)]
pub struct DataFolder {
    path: PathBuf,
    save: Option<Claim>,
    writer: Option<JoinHandle<io::Result<()>>>,
    replay_writers: Vec<JoinHandle<io::Result<PathBuf>>>,
    scores: Scores,
    scores_unsaved: bool,
    settings: Settings,
    settings_file: SharedFile,
    skin_file: SharedFile,
    /// Whether the last write of the game or the scores failed.
    failing: bool,
    notices: Vec<Notice>,
}

impl DataFolder {
    /// The folder that `ROUNDEL_DATA_DIR` names, or else the platform's.
    pub fn open() -> Self {
        Self::at(disk::usual_path())
    }

    /// This folder, which is made when there is something to save.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let (path, mut notices): (PathBuf, _) = (path.into(), Vec::new());
        disk::remove_stale_drafts(&path);
        let settings_file = choices::settings_file(&path);
        Self {
            save: None,
            writer: None,
            replay_writers: Vec::new(),
            scores: disk::load_shared(&path.join(SCORES_FILE), Scores::from_bytes, &mut notices).unwrap_or_default(),
            scores_unsaved: false,
            settings: disk::load_shared(&settings_file.path, Settings::from_bytes, &mut notices).unwrap_or_default(),
            settings_file,
            skin_file: choices::skin_file(&path),
            failing: false,
            notices,
            path,
        }
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The newest saved game that no other window has open. Later saves replace it; without this call they go to a new
    /// file. A game that is over or untouched is given, for its rules and board, only if no other is waiting.
    pub fn resume(&mut self) -> Option<Session> {
        self.finish_writing();
        self.save = None;
        let mut found: Option<(Session, Option<Claim>)> = None;
        let is_waiting = |session: &Session| session.game().phase() != Phase::Over && session.game().drops() > 0;
        for path in disk::saves(&self.path) {
            // A read-only folder gives no claim, but its games can still be read.
            let claim = Claim::take(&path);
            if matches!(claim, Ok(None)) {
                continue;
            }
            let claim = claim.ok().flatten();
            let Some(session) = disk::load(&path, claim.as_ref(), Session::from_bytes, &mut self.notices) else {
                continue;
            };
            if session.game().phase() == Phase::Over {
                self.record_score(&session);
            }
            let stop = is_waiting(&session);
            let spent = if stop || found.is_none() { found.replace((session, claim)) } else { Some((session, claim)) };
            if let Some((_, Some(claim))) = spent.filter(|_| !self.scores_unsaved) {
                let _ = fs::remove_file(&claim.path);
            }
            if stop {
                break;
            }
        }
        let (session, claim) = found?;
        self.save = claim;
        Some(session)
    }

    /// Saves on another thread, so that no frame waits for the disk. While the last save is still being written it does
    /// nothing, and returns false.
    pub fn autosave(&mut self, session: &Session) -> bool {
        if self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return false;
        }
        self.finish_writing();
        self.retry_choices();
        let started = self.save_path().and_then(|path| {
            let session = session.clone();
            thread::Builder::new().name("save".into()).spawn(move || files::replace(&path, &session.to_bytes()))
        });
        match started {
            Ok(writer) => self.writer = Some(writer),
            Err(error) => self.note(Err(error)),
        }
        true
    }

    /// Saves and waits, as for a quit. Says whether the game is on the disk.
    pub fn save(&mut self, session: &Session) -> bool {
        self.finish_writing();
        self.hear_of_choices(true);
        self.autosave(session);
        self.finish_writing();
        self.hear_of_choices(true);
        !self.failing
    }

    /// The high scores, with those that could not be written yet.
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Enters a game in the high scores, beside any that other windows have entered. Gives its place from 0.
    pub fn record_score(&mut self, session: &Session) -> Option<usize> {
        self.scores.record(session)?;
        self.scores_unsaved = true;
        let written = self.write_scores();
        self.note(written);
        self.scores.record(session)
    }

    /// Writes the game's replay into `replays`, under a new name and on another thread. A notice tells how it went.
    pub fn save_replay(&mut self, session: &Session) {
        let (folder, session) = (self.path.join("replays"), session.clone());
        let write = move || {
            fs::create_dir_all(&folder)?;
            let replay = session.replay();
            files::add(&folder, &replay.file_stem(), Replay::EXTENSION, &replay.to_bytes())
        };
        match thread::Builder::new().name("replay".into()).spawn(write) {
            Ok(writer) => self.replay_writers.push(writer),
            Err(cause) => self.notices.push(Notice::ReplayNotSaved(cause)),
        }
    }

    /// Whether [`take_notices`](Self::take_notices) has yet to tell of a replay.
    pub fn is_saving_replay(&self) -> bool {
        !self.replay_writers.is_empty()
    }

    /// What the player has not been told yet. It does not wait.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing();
        }
        self.hear_of_choices(false);
        for writer in self.replay_writers.extract_if(.., |writer| writer.is_finished()) {
            self.notices.push(joined(writer).map_or_else(Notice::ReplayNotSaved, Notice::ReplaySaved));
        }
        mem::take(&mut self.notices)
    }

    fn save_path(&mut self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.path)?;
        let claim = self.save.take().map_or_else(|| Claim::new_save(&self.path), Ok)?;
        Ok(self.save.insert(claim).path.clone())
    }

    fn finish_writing(&mut self) {
        let Some(writer) = self.writer.take() else { return };
        let written = joined(writer).and_then(|()| self.write_scores());
        self.note(written);
    }

    fn write_scores(&mut self) -> io::Result<()> {
        if !self.scores_unsaved {
            return Ok(());
        }
        fs::create_dir_all(&self.path)?;
        let claim = Claim::wait_for(&self.path.join(SCORES_FILE))?;
        if claim.path.is_file()
            && let Some(mut scores) = disk::load_to_replace(&claim, Scores::from_bytes, &mut self.notices)?
        {
            scores.merge(&self.scores);
            self.scores = scores;
        }
        files::replace(&claim.path, &self.scores.to_bytes())?;
        self.scores_unsaved = false;
        Ok(())
    }

    fn note(&mut self, written: io::Result<()>) {
        self.failing = self.tell_once(written);
    }
}

fn joined<T>(writer: JoinHandle<io::Result<T>>) -> io::Result<T> {
    writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped")))
}

impl Drop for DataFolder {
    fn drop(&mut self) {
        self.finish_writing();
        let _ = self.write_scores();
        self.hear_of_choices(true);
        self.retry_choices();
        self.hear_of_choices(true);
        self.replay_writers.drain(..).for_each(|writer| _ = joined(writer));
    }
}
