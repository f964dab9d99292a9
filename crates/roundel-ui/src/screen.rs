//! The game screen: round after round, with pause, zoom and the best score. It needs no window.

use eframe::egui::Pos2;
use roundel_art::{GameView, Hud, Layout, Rect, Sprite, Viewport};
use roundel_game::{Board, Game, Input, Phase, Rules, Ticker, Vec2};

use crate::input::Action;

/// For this long the end screen yields only to its button, so that a last desperate press does not dismiss it unseen.
const END_SCREEN_GRACE_SECONDS: f64 = 0.4;

pub(crate) struct GameScreen {
    round: Round,
    viewport: Viewport,
    /// The scale that the window opened at.
    home_scale: f32,
    /// Where the mouse or a finger last aimed, unless the keys have aimed since.
    aiming_at: Option<Vec2>,
    best: u64,
}

/// Everything that a restart throws away.
struct Round {
    game: Game,
    view: GameView,
    ticker: Ticker,
    paused: bool,
    seconds_over: f64,
}

impl Round {
    fn new(game: Game) -> Self {
        Self { game, view: GameView::new(), ticker: Ticker::default(), paused: false, seconds_over: 0.0 }
    }
}

impl GameScreen {
    pub(crate) fn new(seed: u64, window: Vec2) -> Self {
        let game = Game::classic(seed);
        let viewport = Viewport::fitting(window, 1.0, game.board(), game.rules());
        Self { round: Round::new(game), viewport, home_scale: viewport.scale(), aiming_at: None, best: 0 }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.round.game.rules()
    }

    /// Takes the scale at which the standard board fills a window of this size as the one to start from.
    pub(crate) fn fit_standard_board_in(&mut self, window: Vec2) {
        self.home_scale = Viewport::fitting(window, 1.0, self.rules().board, self.rules()).scale();
        self.set_scale(self.home_scale);
    }

    pub(crate) fn set_window(&mut self, size: Vec2, pixels_per_point: f32) {
        self.viewport = Viewport::new(size, pixels_per_point, self.viewport.scale());
        self.follow_viewport();
    }

    pub(crate) fn act(&mut self, action: Action) {
        match action {
            Action::Point(at) => self.aim_at(point(at)),
            Action::Click { from, to } => self.click(point(from), point(to)),
            Action::Steer(points) => self.steer(points),
            Action::Confirm => self.confirm(),
            Action::Drop => self.play(Input::Drop),
            Action::TogglePause => self.set_paused(!self.round.paused),
            Action::Pause => self.set_paused(true),
            Action::Restart => self.restart(),
            Action::Zoom(factor) => self.set_scale(self.viewport.zoomed(factor, self.rules()).scale()),
            Action::ResetZoom => self.set_scale(self.home_scale),
        }
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        let round = &mut self.round;
        if round.paused {
            return;
        }
        if round.game.phase() == Phase::Over {
            round.seconds_over += seconds;
        }
        round.view.advance(seconds as f32);
        for _ in 0..round.ticker.advance(seconds) {
            round.game.tick();
            round.view.observe(&round.game);
        }
        // The board may have moved under a pointer that has not.
        if let Some(at) = self.aiming_at {
            self.aim_at(at);
        }
    }

    /// Whether the next frame would differ from this one, with no input.
    pub(crate) fn is_moving(&self) -> bool {
        let Round { game, view, paused, seconds_over, .. } = &self.round;
        let in_grace = game.phase() == Phase::Over && *seconds_over < END_SCREEN_GRACE_SECONDS;
        !paused && (!game.is_still() || view.is_animating() || in_grace)
    }

    pub(crate) fn draw(&self, pointer: Option<Vec2>, sprites: &mut Vec<Sprite>) {
        let Round { game, view, ticker, paused, .. } = &self.round;
        let mut hud = Hud::default();
        (hud.blend, hud.best, hud.paused, hud.pointer) = (ticker.blend(), Some(self.best), *paused, pointer);
        view.draw(game, &self.layout(), &hud, sprites);
    }

