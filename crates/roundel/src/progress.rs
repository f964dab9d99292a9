//! A progress bar on standard error, shown only on a terminal and only once a run has proved slow.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const REDRAW_EVERY: Duration = Duration::from_millis(250);
const BAR_WIDTH: usize = 30;

pub(crate) struct Progress {
    unit: &'static str,
    total: u64,
    /// `None` where nobody watches.
    last_drawn: Option<Instant>,
    width_drawn: usize,
}

impl Progress {
    pub(crate) fn new(unit: &'static str, total: u64) -> Self {
        Self { unit, total, last_drawn: io::stderr().is_terminal().then(Instant::now), width_drawn: 0 }
    }

    pub(crate) fn update(&mut self, done: u64) {
        if self.last_drawn.is_some_and(|drawn| drawn.elapsed() >= REDRAW_EVERY) {
            let bar = "#".repeat((BAR_WIDTH as f64 * (done as f64 / self.total as f64).min(1.0)) as usize);
            let line = format!("[{bar:.<BAR_WIDTH$}] {} {done} of {}", self.unit, self.total);
            (self.last_drawn, self.width_drawn) = (Some(Instant::now()), self.width_drawn.max(line.len()));
            let _ = write!(io::stderr(), "\r{line:0$}", self.width_drawn);
        }
    }

    /// Makes room for a line of output, which may go to the same terminal.
    pub(crate) fn clear(&mut self) {
        if self.width_drawn > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.width_drawn);
            self.width_drawn = 0;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
