//! The sounds of the fruit game and the medal wall, all synthesised.
//!
//! A [`Cue`] says what happened. A [`Speaker`] plays cues on the sound device, and a [`Mixer`] turns them into samples.
//!
//! ```no_run
//! use roundel_game::Game;
//! use roundel_sound::{Cue, Speaker};
//!
//! let (mut game, mut speaker) = (Game::classic(7), Speaker::new());
//! game.tick();
//! Cue::of_game(&game).for_each(|cue| speaker.play(cue));
//! ```

mod cue;
mod gate;
mod level;
mod mixer;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod note;
mod recipes;
mod speaker;
mod synth;
#[cfg(target_arch = "wasm32")]
mod web;

pub use cue::Cue;
pub use mixer::Mixer;
pub use speaker::Speaker;
