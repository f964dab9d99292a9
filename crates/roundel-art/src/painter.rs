//! Shapes as sprites.

use std::f32::consts::TAU;

use roundel_physics::Vec2;

use crate::atlas::{Cell, Piece, pieces};
use crate::colour::{Colour, DEEP, WHITE};
use crate::fruit::Look;
use crate::sprite::direction;
use crate::{Label, Rect, Skin, Sprite};

/// A shape's radius in its own units.
const SHAPE_RADIUS: f32 = 100.0;
/// A fruit of fewer pixels in radius is too small to show a highlight.
const SMALLEST_GLOSSY_RADIUS: f32 = 7.0;

/// Appends to a sprite list. Lengths are points.
pub(crate) struct Painter<'a> {
    sprites: &'a mut Vec<Sprite>,
    pixels_per_point: f32,
    /// Multiplies every tint.
    pub(crate) opacity: f32,
    /// The words that our lettering could not draw.
    pub(crate) labels: Vec<Label>,
    /// Our own art's share of the atlas, each way.
    uv_scale: [f32; 2],
}

impl<'a> Painter<'a> {
    pub(crate) fn new(sprites: &'a mut Vec<Sprite>, pixels_per_point: f32) -> Self {
        Self { sprites, pixels_per_point, opacity: 1.0, labels: Vec::new(), uv_scale: [1.0; 2] }
    }

    /// For sprites that are cut from `skin`'s atlas.
    pub(crate) fn with_skin(self, skin: &Skin) -> Self {
        Self { uv_scale: skin.atlas_size().map(|side| pieces::SIDE as f32 / side as f32), ..self }
    }

    pub(crate) fn sprite_count(&self) -> usize {
        self.sprites.len()
    }

    fn push(&mut self, centre: Vec2, half_size: Vec2, angle: f32, uv: [f32; 4], tint: Colour) {
        let tint = if self.opacity < 1.0 { tint.faded(self.opacity) } else { tint }.0;
        if half_size.x > 0.0 && half_size.y > 0.0 && half_size.is_finite() && centre.is_finite() && tint[3] > 0 {
            let uv = std::array::from_fn(|side| uv[side] * self.uv_scale[side % 2]);
            self.sprites.push(Sprite { centre, half_size, angle, uv, tint });
        }
    }

    /// Draws a piece at `scale` points to its unit, each way.
    pub(crate) fn piece(&mut self, piece: Piece, centre: Vec2, scale: [f32; 2], angle: f32, tint: Colour) {
        self.copy(piece.copies(), centre, scale, angle, tint);
    }

    fn copy(&mut self, copies: &[Cell], centre: Vec2, scale: [f32; 2], angle: f32, tint: Colour) {
        let cell = Cell::among(copies, scale[0].max(scale[1]) * self.pixels_per_point);
        let [x, y] = cell.reach();
        self.push(centre, Vec2::new(x * scale[0], y * scale[1]), angle, cell.uv([-x, -y, x, y]), tint);
    }

    pub(crate) fn shape(&mut self, shape: Piece, centre: Vec2, radius: f32, angle: f32, tint: Colour) {
        self.piece(shape, centre, [radius / SHAPE_RADIUS; 2], angle, tint);
    }

