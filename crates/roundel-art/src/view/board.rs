//! The board and what is on it.

use std::f32::consts::TAU;

use roundel_game::{Fruit, Phase, TICK_SECONDS, Vec2};

use super::Frame;
use crate::Rect;
use crate::atlas::pieces;
use crate::colour::*;
use crate::painter::Painter;
use crate::sprite::direction;
use crate::text::Text;
use crate::viewport::FRAME;

/// The band starts to redden when the pile is within this share of the standard height from the line.
const WARNING_REACH: f32 = 0.22;
/// The backdrop starts this far under the rind, or rounding would let a dark line of it show around the board.
const SEAM: f32 = 2.0;

/// The empty board and the danger band.
pub(super) fn draw_ground(painter: &mut Painter, frame: &Frame) {
    let board = frame.layout.board;
    let line = frame.layout.to_screen(Vec2::new(0.0, -frame.game.board().height)).y.min(board.max.y);
    let (above, below) = (
        Rect { max: Vec2::new(board.max.x, line), ..board },
        Rect { min: Vec2::new(board.min.x, line.max(board.min.y)), ..board },
    );
    painter.rect(board.grown(SEAM * frame.layout.rail_scale), PITH);
    painter.rect(below, BOARD);
    scatter_slices(painter, below, BOARD_PATTERN, |_| true);
    if line > board.min.y {
        painter.rect(above, CREAM);
        draw_band(painter, frame, above);
    }
}

/// The backdrop and the rind. They are drawn after the board, and so cut off whatever spills from it.
pub(super) fn draw_surround(painter: &mut Painter, Frame { layout, .. }: &Frame) {
    let (board, unit) = (layout.board.grown(SEAM * layout.rail_scale), layout.rail_scale);
    let window = Rect { min: Vec2::ZERO, max: layout.viewport.size() }.grown(1.0);
    for (min, max) in [
        (window.min, Vec2::new(board.max.x, board.min.y)),
        (Vec2::new(board.max.x, window.min.y), Vec2::new(window.max.x, board.max.y)),
        (Vec2::new(board.min.x, board.max.y), window.max),
        (Vec2::new(window.min.x, board.min.y), Vec2::new(board.min.x, window.max.y)),
    ] {
        painter.rect(Rect { min, max }, BACKDROP);
    }
    let rind = layout.board.grown(FRAME * unit);
    scatter_slices(painter, window, BACKDROP_PATTERN, |slice| !slice.meets(rind) && !slice.meets(layout.rail));
    let shadow = Rect { max: rind.max + Vec2::new(0.0, 2.0 * unit), ..rind }.grown(2.0 * unit);
    painter.stretched(pieces::FRAME, shadow, 17.0 * unit, WELL);
    painter.stretched(pieces::FRAME, rind, 15.0 * unit, WHITE);
}

/// A faint pattern in staggered rows from the bottom left of `area`, of those slices that are `wanted`.
fn scatter_slices(painter: &mut Painter, area: Rect, colour: Colour, wanted: impl Fn(Rect) -> bool) {
    const PITCH: f32 = 108.0;
    let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / PITCH) as u32 + 1);
    for (column, row) in (0..rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        let (indent, radius) = if row % 2 == 0 { (0.5, 0.27 * PITCH) } else { (0.0, 0.17 * PITCH) };
        let centre = area.at(0.0, 1.0) + Vec2::new(column as f32 + indent, -0.5 - row as f32) * PITCH;
        let slice = Rect::around(centre, Vec2::ZERO).grown(radius);
        if slice.meets(area) && wanted(slice) {
            painter.shape(pieces::SLICE, centre, radius, (column * 3 + row) as f32, colour);
        }
    }
}

/// The hatching that stands on the line: calm while the pile is low, and throbbing red while a fruit is over.
fn draw_band(painter: &mut Painter, frame: &Frame, headroom: Rect) {
    let game = frame.game;
    let gap = (game.board().height - game.pile_height()) / (WARNING_REACH * game.rules().board.height);
    let colour = Colour::hex(0xf7b265).mixed(MELON, 1.0 - gap);
    if game.countdown().is_some() || game.phase() == Phase::Bursting {
        painter.rect(headroom, MELON.faded(0.12 + 0.16 * throb(frame)));
    }
    let height = (0.2 * headroom.size().y).clamp(6.0, 20.0).round().min(headroom.size().y);
    let band = Rect::new(headroom.min.x, headroom.max.y - height, headroom.size().x, height);
    painter.rect(band, CREAM.mixed(colour, 0.14));
    painter.tile(pieces::HATCH, band, height, 100.0, colour.faded(0.5));
    let thickness = (0.14 * height).max(1.0);
    painter.rect(Rect::new(band.min.x, band.max.y - thickness, band.size().x, thickness), colour);
}

