//! `roundel bot`: games with no window.

pub(crate) mod args;

use roundel_art::{GameView, Picture};
use roundel_game::{Game, Phase, RandomBot, SimdLevel, Summary, TICK_SECONDS};
use serde::Serialize;

use crate::failure::Failure;
use crate::output::{Output, hash_text};
use crate::picture::{Camera, Format, PictureFile};
use crate::progress::Progress;
use args::{BotArgs, Strategy};

/// Low, because fruit compress badly.
const GIF_FRAME_RATE: u32 = 15;

pub(crate) fn run(args: &BotArgs, simd: Option<SimdLevel>) -> Result<(), Failure> {
    let last_seed = args.seed.checked_add(args.games - 1);
    let last_seed =
        last_seed.ok_or_else(|| Failure::BadInput("--games runs past the largest seed, 2^64 - 1".into()))?;
    let file = args.picture.as_deref().map(PictureFile::check).transpose()?;
    let player = Player { strategy: args.strategy, drop_every: args.drop_every, simd };

    let (mut output, mut progress) = (Output::new(file.is_some()), Progress::new("game", args.games));
    let (mut table, mut best) = (Table::default(), (args.seed, 0));
    for seed in args.seed..=last_seed {
        let (mut bot, mut game) = player.start(seed)?;
        let summary = bot.finish(&mut game);
        if summary.score > best.1 {
            best = (seed, summary.score);
        }
        progress.clear();
        if args.json { output.json(&GameLine::from(summary)) } else { table.add(summary, &mut output) }?;
        progress.update(seed - args.seed + 1);
    }
    progress.clear();
    table.finish(&mut output)?;
    file.map_or(Ok(()), |file| file.save(&player.picture(best.0, file.format)?))
}

/// Everything but the seed that decides a bot's game.
pub(crate) struct Player {
    pub(crate) strategy: Strategy,
    pub(crate) drop_every: Option<f32>,
    pub(crate) simd: Option<SimdLevel>,
}

impl Player {
    fn start(&self, seed: u64) -> Result<(RandomBot, Game), Failure> {
        let bot = match self.strategy {
            Strategy::Random => RandomBot::new(seed).drop_every(self.drop_every.unwrap_or(0.0)),
        };
        let bot = bot.map_err(|error| Failure::BadInput(format!("--drop-every: {error}")))?;
        let mut game = Game::classic(seed);
        if let Some(level) = self.simd {
            game.set_simd_level(level);
        }
        Ok((bot, game))
    }

    /// Plays the game twice, which gives the same game: once for its length, and once for the camera.
    pub(crate) fn picture(&self, seed: u64, format: Format) -> Result<Vec<u8>, Failure> {
        let (mut bot, mut game) = self.start(seed)?;
        let mut last_pile_ticks = 0;
        while game.phase() != Phase::Over && game.drops() < RandomBot::MAX_DROPS {
            if game.phase() == Phase::Playing {
                last_pile_ticks = game.ticks();
            }
            bot.tick(&mut game);
        }
        // After the final burst the board is empty, so a still picture stops short of it.
        let (ticks, longest_side) = match format {
            Format::Png => (last_pile_ticks, 1200),
            Format::Gif => (game.ticks(), 480),
        };

        let (mut bot, mut game) = self.start(seed)?;
        let size = Picture::size_for_game(&game, longest_side);
        let (mut view, mut camera) = (GameView::new(), Camera::new(format, ticks, GIF_FRAME_RATE));
        let mut progress = Progress::new("drawing tick", ticks);
        for tick in 0..ticks {
            camera.film(tick, || Picture::of_game(&game, &view, size))?;
            bot.tick(&mut game);
            view.observe(&game);
            view.advance(TICK_SECONDS);
            progress.update(tick);
        }
        // The last frame stays in view, so no effect should be frozen in it.
        while view.is_animating() {
            view.advance(TICK_SECONDS);
        }
        camera.finish(&Picture::of_game(&game, &view, size))
    }
}

/// The line that `--json` prints. Its keys are a promise to scripts.
#[derive(Serialize)]
struct GameLine {
    seed: u64,
    score: u64,
    score_before_burst: u64,
    drops: u32,
    watermelons: u32,
    top_tier: u8,
    lost: bool,
    hash: String,
}

impl From<Summary> for GameLine {
    fn from(summary: Summary) -> Self {
        let Summary { seed, score, score_before_burst, drops, watermelons, top_tier, lost, hash, .. } = summary;
        Self { seed, score, score_before_burst, drops, watermelons, top_tier, lost, hash: hash_text(hash) }
    }
}

/// A row for each game, and their mean.
#[derive(Default)]
struct Table {
    rows: u64,
    sums: [u64; 5],
}

impl Table {
    fn add(&mut self, game: Summary, output: &mut Output) -> Result<(), Failure> {
        if self.rows == 0 {
            output
                .text(row("seed", ["score", "before burst", "drops", "top tier", "watermelons"].map(String::from)))?;
        }
        let figures =
            [game.score, game.score_before_burst, game.drops.into(), game.top_tier.into(), game.watermelons.into()];
        self.rows += 1;
        self.sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        output.text(row(&game.seed.to_string(), figures.map(|figure| figure.to_string())))
    }

    fn finish(self, output: &mut Output) -> Result<(), Failure> {
        if self.rows < 2 {
            return Ok(());
        }
        output.text(row("mean", self.sums.map(|sum| format!("{:.1}", sum as f64 / self.rows as f64))))
    }
}

fn row(seed: &str, [score, before_burst, drops, top_tier, watermelons]: [String; 5]) -> String {
    format!("{seed:>8}  {score:>7}  {before_burst:>12}  {drops:>7}  {top_tier:>8}  {watermelons:>11}")
}
