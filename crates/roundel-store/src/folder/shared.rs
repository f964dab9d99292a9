//! A file that all windows share, where the last choice wins. It is written off the calling thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{fs, io, mem};

use super::disk::{self, Claim};
use super::{Notice, joined};
use crate::files;

/// Sees to what the file holds, just before it is replaced. An error leaves the file as it is.
pub(super) type MakeWay = fn(&Claim, &mut Vec<Notice>) -> io::Result<()>;

/// What is not on the disk yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Change {
    pub bytes: Option<Arc<Vec<u8>>>,
    /// Whether the file then becomes the spare.
    pub remove: bool,
}

#[derive(Debug, Default)]
struct Desk {
    waiting: Option<Change>,
    /// Whether a writer is sure to look at `waiting` again.
    attended: bool,
    notices: Vec<Notice>,
}

#[derive(Debug)]
pub(super) struct SharedFile {
    pub path: PathBuf,
    /// Whether the last write that has been heard of failed.
    pub failing: bool,
    make_way: MakeWay,
    desk: Arc<Mutex<Desk>>,
    writers: Vec<JoinHandle<io::Result<()>>>,
    /// Why the last writer did not start.
    refusal: Option<io::Error>,
}

impl SharedFile {
    pub(super) fn new(path: PathBuf, make_way: MakeWay) -> Self {
        Self { path, failing: false, make_way, desk: Arc::default(), writers: Vec::new(), refusal: None }
    }

    pub(super) fn replace(&mut self, bytes: Vec<u8>) {
        locked(&self.desk).waiting = Some(Change { bytes: Some(bytes.into()), remove: false });
        self.write_waiting();
    }

    pub(super) fn remove(&mut self) {
        locked(&self.desk).waiting.get_or_insert_default().remove = true;
        self.write_waiting();
    }

    pub(super) fn waiting(&self) -> Option<Change> {
        locked(&self.desk).waiting.clone()
    }

    /// Starts a writer, if there is work and none is at it.
    pub(super) fn write_waiting(&mut self) {
        let mut desk = locked(&self.desk);
        if desk.waiting.is_some() && !desk.attended {
            let (path, shared, make_way) = (self.path.clone(), self.desk.clone(), self.make_way);
            match thread::Builder::new().name("choice".into()).spawn(move || attend(&path, &shared, make_way)) {
                Ok(writer) => {
                    desk.attended = true;
                    self.writers.push(writer);
                }
                Err(cause) => self.refusal = Some(cause),
            }
        }
    }

    /// How the writes went since the last call, oldest first.
    pub(super) fn outcomes(&mut self, wait: bool, notices: &mut Vec<Notice>) -> Vec<io::Result<()>> {
        let ended = self.writers.iter().take_while(|writer| wait || writer.is_finished()).count();
        let outcomes = self.writers.drain(..ended).map(joined).chain(self.refusal.take().map(Err)).collect();
        notices.append(&mut locked(&self.desk).notices);
        outcomes
    }
}

pub(super) fn spare(path: &Path) -> PathBuf {
    path.with_added_extension("spare")
}

fn locked(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes until nothing waits. A change that fails goes back, for a later try.
fn attend(path: &Path, shared: &Mutex<Desk>, make_way: MakeWay) -> io::Result<()> {
    let (mut desk, mut written) = (locked(shared), Ok(()));
    while let Some(change) = desk.waiting.take() {
        drop(desk);
        let mut notices = Vec::new();
        written = write(path, &change, make_way, &mut notices);
        desk = locked(shared);
        desk.notices.append(&mut notices);
        match (&written, &mut desk.waiting) {
            (Ok(()), _) => {}
            (Err(_), Some(later)) => later.bytes = mem::take(&mut later.bytes).or(change.bytes),
            (Err(_), None) => {
                desk.waiting = Some(change);
                break;
            }
        }
    }
    desk.attended = false;
    written
}

fn write(path: &Path, change: &Change, make_way: MakeWay, notices: &mut Vec<Notice>) -> io::Result<()> {
    if change.bytes.is_none() && disk::is_free(path)? {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let claim = Claim::wait_for(path)?;
    let written = change.bytes.as_ref().map_or(Ok(()), |bytes| {
        if path.is_file() {
            make_way(&claim, notices)?;
        }
        files::replace(path, bytes)
    });
    // A rename needs no room, so a full disk does not stop it.
    if change.remove && !disk::is_free(path)? {
        fs::rename(path, spare(path))?;
    }
    written
}
