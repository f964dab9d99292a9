//! The wall's outline, and what fits inside it.

use std::f32::consts::PI;

use roundel_physics::Bounds;

use crate::medal::Medal;
use crate::{MAX_SIDE, Vec2};

/// With the longest side, this keeps to the engine's limit on their ratio.
pub(crate) const MIN_RADIUS: f32 = 0.05;
/// Small medals may cover this share of the wall. A random pile covers 0.8, so there is room left to tumble.
const MOST_COVER: f32 = 0.68;
/// Medals that are large for their wall pack badly: at worst, two in a circle cover half of it.
const LEAST_COVER: f32 = 0.48;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub size: Vec2,
    rounding: f32,
}

impl Frame {
    pub(crate) fn new(width: f32, height: f32, corner_radius: f32) -> Self {
        let size = Vec2::new(width.min(MAX_SIDE), height.min(MAX_SIDE));
        Self { size, rounding: corner_radius.min(0.5 * size.x.min(size.y)) }
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds::sized(self.size.x, self.size.y).rounded(self.rounding)
    }

    fn shorter_side(self) -> f32 {
        self.size.x.min(self.size.y)
    }

    /// Too small to show anything, as a hidden element is.
    pub(crate) fn is_collapsed(self) -> bool {
        self.shorter_side() < 1.0
    }

    /// The side of a square of the same area. Speeds are multiples of it, so walls of all sizes feel alike.
    pub(crate) fn span(self) -> f32 {
        (self.size.x * self.size.y).sqrt()
    }

    /// The nearest centre to `point` at which a medal is inside.
    pub(crate) fn nearest_inside(self, point: Vec2, radius: f32) -> Vec2 {
        let inset = radius.max(self.rounding);
        let along = |value: f32, side: f32| value.min(side - inset).max(inset);
        let core = Vec2::new(along(point.x, self.size.x), along(point.y, self.size.y));
        let distance = (point - core).length();
        if distance <= inset - radius { point } else { core + (point - core) * ((inset - radius) / distance) }
    }

    /// A medal that is wider than the wall shrinks to it, before all shrink by `scale`.
    pub(crate) fn radius_of(self, medal: &Medal, scale: f32) -> f32 {
        (medal.own_radius.min(0.5 * self.shorter_side()) * scale).max(MIN_RADIUS)
    }

    /// The largest scale, up to 1, at which all the medals have room.
    pub(crate) fn scale_to_fit(self, medals: &[Medal]) -> f32 {
        let (mut row, mut covered, mut widest) = (0.0, 0.0, 0.0_f32);
        for radius in medals.iter().map(|medal| self.radius_of(medal, 1.0)) {
            (row, covered, widest) = (row + 2.0 * radius, covered + PI * radius * radius, widest.max(2.0 * radius));
        }
        let area = self.size.x * self.size.y - (4.0 - PI) * self.rounding * self.rounding;
        let scale_at = |cover: f32| (cover * area / covered).sqrt().min(1.0);
        let bulk = widest * scale_at(MOST_COVER) / self.shorter_side();
        let in_a_pile = scale_at((MOST_COVER - 0.3 * bulk).max(LEAST_COVER));
        let in_a_row = self.size.x.max(self.size.y) / row;
        in_a_pile.max(in_a_row).min(1.0)
    }
}
