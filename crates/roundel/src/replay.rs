//! `roundel replay`: a recorded game, shown, verified or pictured.

use roundel_art::{GameView, Picture};
use roundel_game::TICK_SECONDS;
use roundel_store::{Playback, Replay, read_file};

use crate::args::ReplayArgs;
use crate::failure::Failure;
use crate::output::{Output, hash_text};
use crate::picture::{Camera, Format, PictureFile};
use crate::progress::Progress;

/// Low, because fruit compress badly.
const GIF_FRAME_RATE: u32 = 15;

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
        Some(file) => file.save(&picture(replay, file.format)?),
        None if args.verify => Ok(()),
        None => roundel_ui::run_replay(replay).map_err(|error| {
            Failure::System(format!("no window can open ({error}); --verify and --picture need none"))
        }),
    }
}

fn verdict(replay: &Replay) -> Result<String, roundel_store::Difference> {
    let mut progress = Progress::new("verifying tick", replay.last_tick());
    let game = replay.verify(|tick| progress.update(tick))?;
    let from = match replay.first_tick() {
        0 => String::new(),
        tick => format!(" from tick {tick} only"),
    };
    let marks = replay.marks();
    let help = [(marks.undo, ", with undo"), (marks.autoplay, ", with autoplay"), (marks.hint, ", with a hint")];
    let help: String = help.into_iter().filter_map(|(used, words)| used.then_some(words)).collect();
    Ok(format!(
        "verified{from}: score {}, drops {}, watermelons {}, seed {}, hash {}{help}",
        game.score,
        game.drops,
        game.watermelons,
        game.seed,
        hash_text(game.hash),
    ))
}

fn picture(replay: Replay, format: Format) -> Result<Vec<u8>, Failure> {
    let (first, last) = (replay.first_tick(), replay.last_tick());
    // After the final burst the board is empty, so a still picture stops short of it.
    let last_pile = replay.losing_tick().unwrap_or(last);
    let mut playback = Playback::new(replay);
    playback.seek(last_pile);
    let size = Picture::size_for_game(playback.game(), if format == Format::Gif { 480 } else { 1200 });

    let (mut view, mut camera) = (GameView::new(), Camera::new(format, last - first, GIF_FRAME_RATE));
    if format == Format::Gif {
        let mut progress = Progress::new("drawing tick", last - first);
        playback.seek(first);
        for tick in 0..last - first {
            camera.film(tick, || Picture::of_game(playback.game(), &view, size))?;
            playback.tick();
            view.observe(playback.game());
            view.advance(TICK_SECONDS);
            progress.update(tick);
        }
    }
    // The last frame stays in view, so no effect should be frozen in it.
    while view.is_animating() {
        view.advance(TICK_SECONDS);
    }
    camera.finish(&Picture::of_game(playback.game(), &view, size))
}
