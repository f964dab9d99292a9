//! A picture of a game.

use roundel_game::Game;

use super::Picture;
use crate::{GameView, Hud, Layout, Viewport};

/// The longer side in points of the board in a picture, whatever its pixels, so that the rail keeps its proportion.
const BOARD_POINTS: f32 = 680.0;

impl Picture {
    /// A size in pixels that suits `game`'s board and rail, and is `longest_side` along its longer side.
    pub fn size_for_game(game: &Game, longest_side: u32) -> [u32; 2] {
        let (board, rules) = (game.board(), game.rules());
        let window =
            Viewport::window_for(board, rules, BOARD_POINTS / (board.height + rules.headroom).max(board.width));
        let scale = longest_side.clamp(1, Self::MAX_SIDE) as f32 / window.x.max(window.y);
        [window.x, window.y].map(|side| ((side * scale).round() as u32).max(1))
    }

    /// `game` as its window shows it, fitted into `size` pixels. A new [`GameView`] gives a picture with no effects.
    /// The fruit wear the view's skin.
    pub fn of_game(game: &Game, view: &GameView, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side.clamp(1, Self::MAX_SIDE) as f32);
        let density = (width.max(height) / (BOARD_POINTS + 44.0)).clamp(0.1, width.min(height));
        let viewport = Viewport::fitting([width / density, height / density], density, game.board(), game.rules());
        let mut sprites = Vec::new();
        view.draw(game, &Layout::new(viewport, game), &Hud::default(), &mut sprites);
        Self::of_skinned_sprites(&sprites, view.skin(), viewport)
    }
}
