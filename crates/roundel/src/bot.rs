//! `roundel bot`: games with no window.

pub(crate) mod args;
mod player;
mod report;

use std::io;
use std::path::Path;

use roundel_art::Skin;
use roundel_game::{Board, Game, Rules, SimdLevel};
use roundel_store::{Session, files};

use crate::failure::Failure;
use crate::film;
use crate::output::{Output, remark};
use crate::picture::{Format, PictureFile};
use crate::progress::Progress;
use args::BotArgs;
use player::Player;
use report::{GameLine, Table};

pub(crate) fn run(args: &BotArgs, simd: Option<SimdLevel>) -> Result<(), Failure> {
    let last_seed = args.seed.checked_add(args.games - 1);
    let last_seed =
        last_seed.ok_or_else(|| Failure::BadInput("--games runs past the largest seed, 2^64 - 1".into()))?;
    let player = Player::of(args, simd)?;
    let picture = args.picture.as_deref().map(PictureFile::check).transpose()?;
    if let Some(path) = &args.record {
        check_record(path, args.picture.as_deref())?;
    }

    let mut output = Output::new(picture.is_some() || args.record.is_some());
    let (mut table, mut meter, mut best) = (Table::default(), Meter::of(args), None::<Session>);
    for seed in args.seed..=last_seed {
        let session = player.play(seed, |game| meter.update(seed - args.seed, game))?;
        let summary = session.game().summary();
        meter.progress.clear();
        if args.max_drops.is_none() && player.gave_up(session.game()) {
            remark(format_args!("Game {seed} was stopped after {} drops; --max-drops sets the limit.", summary.drops));
        }
        if args.json { output.json(&GameLine::from(summary)) } else { table.add(summary, &mut output) }?;
        if best.as_ref().is_none_or(|best| summary.score > best.game().score()) {
            best = Some(session);
        }
    }
    table.finish(&mut output)?;

    let Some(best) = best else { return Ok(()) };
    if let Some(path) = &args.record {
        files::replace(path, &best.replay().to_bytes())
            .map_err(|error| Failure::System(cannot_record(path, &error)))?;
    }
    picture.map_or(Ok(()), |file| file.save(&film::of_replay(best.replay(), file.format, &Skin::default())?))
}

/// A PNG of the last pile of a game of random drops, which takes only a moment to play.
pub(crate) fn quick_picture(
    rules: Rules,
    board: Option<Board>,
    seed: u64,
    skin: &Skin,
    simd: Option<SimdLevel>,
) -> Result<Vec<u8>, Failure> {
    film::of_replay(Player::quick(rules, board, simd).play(seed, |_| ())?.replay(), Format::Png, skin)
}

fn check_record(path: &Path, picture: Option<&Path>) -> Result<(), Failure> {
    files::check(path).map_err(|error| Failure::BadInput(cannot_record(path, &error)))?;
    // A file that is yet to be made has no true path, but its folder has.
    let place = |path: &Path| {
        let in_folder = |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(|| in_folder(&std::path::absolute(path).ok()?))
    };
    if picture.is_some_and(|picture| place(picture) == place(path)) {
        return Err(Failure::in_file(path, "--record and --picture name the same file"));
    }
    Ok(())
}

fn cannot_record(path: &Path, error: &io::Error) -> String {
    format!("{}: cannot save the replay: {error}", path.display())
}

/// The progress bar, which counts whatever will end the run.
struct Meter {
    progress: Progress,
    measure: fn(u64, &Game) -> u64,
}

impl Meter {
    fn of(args: &BotArgs) -> Self {
        match (args.games, args.until_watermelons) {
            (1, Some(goal)) => {
                Self { progress: Progress::new("watermelon", goal), measure: |_, game| game.watermelons().into() }
            }
            (1, None) => Self {
                progress: Progress::new("height", 100),
                measure: |_, game| (100.0 * game.pile_height() / game.board().height).min(100.0) as u64,
            },
            (games, _) => Self { progress: Progress::new("game", games), measure: |games_done, _| games_done },
        }
    }

    fn update(&mut self, games_done: u64, game: &Game) {
        self.progress.update((self.measure)(games_done, game));
    }
}
