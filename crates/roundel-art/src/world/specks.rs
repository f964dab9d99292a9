//! Balls too small to have a shape, as a layer of pixels. For a crowd of them it costs far less than a sprite each.

use roundel_physics::Vec2;

use super::SMALLEST_RADIUS;
use crate::colour::Colour;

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

    /// Lengths are pixels. The edge is soft, or balls in rows would beat against the pixels in a moiré.
    #[inline]
    pub(super) fn add(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let (reach, [width, height]) = (radius.max(SMALLEST_RADIUS) + 0.5, self.size);
        let span = |at: f32, side: usize| (at - reach + 0.5) as usize..((at + reach + 0.5) as usize).min(side);
        for y in span(centre.y, height) {
            for x in span(centre.x, width) {
                let cover = reach - (Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - centre).length();
                if cover > 0.0 {
                    let alpha = (255.0 * cover) as u8;
                    colour.tinted(Colour([alpha; 4])).lay_over(&mut self.pixels[y * width + x]);
                }
            }
        }
    }
}
