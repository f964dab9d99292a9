//! The board and what is on it.

use std::f32::consts::TAU;

use roundel_game::{Fruit, Phase, TICK_SECONDS, Vec2};

use super::{Frame, overshoot};
use crate::Rect;
use crate::atlas::pieces;
use crate::colour::*;
use crate::painter::Painter;
use crate::sprite::direction;
use crate::text::Text;
use crate::viewport::FRAME;

/// The band starts to redden when the pile is within this share of the standard height from the line.
const WARNING_REACH: f32 = 0.22;

/// The backdrop, the rind, the empty board and the danger band.
pub(super) fn draw_ground(painter: &mut Painter, frame: &Frame) {
    let Frame { layout, .. } = frame;
    let (size, unit) = (layout.viewport.size(), layout.rail_scale);
    painter.rect(Rect::new(0.0, 0.0, size.x, size.y).grown(1.0), BACKDROP);
    scatter_slices(painter, Rect::new(0.0, 0.0, size.x, size.y).grown(70.0), 124.0, BACKDROP_PATTERN, |slice| {
        !(layout.board.contains(slice.min) && layout.board.contains(slice.max))
    });

    let rind = layout.board.grown(FRAME * unit);
    painter.rounded(rind.lowered(4.0 * unit), 15.0 * unit, DEEP);
    painter.rounded(rind, 15.0 * unit, RIND);
    painter.rounded(layout.board.grown(3.0 * unit), 10.0 * unit, PITH);
    painter.rounded(layout.board, 7.0 * unit, BOARD);

    let line = layout.to_screen(Vec2::new(0.0, -frame.game.board().height)).y;
    let below = Rect { min: Vec2::new(layout.board.min.x, line), ..layout.board };
    let above = Rect { max: Vec2::new(layout.board.max.x, line), ..layout.board };
    scatter_slices(painter, below, 96.0, BOARD_PATTERN, |_| true);
    painter.rounded(above, 7.0 * unit, CREAM);
    draw_band(painter, frame, above);
}

/// A faint pattern in staggered rows about `pitch` points apart, of those slices that are `wanted`.
fn scatter_slices(painter: &mut Painter, area: Rect, pitch: f32, colour: Colour, wanted: impl Fn(Rect) -> bool) {
    let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / pitch) as u32);
    for (column, row) in (0..rows).flat_map(|row| (0..columns.saturating_sub(row % 2)).map(move |at| (at, row))) {
        let across = (column as f32 + 0.5 + 0.5 * (row % 2) as f32 - columns as f32 / 2.0) * pitch;
        let centre = area.at(0.5, 1.0) + Vec2::new(across, -(row as f32 + 0.5) * pitch);
        let radius = pitch * if row % 2 == 0 { 0.27 } else { 0.17 };
        if wanted(Rect::around(centre, Vec2::ZERO).grown(radius)) {
            painter.shape(pieces::SLICE, centre, radius, (column * 3 + row) as f32, colour);
        }
    }
}

/// The hatching that stands on the line: calm while the pile is low, and throbbing red while a fruit is over.
fn draw_band(painter: &mut Painter, frame: &Frame, headroom: Rect) {
    let Frame { game, layout, .. } = frame;
    let gap = (game.board().height - game.pile_height()) / (WARNING_REACH * game.rules().board.height);
    let colour = CRUST.mixed(MELON, 1.0 - gap);
    if game.countdown().is_some() || game.phase() == Phase::Bursting {
        painter.rounded(headroom, 7.0 * layout.rail_scale, MELON.faded(0.12 + 0.16 * throb(frame)));
    }
    let height = (0.2 * headroom.size().y).clamp(6.0, 20.0).round().min(headroom.size().y);
    let band = Rect::new(headroom.min.x, headroom.max.y - height, headroom.size().x, height);
    painter.rect(band, CREAM.mixed(colour, 0.14));
    painter.tile(pieces::HATCH, band, height, 100.0, colour.faded(0.5));
    let thickness = (0.14 * height).max(1.0);
    painter.rect(Rect::new(band.min.x, band.max.y - thickness, band.size().x, thickness), colour);
}

