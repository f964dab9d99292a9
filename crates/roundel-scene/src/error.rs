//! What is wrong with a scene, and where.

use std::fmt;

/// A fault in a scene. It displays as the place and the cause, such as
/// `line 4, column 31, balls[3].radius: expected a number above 0, found -1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line in the file, from 1, where it is known.
    pub line: Option<usize>,
    /// The column in that line, from 1.
    pub column: Option<usize>,
    /// The value at fault, such as `balls[3].radius`. Empty for the scene as a whole.
    pub path: String,
    /// What is wrong.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at("", cause)
    }

    pub(crate) fn at(path: impl Into<String>, cause: impl fmt::Display) -> Self {
        Self { line: None, column: None, path: path.into(), cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, path, cause } = self;
        match (line.zip(*column), path.is_empty()) {
            (Some((line, column)), false) => write!(f, "line {line}, column {column}, {path}: {cause}"),
            (Some((line, column)), true) => write!(f, "line {line}, column {column}: {cause}"),
            (None, false) => write!(f, "{path}: {cause}"),
            (None, true) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}
