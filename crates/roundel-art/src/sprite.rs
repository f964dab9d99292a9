//! The unit of drawing.

use roundel_physics::Vec2;

/// A textured, tinted and turned rectangle. Draw a list of them in order, with premultiplied blending.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The centre, in points from the window's top left corner.
    pub centre: Vec2,
    /// Half the width and height, in points.
    pub half_size: Vec2,
    /// Radians, clockwise on screen.
    pub angle: f32,
    /// Left, top, right and bottom in the [`Atlas`](crate::Atlas), from 0 to 1.
    pub uv: [f32; 4],
    /// Premultiplied sRGB and alpha, which multiply the texture.
    pub tint: [u8; 4],
}

impl Sprite {
    /// The position and texture coordinates of each corner, clockwise from the top left.
    pub fn corners(&self) -> [(Vec2, [f32; 2]); 4] {
        let along = direction(self.angle);
        let (x, y) = (along * self.half_size.x, along.perp() * self.half_size.y);
        let [left, top, right, bottom] = self.uv;
        [
            (self.centre - x - y, [left, top]),
            (self.centre + x - y, [right, top]),
            (self.centre + x + y, [right, bottom]),
            (self.centre - x + y, [left, bottom]),
        ]
    }
}

/// The unit vector at `angle` radians clockwise from the right.
pub(crate) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = angle.sin_cos();
    Vec2::new(cos, sin)
}
