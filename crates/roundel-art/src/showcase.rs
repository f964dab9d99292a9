//! The medal wall in a window or a picture: a case of medals, with a dial and a button below it.

use std::f32::consts::{FRAC_PI_4, TAU};

use roundel_medals::{Error, MedalId, Pose, Vec2, Wall};

use crate::atlas::pieces;
use crate::colour::{Colour, GOLD, INK, WHITE};
use crate::painter::Painter;
use crate::sprite::direction;
use crate::text::Text;
use crate::{Face, Rect, Sprite, Viewport};

const NIGHT: Colour = Colour::hex(0x0e1530);
const VELVET: Colour = Colour::hex(0x1d2a5a);
const SHEEN: Colour = Colour::hex(0x3b55b5);
const EDGE: Colour = Colour::hex(0x35457f);
const LABEL: Colour = Colour::hex(0x9aa9dc);
const SHADOW: Colour = Colour::hex(0x04071a);

/// The share of the case that the medals cover, which leaves them room to tumble.
const FULLNESS: f32 = 0.44;
/// In points. A window smaller than `ROOMY` shrinks them all.
const MARGIN: f32 = 18.0;
const CORNER: f32 = 30.0;
const BAR: f32 = 96.0;
const ROOMY: f32 = 480.0;

/// A [`Wall`] whose case and medals follow the size of a window. Medal `n` shows face `n`.
#[derive(Clone, Debug)]
pub struct Showcase {
    /// Its lengths are points from the corner of [`case`](Self::case).
    pub wall: Wall,
    medals: u32,
    viewport: Viewport,
    has_controls: bool,
}

/// One frame of a [`Showcase`], to be drawn in the order of its fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShowcaseFrame {
    /// Cut from the [`Atlas`](crate::Atlas).
    pub behind: Vec<Sprite>,
    /// Each with the number of the [`Face`] that is its texture.
    pub medals: Vec<(usize, Sprite)>,
    /// Cut from the atlas.
    pub in_front: Vec<Sprite>,
}

impl Showcase {
    /// With or without the dial and the button. The seed decides where the medals appear.
    ///
    /// # Errors
    /// If there are more medals than a wall holds.
    pub fn new(medals: usize, seed: u64, viewport: Viewport, has_controls: bool) -> Result<Self, Error> {
        let mut wall = Wall::new(seed);
        (0..medals).try_for_each(|_| wall.add(1.0).map(drop))?;
        let mut showcase = Self { wall, medals: medals as u32, viewport, has_controls };
        showcase.fit()?;
        Ok(showcase)
    }

