//! `roundel` alone: the game in a window, or a picture of one where no window can open.

use std::hash::{BuildHasher, RandomState};

use roundel_physics::SimdLevel;
use roundel_ui::GameOptions;

use crate::bot;
use crate::failure::Failure;
use crate::output::remark;
use crate::picture::save_unasked;

pub(crate) fn run(seed: Option<u64>, simd: Option<SimdLevel>) -> Result<(), Failure> {
    let mut options = GameOptions::default();
    options.seed = seed;
    let Err(error) = roundel_ui::run_game(options) else { return Ok(()) };
    remark(format_args!("No window can open ({error}), so a bot plays one game. Here is its picture:"));

    // Short enough to type into `roundel bot --seed`.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let picture = bot::quick_picture(seed, simd)?;
    save_unasked(&format!("roundel-{seed}"), &picture)
}
