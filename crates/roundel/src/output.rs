//! Standard output and standard error. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Writes results, a whole line at a time.
pub(crate) struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub(crate) fn new() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout().lock()))
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        let written = serde_json::to_writer(&mut self.0, value);
        self.end_line(written.map_err(io::Error::from))
    }

    fn end_line(&mut self, written: io::Result<()>) -> Result<(), Failure> {
        written.and_then(|()| self.0.write_all(b"\n")).and_then(|()| self.0.flush()).map_err(|error| {
            match error.kind() {
                ErrorKind::BrokenPipe => Failure::ClosedPipe,
                _ => Failure::System(format!("cannot write the output: {error}")),
            }
        })
    }
}

/// Says something to the person, on standard error.
pub(crate) fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
