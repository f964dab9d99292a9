//! `roundel replay`: a recorded game, shown, verified or pictured.

use roundel_art::Skin;
use roundel_store::{Replay, read_file};

use crate::args::ReplayArgs;
use crate::failure::Failure;
use crate::film;
use crate::output::{Output, hash_text};
use crate::picture::PictureFile;
use crate::progress::Progress;

pub(crate) fn run(args: &ReplayArgs) -> Result<(), Failure> {
    let file = args.picture.as_deref().map(PictureFile::check).transpose()?;
    let replay = read_file(&args.file).and_then(|bytes| Replay::from_bytes(&bytes));
    let replay = replay.map_err(|error| Failure::in_file(&args.file, error))?;
    if args.verify {
        let line =
            verdict(&replay).map_err(|cause| Failure::Unverified(format!("{}: {cause}", args.file.display())))?;
        Output::new(file.is_some()).text(line)?;
    }
    match file {
        Some(file) => file.save(&film::of_replay(replay, file.format, &Skin::default())?),
        None if args.verify => Ok(()),
        None => roundel_ui::run_replay(replay).map_err(|error| {
            Failure::System(format!("no window can open ({error}); --verify and --picture need none"))
        }),
    }
}

fn verdict(replay: &Replay) -> Result<String, roundel_store::Difference> {
    let mut progress = Progress::new("verifying tick", replay.last_tick());
    let game = replay.verify(|tick| progress.update(tick))?;
    let marks = replay.marks();
    let help = [(marks.undo, ", with undo"), (marks.autoplay, ", with autoplay"), (marks.hint, ", with a hint")];
    let help: String = help.into_iter().filter_map(|(used, words)| used.then_some(words)).collect();
    Ok(format!(
        "verified: score {}, drops {}, watermelons {}, seed {}, hash {}{help}",
        game.score,
        game.drops,
        game.watermelons,
        game.seed,
        hash_text(game.hash),
    ))
}
