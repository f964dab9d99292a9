//! Standard output and standard error. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Writes results, a whole line at a time.
pub(crate) struct Output {
    writer: BufWriter<StdoutLock<'static>>,
    file_to_come: bool,
}

impl Output {
    /// A closed pipe ends the command, unless it has a file to write at its end.
    pub(crate) fn new(file_to_come: bool) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()), file_to_come }
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        let written = serde_json::to_writer(&mut self.writer, value);
        self.end_line(written.map_err(io::Error::from))
    }

    pub(crate) fn text(&mut self, line: impl Display) -> Result<(), Failure> {
        let written = write!(self.writer, "{line}");
        self.end_line(written)
    }

    fn end_line(&mut self, written: io::Result<()>) -> Result<(), Failure> {
        match written.and_then(|()| self.writer.write_all(b"\n")).and_then(|()| self.writer.flush()) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::System(format!("cannot write the output: {error}")))
            }
            Err(_) if self.file_to_come => Ok(()),
            Err(_) => Err(Failure::ClosedPipe),
        }
    }
}

/// Says something to the person, on standard error.
pub(crate) fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Text, because most readers of JSON would round a 64-bit number.
pub(crate) fn hash_text(hash: u64) -> String {
    format!("{hash:016x}")
}
