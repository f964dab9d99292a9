//! The one texture that holds all the art.

use std::io::Cursor;
use std::sync::LazyLock;

/// Where each piece of art lies, as the build script packed it.
pub(crate) mod pieces {
    use super::{Cell, Piece};
    include!(concat!(env!("OUT_DIR"), "/pieces.rs"));
}

/// The texture that every [`Sprite`](crate::Sprite) refers to. Sample it linearly, with mipmaps.
#[derive(Clone, Debug)]
pub struct Atlas {
    pixels: Vec<u8>,
}

impl Atlas {
    /// Our own art, decoded on first use.
    pub fn builtin() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            let file = Cursor::new(include_bytes!(concat!(env!("OUT_DIR"), "/atlas.png")));
            let mut pixels = vec![0; pieces::SIDE * pieces::SIDE * 4];
            let decoded = png::Decoder::new(file).read_info().and_then(|mut reader| reader.next_frame(&mut pixels));
            decoded.expect("the build script writes a valid PNG");
            Atlas { pixels }
        });
        &ATLAS
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        [pieces::SIDE; 2]
    }

    /// Rows from the top, as sRGB red, green, blue and alpha, premultiplied.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
}

/// A piece of art, as its copies from the largest to the smallest. A shape is 200 of its own units across.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece(&'static [Cell]);

/// One copy of a piece, centred in a clear margin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// Left, top, width and height in the atlas.
    pixels: [u16; 4],
    /// Pixels to the unit.
    scale: f32,
}

impl Piece {
    /// The smallest copy that is sharp at `scale` pixels to the unit.
    pub(crate) fn cell(self, scale: f32) -> Cell {
        *self.0.iter().rfind(|cell| cell.scale >= scale).unwrap_or(&self.0[0])
    }
}

impl Cell {
    /// Half the size in units, with the margin.
    pub(crate) fn reach(self) -> [f32; 2] {
        [self.pixels[2], self.pixels[3]].map(|side| f32::from(side) / 2.0 / self.scale)
    }

    /// The texture coordinates of a part, given as left, top, right and bottom in units from the centre.
    pub(crate) fn uv(self, part: [f32; 4]) -> [f32; 4] {
        let [x, y, width, height] = self.pixels.map(f32::from);
        let centre = [x + width / 2.0, y + height / 2.0];
        std::array::from_fn(|side| (centre[side % 2] + part[side] * self.scale) / pieces::SIDE as f32)
    }
}
