//! The game screen: round after round, and what each of the player's actions does. It needs no window.

mod command;
mod framing;
mod keeper;
mod round;
mod setup;
mod storage;
mod taste;

use eframe::egui::Pos2;
use roundel_art::{BoardCamera, GameView, Hud, Layout, Rect, Skin};
use roundel_game::{Game, Input, Phase, Rules, Vec2};
use roundel_store::{BoardMode, Category, Scores, Session};

use crate::input::{Action, Hold};
use crate::preferences::{Place, Preferences, System};
pub(crate) use command::{Command, Errand};
use framing::Framing;
pub(crate) use keeper::Keeper;
use round::Round;
pub(crate) use setup::Setup;
pub(crate) use storage::Storage;
pub(crate) use taste::Haul;

/// A shorter game is not worth a word when it is left.
const DROPS_WORTH_A_NOTICE: u32 = 20;

pub(crate) struct GameScreen {
    pub(crate) preferences: Preferences,
    skin: Skin,
    /// Whether the window has yet to take the skin.
    skin_is_new: bool,
    round: Round,
    /// A game left unfinished, which undo brings back until the new one's first drop.
    left: Option<Session>,
    framing: Framing,
    /// The sizes that the window has while it opens. They must not resize a game that has just been resumed.
    opening_sizes: Vec<Vec2>,
    /// Where the mouse or a finger last aimed, unless the keys have aimed since.
    aiming_at: Option<Vec2>,
    /// The best score that this round is up against.
    best: u64,
    last_speed: u32,
    keeper: Keeper,
    notices: Vec<String>,
    wants_menu: bool,
    /// For the page to take.
    pub(crate) errand: Option<Errand>,
}

impl GameScreen {
    /// With no `setup` it resumes the saved game, paused, or else starts one like the last.
    pub(crate) fn new(
        setup: Option<Setup>,
        mut keeper: Keeper,
        system: System,
        window: Vec2,
    ) -> Result<Self, roundel_game::Error> {
        let framing = Framing::new(window, &Rules::classic(), system.place);
        let saved = if setup.is_none() { keeper.storage.resume() } else { None };
        let session = match saved {
            Some(saved) if is_unfinished(saved.game()) => saved,
            // It may be a friend's challenge, whose link a reload no longer has.
            Some(saved) if saved.game().drops() == 0 && system.place != Place::Desktop => saved,
            Some(saved) => Setup { seed: None, ..Setup::of(&saved) }.start(&framing, &system)?,
            None => setup.unwrap_or_default().start(&framing, &system)?,
        };
        let mut screen = Self {
            preferences: Preferences { settings: keeper.storage.settings().clone(), system },
            skin: keeper.storage.skin().unwrap_or_default(),
            skin_is_new: true,
            round: Round::new(session),
            left: None,
            framing,
            opening_sizes: Vec::new(),
            aiming_at: None,
            best: 0,
            last_speed: 1,
            keeper,
            notices: Vec::new(),
            wants_menu: false,
            errand: None,
        };
        screen.open_in(window, window);
        screen.show_round();
        Ok(screen)
    }

    pub(crate) fn game(&self) -> &Game {
        self.round.game()
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup::of(&self.round.session)
    }

    pub(crate) fn category(&self) -> Category {
        Category::of(&self.round.session)
    }

    pub(crate) fn scores(&self) -> &Scores {
        self.keeper.storage.scores()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.left.is_some() || self.round.session.can_undo()
    }

    pub(crate) fn has_earlier_game(&self) -> bool {
        self.keeper.storage.has_waiting()
    }

    pub(crate) fn autoplay_speed(&self) -> Option<u32> {
        self.round.autoplay_speed()
    }

    /// The window is `now` in size, and about to be `soon`. The standard board is to fill that.
    pub(crate) fn open_in(&mut self, now: Vec2, soon: Vec2) {
        let camera = self.framing.camera;
        self.framing = Framing::new(soon, self.game().rules(), self.preferences.system.place);
        self.framing.camera = camera;
        if self.game().drops() > 0 && self.round.session.board_mode() == BoardMode::Free {
            self.framing.make_room_for(self.round.game());
            self.opening_sizes = vec![now, soon];
        }
    }

