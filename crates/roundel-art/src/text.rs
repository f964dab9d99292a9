//! Lettering, in our own rounded capitals and digits.

use std::f32::consts::TAU;

use roundel_physics::Vec2;

use crate::atlas::{Piece, pieces};
use crate::colour::Colour;
use crate::label::Line;
use crate::painter::Painter;
use crate::sprite::direction;

// In the units of `letters.svg`.
const CAPITAL_HEIGHT: f32 = 74.0;
const SPACE: f32 = 22.0;
const GAP: f32 = 7.0;
const OUTLINE: f32 = 10.0;

/// One line of text, placed by its centre. With a character that has no glyph, it is drawn as labels.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    words: &'a str,
    scale: f32,
    gap: f32,
    room: f32,
}

impl<'a> Text<'a> {
    /// Text whose capitals are `height` points high.
    pub(crate) fn new(words: &'a str, height: f32) -> Self {
        Self { words, scale: height / CAPITAL_HEIGHT, gap: GAP, room: f32::INFINITY }
    }

    /// With the wide spacing of a small label.
    pub(crate) fn spaced(self) -> Self {
        Self { gap: 2.6 * GAP, ..self }
    }

    /// Shrunk, if need be, to at most `width` points.
    pub(crate) fn within(self, width: f32) -> Self {
        let is_too_wide = is_lettered(self.words) && self.width() > width;
        Self { scale: if is_too_wide { self.scale * width / self.width() } else { self.scale }, room: width, ..self }
    }

    pub(crate) fn width(self) -> f32 {
        let lettered = || (self.glyphs().map(|(width, _)| width + self.gap).sum::<f32>() - self.gap) * self.scale;
        self.as_labels().map_or_else(lettered, |line| line.width())
    }

    fn as_labels(self) -> Option<Line<'a>> {
        (!is_lettered(self.words)).then(|| Line::new(self.words, self.scale * CAPITAL_HEIGHT, self.room))
    }

    fn glyphs(self) -> impl Iterator<Item = (f32, Option<Piece>)> + 'a {
        self.words.chars().map(|letter| glyph(letter).map_or((SPACE, None), |(width, piece)| (width, Some(piece))))
    }

    pub(crate) fn draw(self, painter: &mut Painter, centre: Vec2, colour: Colour) {
        self.draw_with(painter, centre, colour, None);
    }

    /// Readable over any fruit.
    pub(crate) fn draw_outlined(self, painter: &mut Painter, centre: Vec2, colour: Colour, outline: Colour) {
        self.draw_with(painter, centre, colour, Some(outline));
    }

    pub(crate) fn draw_with(self, painter: &mut Painter, centre: Vec2, colour: Colour, outline: Option<Colour>) {
        const STAMPS: u8 = 12;
        if let Some(line) = self.as_labels() {
            return line.draw(painter, centre, colour, outline);
        }
        // The outline is the text itself, stamped in a circle.
        if let Some(outline) = outline {
            for stamp in 0..STAMPS {
                let offset = direction(TAU * f32::from(stamp) / f32::from(STAMPS)) * OUTLINE + Vec2::new(0.0, 2.0);
                self.stamp(painter, centre + offset * self.scale, outline);
            }
        }
        self.stamp(painter, centre, colour);
    }

    fn stamp(self, painter: &mut Painter, centre: Vec2, colour: Colour) {
        let mut left = centre.x - self.width() / 2.0;
        for (width, piece) in self.glyphs() {
            if let Some(piece) = piece {
                let at = Vec2::new(left + width / 2.0 * self.scale, centre.y);
                painter.piece(piece, at, [self.scale; 2], 0.0, colour);
            }
            left += (width + self.gap) * self.scale;
        }
    }
}

/// A character's width and picture.
fn glyph(letter: char) -> Option<(f32, Piece)> {
    pieces::GLYPHS.iter().find(|glyph| glyph.0 == letter.to_ascii_uppercase()).map(|&(_, width, piece)| (width, piece))
}

/// Whether our lettering can draw all of `words`.
pub(crate) fn is_lettered(words: &str) -> bool {
    words.chars().all(|letter| letter == ' ' || glyph(letter).is_some())
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

#[test]
fn thousands_are_grouped() {
    assert_eq!([0, 999, 1000, 12_034_005].map(grouped), ["0", "999", "1,000", "12,034,005"]);
}
