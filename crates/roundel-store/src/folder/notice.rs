//! What the player should hear about their files.

use std::path::PathBuf;
use std::{fmt, io};

use crate::Error;

/// News of the data folder, most of it trouble. The game goes on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A damaged or newer file was renamed.
    #[non_exhaustive]
    SetAside {
        /// Its new path.
        path: PathBuf,
        /// What is wrong with it.
        cause: Error,
    },
    /// A file could be neither used nor renamed. It stays as it is.
    #[non_exhaustive]
    LeftAlone {
        /// Its path.
        path: PathBuf,
        /// What is wrong with it.
        cause: Error,
    },
    /// Saving failed, and will be tried again. It is said once, until saving has worked.
    #[non_exhaustive]
    CannotSave {
        /// The data folder.
        folder: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A replay has been written to this path.
    ReplaySaved(PathBuf),
    /// A replay could not be written, for this reason.
    ReplayNotSaved(io::Error),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SetAside { path, cause } => write!(f, "A file was set aside as {}, because {cause}", path.display()),
            Self::LeftAlone { path, cause } => write!(f, "{} was left as it is, because {cause}", path.display()),
            Self::CannotSave { folder, cause } => write!(f, "Cannot save in {}: {cause}", folder.display()),
            Self::ReplaySaved(path) => write!(f, "The replay is in {}", path.display()),
            Self::ReplayNotSaved(cause) => write!(f, "The replay was not saved: {cause}"),
        }
    }
}
