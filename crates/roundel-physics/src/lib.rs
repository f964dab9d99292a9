//! A 2D physics engine for circles alone.

mod api;
mod ball;
mod vec2;

pub use api::*;
pub use ball::{Ball, BallDef, Material};
pub use vec2::Vec2;
