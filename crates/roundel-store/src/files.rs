//! Writes files so that a crash, a full disk or Ctrl-C leaves the old file or the new one, and never a part of either.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Starts the name of a file that is still being written.
pub(crate) const DRAFT_PREFIX: &str = ".roundel-";

/// Finds now what would make [`replace`] fail later, and changes nothing.
pub fn check(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => draft_beside(&through_links(path), &[]).map(drop),
    }
}

/// Creates or replaces the file in one move. A replaced file keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = through_links(path);
    let draft = draft_beside(&path, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}

/// Creates `stem.extension` in `folder`, or the first free of `stem-2.extension` and so on.
pub fn add(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let (mut draft, mut number) = (draft_beside(&path, bytes)?, 1);
    loop {
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => draft = refusal.file,
            Err(refusal) => return Err(refusal.error),
        }
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
}

fn through_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// In the same folder, since a rename cannot cross file systems. Dropping it deletes it.
fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // Made by hand, to get a new file's usual permissions and not a temporary file's private ones.
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
