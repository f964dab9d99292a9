//! The game in a window: its first size, its title, and the pictures that are dropped on it.

use eframe::egui::{self, Context, ViewportCommand};
use roundel_art::Viewport;
use roundel_game::{Rules, Vec2};

use super::Title;
use super::dropped::Dropped;
use crate::app::{App, size_of};
use crate::screen::GameScreen;

/// The window's size in points until the first frame learns the monitor's.
pub(super) const FIRST_SIZE: [f32; 2] = [674.0, 746.0];
/// The most of the monitor's width and height that the window takes at first. The rest is room to drag it larger.
const SHARE_OF_MONITOR: f32 = 0.76;

pub(super) struct GameApp {
    app: App,
    dropped: Dropped,
    title: Title,
    opened: bool,
}

impl GameApp {
    pub(super) fn new(context: &Context, screen: GameScreen) -> Self {
        Self { app: App::new(context, screen), dropped: Dropped::default(), title: Title::default(), opened: false }
    }

    /// Gives the window the shape of the standard board, at a scale that suits the monitor.
    fn open(&mut self, context: &Context, window: Vec2) {
        let monitor = context.input(|input| input.viewport().monitor_size).filter(|size| size.min_elem() > 1.0);
        let size = monitor.map_or(window, |monitor| {
            let size = opening_size(Vec2::new(monitor.x, monitor.y), self.app.screen.game().rules());
            context.send_viewport_cmd(ViewportCommand::InnerSize(egui::vec2(size.x, size.y)));
            size
        });
        self.app.screen.open_in(window, size);
    }
}

impl eframe::App for GameApp {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.opened, true) {
            self.open(&context, size_of(ui));
        }
        if let Some(haul) = self.dropped.poll(&context, self.app.screen.game().rules().tiers.len()) {
            self.app.screen.wear_pictures(haul);
        }
        self.app.show(ui, self.dropped.prompt(&context, self.app.screen.words()));
        self.title.set(&context, self.app.title());
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.screen.quit();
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
