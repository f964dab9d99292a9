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
    let inside = |side: i32| pieces::MARGIN..side - pieces::MARGIN;
    for fill in fills {
        let [a, b, c, d, e, f] = fill.matrix.map(|term| term * cell.scale);
        let transform = Transform::new(a, b, c, d, e + centre.x, f + centre.y);
        let (mask, place) = Mask::new(fill.outline).transform(Some(transform)).render();
        let rows = (place.top..).zip(mask.chunks(place.width.max(1) as usize));
        for (y, row) in rows.filter(|(y, _)| inside(height).contains(y)) {
            let pixels = &mut atlas[(top + y) as usize * pieces::SIDE..];
            for (x, &cover) in (place.left..).zip(row).filter(|&(x, &cover)| cover > 0 && inside(width).contains(&x)) {
                let colour = match fill.fade {
                    None if cover == 255 => fill.colour,
                    None => fill.colour.faded(f32::from(cover) / 255.0),
                    Some([start, end]) => {
                        let distance = Vector::new(x as f32 + 0.5, y as f32 + 0.5).distance_to(centre) / cell.scale;
                        fill.colour.faded(f32::from(cover) / 255.0 * ((end - distance) / (end - start)).min(1.0))
                    }
                };
                colour.lay_over(&mut pixels[(left + x) as usize]);
            }
        }
    }
}
