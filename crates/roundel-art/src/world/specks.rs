//! Balls too small to have a shape, as a layer of pixels. For a crowd of them it costs far less than a sprite each.

use roundel_physics::Vec2;

use crate::colour::Colour;

/// In pixels: a circle of this radius holds the middle of a pixel, wherever it is.
const LEAST_RADIUS: f32 = 0.71;

/// A layer of pixels to lay over the sprites, from the screen's top left corner.
#[derive(Clone, Debug, Default)]
pub struct Specks {
    size: [usize; 2],
    pixels: Vec<[u8; 4]>,
}

impl Specks {
    /// Width and height in pixels. Both are 0 when there is nothing to lay.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Rows from the top, as sRGB red, green, blue and alpha, premultiplied.
    pub fn pixels(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(super) fn clear(&mut self, size: Vec2) {
        self.size = [size.x, size.y].map(|side| side.ceil() as usize);
        self.pixels.clear();
        self.pixels.resize(self.size[0] * self.size[1], [0; 4]);
    }

    /// Lengths are pixels.
    #[inline]
    pub(super) fn add(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let (radius, [width, height]) = (radius.max(LEAST_RADIUS), self.size);
        let span = |low: f32, high: f32, side: usize| (low + 0.5) as usize..((high + 0.5) as usize).min(side);
        for y in span(centre.y - radius, centre.y + radius, height) {
            let down = y as f32 + 0.5 - centre.y;
            let reach = (radius * radius - down * down).max(0.0).sqrt();
            for x in span(centre.x - reach, centre.x + reach, width) {
                self.pixels[y * width + x] = colour.0;
            }
        }
    }
}
