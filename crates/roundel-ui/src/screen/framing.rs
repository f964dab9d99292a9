//! How the board sits in the window. A free board follows the window and its zoom; a camera roams a fixed one.

use roundel_art::{BoardCamera, Layout, Viewport};
use roundel_game::{Board, Game, Rules, Vec2};

use crate::preferences::Place;

pub(super) struct Framing {
    viewport: Viewport,
    /// The scale that the window opened at.
    home_scale: f32,
    /// A phone's window changes because it was turned. So a free board keeps its width, which leaves the pile as it lies.
    keeps_width: bool,
    /// `None` for a free board.
    pub(super) camera: Option<BoardCamera>,
}

impl Framing {
    /// At the scale at which the standard board fills `window`.
    pub(super) fn new(window: Vec2, rules: &Rules, place: Place) -> Self {
        let viewport = Viewport::fitting(window, 1.0, rules.board, rules);
        Self { viewport, home_scale: viewport.scale(), keeps_width: place == Place::Phone, camera: None }
    }

    pub(super) fn window(&self) -> Vec2 {
        self.viewport.size()
    }

    pub(super) fn set_window(&mut self, size: Vec2, pixels_per_point: f32, rules: &Rules) {
        self.viewport = Viewport::new(size, pixels_per_point, self.viewport.scale());
        let fitting = Viewport::fitting(size, 1.0, rules.board, rules).scale();
        if self.keeps_width && fitting != self.home_scale {
            self.set_scale(self.viewport.scale() / self.home_scale * fitting);
            self.home_scale = fitting;
        }
    }

    pub(super) fn layout(&self, game: &Game) -> Layout {
        self.camera.map_or_else(|| Layout::new(self.viewport, game), |camera| camera.layout(self.viewport, game))
    }

    pub(super) fn zoom(&mut self, factor: f32, anchor: Vec2, game: &Game) {
        match &mut self.camera {
            Some(camera) => camera.zoom(factor, anchor, self.viewport, game),
            None => self.set_scale(self.viewport.zoomed(factor, game.rules()).scale()),
        }
    }

    pub(super) fn reset_zoom(&mut self) {
        match &mut self.camera {
            Some(camera) => *camera = BoardCamera::default(),
            None => self.set_scale(self.home_scale),
        }
    }

    pub(super) fn pan(&mut self, points: Vec2, game: &Game) {
        if let Some(camera) = &mut self.camera {
            camera.pan(points, self.viewport, game);
        }
    }

    pub(super) fn follow_aim(&mut self, game: &Game) {
        if let Some(camera) = &mut self.camera {
            camera.follow_aim(self.viewport, game);
        }
    }

    /// Zooms out, if need be, so that the window asks for no less than the board that this game wants.
    pub(super) fn make_room_for(&mut self, game: &Game) {
        if self.keeps_width {
            return self.set_scale(self.home_scale * (game.rules().board.width / game.wanted_board().width));
        }
        let fitting = Viewport::fitting(self.viewport.size(), 1.0, game.wanted_board(), game.rules());
        self.set_scale(fitting.scale().min(self.viewport.scale()));
    }

    /// The free board that fills the window.
    pub(super) fn wanted_board(&self, rules: &Rules) -> Board {
        // A window is whole pixels, so it can only come within a point of the standard board.
        let (wanted, standard) = (self.viewport.wanted_board(rules), rules.board);
        let kept = (standard.width * self.home_scale / self.viewport.scale()).round().max(rules.smallest_board().width);
        let width = if self.keeps_width { wanted.width.min(kept) } else { wanted.width };
        let snap = |side: f32, to: f32| if (side - to).abs() * self.viewport.scale() <= 1.5 { to } else { side };
        Board::new(snap(width, standard.width), snap(wanted.height, standard.height))
    }

    fn set_scale(&mut self, scale: f32) {
        self.viewport = Viewport::new(self.viewport.size(), self.viewport.pixels_per_point(), scale);
    }
}
