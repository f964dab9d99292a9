//! The game as a WebAssembly module. It joins `roundel-ui` to the page in `web/game`, and adds nothing of its own.
#![cfg(target_arch = "wasm32")]

mod game;
mod host;

pub use game::{Game, start};
pub use host::Host;
