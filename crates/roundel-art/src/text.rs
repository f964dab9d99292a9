//! Lettering, in our own rounded capitals and digits.

use std::f32::consts::TAU;

use roundel_physics::Vec2;

use crate::atlas::{Piece, pieces};
use crate::colour::Colour;
use crate::painter::Painter;
use crate::sprite::direction;

// In the units of `letters.svg`.
const CAPITAL_HEIGHT: f32 = 74.0;
const SPACE: f32 = 22.0;
const GAP: f32 = 7.0;
const OUTLINE: f32 = 10.0;

/// One line of text, placed by its centre. A character that has no glyph is a space.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    words: &'a str,
    scale: f32,
    gap: f32,
}

impl<'a> Text<'a> {
    /// Text whose capitals are `height` points high.
    pub(crate) fn new(words: &'a str, height: f32) -> Self {
        Self { words, scale: height / CAPITAL_HEIGHT, gap: GAP }
    }

    /// With the wide spacing of a small label.
    pub(crate) fn spaced(self) -> Self {
        Self { gap: 2.6 * GAP, ..self }
    }

    /// Shrunk, if need be, to at most `width` points.
    pub(crate) fn within(self, width: f32) -> Self {
        if self.width() > width { Self { scale: self.scale * width / self.width(), ..self } } else { self }
    }

    pub(crate) fn width(self) -> f32 {
        (self.glyphs().map(|(width, _)| width + self.gap).sum::<f32>() - self.gap) * self.scale
    }

    fn glyphs(self) -> impl Iterator<Item = (f32, Option<Piece>)> + 'a {
        self.words.chars().map(|letter| {
            let glyph = pieces::GLYPHS.iter().find(|glyph| glyph.0 == letter.to_ascii_uppercase());
            glyph.map_or((SPACE, None), |&(_, width, piece)| (width, Some(piece)))
        })
    }

    pub(crate) fn draw(self, painter: &mut Painter, centre: Vec2, colour: Colour) {
        let mut left = centre.x - self.width() / 2.0;
        for (width, piece) in self.glyphs() {
            if let Some(piece) = piece {
                let at = Vec2::new(left + width / 2.0 * self.scale, centre.y);
                painter.piece(piece, at, [self.scale; 2], 0.0, colour);
            }
            left += (width + self.gap) * self.scale;
        }
    }

    /// Readable over any fruit. The outline is the text itself, stamped in a circle.
    pub(crate) fn draw_outlined(self, painter: &mut Painter, centre: Vec2, colour: Colour, outline: Colour) {
        const STAMPS: u8 = 12;
        for stamp in 0..STAMPS {
            let offset = direction(TAU * f32::from(stamp) / f32::from(STAMPS)) * OUTLINE + Vec2::new(0.0, 2.0);
            self.draw(painter, centre + offset * self.scale, outline);
        }
        self.draw(painter, centre, colour);
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

#[test]
fn thousands_are_grouped() {
    assert_eq!([0, 999, 1000, 12_034_005].map(grouped), ["0", "999", "1,000", "12,034,005"]);
}
