//! One tier's picture, and the fruit that is made of it.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::Face;
use crate::atlas::Cell;
use crate::colour::{Colour, INK};
use crate::face::opaque;

pub(super) const MAX_DIAMETER: u32 = 600;
/// Juice brighter than this, of 255, would be lost on the board.
const PALE: u32 = 205;

#[derive(PartialEq, Eq)]
pub(super) struct Portrait {
    /// The square that the disc just fills.
    pub(super) square: RgbImage,
    pub(super) juice: Colour,
}

impl Portrait {
    pub(super) fn new(square: RgbImage) -> Self {
        Self { juice: juice_of(&square), square }
    }

    pub(super) fn of(face: &Face) -> Self {
        let diameter = (face.side() as f32 * Face::DISC_SHARE) as u32;
        let (margin, pixels) = ((face.side() - diameter as usize) / 2, face.pixels().as_chunks::<4>().0);
        let square = RgbImage::from_fn(diameter, diameter, |x, y| {
            let pixel = pixels[(margin + y as usize) * face.side() + margin + x as usize];
            // The corners lie under the rim, or outside it.
            let [red, green, blue, _] = match pixel[3] {
                0 | 255 => pixel,
                _ => opaque(pixel),
            };
            Rgb([red, green, blue])
        });
        Self::new(if diameter > MAX_DIAMETER { resized(&square, MAX_DIAMETER) } else { square })
    }

    /// Draws each copy into an atlas `width` pixels wide, with a dark rim of the share `rim` of its radius.
    pub(super) fn draw(&self, copies: &[Cell], rim: f32, atlas: &mut [[u8; 4]], width: usize) {
        let dark = self.juice.mixed(Colour::hex(0x140a0a), 0.7);
        let mut square = self.square.clone();
        for cell in copies {
            let ([left, top, side, _], radius) = (cell.pixels.map(usize::from), 100.0 * cell.scale);
            square = resized(&square, 2 * radius.ceil() as u32);
            let margin = (side - square.width() as usize) / 2;
            for (x, y, &Rgb([red, green, blue])) in square.enumerate_pixels() {
                let [across, down] = [x, y].map(|at| at as f32 + 0.5 - square.width() as f32 / 2.0);
                let inside = radius - (across * across + down * down).sqrt() + 0.5;
                let (colour, past_rim) = (Colour([red, green, blue, 255]), inside - rim * radius);
                let texel = if past_rim >= 1.0 { colour } else { dark.mixed(colour, past_rim).faded(inside) };
                atlas[(top + margin + y as usize) * width + left + margin + x as usize] = texel.0;
            }
        }
    }
}

fn resized(square: &RgbImage, side: u32) -> RgbImage {
    if square.width() == side { square.clone() } else { imageops::resize(square, side, side, FilterType::Triangle) }
}

/// The commonest colour, where a vivid pixel counts for more than a grey one. A mean would be mud.
fn juice_of(square: &RgbImage) -> Colour {
    const GRID: u32 = 48;
    let mut bins = [[0_u32; 4]; 64];
    let spots = (0..GRID * GRID).map(|at| [at % GRID, at / GRID].map(|cell| (cell as f32 + 0.5) / GRID as f32));
    for spot in spots.filter(|[x, y]| (x - 0.5).hypot(y - 0.5) < 0.45) {
        let [x, y] = spot.map(|share| (share * square.width() as f32) as u32);
        let [red, green, blue] = square[(x, y)].0.map(u32::from);
        let weight = 8 + (red.max(green).max(blue) - red.min(green).min(blue)).pow(2) / 128;
        let bin = &mut bins[(red / 64 * 16 + green / 64 * 4 + blue / 64) as usize];
        bin.iter_mut().zip([red, green, blue, 1]).for_each(|(sum, level)| *sum += weight * level);
    }
    let sums = bins.into_iter().max_by_key(|bin| bin[3]).unwrap_or_default();
    let [red, green, blue, _] = sums.map(|sum| sum / sums[3].max(1));
    let too_pale = ((54 * red + 183 * green + 18 * blue) / 255).saturating_sub(PALE);
    Colour([red as u8, green as u8, blue as u8, 255]).mixed(INK, too_pale as f32 / 200.0)
}
