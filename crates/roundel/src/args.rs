//! The command line's words, and its help.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};
use roundel_physics::SimdLevel;

/// The watermelon game, on an exact and deterministic engine for circles.
#[derive(Parser)]
#[command(version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// Force a SIMD level, such as avx2 or scalar. Every level gives the same results [default: the best available]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = simd_level, display_order = 100)]
    pub(crate) simd: Option<SimdLevel>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a scene file and print the balls' states as lines of JSON
    Simulate(SimulateArgs),
}

#[derive(clap::Args)]
pub(crate) struct SimulateArgs {
    /// The scene's JSON file, or - for standard input
    pub(crate) scene: PathBuf,

    /// How many steps to run; 60 make a second
    #[arg(long, value_name = "N")]
    pub(crate) steps: u64,

    /// Print a line after every K-th step, as well as after the last
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    pub(crate) every: Option<u64>,

    /// List in each line the impacts since the line before
    #[arg(long)]
    pub(crate) hits: bool,
}

fn simd_level(name: &str) -> Result<SimdLevel, String> {
    let levels = SimdLevel::available();
    levels.iter().copied().find(|level| level.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("this processor has {}", levels.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "))
    })
}
