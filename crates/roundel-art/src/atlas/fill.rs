//! Rasterises the outlines that the build script took from the SVG files.

use zeno::{Mask, Transform, Vector};

use super::{Cell, pieces};
use crate::colour::Colour;

/// One outline, filled with one colour.
pub(crate) struct Fill {
    /// SVG path data.
    pub(super) outline: &'static str,
    /// From the outline's coordinates to units from the piece's centre, as an SVG matrix.
    pub(super) matrix: [f32; 6],
    pub(super) colour: Colour,
    /// The distances from the piece's centre between which the colour fades away, if it does.
    pub(super) fade: Option<[f32; 2]>,
}

/// Draws `fills` into `cell`, leaving its margin clear.
pub(super) fn draw(fills: &[Fill], cell: &Cell, atlas: &mut [[u8; 4]]) {
    let [left, top, width, height] = cell.pixels.map(i32::from);
    let centre = Vector::new(width as f32, height as f32) / 2.0;
    for fill in fills {
        let [a, b, c, d, e, f] = fill.matrix.map(|term| term * cell.scale);
        let transform = Transform::new(a, b, c, d, e + centre.x, f + centre.y);
        let (mask, place) = Mask::new(fill.outline).transform(Some(transform)).render();
        let rows = (place.top..).zip(mask.chunks(place.width.max(1) as usize));
        for (y, row) in rows.filter(|(y, _)| (pieces::MARGIN..height - pieces::MARGIN).contains(y)) {
            let pixels = &mut atlas[(top + y) as usize * pieces::SIDE..];
            let mut x = place.left;
            for run in row.chunk_by(|a, b| a == b) {
                let columns = x.max(pieces::MARGIN)..(x + run.len() as i32).min(width - pieces::MARGIN);
                x += run.len() as i32;
                if run[0] == 0 || columns.is_empty() {
                    continue;
                }
                let colour = fill.colour.tinted(Colour([run[0]; 4]));
                let pixels = &mut pixels[(left + columns.start) as usize..][..columns.len()];
                match fill.fade {
                    None if colour.0[3] == 255 => pixels.fill(colour.0),
                    None => pixels.iter_mut().for_each(|pixel| colour.lay_over(pixel)),
                    Some([start, end]) => {
                        for (x, pixel) in columns.zip(pixels) {
                            let distance = Vector::new(x as f32 + 0.5, y as f32 + 0.5).distance_to(centre) / cell.scale;
                            colour.faded((end - distance) / (end - start)).lay_over(pixel);
                        }
                    }
                }
            }
        }
    }
}
