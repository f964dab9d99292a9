//! The settings and the skin.

use std::path::Path;
use std::{fs, io};

use super::disk;
use super::shared::{self, SharedFile};
use super::{DataFolder, Notice};
use crate::{Error, Settings, files};

pub(super) fn settings_file(folder: &Path) -> SharedFile {
    SharedFile::new(folder.join("settings.data"), |claim, notices| {
        disk::load_to_replace(claim, Settings::from_bytes, notices).map(drop)
    })
}

/// Only the caller can tell a good skin from a bad one, so whatever is replaced becomes the spare.
pub(super) fn skin_file(folder: &Path) -> SharedFile {
    SharedFile::new(folder.join("skin.data"), |claim, _| {
        files::replace(&shared::spare(&claim.path), &fs::read(&claim.path)?)
    })
}

impl DataFolder {
    /// The settings as they were when the folder was opened, or as last given to [`save_settings`](Self::save_settings).
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Remembers the settings. They are written on another thread and only if they changed, so any frame may call it.
    pub fn save_settings(&mut self, settings: &Settings) {
        let settings = settings.clone().in_range();
        if settings != self.settings {
            self.settings_file.replace(settings.to_bytes());
            self.settings = settings;
        }
    }

    /// The remembered skin, if there is one. A file that `parse` refuses is set aside, with its reason in a notice.
    pub fn skin<T>(&mut self, parse: impl Fn(&[u8]) -> Result<T, String>) -> Option<T> {
        self.hear_of_choices(true);
        match self.skin_file.waiting() {
            Some(change) => parse(&change.bytes.filter(|_| !change.remove)?).ok(),
            None => {
                disk::load_shared(&self.skin_file.path, |bytes| parse(bytes).map_err(Error::damaged), &mut self.notices)
            }
        }
    }

    /// Remembers a skin, and writes it on another thread. The one that it replaces becomes the spare file.
    pub fn save_skin(&mut self, bytes: Vec<u8>) {
        self.skin_file.replace(bytes);
    }

    /// Forgets the skin. It becomes the spare file, so that a slip loses nothing.
    pub fn remove_skin(&mut self) {
        self.skin_file.remove();
    }

    pub(super) fn retry_choices(&mut self) {
        self.settings_file.write_waiting();
        self.skin_file.write_waiting();
    }

    pub(super) fn hear_of_choices(&mut self, wait: bool) {
        let files: [fn(&mut Self) -> &mut SharedFile; 2] = [|it| &mut it.settings_file, |it| &mut it.skin_file];
        let mut notices = Vec::new();
        for file in files {
            for written in file(self).outcomes(wait, &mut notices) {
                file(self).failing = self.tell_once(written);
            }
        }
        self.notices.append(&mut notices);
    }

    /// Says whether the write failed. The player hears of it only if nothing was failing already.
    pub(super) fn tell_once(&mut self, written: io::Result<()>) -> bool {
        let Err(cause) = written else { return false };
        if !(self.failing || self.settings_file.failing || self.skin_file.failing) {
            self.notices.push(Notice::CannotSave { folder: self.path.clone(), cause });
        }
        true
    }
}
