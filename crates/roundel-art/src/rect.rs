//! Upright rectangles on the screen.

use roundel_physics::Vec2;

/// An upright rectangle, in points from the window's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    pub(crate) fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(left + width, top + height) }
    }

    pub(crate) fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// The rectangle that has these two opposite corners.
    pub(crate) fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: Vec2::new(a.x.min(b.x), a.y.min(b.y)), max: Vec2::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point at these shares of the width and height.
    pub(crate) fn at(&self, x: f32, y: f32) -> Vec2 {
        self.min + Vec2::new(self.size().x * x, self.size().y * y)
    }

    pub(crate) fn meets(&self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    pub(crate) fn grown(&self, by: f32) -> Self {
        Self { min: self.min - Vec2::new(by, by), max: self.max + Vec2::new(by, by) }
    }

    pub(crate) fn lowered(&self, by: f32) -> Self {
        Self { min: self.min + Vec2::new(0.0, by), max: self.max + Vec2::new(0.0, by) }
    }
}
