//! Words that our lettering lacks, as data for a window to draw.

use roundel_physics::Vec2;

use crate::colour::Colour;
use crate::painter::Painter;
use crate::text::Text;

/// The least font size at which Chinese can be read.
const LEGIBLE: f32 = 12.0;
/// The font size to a capital's height, and the height of our digits in such a line to the font size.
const EM: f32 = 1.25;
const DIGIT: f32 = 0.8;
/// Between words and a number, in ems.
const GAP: f32 = 0.3;

/// One line of words to draw with a font of the system's, in bold if it has one. Lengths are points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The words.
    pub text: String,
    /// The middle of their ink.
    pub centre: Vec2,
    /// The font size: at least 12, unless there is no room for that.
    pub height: f32,
    /// Shrink the words if they come out wider than this.
    pub max_width: f32,
    /// Premultiplied sRGB and alpha.
    pub colour: [u8; 4],
    /// The colour of an outline about a tenth of the height thick, for words that lie over fruit.
    pub outline: Option<[u8; 4]>,
    /// How many sprites lie behind it: draw `sprites[..after_sprite]` first. It never falls along a list of labels.
    pub after_sprite: usize,
}

/// A line of labels, with any numbers among them in our own digits.
pub(crate) struct Line<'a> {
    runs: Vec<&'a str>,
    font_size: f32,
    room: f32,
}

impl<'a> Line<'a> {
    /// To stand in for lettering whose capitals are `height` high, in at most `room` points.
    pub(crate) fn new(mut words: &'a str, height: f32, room: f32) -> Self {
        let mut runs = Vec::new();
        while !words.is_empty() {
            let in_number = is_number(words);
            let ends = |letter: char| (letter.is_ascii_digit() || (in_number && letter == ',')) != in_number;
            let (run, rest) = words.split_at(words.find(ends).unwrap_or(words.len()));
            runs.extend(Some(run.trim()).filter(|run| !run.is_empty()));
            words = rest;
        }
        let mut line = Self { runs, font_size: 1.0, room };
        line.font_size = (EM * height).max(LEGIBLE).min(room / line.width());
        line
    }

    fn width_of(&self, run: &str) -> f32 {
        if is_number(run) {
            return Text::new(run, DIGIT * self.font_size).width();
        }
        // Chinese characters are square. For other scripts this is a guess, and `max_width` holds them to it.
        self.font_size * run.chars().map(|letter| if letter >= '\u{2e80}' { 1.0 } else { 0.65 }).sum::<f32>()
    }

    pub(crate) fn width(&self) -> f32 {
        let gap = GAP * self.font_size;
        self.runs.iter().map(|run| self.width_of(run) + gap).sum::<f32>() - gap
    }

    pub(crate) fn draw(&self, painter: &mut Painter, centre: Vec2, colour: Colour, outline: Option<Colour>) {
        let mut left = centre.x - self.width() / 2.0;
        for &run in &self.runs {
            let width = self.width_of(run);
            let centre = Vec2::new(left + width / 2.0, centre.y);
            left += width + GAP * self.font_size;
            if is_number(run) {
                Text::new(run, DIGIT * self.font_size).draw_with(painter, centre, colour, outline);
            } else if self.font_size >= 1.0 && centre.is_finite() {
                let is_alone = self.runs.len() == 1 && self.room.is_finite();
                let label = Label {
                    text: run.to_owned(),
                    centre,
                    height: self.font_size,
                    max_width: if is_alone { self.room } else { width + GAP * self.font_size },
                    colour: colour.0,
                    outline: outline.map(|colour| colour.0),
                    after_sprite: painter.sprite_count(),
                };
                painter.labels.push(label);
            }
        }
    }
}

fn is_number(run: &str) -> bool {
    run.starts_with(|first: char| first.is_ascii_digit())
}