    pub(crate) fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.shape(pieces::DISC, centre, radius, 0.0, colour);
    }

    /// A bar with round ends. Its middle is a disc's diameter drawn out, which gives it smooth edges at any angle.
    pub(crate) fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        let (along, scale) = (to - from, radius / SHAPE_RADIUS);
        let cell = pieces::DISC.cell(scale * self.pixels_per_point);
        let [_, reach] = cell.reach();
        let (half_size, uv) = (Vec2::new(along.length() / 2.0, reach * scale), cell.uv([0.0, -reach, 0.0, reach]));
        self.push((from + to) / 2.0, half_size, along.y.atan2(along.x), uv, colour);
        self.disc(from, radius, colour);
        if to != from {
            self.disc(to, radius, colour);
        }
    }

    /// Draws a fruit under a light that does not turn with it.
    pub(crate) fn fruit(&mut self, look: Look, centre: Vec2, radius: f32, angle: f32) {
        self.copy(look.copies, centre, [radius / SHAPE_RADIUS; 2], angle, WHITE);
        for (size, colour) in
            [(0.23, look.juice.mixed(DEEP, 0.85)), (0.15, WHITE)].into_iter().filter(|_| look.pearls > 0)
        {
            for pearl in 0..look.pearls {
                let outward = direction(angle + TAU * (f32::from(pearl) / f32::from(look.pearls) + 0.25));
                self.disc(centre + outward * (0.74 * radius), size * radius, colour);
            }
        }
        if radius * self.pixels_per_point >= SMALLEST_GLOSSY_RADIUS {
            self.shape(pieces::GLOSS, centre, radius, 0.0, WHITE);
        }
    }

    /// Repeats a square shape of radius `radius` over `area` from its bottom left, cutting the last ones short.
    /// Tiles lie `pitch` of the shape's own units apart, and each shows that much of its middle.
    pub(crate) fn tile(&mut self, shape: Piece, area: Rect, radius: f32, pitch: f32, tint: Colour) {
        let scale = radius / SHAPE_RADIUS;
        let (cell, step) = (shape.cell(scale * self.pixels_per_point), pitch * scale);
        // Tiles finer than this would be a blur, and without number.
        if step < 2.0 {
            return;
        }
        let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / step).ceil() as u32);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let (left, bottom) = (area.min.x + column as f32 * step, area.max.y - row as f32 * step);
            let (width, height) = (step.min(area.max.x - left), step.min(bottom - area.min.y));
            let half = pitch / 2.0;
            let uv = cell.uv([-half, half - height / scale, width / scale - half, half]);
            self.patch(Rect::new(left, bottom - height, width, height), uv, tint);
        }
    }

    /// Edges on whole pixels leave no seam between patches.
    fn patch(&mut self, area: Rect, uv: [f32; 4], tint: Colour) {
        let area = self.snapped(area);
        self.push(area.centre(), area.size() / 2.0, 0.0, uv, tint);
    }

    fn snap(&self, length: f32) -> f32 {
        (length * self.pixels_per_point).round() / self.pixels_per_point
    }

    fn snapped(&self, area: Rect) -> Rect {
        let [min, max] = [area.min, area.max].map(|corner| Vec2::new(self.snap(corner.x), self.snap(corner.y)));
        Rect { min, max }
    }

    pub(crate) fn rect(&mut self, area: Rect, colour: Colour) {
        self.patch(area, pieces::DISC.cell(f32::MAX).uv([0.0; 4]), colour);
    }

    /// Puts the quarters of a round shape in the corners of `area`, and stretches its middle between them.
    /// Returns the hole that this leaves.
    pub(crate) fn stretched(&mut self, shape: Piece, area: Rect, radius: f32, tint: Colour) -> Rect {
        let area = self.snapped(area);
        let radius = self.snap(radius).min(area.size().x.min(area.size().y) / 2.0);
        let (inner, cell) = (area.grown(-radius), shape.cell(radius / SHAPE_RADIUS * self.pixels_per_point));
        let corners = [area.min, inner.min, inner.max, area.max];
        let cuts = [-SHAPE_RADIUS, 0.0, 0.0, SHAPE_RADIUS];
        for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))).filter(|&part| part != (1, 1)) {
            let (min, max) = (Vec2::new(corners[x].x, corners[y].y), Vec2::new(corners[x + 1].x, corners[y + 1].y));
            self.patch(Rect { min, max }, cell.uv([cuts[x], cuts[y], cuts[x + 1], cuts[y + 1]]), tint);
        }
        inner
    }

    pub(crate) fn rounded(&mut self, area: Rect, radius: f32, colour: Colour) {
        let inner = self.stretched(pieces::DISC, area, radius, colour);
        self.rect(inner, colour);
    }

    /// A rounded rectangle that stands on a darker lip, a quarter of its corner radius deep.
    pub(crate) fn slab(&mut self, area: Rect, radius: f32, face: Colour, lip: Colour) {
        self.rounded(area, radius, lip);
        self.rounded(Rect { max: area.max - Vec2::new(0.0, radius / 4.0), ..area }, radius, face);
    }
}
