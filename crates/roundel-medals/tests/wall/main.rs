//! The wall, through its public API.

mod hands;
mod layout;
mod motion;
mod support;
mod tilt;
