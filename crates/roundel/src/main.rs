//! The `roundel` command: the game, and the engine and the bot with no window.

mod args;
mod failure;
mod output;
mod progress;
mod simulate;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

fn main() -> ExitCode {
    let Args { command, simd } = Args::parse();
    let outcome = match command {
        Command::Simulate(args) => simulate::run(&args, simd),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