    pub(crate) fn set_window(&mut self, size: Vec2, pixels_per_point: f32) {
        // Once a phone has turned, the last touch is no place on the board.
        self.aiming_at.take_if(|_| self.preferences.system.place == Place::Phone && size != self.framing.window());
        self.framing.set_window(size, pixels_per_point, self.round.game().rules());
        if !self.opening_sizes.iter().any(|&opening| (opening - size).length() < 2.0) {
            self.follow_window();
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        match action {
            // A finger on a button is not aiming.
            Action::Point(at)
                if self.preferences.system.place == Place::Phone && self.layout().rail.contains(point(at)) => {}
            Action::Point(at) => self.aim_at(point(at)),
            Action::Click { from, to } => self.click(point(from), point(to)),
            Action::Steer(points) => self.steer(points),
            Action::Confirm => self.confirm(),
            Action::Drop => self.round.play(Input::Drop),
            Action::TogglePause => self.round.set_paused(!self.round.paused),
            // The bot needs nobody to watch it.
            Action::Pause if self.autoplay_speed().is_some() => {}
            Action::Pause => self.round.set_paused(true),
            Action::Restart => self.start(self.setup().next()),
            Action::Zoom(factor) => self.zoom(factor),
            Action::ResetZoom => {
                self.framing.reset_zoom();
                self.follow_window();
            }
            Action::Pan(by) => self.framing.pan(Vec2::new(by.x, by.y), self.round.game()),
            Action::Menu => self.wants_menu = true,
            Action::ToggleSound => self.toggle_sound(),
            Action::Undo => self.obey(Command::Undo),
            Action::Hint => self.obey(Command::Hint),
            Action::ToggleAutoplay => {
                self.obey(Command::Autoplay(self.autoplay_speed().is_none().then_some(self.last_speed)));
            }
        }
    }

    pub(crate) fn obey(&mut self, command: Command) {
        if !matches!(command, Command::Adjust(_)) {
            self.round.set_paused(false);
        }
        match command {
            Command::Resume => {}
            Command::Adjust(settings) => self.adjust(settings),
            Command::RemoveSkin => self.wear(Skin::default()),
            Command::Start(setup) => self.start(setup),
            Command::Undo => self.undo(),
            Command::Hint => self.round.ask_for_hint(),
            Command::Autoplay(speed) => self.set_autoplay(speed),
            Command::SaveReplay => self.keeper.storage.save_replay(&self.round.session),
            Command::Earlier => self.swap_for_earlier(),
            Command::Ask(errand) => {
                self.round.set_paused(self.game().drops() > 0);
                self.errand = Some(errand);
            }
        }
    }

    pub(crate) fn hold(&mut self, hold: Option<Hold>) {
        let on_rail = matches!(hold, Some(Hold::Pointer(from)) if self.layout().rail.contains(point(from)));
        self.round.set_held(hold.is_some() && !on_rail);
    }

    /// From -1 for left to 1 for right. It counts only if the player has chosen to tilt.
    pub(crate) fn tilt(&mut self, tilt: f32) {
        self.round.tilt(if self.preferences.settings.tilt { tilt } else { 0.0 });
    }

    /// `is_late` says when this frame has had its share of the bot's work.
    pub(crate) fn advance(&mut self, seconds: f64, is_late: &dyn Fn() -> bool) {
        let was_over = self.game().phase() == Phase::Over;

        self.round.advance(seconds, is_late);
        if !was_over {
            self.best = self.scores().best(&self.category());
            if self.game().phase() == Phase::Over {
                self.keeper.storage.record_score(&self.round.session);
            }
        }
        self.left.take_if(|_| self.round.game().drops() > 0);
        // The board may have moved under a pointer that has not.
        if let Some(at) = self.aiming_at {
            self.aim_at(at);
        }
    }

    /// Saves if it is time. Returns the seconds after which to call again, if nothing moves.
    pub(crate) fn autosave(&mut self, now: f64) -> Option<f64> {
        self.keeper.autosave(&self.round.session, now)
    }

    pub(crate) fn quit(&mut self) {
        self.keeper.storage.save(&self.round.session);
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.keeper.storage.take_notices(self.preferences.words()).into_iter().chain(self.notices.drain(..)).collect()
    }

    pub(crate) fn take_wish_for_menu(&mut self) -> bool {
        std::mem::take(&mut self.wants_menu)
    }

    /// Whether the next frame would differ from this one, with no input.
    pub(crate) fn is_moving(&self) -> bool {
        self.round.is_moving()
    }

    /// All that a frame is drawn from.
    pub(crate) fn scene(&mut self, pointer: Option<Vec2>, under_menu: bool) -> (&mut GameView, &Game, Layout, Hud) {
        let mut hud = self.round.hud(self.preferences.hud());
        (hud.best, hud.pointer, hud.paused) = (Some(self.best), pointer, hud.paused && !under_menu);
        hud.tilt_gauge = self.preferences.settings.tilt;
        let layout = self.layout();
        (&mut self.round.view, self.round.session.game(), layout, hud)
    }

    /// Those that show, by name.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = (&'static str, Rect)> + use<> {
        let Layout { pause, restart, menu, prompt, .. } = self.layout();
        let prompting = self.round.paused || self.game().phase() == Phase::Over;
        [("pause", pause), ("restart", restart), ("menu", menu)]
            .into_iter()
            .chain(prompting.then_some(("prompt", prompt)))
    }

