//! One frame: read the input and the clock, run the screen, draw it, and ask for another frame only if one is needed.

use eframe::egui::{self, Context, CursorIcon, ViewportCommand};
use roundel_art::{Atlas, Sprite, Viewport};
use roundel_game::{Rules, Vec2};

use crate::input::Controls;
use crate::screen::GameScreen;
use crate::sprites::SpritePainter;
use crate::title::Title;

/// The window's size in points until the first frame learns the monitor's.
pub(crate) const FIRST_SIZE: [f32; 2] = [674.0, 746.0];
/// The most of the monitor's width and height that the window takes at first. The rest is room to drag it larger.
const SHARE_OF_MONITOR: f32 = 0.76;

pub(crate) struct App {
    screen: GameScreen,
    controls: Controls,
    painter: SpritePainter,
    sprites: Vec<Sprite>,
    title: Title,
    opened: bool,
    /// The time of the last frame, unless all was still then: time spent still is not owed to the game.
    last_moving_time: Option<f64>,
}

impl App {
    pub(crate) fn new(context: &Context, seed: u64) -> Self {
        // Ctrl and + zoom the board, not the points that everything is measured in.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            screen: GameScreen::new(seed, FIRST_SIZE.into()),
            controls: Controls::default(),
            painter: SpritePainter::new(context, Atlas::builtin()),
            sprites: Vec::new(),
            title: Title::default(),
            opened: false,
            last_moving_time: None,
        }
    }

    /// Gives the window the shape of the standard board, at a scale that suits the monitor.
    fn open(&mut self, context: &Context, window: Vec2) {
        let monitor = context.input(|input| input.viewport().monitor_size).filter(|size| size.min_elem() > 1.0);
        let size = monitor.map_or(window, |monitor| {
            let size = opening_size(Vec2::new(monitor.x, monitor.y), self.screen.rules());
            context.send_viewport_cmd(ViewportCommand::InnerSize(egui::vec2(size.x, size.y)));
            size
        });
        self.screen.fit_standard_board_in(size);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let window = Vec2::new(ui.max_rect().width(), ui.max_rect().height());
        if !std::mem::replace(&mut self.opened, true) {
            self.open(&context, window);
        }

        let now = context.input(|input| input.time);
        let seconds = self.last_moving_time.map_or(0.0, |last| now - last);
        self.screen.set_window(window, context.pixels_per_point());
        for action in context.input(|input| self.controls.read(&input.events, seconds as f32)) {
            self.screen.act(action);
        }
        self.screen.advance(seconds);

        let pointer = context.pointer_hover_pos().map(|at| Vec2::new(at.x, at.y));
        self.screen.draw(pointer, &mut self.sprites);
        self.painter.paint(ui.painter(), &self.sprites);
        if pointer.is_some_and(|at| self.screen.is_button(at)) {
            context.set_cursor_icon(CursorIcon::PointingHand);
        }
        self.title.set(&context, self.screen.title());

        let moving = self.screen.is_moving() || self.controls.is_steering();
        self.last_moving_time = moving.then_some(now);
        if moving {
            context.request_repaint();
        }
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
            let mut screen = GameScreen::new(1, FIRST_SIZE.into());
            let size = opening_size(monitor, screen.rules());
            screen.fit_standard_board_in(size);
            screen.set_window(size, 1.0);
            assert!(size.x < 0.8 * monitor.x && size.y < 0.8 * monitor.y, "{size:?} on {monitor:?}");
            assert_eq!(screen.title(), "Roundel · 0 points · 0 fruit · board 720×980", "{monitor:?}");
        }
    }
}
