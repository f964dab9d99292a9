//! Build tasks that need more than cargo. Each is a module.

mod bench;
mod serve;
mod sizes;
mod tools;
mod web;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, String>;

const USAGE: &str = "\
Usage: cargo xtask TASK

  web           Build the game into dist, and the medal wall and its demo into dist/wall
  serve [PORT]  Build, and serve dist on localhost (port 8000 unless given)
  bench [FLAGS] Race Box2D and Rapier; `bench --help` lists the flags
  bench --wasm  Race matter-js, as WebAssembly under Node";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bench", "--wasm"] => bench::wasm(),
        ["bench", ref flags @ ..] => bench::native(flags),
        ["web"] => web::run(),
        ["serve"] => serve::run("8000"),
        ["serve", port] => serve::run(port),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("there is no task '{}'\n\n{USAGE}", arguments.join(" "))),
    };
    outcome.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
