//! One frame: read the input and the clock, run the screen, draw it, and ask for another frame only if one is needed.

use eframe::egui::{Context, CursorIcon, Ui};
use roundel_game::Vec2;

use crate::input::{Action, Controls};
use crate::menu::Menu;
use crate::notices::Notices;
use crate::outlets::Outlets;
use crate::pace::{Frame, Pace};
use crate::screen::GameScreen;
use crate::widgets;

/// The game, as a window and a page both have it.
pub(crate) struct App {
    pub(crate) screen: GameScreen,
    pub(crate) menu: Menu,
    pub(crate) notices: Notices,
    pub(crate) outlets: Outlets,
    controls: Controls,
    pace: Pace,
    sensed_tilt: f32,
}

impl App {
    pub(crate) fn new(context: &Context, screen: GameScreen) -> Self {
        Self {
            screen,
            menu: Menu::default(),
            notices: Notices::default(),
            outlets: Outlets::new(context),
            controls: Controls::default(),
            pace: Pace::default(),
            sensed_tilt: 0.0,
        }
    }

    /// `prompt` shows under the notices.
    pub(crate) fn show(&mut self, ui: &Ui, prompt: Option<&str>) {
        let context = ui.ctx();
        let frame = self.pace.begin(context);
        self.screen.set_window(size_of(ui), context.pixels_per_point());
        self.outlets.fonts.prepare(context, &mut self.screen.preferences, self.menu.is_open());
        widgets::animate(context, !self.screen.preferences.reduced_motion());
        self.play(context, &frame);
        self.outlets.sound(self.screen.preferences.volume(), self.screen.take_cues());
        self.screen.take_new_skin().into_iter().for_each(|skin| self.outlets.canvas.wear(skin));
        self.save_and_tell(context, prompt);

        let under_menu = self.menu.is_open();
        let pointer = context.pointer_hover_pos().filter(|_| !under_menu).map(|at| Vec2::new(at.x, at.y));
        let (view, game, layout, hud) = self.screen.scene(pointer, under_menu);
        self.outlets.canvas.paint(ui.painter(), view, game, &layout, &hud);
        if pointer.is_some_and(|at| self.screen.buttons().any(|(_, button)| button.contains(at))) {
            context.set_cursor_icon(CursorIcon::PointingHand);
        }
        self.pace.end(context, !under_menu && (self.screen.is_moving() || self.controls.is_steering()));
    }

    pub(crate) fn title(&self) -> String {
        self.screen.title(self.menu.is_open())
    }

    /// Takes a sensor's reading between frames. Returns whether it moves the board, which jitter does not.
    pub(crate) fn sense_tilt(&mut self, tilt: f32) -> bool {
        let before = self.screen.game().wanted_tilt();
        self.sensed_tilt = tilt;
        if !self.menu.is_open() {
            self.screen.tilt(self.tilt());
        }
        self.screen.game().wanted_tilt() != before
    }

    /// For when no frames will come for a while: the game pauses, and the time until the next is not owed to it.
    pub(crate) fn suspend(&mut self) {
        self.screen.act(Action::Pause);
        self.controls.let_go();
        self.screen.hold(None);
        self.pace = Pace::default();
    }

    /// A key outranks the sensor.
    fn tilt(&self) -> f32 {
        Some(self.controls.tilt()).filter(|&keys| keys != 0.0).unwrap_or(self.sensed_tilt)
    }

    /// While the menu is open it has every key and press, and the game stands still.
    fn play(&mut self, context: &Context, frame: &Frame) {
        let actions = context.input(|input| self.controls.read(&input.events, frame.seconds as f32));
        if self.menu.is_open() {
            self.controls.let_go();
            self.screen.hold(None);
            if let Some(command) = self.menu.show(context, &self.screen) {
                self.screen.obey(command);
            }
            return;
        }
        actions.into_iter().for_each(|action| self.screen.act(action));
        self.screen.hold(self.controls.hold());
        self.screen.tilt(self.tilt());
        self.screen.advance(frame.seconds, &|| frame.is_late());
        if self.screen.take_wish_for_menu() {
            self.menu.open();
            context.request_repaint();
        }
    }

    fn save_and_tell(&mut self, context: &Context, prompt: Option<&str>) {
        let now = context.input(|input| input.time);
        // On a slow phone, a frame that loads the art would use up a notice's time.
        let news = if self.outlets.canvas.is_loaded() {
            self.screen.take_notices()
        } else {
            context.request_repaint();
            Vec::new()
        };
        let waits = [self.screen.autosave(now), self.notices.update(now, news)];
        waits.into_iter().flatten().for_each(|seconds| context.request_repaint_after_secs(seconds as f32));
        widgets::notices(context, self.notices.lines().chain(prompt));
    }
}

pub(crate) fn size_of(ui: &Ui) -> Vec2 {
    Vec2::new(ui.max_rect().width(), ui.max_rect().height())
}