    /// Follows the window.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            let fitted = self.fit();
            debug_assert!(fitted.is_ok(), "a viewport's size is always valid");
        }
    }

    fn fit(&mut self) -> Result<(), Error> {
        let size = self.case().size();
        self.wall.resize(size.x, size.y, CORNER * self.unit())?;
        let diameter = (FULLNESS * size.x * size.y / self.medals.max(1) as f32 / FRAC_PI_4).sqrt();
        (0..self.medals).try_for_each(|id| self.wall.set_diameter(MedalId(id), diameter.min(0.45 * size.x.min(size.y))))
    }

    fn unit(&self) -> f32 {
        (self.viewport.size().x.min(self.viewport.size().y) / ROOMY).min(1.0)
    }

    /// The inside of the case.
    pub fn case(&self) -> Rect {
        let mut case = Rect { min: Vec2::ZERO, max: self.viewport.size() }.grown(-MARGIN * self.unit());
        if self.has_controls {
            case.max.y -= (BAR + MARGIN) * self.unit();
        }
        case
    }

    fn bar(&self) -> Rect {
        let (case, unit) = (self.case(), self.unit());
        Rect::new(case.min.x, case.max.y + MARGIN * unit, case.size().x, BAR * unit)
    }

    /// The square around the dial.
    pub fn dial(&self) -> Rect {
        let bar = self.bar();
        Rect::new(bar.min.x, bar.min.y, bar.size().y, bar.size().y)
    }

    /// The tilt that puts the dial's knob at a point, in units of g. Past the dial's edge it is longer than 1.
    pub fn tilt_at(&self, point: Vec2) -> Vec2 {
        (point - self.dial().centre()) / self.knob_travel()
    }

    fn knob_travel(&self) -> f32 {
        0.3 * self.dial().size().x
    }

    /// The button that shakes the wall.
    pub fn shake_button(&self) -> Rect {
        let size = Vec2::new(132.0, 54.0) * self.unit();
        Rect::around(self.bar().at(1.0, 0.5) - Vec2::new(size.x / 2.0, 0.0), size)
    }

    /// The button lights up under the `pointer`.
    pub fn draw(&self, pointer: Option<Vec2>) -> ShowcaseFrame {
        let (mut frame, case, unit) = (ShowcaseFrame::default(), self.case(), self.unit());
        let mut poses: Vec<Pose> = self.wall.poses().filter(|pose| pose.radius > 0.0).collect();
        poses.iter_mut().for_each(|pose| pose.position += case.min);

        let painter = &mut Painter::new(&mut frame.behind, self.viewport.pixels_per_point());
        painter.rect(Rect { min: Vec2::ZERO, max: self.viewport.size() }.grown(1.0), NIGHT);
        painter.rounded(case.grown(3.0 * unit), (CORNER + 3.0) * unit, EDGE);
        painter.rounded(case, CORNER * unit, VELVET);
        painter.piece(pieces::GLOW, case.centre(), (case.size() / 200.0).into(), 0.0, SHEEN.faded(0.4));
        for pose in &poses {
            painter.shape(pieces::GLOW, pose.position, 1.3 * pose.radius, 0.0, SHADOW.faded(0.9));
        }
        // A hairline, so that a dark picture stands out from the case.
        poses.iter().for_each(|pose| painter.disc(pose.position, pose.radius + 0.8, LABEL.faded(0.55)));
        if self.has_controls {
            self.draw_dial(painter);
            self.draw_button(painter, pointer);
        }

        let painter = &mut Painter::new(&mut frame.in_front, self.viewport.pixels_per_point());
        for &Pose { id, position: centre, radius, angle, held, .. } in &poses {
            let half_size = Vec2::new(radius, radius) / Face::DISC_SHARE;
            let sprite = Sprite { centre, half_size, angle, uv: [0.0, 0.0, 1.0, 1.0], tint: WHITE.0 };
            frame.medals.push((id.0 as usize, sprite));
            if held {
                painter.shape(pieces::RING, centre, 1.04 * radius, 0.0, WHITE.faded(0.7));
            }
        }
        frame
    }

    fn draw_dial(&self, painter: &mut Painter) {
        let (dial, unit) = (self.dial(), self.unit());
        let (centre, radius) = (dial.centre(), dial.size().x / 2.0);
        painter.disc(centre, radius, EDGE);
        painter.disc(centre, radius - 3.0 * unit, VELVET);
        for mark in 0..12u8 {
            let at = centre + direction(TAU * f32::from(mark) / 12.0) * (0.8 * radius);
            painter.disc(at, if mark % 3 == 0 { 2.4 } else { 1.4 } * unit, LABEL);
        }
        let knob = self.wall.tilt() * self.knob_travel();
        for step in 0..12u8 {
            painter.disc(centre + knob * (f32::from(step) / 12.0), 3.5 * unit, LABEL);
        }
        painter.disc(centre + knob, 14.0 * unit, GOLD);
        painter.shape(pieces::GLOSS, centre + knob, 14.0 * unit, 0.0, WHITE);

        let left = dial.max.x + 16.0 * unit;
        let room = self.shake_button().min.x - left - 16.0 * unit;
        for (words, height, down, colour) in [("Tilt", 17.0, -12.0, WHITE), ("Dial or arrow keys", 10.0, 14.0, LABEL)] {
            let text = Text::new(words, height * unit).spaced().within(room);
            text.draw(painter, Vec2::new(left + text.width() / 2.0, centre.y + down * unit), colour);
        }
    }

    fn draw_button(&self, painter: &mut Painter, pointer: Option<Vec2>) {
        let (button, unit) = (self.shake_button(), self.unit());
        let face = if pointer.is_some_and(|at| button.contains(at)) { GOLD.mixed(WHITE, 0.3) } else { GOLD };
        painter.slab(button, 18.0 * unit, face, Colour::hex(0xc4860f));
        Text::new("Shake", 18.0 * unit).draw(painter, button.lowered(-2.0 * unit).centre(), INK);
    }
}
