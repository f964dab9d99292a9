//! One frame: read the input and the clock, run the screen, draw it, and ask for another frame only if one is needed.

use eframe::egui::{self, Context, CursorIcon, ViewportCommand};
use roundel_art::Viewport;
use roundel_game::{Rules, Vec2};
use roundel_sound::Speaker;

use crate::canvas::Canvas;
use crate::dropped::Dropped;
use crate::fonts::Fonts;
use crate::input::Controls;
use crate::menu::Menu;
use crate::notices::Notices;
use crate::pace::{Frame, Pace};
use crate::screen::GameScreen;
use crate::title::Title;
use crate::widgets;

/// The window's size in points until the first frame learns the monitor's.
pub(crate) const FIRST_SIZE: [f32; 2] = [674.0, 746.0];
/// The most of the monitor's width and height that the window takes at first. The rest is room to drag it larger.
const SHARE_OF_MONITOR: f32 = 0.76;

pub(crate) struct App {
    screen: GameScreen,
    menu: Menu,
    notices: Notices,
    controls: Controls,
    pace: Pace,
    canvas: Canvas,
    fonts: Fonts,
    speaker: Speaker,
    dropped: Dropped,
    title: Title,
    opened: bool,
}

impl App {
    pub(crate) fn new(context: &Context, screen: GameScreen) -> Self {
        widgets::apply_style(context);
        Self {
            menu: Menu::default(),
            notices: Notices::default(),
            controls: Controls::default(),
            pace: Pace::default(),
            canvas: Canvas::default(),
            fonts: Fonts::default(),
            speaker: Speaker::new(),
            dropped: Dropped::default(),
            screen,
            title: Title::default(),
            opened: false,
        }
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
        self.screen.tilt(self.controls.tilt());
        self.screen.advance(frame.seconds, &|| frame.is_late());
        if self.screen.take_wish_for_menu() {
            self.menu.open();
            context.request_repaint();
        }
    }

    fn sound(&mut self) {
        self.speaker.set_volume(self.screen.preferences.volume());
        self.screen.take_cues().for_each(|cue| self.speaker.play(cue));
    }

    fn save_and_tell(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        let waits = [self.screen.autosave(now), self.notices.update(now, self.screen.take_notices())];
        waits.into_iter().flatten().for_each(|seconds| context.request_repaint_after_secs(seconds as f32));
        widgets::notices(context, self.notices.lines().chain(self.dropped.prompt(context, self.screen.words())));
    }

    /// Gives the window the shape of the standard board, at a scale that suits the monitor.
    fn open(&mut self, context: &Context, window: Vec2) {
        let monitor = context.input(|input| input.viewport().monitor_size).filter(|size| size.min_elem() > 1.0);
        let size = monitor.map_or(window, |monitor| {
            let size = opening_size(Vec2::new(monitor.x, monitor.y), self.screen.game().rules());
            context.send_viewport_cmd(ViewportCommand::InnerSize(egui::vec2(size.x, size.y)));
            size
        });
        self.screen.open_in(window, size);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let window = Vec2::new(ui.max_rect().width(), ui.max_rect().height());
        if !std::mem::replace(&mut self.opened, true) {
            self.open(&context, window);
        }

        let frame = self.pace.begin(&context);
        self.screen.set_window(window, context.pixels_per_point());
        self.fonts.prepare(&context, &mut self.screen.preferences, self.menu.is_open());
        widgets::animate(&context, !self.screen.preferences.reduced_motion());
        if let Some(haul) = self.dropped.poll(&context, self.screen.game().rules().tiers.len()) {
            self.screen.wear_pictures(haul);
        }
        self.play(&context, &frame);
        self.sound();
        self.save_and_tell(&context);

        let under_menu = self.menu.is_open();
        let pointer = context.pointer_hover_pos().filter(|_| !under_menu).map(|at| Vec2::new(at.x, at.y));
        self.screen.take_new_skin().into_iter().for_each(|skin| self.canvas.wear(skin));
        let (view, game, layout, hud) = self.screen.scene(pointer, under_menu);
        self.canvas.paint(ui.painter(), view, game, &layout, &hud);
        if pointer.is_some_and(|at| self.screen.is_button(at)) {
            context.set_cursor_icon(CursorIcon::PointingHand);
        }
        self.title.set(&context, self.screen.title(under_menu));
        self.pace.end(&context, !under_menu && (self.screen.is_moving() || self.controls.is_steering()));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.screen.quit();
    }
}

fn opening_size(monitor: Vec2, rules: &Rules) -> Vec2 {
    let most = monitor * SHARE_OF_MONITOR;
    let scale = Viewport::fitting(most, 1.0, rules.board, rules).scale().min(Viewport::MAX_SCALE);
    let size = Viewport::window_for(rules.board, rules, scale);
    // On an upright monitor, the window with its rail at the side may be too wide.
    if size.x > most.x + 1.0 {
        let narrow = Viewport::window_for(rules.board, rules, scale * most.x / size.x * SHARE_OF_MONITOR);
        return Vec2::new(narrow.x.round(), narrow.y.round());
    }
    Vec2::new(size.x.round(), size.y.round())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_the_standard_board_with_room_to_drag_on_every_monitor() {
        let monitors = [[800., 600.], [1366., 768.], [1920., 1080.], [1080., 1920.], [600., 1024.], [3840., 2160.]];
        for monitor in monitors.map(Vec2::from) {
            let mut screen = crate::screen::tests::screen();
            let size = opening_size(monitor, screen.game().rules());
            screen.open_in(FIRST_SIZE.into(), size);
            screen.set_window(size, 1.0);
            assert!(size.x < 0.8 * monitor.x && size.y < 0.8 * monitor.y, "{size:?} on {monitor:?}");
            assert_eq!(screen.title(false), "Roundel · 0 points · 0 fruit · board 720×980", "{monitor:?}");
        }
    }
}
