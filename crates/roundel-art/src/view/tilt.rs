//! The spirit level, on the rind under the board.

use roundel_game::Vec2;

use super::Frame;
use crate::Rect;
use crate::colour::{DEEP, GOLD, PITH, RIND};
use crate::painter::Painter;

/// From the middle to either end of the bead's run, in points of the rail at full size.
const RUN: f32 = 44.0;

/// Its bead rolls the way that fruit do.
pub(super) fn draw_level(painter: &mut Painter, Frame { game, layout, hud, .. }: &Frame) {
    if !hud.tilt_gauge && game.tilt() == 0.0 {
        return;
    }
    let unit = layout.rail_scale;
    let at = |across: f32| layout.board.at(0.5, 1.0) + Vec2::new(across, 8.0) * unit;
    painter.capsule(at(-RUN), at(RUN), 7.0 * unit, PITH);
    painter.capsule(at(-RUN), at(RUN), 5.5 * unit, DEEP);
    for mark in [-7.5, 7.5] {
        painter.rect(Rect::around(at(mark), Vec2::new(1.5, 11.0) * unit), RIND);
    }
    painter.disc(at(RUN * game.tilt()), 4.6 * unit, GOLD);
}
