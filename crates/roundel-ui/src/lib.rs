//! The windows of the game, the medal wall and the sandbox. They read the clock and the player, and draw what
//! `roundel-art` lays out.
//!
//! ```no_run
//! roundel_ui::run_game(roundel_ui::GameOptions::default())?;
//! # Ok::<(), roundel_ui::Error>(())
//! ```

mod app;
mod input;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
mod sandbox;
mod screen;
mod sprites;
mod title;
#[cfg(not(target_arch = "wasm32"))]
mod wall;

#[cfg(not(target_arch = "wasm32"))]
pub use native::{Error, run_game, run_medals, run_sandbox};
#[cfg(not(target_arch = "wasm32"))]
pub use sandbox::SandboxOptions;

/// How the game starts. Begin with `default()` and set the fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GameOptions {
    /// The first round's seed; later rounds count up from it. `None` picks one at random.
    pub seed: Option<u64>,
}
