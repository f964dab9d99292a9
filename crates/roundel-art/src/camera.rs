//! The view of a board that keeps its size.

use roundel_game::{Game, Vec2};

use crate::{Layout, Rect, Viewport};

/// Zooms and pans over a board of fixed size. It never looks past the board's edges. The default shows all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardCamera {
    /// 1 shows the whole board.
    zoom: f32,
    /// The point of the game in the view's bottom left corner.
    corner: Vec2,
}

impl Default for BoardCamera {
    fn default() -> Self {
        Self { zoom: 1.0, corner: Vec2::ZERO }
    }
}

impl BoardCamera {
    /// The layout of what the camera sees. The viewport's own zoom plays no part.
    pub fn layout(&self, viewport: Viewport, game: &Game) -> Layout {
        let fitting = viewport.scale_to_fit(game.board(), game.rules());
        let scale = (fitting * self.zoom).min(Viewport::MAX_SCALE).max(fitting);
        Layout::looking_at(viewport, game, scale, self.corner)
    }

    /// Makes the fruit look `factor` times as large, while what is at the screen's point `anchor` stays there.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2, viewport: Viewport, game: &Game) {
        if factor > 0.0 && anchor.is_finite() {
            let (before, fitting) = (self.layout(viewport, game), viewport.scale_to_fit(game.board(), game.rules()));
            self.zoom = ((before.scale * factor).min(Viewport::MAX_SCALE) / fitting).max(1.0);
            let moved = anchor - self.layout(viewport, game).to_screen(before.to_world(anchor));
            self.pan(moved, viewport, game);
        }
    }

    /// Drags the board by this many points.
    pub fn pan(&mut self, points: Vec2, viewport: Viewport, game: &Game) {
        if points.is_finite() {
            let layout = self.layout(viewport, game);
            self.corner = layout.to_world(layout.board.at(0.0, 1.0) - points);
        }
    }

    /// Pans sideways, if need be, until the held fruit's column is in view.
    pub fn follow_aim(&mut self, viewport: Viewport, game: &Game) {
        let Some(held) = game.held() else { return };
        let layout = self.layout(viewport, game);
        let (x, Rect { min, max }) = (layout.to_screen(held.position).x, layout.board);
        let margin = 0.15 * (max.x - min.x);
        self.pan(Vec2::new(x.max(min.x + margin).min(max.x - margin) - x, 0.0), viewport, game);
    }
}
