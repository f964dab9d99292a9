//! The words of `roundel bot`, and their help.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::args::whole;

pub(crate) const BOT_EXAMPLES: &str = "\
Examples:
  roundel bot --seed 7 --picture game.gif
  roundel bot --strategy random --seed 1 --games 100 --drop-every 1.07 --json";

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    /// How the bot aims
    #[arg(long, value_enum, default_value_t = Strategy::Random)]
    pub(crate) strategy: Strategy,

    /// Game k, counting from 0, uses seed S + k
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = whole::<0>)]
    pub(crate) seed: u64,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole::<1>)]
    pub(crate) games: u64,

    /// Game time between drops, up to 60 [default: as soon as the rules allow]
    #[arg(long, value_name = "SECONDS")]
    pub(crate) drop_every: Option<f32>,

    /// Save the best game: a .png of its last pile, or a .gif of all of it
    #[arg(long, value_name = "FILE")]
    pub(crate) picture: Option<PathBuf>,

    /// Print a line of JSON for each game, in place of the table
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Strategy {
    /// Anywhere, with equal odds
    Random,
}
