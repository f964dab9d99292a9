//! Where a world lies on the screen.

use roundel_physics::{Bounds, Vec2};

use crate::Rect;

/// Turns a world's lengths into points on a screen. It works in `f64`, so that no unit of length overflows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldCamera {
    /// The place in the world that is at the centre of the screen.
    middle: [f64; 2],
    scale: f64,
    size: Vec2,
}

pub(crate) fn extent(Bounds { min, max, .. }: Bounds) -> [f64; 2] {
    [f64::from(max.x) - f64::from(min.x), f64::from(max.y) - f64::from(min.y)]
}

impl WorldCamera {
    /// The space around a fitted box, as a share of the screen's longer side.
    pub(crate) const MARGIN: f32 = 0.03;

    /// Shows the whole box and its frame, on a screen of `size` points.
    pub fn fitting(bounds: Bounds, size: impl Into<Vec2>) -> Self {
        let [width, height] = extent(bounds);
        let middle = [f64::from(bounds.min.x) + width / 2.0, f64::from(bounds.min.y) + height / 2.0];
        let camera = Self { middle, scale: 1.0, size: size.into() };
        let room = |side: f32| f64::from(side - 2.0 * camera.margin());
        let scale = (room(camera.size.x) / width).min(room(camera.size.y) / height);
        // A box or a screen may have no size.
        if scale.is_normal() { Self { scale, ..camera } } else { camera }
    }

    /// The same middle and scale on a screen of another size.
    #[must_use]
    pub fn resized(self, size: impl Into<Vec2>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Magnifies by `factor` about `anchor`, and then slides the picture by `slide`. The middle stays inside `bounds`.
    #[must_use]
    pub fn moved(self, factor: f32, anchor: Vec2, slide: Vec2, bounds: Bounds) -> Self {
        let (scale, offset) = (self.scale * f64::from(factor), anchor - self.size / 2.0);
        let along = |middle: f64, offset: f32, slide: f32, low: f32, high: f32| {
            (middle + f64::from(offset) / self.scale - f64::from(offset + slide) / scale)
                .max(low.into())
                .min(high.into())
        };
        let x = along(self.middle[0], offset.x, slide.x, bounds.min.x, bounds.max.x);
        let y = along(self.middle[1], offset.y, slide.y, bounds.min.y, bounds.max.y);
        if scale.is_normal() && scale > 0.0 { Self { middle: [x, y], scale, ..self } } else { self }
    }

    /// A length of the world, in points.
    #[inline]
    pub fn length(&self, length: f32) -> f32 {
        (f64::from(length) * self.scale) as f32
    }

    /// Where a place in the world is on the screen.
    #[inline]
    pub fn point(&self, place: Vec2) -> Vec2 {
        let along = |at: f32, middle: f64| ((f64::from(at) - middle) * self.scale) as f32;
        self.size / 2.0 + Vec2::new(along(place.x, self.middle[0]), along(place.y, self.middle[1]))
    }

    /// The place in the world that a point on the screen shows.
    pub fn place(&self, point: Vec2) -> Vec2 {
        let (offset, along) = (point - self.size / 2.0, |at: f32, middle| (middle + f64::from(at) / self.scale) as f32);
        Vec2::new(along(offset.x, self.middle[0]), along(offset.y, self.middle[1]))
    }

    pub(crate) fn screen(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub(crate) fn margin(&self) -> f32 {
        (Self::MARGIN * self.size.x.max(self.size.y)).min(0.49 * self.size.x.min(self.size.y))
    }

    /// The inside of a box on the screen, and the radius of its corners.
    pub(crate) fn inside(&self, bounds: Bounds) -> (Rect, f32) {
        let inside = Rect { min: self.point(bounds.min), max: self.point(bounds.max) };
        (inside, self.length(bounds.corner_radius).min(inside.size().x.min(inside.size().y) / 2.0))
    }
}