    pub(crate) fn title(&self, under_menu: bool) -> String {
        let words = self.words();
        let state = match self.game().phase() {
            _ if under_menu => Some(words.in_menu),
            Phase::Over => Some(words.is_over),
            _ if self.round.paused => Some(words.is_paused),
            _ => self.autoplay_speed().map(|_| words.in_autoplay),
        };
        words.title(self.game(), state)
    }

    pub(crate) fn layout(&self) -> Layout {
        self.framing.layout(self.game())
    }

    fn zoom(&mut self, factor: f32) {
        let layout = self.layout();
        let under_held = self.game().landing().map_or(layout.board.centre(), |landing| layout.to_screen(landing));
        self.framing.zoom(factor, self.aiming_at.unwrap_or(under_held), self.round.game());
        self.follow_window();
    }

    fn follow_window(&mut self) {
        self.opening_sizes.clear();
        let (wanted, session) = (self.framing.wanted_board(self.game().rules()), &self.round.session);
        if session.board_mode() != BoardMode::Free || wanted == session.game().wanted_board() {
            return;
        }
        // Before the first drop there is nothing to be gentle with, and no size should count towards the rank.
        if session.game().drops() == 0
            && !session.marks().any()
            && let Ok(session) = self.setup().start(&self.framing, &self.preferences.system)
        {
            self.round.session = session;
        }
        self.round.session.apply(Input::Resize(wanted));
    }

    fn start(&mut self, setup: Setup) {
        let Ok(session) = setup.start(&self.framing, &self.preferences.system) else { return };
        let last = std::mem::replace(&mut self.round, Round::new(session)).session;
        if is_unfinished(last.game()) {
            self.keeper.storage.record_score(&last);
            if last.game().drops() >= DROPS_WORTH_A_NOTICE {
                self.notices.push(self.words().undo_brings_back.into());
            }
            self.left = Some(last);
        }
        self.show_round();
    }

    /// Sets the view for a round that has just been started or brought back.
    fn show_round(&mut self) {
        let is_fixed = self.round.session.board_mode() != BoardMode::Free;
        self.framing.camera = is_fixed.then(BoardCamera::default);
        self.round.set_paused(self.game().drops() > 0);
        self.best = self.scores().best(&self.category());
        if is_fixed && self.game().can_pour() && self.game().drops() == 0 {
            self.tell(self.preferences.suited(self.words().how_to_pour, self.words().how_to_pour_by_touch));
        }
    }

    fn swap_for_earlier(&mut self) {
        let Some(session) = self.keeper.storage.swap(&self.round.session) else { return };
        (self.round, self.left) = (Round::new(session), None);
        self.open_in(self.framing.window(), self.framing.window());
        self.show_round();
    }

    fn undo(&mut self) {
        match self.left.take() {
            Some(session) => {
                self.round = Round::new(session);
                self.round.set_autoplay(None);
                self.show_round();
            }
            None => self.round.undo(),
        }
    }

    fn set_autoplay(&mut self, speed: Option<u32>) {
        let was_on = self.autoplay_speed().is_some();
        self.round.set_autoplay(speed);
        self.last_speed = speed.unwrap_or(self.last_speed);
        if self.autoplay_speed().is_some() != was_on {
            self.notices.push(if was_on { self.words().your_turn } else { self.words().bot_plays }.into());
        }
    }

    fn aim_at(&mut self, at: Vec2) {
        self.aiming_at = Some(at);
        self.round.play(Input::Aim(self.layout().to_world(at).x));
    }

    fn steer(&mut self, points: f32) {
        self.aiming_at = None;
        if let Some(held) = self.game().held() {
            self.round.play(Input::Aim(held.position.x + points / self.layout().scale));
            self.framing.follow_aim(self.round.game());
        }
    }

    fn confirm(&mut self) {
        if self.round.paused {
            self.round.set_paused(false);
        } else if self.autoplay_speed().is_some() {
            self.set_autoplay(None);
        } else if self.round.end_was_seen() {
            self.act(Action::Restart);
        } else {
            self.round.play(Input::Drop);
        }
    }

    /// A button needs both the press and the release. A press off the rail drops, wherever it is released.
    fn click(&mut self, from: Vec2, to: Vec2) {
        let layout = self.layout();
        let clicked = |button: Rect| button.contains(from) && button.contains(to);
        if clicked(layout.restart) || (self.game().phase() == Phase::Over && clicked(layout.prompt)) {
            self.act(Action::Restart);
        } else if clicked(layout.pause) {
            self.act(Action::TogglePause);
        } else if clicked(layout.menu) {
            self.act(Action::Menu);
        } else if !layout.rail.contains(from) {
            self.aim_at(to);
            self.confirm();
        }
    }
}

pub(crate) fn is_unfinished(game: &Game) -> bool {
    game.drops() > 0 && game.phase() != Phase::Over
}

fn point(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}

#[cfg(test)]
pub(crate) mod tests;
