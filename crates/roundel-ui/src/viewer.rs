//! Shows a replay, with pause, speed and seek.

use eframe::egui::{self, Event, Key, Ui};
use roundel_art::{BoardCamera, GameView, Skin, Viewport};
use roundel_game::{Phase, TICKS_PER_SECOND, Ticker, Vec2};
use roundel_sound::{Cue, Speaker};
use roundel_store::{Playback, Replay};

use crate::canvas::Canvas;
use crate::fonts::Fonts;
use crate::input::{Action, Controls};
use crate::pace::Pace;
use crate::preferences::Preferences;
use crate::title::Title;
use crate::widgets::{self, Look};
use crate::words::{self, Words};

pub(crate) const FIRST_SIZE: [f32; 2] = [620.0, 760.0];
const SPEEDS: [u32; 4] = [1, 2, 4, 16];
const TICKS_A_KEY: u64 = 5 * TICKS_PER_SECOND as u64;

/// A replay as time passes. It needs no window.
struct Player {
    playback: Playback,
    view: GameView,
    ticker: Ticker,
    paused: bool,
    speed: u32,
    /// The tick that a seek has yet to reach.
    sought: Option<u64>,
    /// What the ticks since the last frame sounded like.
    cues: Vec<Cue>,
}

impl Player {
    fn new(replay: Replay) -> Self {
        let (playback, view, ticker) = (Playback::new(replay), GameView::new(), Ticker::default());
        Self { playback, view, ticker, paused: false, speed: 1, sought: None, cues: Vec::new() }
    }

    /// Where the replay is, or is on its way to.
    fn position(&self) -> u64 {
        self.sought.unwrap_or(self.playback.position())
    }

    fn is_moving(&self) -> bool {
        self.sought.is_some() || self.is_running() || (!self.paused && self.view.is_animating())
    }

    fn is_running(&self) -> bool {
        !self.paused && !self.playback.is_finished()
    }

    /// At the end it starts again.
    fn toggle(&mut self) {
        self.paused = self.is_running();
        if self.playback.is_finished() {
            self.seek(0);
        }
    }

    fn seek(&mut self, tick: u64) {
        self.sought = Some(self.playback.start_seek(tick));
        self.view = GameView::new();
    }

    fn key(&mut self, key: Key, repeat: bool) {
        let tick = self.position();
        match key {
            Key::ArrowLeft => self.seek(tick.saturating_sub(TICKS_A_KEY)),
            Key::ArrowRight => self.seek(tick.saturating_add(TICKS_A_KEY)),
            _ if repeat => {}
            Key::Home => self.seek(0),
            Key::End => self.seek(u64::MAX),
            Key::ArrowUp => self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed),
            Key::ArrowDown => self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed),
            Key::Space | Key::P => self.toggle(),
            _ => {}
        }
    }

    fn advance(&mut self, seconds: f64, is_late: &dyn Fn() -> bool) {
        if let Some(goal) = self.sought {
            while self.playback.position() < goal {
                self.playback.tick();
                if is_late() {
                    return;
                }
            }
            self.sought = None;
        }
        if self.paused {
            return;
        }
        self.view.advance(seconds as f32);
        let ticks: u32 = (0..self.speed).map(|_| self.ticker.advance(seconds)).sum();
        for tick in 0..ticks {
            if self.playback.is_finished() || (self.speed > 1 && tick > 0 && is_late()) {
                break;
            }
            self.playback.tick();
            self.view.observe(self.playback.game());
            self.cues.extend(Cue::of_game(self.playback.game()));
        }
    }

    fn controls(&mut self, ui: &mut Ui, words: &Words) {
        let replay = self.playback.replay();
        let (first, last, mut tick) = (replay.first_tick(), replay.last_tick(), self.position());
        ui.horizontal(|ui| {
            let time = words::time_of(tick, last);
            ui.spacing_mut().slider_width =
                (ui.available_width() - 10.0 * words::time_of(last, last).len() as f32).max(30.0);
            if widgets::slider(ui, &mut tick, first..=last) {
                self.seek(tick);
            }
            ui.label(time);
        });
        widgets::row(ui, 4, |ui, width| {
            let name = if self.is_running() { words.pause } else { words.play };
            if widgets::slab(ui, width, name, Look::Main).clicked() {
                self.toggle();
            }
            widgets::choice(ui, &mut self.speed, &SPEEDS.map(|speed| (speed, words::times(speed))));
        });
    }
}

pub(crate) struct ViewerApp {
    player: Player,
    camera: BoardCamera,
    controls: Controls,
    pace: Pace,
    preferences: Preferences,
    fonts: Fonts,
    speaker: Speaker,
    canvas: Canvas,
    title: Title,
}

