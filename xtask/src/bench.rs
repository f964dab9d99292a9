//! `cargo xtask bench`: the races in `peers/`.

use std::process::Command;

use crate::tools::{self, in_repository, npm};
use crate::{Result, web};

/// Built from within `peers/`, where Cargo finds the flags that are fair to the peers.
fn cargo_in_peers(task: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args([task, "--release", "--locked"]).current_dir(in_repository("peers"));
    cargo
}

pub(crate) fn native(flags: &[&str]) -> Result {
    tools::run(&mut cargo_in_peers("build"))?;
    // Run from here, so that a path among the flags means what it says.
    tools::run(Command::new(in_repository("peers/target/release/roundel-peers")).args(flags))
}

pub(crate) fn wasm() -> Result {
    web::check_tools()?;
    let build = ["--package", "roundel-wasm-race", "--target", web::TARGET, "--target-dir", "target/wasm"];
    tools::run(cargo_in_peers("build").args(build))?;
    let folder = in_repository("peers/wasm");
    tools::run(npm().args(["install", "--silent", "--no-package-lock"]).current_dir(&folder))?;
    let module = in_repository("peers/target/wasm").join(web::TARGET).join("release/roundel_wasm_race.wasm");
    tools::run(Command::new("node").arg(folder.join("race.mjs")).arg(module))
}
