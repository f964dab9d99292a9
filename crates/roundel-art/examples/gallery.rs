//! Photographs real games at three window sizes, for judging a change to the art.
//!
//! `cargo run -p roundel-art --example gallery -- FOLDER`

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use roundel_art::{GameView, Hud, Layout, Picture, Viewport};
use roundel_game::{Event, Game, Input, Phase, RandomBot, Rules, TICK_SECONDS, Tier};

type Result = std::result::Result<(), Box<dyn Error>>;

struct Studio<'a> {
    folder: &'a Path,
    viewport: Viewport,
    game: Game,
    view: GameView,
    bot: RandomBot,
    hud: Hud,
}

impl<'a> Studio<'a> {
    fn new(folder: &'a Path, viewport: Viewport) -> Self {
        let (mut game, mut hud) = (Game::classic(3), Hud::default());
        game.apply(Input::Resize(viewport.wanted_board(game.rules())));
        hud.best = Some(1286);
        Self { folder, viewport, game, view: GameView::new(), bot: RandomBot::new(3), hud }
    }

    fn play_until(&mut self, done: impl Fn(&Game) -> bool) {
        while !done(&self.game) && self.game.phase() != Phase::Over {
            self.bot.tick(&mut self.game);
            self.view.advance(TICK_SECONDS);
            self.view.observe(&self.game);
        }
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.tick();
            self.view.advance(TICK_SECONDS);
            self.view.observe(&self.game);
        }
    }

    fn shoot(&self, name: &str) -> Result {
        let (mut sprites, size) = (Vec::new(), self.viewport.size());
        self.view.draw(&self.game, &Layout::new(self.viewport, &self.game), &self.hud, &mut sprites);
        let file = File::create(self.folder.join(format!("{:.0}x{:.0}-{name}.png", size.x, size.y)))?;
        Ok(Picture::of_sprites(&sprites, self.viewport).write_png(BufWriter::new(file))?)
    }
}

fn whole_game(mut studio: Studio) -> Result {
    studio.shoot("start")?;
    studio.play_until(|game| game.pile_height() > 0.6 * game.board().height);
    studio.wait(150);
    studio.shoot("middle")?;
    studio.hud.paused = true;
    studio.shoot("pause")?;
    studio.hud.paused = false;
    studio.play_until(|game| game.events().iter().any(|e| matches!(e, Event::Merged { points: 4.., .. })));
    studio.wait(11);
    studio.shoot("merge")?;
    studio.play_until(|game| game.countdown().is_some_and(|seconds| seconds < 1.3));
    studio.shoot("danger")?;
    studio.play_until(|game| game.phase() == Phase::Bursting);
    studio.wait(90);
    studio.shoot("burst")?;
    studio.wait(300);
    studio.shoot("end")
}

fn celebration(mut studio: Studio) -> Result {
    studio.play_until(|game| game.drops() == 20);
    let middle = studio.game.board().width / 2.0;
    for height in [450.0, 800.0] {
        studio.game.place(Tier::new(10), [middle, -height], [0.0, 0.0])?;
    }
    studio.wait(60);
    studio.shoot("celebration")
}

fn far_out(mut studio: Studio) -> Result {
    let board = studio.game.board();
    let spots = (0..24).flat_map(|row| (0..(board.width / 330.0) as u32).map(move |column| (column, row)));
    for (column, row) in spots.filter(|&(_, row)| row as f32 * 330.0 < 0.9 * board.height) {
        let tier = Tier::new(((column * 7 + row * 5 + column * row) % 9 + 1) as u8);
        let position = [160.0 + 330.0 * column as f32 + row as f32, -160.0 - 330.0 * row as f32];
        studio.game.place(tier, position, [0.0, 0.0])?;
    }
    studio.wait(400);
    studio.shoot("far")
}

/// The README's picture: a game played with a little care, soon after a merge.
fn cover(folder: &Path) -> Result {
    let rules = Rules::classic();
    let mut studio = Studio::new(folder, Viewport::new(Viewport::window_for(rules.board, &rules, 0.55), 1.25, 0.55));
    let dropped = |game: &Game, x: f32| {
        let mut game = game.clone();
        [Input::Aim(x), Input::Drop].into_iter().for_each(|input| game.apply(input));
        (0..120).for_each(|_| game.tick());
        game
    };
    let clutter = |game: &Game| game.fruit().map(|fruit| 600.0 - fruit.pose.position.y).sum::<f32>() as u32;
    while studio.game.phase() == Phase::Playing {
        let spots = (0..=12).map(|spot| spot as f32 * 60.0);
        let x = spots.min_by_key(|&x| clutter(&dropped(&studio.game, x))).unwrap_or(0.0);
        [Input::Aim(x), Input::Drop].into_iter().for_each(|input| studio.game.apply(input));
        for _ in 0..120 {
            studio.wait(1);
            let Studio { game, .. } = &studio;
            let is_rich = game.highest_tier() >= Some(Tier::new(10)) && game.pile_height() > 0.68 * game.board().height;
            if is_rich && game.events().iter().any(|event| matches!(event, Event::Merged { points: 3..=5, .. })) {
                studio.game.apply(Input::Aim(720.0 - x));
                studio.wait(12);
                return studio.shoot("cover");
            }
        }
    }
    Err("the game ended before it made a good cover".into())
}

fn main() -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    fs::create_dir_all(&folder)?;
    let rules = Rules::classic();
    for size in [[360.0, 640.0], [600.0, 900.0], [1600.0, 900.0]] {
        let viewport = Viewport::fitting(size, 1.0, rules.board, &rules);
        whole_game(Studio::new(&folder, viewport))?;
        celebration(Studio::new(&folder, viewport))?;
        far_out(Studio::new(&folder, viewport.zoomed(0.1, &rules)))?;
    }
    cover(&folder)
}