    pub(crate) fn is_button(&self, at: Vec2) -> bool {
        let layout = self.layout();
        let prompting = self.round.paused || self.round.game.phase() == Phase::Over;
        layout.pause.contains(at) || layout.restart.contains(at) || (prompting && layout.prompt.contains(at))
    }

    pub(crate) fn title(&self) -> String {
        let game = &self.round.game;
        let (score, fruit, Board { width, height }) = (game.score(), game.fruit_count(), game.board());
        let points = if score == 1 { "point" } else { "points" };
        let state = match game.phase() {
            Phase::Over => " · game over",
            _ if self.round.paused => " · paused",
            _ => "",
        };
        format!("Roundel · {score} {points} · {fruit} fruit · board {width:.0}×{height:.0}{state}")
    }

    fn layout(&self) -> Layout {
        Layout::new(self.viewport, &self.round.game)
    }

    fn set_scale(&mut self, scale: f32) {
        self.viewport = Viewport::new(self.viewport.size(), self.viewport.pixels_per_point(), scale);
        self.follow_viewport();
    }

    fn wanted_board(&self) -> Board {
        // A window is whole pixels, so it can only come within a point of the standard board.
        let (wanted, standard) = (self.viewport.wanted_board(self.rules()), self.rules().board);
        let snap = |side: f32, to: f32| if (side - to).abs() * self.viewport.scale() <= 1.5 { to } else { side };
        Board::new(snap(wanted.width, standard.width), snap(wanted.height, standard.height))
    }

    fn follow_viewport(&mut self) {
        let (wanted, game) = (self.wanted_board(), &self.round.game);
        if wanted == game.wanted_board() {
            return;
        }
        // Before the first drop there is nothing to be gentle with.
        if game.drops() == 0
            && let Some(game) = self.new_game(game.seed())
        {
            self.round.game = game;
        }
        self.round.game.apply(Input::Resize(wanted));
    }

    fn new_game(&self, seed: u64) -> Option<Game> {
        Game::on_board(self.rules().clone(), self.wanted_board(), seed).ok()
    }

    fn restart(&mut self) {
        if let Some(game) = self.new_game(self.round.game.seed().wrapping_add(1)) {
            self.best = self.best.max(self.round.game.score());
            self.round = Round::new(game);
        }
    }

    fn set_paused(&mut self, paused: bool) {
        self.round.paused = paused && self.round.game.phase() == Phase::Playing;
    }

    fn play(&mut self, input: Input) {
        if !self.round.paused {
            self.round.game.apply(input);
        }
    }

    fn aim_at(&mut self, at: Vec2) {
        self.aiming_at = Some(at);
        self.play(Input::Aim(self.layout().to_world(at).x));
    }

    fn steer(&mut self, points: f32) {
        self.aiming_at = None;
        if let Some(held) = self.round.game.held() {
            self.play(Input::Aim(held.position.x + points / self.layout().scale));
        }
    }

    fn confirm(&mut self) {
        if self.round.paused {
            self.set_paused(false);
        } else if self.round.seconds_over >= END_SCREEN_GRACE_SECONDS {
            self.restart();
        } else {
            self.play(Input::Drop);
        }
    }

    /// A button needs both the press and the release. A press off the rail drops, wherever it is released.
    fn click(&mut self, from: Vec2, to: Vec2) {
        let layout = self.layout();
        let clicked = |button: Rect| button.contains(from) && button.contains(to);
        if clicked(layout.restart) || (self.round.game.phase() == Phase::Over && clicked(layout.prompt)) {
            self.restart();
        } else if clicked(layout.pause) {
            self.set_paused(!self.round.paused);
        } else if !layout.rail.contains(from) {
            self.aim_at(to);
            self.confirm();
        }
    }
}

fn point(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

#[cfg(test)]
mod tests;
