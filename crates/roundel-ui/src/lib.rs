//! The game's window.

/// How the game starts. Begin with `default()` and set the fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameOptions {
    /// The first round's seed; later rounds count up from it. `None` picks one at random.
    pub seed: Option<u64>,
}

/// Why the window did not open. Its `Display` is one line.
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Opens the window and plays until it is closed.
pub fn run_game(_options: GameOptions) -> Result<(), Error> {
    Err(Error("the window is not built yet".into()))
}