/// From 0 to 1 and back twice a second, by the game's own time, so that it stops with the game.
fn throb(Frame { game, .. }: &Frame) -> f32 {
    game.countdown().map_or(1.0, |seconds| 0.5 + 0.5 * (2.0 * TAU * seconds).cos())
}

/// Dots from the held fruit down to a ghost of it, where it will land.
pub(super) fn draw_guide(painter: &mut Painter, frame: &Frame) {
    let Frame { game, layout, .. } = frame;
    let (Some(held), Some(landing)) = (game.held(), game.landing()) else { return };
    let (start, end, radius) = (layout.to_screen(held.position), layout.to_screen(landing), held.radius * layout.scale);
    let colour = JUICE[frame.picture(held.tier)].mixed(INK, 0.25).faded(0.3 + 0.5 * held.readiness);
    let dot = (4.6 * layout.scale).clamp(1.2, 3.2);
    let dots = ((end.y - start.y - 2.0 * radius) / (5.0 * dot)) as u32;
    for place in 1..=dots {
        painter.disc(start + Vec2::new(0.0, radius + (place as f32 - 0.3) * 5.0 * dot), dot, colour);
    }
    painter.disc(end, radius, JUICE[frame.picture(held.tier)].faded(0.16));
    painter.shape(pieces::GHOST, end, radius, 0.0, colour);
}

pub(super) fn draw_fruit(painter: &mut Painter, frame: &Frame, chosen: impl Fn(&Fruit) -> bool) {
    let Frame { game, layout, hud } = frame;
    let alarmed = game.countdown().is_some() || game.phase() == Phase::Bursting;
    for fruit in game.fruit().filter(|fruit| chosen(fruit)) {
        let pose = fruit.pose_at(hud.blend);
        let (centre, radius) = (layout.to_screen(pose.position), pose.radius * layout.scale);
        painter.fruit(frame.picture(fruit.tier), centre, radius, pose.angle);
        if alarmed && fruit.ticks_over_line > 0 {
            painter.disc(centre, radius, MELON.faded(0.45 * throb(frame)));
            painter.shape(pieces::RING, centre, radius, 0.0, MELON);
        }
    }
}

pub(super) fn draw_held(painter: &mut Painter, frame: &Frame) {
    let Frame { game, layout, .. } = frame;
    let Some(held) = game.held() else { return };
    let centre = layout.to_screen(held.position);
    // It waits for the last fruit to fall clear, then pops in.
    let size = overshoot((held.readiness - 0.3) / 0.7);
    painter.fruit(frame.picture(held.tier), centre, held.radius * layout.scale * size, 0.0);
    // A pointer on the rind shows the aim, however small the fruit is.
    let (pointer, unit) = (Vec2::new(centre.x, layout.board.min.y - 4.0 * layout.rail_scale), layout.rail_scale);
    painter.shape(pieces::PLAY, pointer, 12.0 * unit, TAU / 4.0, DEEP);
    painter.shape(pieces::PLAY, pointer, 8.0 * unit, TAU / 4.0, GOLD);
}

/// A dial that runs down, above the line, on the side away from the held fruit.
pub(super) fn draw_countdown(painter: &mut Painter, Frame { game, layout, .. }: &Frame) {
    const DIAL_DOTS: u32 = 90;
    let (Some(seconds), Some(held)) = (game.countdown(), game.held()) else { return };
    let radius = (0.1 * layout.board.size().x).min(36.0);
    let inside = layout.board.grown(-1.25 * radius);
    let centre = inside.at(if held.position.x < game.board().width / 2.0 { 1.0 } else { 0.0 }, 0.0);
    painter.disc(centre + Vec2::new(0.0, 0.08 * radius), radius, MELON.mixed(INK, 0.6));
    painter.disc(centre, radius, MELON);
    let left = seconds / (game.rules().danger_ticks as f32 * TICK_SECONDS);
    for dot in 0..DIAL_DOTS {
        let turn = left * dot as f32 / DIAL_DOTS as f32;
        painter.disc(centre + direction(TAU * (turn - 0.25)) * (0.82 * radius), 0.08 * radius, WHITE);
    }
    Text::new(&format!("{seconds:.1}"), 0.66 * radius).within(1.2 * radius).draw(painter, centre, WHITE);
}
