//! A pile for `race.mjs` to step and read.
//!
//! Exporting by name is sound because nothing else in the module has a name that starts with `race_`.
#![allow(unsafe_code)]

use std::cell::RefCell;

use roundel_physics::Vec2;
use roundel_scene::{Benchmark, Runner};

thread_local! {
    static RUNNER: RefCell<Option<Runner>> = const { RefCell::new(None) };
}

/// Starts a pile, with sleep off.
#[unsafe(no_mangle)]
pub extern "C" fn race_start(balls: u32, seed: u32) {
    let mut runner =
        Runner::new(&Benchmark::Pile.scene(balls as usize, seed.into())).expect("a benchmark scene is valid");
    runner.world_mut().set_sleep(false);
    RUNNER.set(Some(runner));
}

#[unsafe(no_mangle)]
pub extern "C" fn race_step() {
    RUNNER.with_borrow_mut(|runner| runner.as_mut().map(|runner| runner.step().expect("a pile has no events")));
}

/// A ball's x, y or radius for `field` 0, 1 or 2. Then come the box's width and height, and gravity.
#[unsafe(no_mangle)]
pub extern "C" fn race_read(ball: u32, field: u32) -> f32 {
    let read = |runner: &Runner| {
        let (ball, world) = (runner.balls().nth(ball as usize)?.1, runner.world());
        let (Vec2 { x, y }, size) = (ball.position, world.bounds().size());
        [x, y, ball.radius, size.x, size.y, world.gravity().y].get(field as usize).copied()
    };
    RUNNER.with_borrow(|runner| runner.as_ref().and_then(read)).unwrap_or(f32::NAN)
}