/// From 0 to 1 and back twice a second, by the game's own time, so that it stops with the game.
fn throb(Frame { game, hud, .. }: &Frame) -> f32 {
    if hud.reduced_motion {
        return 0.8;
    }
    game.countdown().map_or(1.0, |seconds| 0.5 + 0.5 * (2.0 * TAU * seconds).cos())
}

/// A golden lane where the hint says to drop.
pub(super) fn draw_hint(painter: &mut Painter, Frame { game, layout, hud, .. }: &Frame) {
    let (Some(x), Some(held)) = (hud.hint, game.held()) else { return };
    let (middle, reach) = (layout.to_screen(Vec2::new(x, 0.0)).x, (held.radius * layout.scale).max(6.0));
    let lane = Rect::new(middle - reach, layout.board.min.y, 2.0 * reach, layout.board.size().y);
    painter.rect(lane, GOLD.faded(0.45));
    for row in 1..5 {
        painter.shape(pieces::PLAY, lane.at(0.5, 0.17 * row as f32), (0.8 * reach).min(16.0), TAU / 4.0, MELON);
    }
}

/// Dots from the held fruit down to a ghost of it, where it will land.
pub(super) fn draw_guide(painter: &mut Painter, frame: &Frame) {
    let Frame { game, layout, .. } = frame;
    let path: Vec<Vec2> = game.fall_path().map(|point| layout.to_screen(point)).collect();
    let (Some(held), Some(&end)) = (game.held(), path.last()) else { return };
    let radius = held.radius * layout.scale;
    let colour = frame.look(held.tier).juice.mixed(INK, 0.25).faded(0.3 + 0.5 * held.readiness);
    let dot = (4.6 * layout.scale).clamp(1.2, 3.2);
    let (pitch, mut walked) = (5.0 * dot, 0.0);
    let mut next = radius + 0.7 * pitch;
    for (&from, &to) in path.iter().zip(&path[1..]) {
        let length = (to - from).length();
        while next <= walked + length {
            let at = from + (to - from) * ((next - walked) / length);
            if (at - end).length() > radius + 0.3 * pitch && layout.board.grown(dot).contains(at) {
                painter.disc(at, dot, colour);
            }
            next += pitch;
        }
        walked += length;
    }
    painter.disc(end, radius, frame.look(held.tier).juice.faded(0.16));
    painter.shape(pieces::GHOST, end, radius, 0.0, colour);
}

pub(super) fn draw_fruit(painter: &mut Painter, frame: &Frame, chosen: impl Fn(&Fruit) -> bool) {
    let Frame { game, layout, hud, .. } = frame;
    let alarmed = game.countdown().is_some() || game.phase() == Phase::Bursting;
    for fruit in game.fruit().filter(|fruit| chosen(fruit)) {
        let pose = fruit.pose_at(hud.blend);
        let (centre, radius) = (layout.to_screen(pose.position), pose.radius * layout.scale);
        if !layout.board.grown(radius).contains(centre) {
            continue;
        }
        painter.fruit(frame.look(fruit.tier), centre, radius, pose.angle);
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
    let size = frame.pop((held.readiness - 0.3) / 0.7);
    painter.fruit(frame.look(held.tier), centre, held.radius * layout.scale * size, 0.0);
}

/// A pointer on the rind shows the aim, however small the fruit is.
pub(super) fn draw_pointer(painter: &mut Painter, Frame { game, layout, .. }: &Frame) {
    let Some(centre) = game.held().map(|held| layout.to_screen(held.position)) else { return };
    let x = centre.x.min(layout.board.max.x).max(layout.board.min.x);
    let (pointer, unit) = (Vec2::new(x, layout.board.min.y - 4.0 * layout.rail_scale), layout.rail_scale);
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
