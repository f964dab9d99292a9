//! `roundel sandbox`: a scene to play with in a window.

use std::path::Path;

use roundel_ui::SandboxOptions;

use crate::args::SandboxArgs;
use crate::failure::Failure;
use crate::simulate;

pub(crate) fn run(args: &SandboxArgs) -> Result<(), Failure> {
    let mut options = SandboxOptions::default();
    options.threads = args.threads.count();
    if let Some(path) = &args.scene {
        let (name, runner) = simulate::load(path)?;
        options.scene = Some((name.file_name().map_or(name, Path::new).display().to_string(), runner));
    }
    roundel_ui::run_sandbox(options).map_err(|error| {
        Failure::System(format!("no window can open ({error}); `roundel simulate` runs a scene without one"))
    })
}
