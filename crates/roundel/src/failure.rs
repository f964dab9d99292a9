//! The ways in which a command ends early, and their exit codes.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::output;

pub(crate) enum Failure {
    /// The user can mend it by changing a file or an argument.
    BadInput(String),
    /// The machine failed: a full disk, say.
    System(String),
    /// A replay is not what its inputs give.
    Unverified(String),
    /// Whoever read the output has all they want.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::BadInput(message) => (message, 2),
            Self::System(message) => (message, 1),
            Self::Unverified(message) => (message, 3),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        output::remark(format_args!("error: {message}"));
        ExitCode::from(code)
    }
}