impl ViewerApp {
    pub(crate) fn new(context: &egui::Context, replay: Replay, preferences: Preferences, skin: Skin) -> Self {
        widgets::apply_style(context);
        let mut canvas = Canvas::default();
        canvas.wear(skin);
        Self {
            player: Player::new(replay),
            camera: BoardCamera::default(),
            controls: Controls::default(),
            pace: Pace::default(),
            preferences,
            fonts: Fonts::default(),
            speaker: Speaker::new(),
            canvas,
            title: Title::default(),
        }
    }

    /// Keys are a control's while it has the focus.
    fn read_keys(&mut self, ui: &Ui) {
        if ui.memory(|memory| memory.focused().is_none()) {
            for event in ui.input(|input| input.events.clone()) {
                if let Event::Key { key, pressed: true, repeat, modifiers, .. } = event
                    && modifiers.is_none()
                {
                    self.player.key(key, repeat);
                }
            }
        }
    }

    fn look_around(&mut self, ui: &Ui, viewport: Viewport) {
        let pointer = ui.ctx().pointer_hover_pos().map(|at| Vec2::new(at.x, at.y));
        for action in ui.input(|input| self.controls.read(&input.events, 0.0)) {
            let game = self.player.playback.game();
            let layout = self.camera.layout(viewport, game);
            match action {
                Action::Zoom(factor) => {
                    self.camera.zoom(factor, pointer.unwrap_or(layout.board.centre()), viewport, game)
                }
                Action::ResetZoom => self.camera = BoardCamera::default(),
                Action::Pan(by) => self.camera.pan(Vec2::new(by.x, by.y), viewport, game),
                Action::Click { from, .. }
                    if game.phase() == Phase::Over && layout.prompt.contains([from.x, from.y]) =>
                {
                    self.player.toggle();
                }
                _ => {}
            }
        }
    }
}

impl eframe::App for ViewerApp {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let frame = self.pace.begin(&context);
        self.fonts.prepare(&context, &mut self.preferences, false);
        let words = self.preferences.words();
        self.read_keys(ui);
        self.player.advance(frame.seconds, &|| frame.is_late());
        self.speaker.set_volume(self.preferences.volume());
        self.player.cues.drain(..).for_each(|cue| self.speaker.play(cue));
        egui::Panel::bottom("controls")
            .frame(widgets::card(10.0).corner_radius(0))
            .resizable(false)
            .show(ui, |ui| self.player.controls(ui, words));

        let area = ui.available_rect_before_wrap();
        let viewport = Viewport::new([area.width(), area.height()], context.pixels_per_point(), 1.0);
        self.look_around(ui, viewport);
        let is_running = self.player.is_running();
        let Player { playback, view, ticker, .. } = &mut self.player;
        let (game, mut hud) = (playback.game(), self.preferences.hud());
        (hud.buttons, hud.blend) = (false, if is_running { ticker.blend() } else { 1.0 });
        self.canvas.paint(&ui.painter_at(area), view, game, &self.camera.layout(viewport, game), &hud);

        let state = if is_running { words.in_replay } else { words.replay_paused };
        self.title.set(&context, words.title(game, Some(state)));
        self.pace.end(&context, self.player.is_moving());
    }
}

#[cfg(test)]
mod tests {
    use roundel_game::{Input, Rules};
    use roundel_store::{BoardMode, Session};

    use super::*;

    fn twenty_seconds() -> Session {
        let mut session = Session::new(Rules::classic(), Rules::classic().board, BoardMode::Fixed, 1).unwrap();
        for _ in 0..1200 {
            session.apply(Input::Drop);
            session.tick();
        }
        session
    }

    #[test]
    fn a_late_frame_runs_one_tick_of_a_seek_and_the_seek_ends_where_a_whole_one_does() {
        let replay = twenty_seconds().replay();
        let (mut player, mut whole) = (Player::new(replay.clone()), Playback::new(replay));
        player.toggle();
        player.seek(700);
        player.key(Key::ArrowRight, false);
        for frame in 0..1000 {
            assert_eq!((player.playback.position(), player.position(), player.is_moving()), (frame, 1000, true));
            player.advance(0.02, &|| true);
        }
        player.advance(0.02, &|| true);
        whole.seek(1000);
        assert!(!player.is_moving() && player.playback.game().hash() == whole.game().hash());
    }

    #[test]
    fn the_keys_pause_hurry_and_seek_and_the_replay_ends_as_the_game_did() {
        let session = twenty_seconds();
        let mut player = Player::new(session.replay());
        let mut after = |keys: &[Key]| {
            keys.iter().for_each(|&key| player.key(key, false));
            player.advance(0.25, &|| false);
            player.playback.position()
        };
        assert_eq!([after(&[]), after(&[Key::Space]), after(&[Key::ArrowRight])], [15, 15, 315]);
        assert_eq!([after(&[Key::Space, Key::ArrowUp]), after(&[Key::ArrowLeft, Key::ArrowDown])], [345, 60]);
        assert_eq!(after(&[Key::End]), 1200);
        assert_eq!(player.playback.game().score(), session.game().score());
        player.toggle();
        assert!(player.is_running() && player.playback.position() == 0);
    }
}
