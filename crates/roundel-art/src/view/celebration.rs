//! Rays, confetti and a banner for a big watermelon. It takes no input and hides nothing for long.

use std::f32::consts::TAU;

use fastrand::Rng;
use roundel_game::Vec2;

use super::{Frame, ease_out, overshoot};
use crate::atlas::pieces;
use crate::colour::{DEEP, GOLD, JUICE, WHITE};
use crate::painter::Painter;
use crate::sprite::direction;
use crate::text::Text;

const SECONDS: f32 = 3.2;
const BANNER_SECONDS: f32 = 2.4;
const CONFETTI: usize = 150;
/// With more at once, the oldest ends early.
const MAX_PARTIES: usize = 4;

#[derive(Clone, Debug)]
struct Party {
    age: f32,
    position: Vec2,
    points: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Celebration {
    parties: Vec<Party>,
}

impl Celebration {
    pub(super) fn start(&mut self, position: Vec2, points: u32) {
        if self.parties.len() == MAX_PARTIES {
            self.parties.remove(0);
        }
        self.parties.push(Party { age: 0.0, position, points });
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.parties.iter_mut().for_each(|party| party.age += seconds);
        self.parties.retain(|party| party.age < SECONDS);
    }

    pub(super) fn is_animating(&self) -> bool {
        !self.parties.is_empty()
    }

    pub(super) fn draw_rays(&self, painter: &mut Painter, frame: &Frame) {
        for party in &self.parties {
            let (centre, size) = (frame.layout.to_screen(party.position), melon_size(frame));
            if frame.hud.reduced_motion {
                let strength = (2.0 * party.age).min(SECONDS - party.age).min(1.0);
                painter.shape(pieces::GLOW, centre, 2.2 * size, 0.0, GOLD.faded(strength));
                continue;
            }
            let radius = 4.4 * size * ease_out(party.age / 0.6);
            painter.opacity = (SECONDS - party.age).min(1.0);
            painter.shape(pieces::GLOW, centre, 0.7 * radius, 0.0, WHITE);
            painter.shape(pieces::RAYS, centre, radius, 0.35 * party.age, GOLD.faded(0.8));
        }
        painter.opacity = 1.0;
    }

    pub(super) fn draw_confetti(&self, painter: &mut Painter, frame: &Frame) {
        for party in self.parties.iter().filter(|_| !frame.hud.reduced_motion) {
            party.draw_confetti(painter, frame);
        }
        if let Some(party) = self.parties.last() {
            party.draw_banner(painter, frame);
        }
    }
}

/// The watermelon's radius in points, or enough to be noticed from far out.
fn melon_size(Frame { game, layout, .. }: &Frame) -> f32 {
    (game.rules().radius(game.rules().top_tier()) * layout.scale).max(48.0 * layout.rail_scale)
}

impl Party {
    fn draw_confetti(&self, painter: &mut Painter, frame: &Frame) {
        let (centre, size) = (frame.layout.to_screen(self.position), melon_size(frame));
        let mut random = Rng::with_seed(self.position.x.to_bits().into());
        for index in 0..CONFETTI {
            let [aim, speed, phase, weight] = [(); 4].map(|()| random.f32());
            let thrown = direction(TAU * (0.3 * aim - 0.4)) * (0.8 + 4.0 * speed * ease_out(self.age / 0.9));
            let flutter = (5.0 + 5.0 * weight) * self.age + TAU * phase;
            let drift = Vec2::new(0.08 * (0.6 * flutter).sin(), (0.25 + 0.25 * weight) * self.age * self.age);
            let at = centre + (Vec2::new(0.62 * thrown.x, thrown.y) + drift) * size;
            let radius = (0.05 + 0.03 * weight) * size * (2.0 * (SECONDS - self.age)).min(1.0);
            if index % 6 == 0 {
                let radius = radius * (1.7 + 0.6 * flutter.sin());
                painter.shape(pieces::SPARKLE, at, 1.3 * radius, 0.0, GOLD);
                painter.shape(pieces::SPARKLE, at, 0.8 * radius, 0.0, WHITE);
            } else {
                let scale = [radius / 100.0, radius / 100.0 * (0.25 + 0.75 * flutter.cos().abs())];
                painter.piece(pieces::CONFETTI, at, scale, 0.4 * flutter, JUICE[index % JUICE.len()]);
            }
        }
    }

    /// Under the line, clear of the held fruit.
    fn draw_banner(&self, painter: &mut Painter, frame: &Frame) {
        let Frame { game, layout, hud, .. } = frame;
        let left = (5.0 * (BANNER_SECONDS - self.age)).clamp(0.0, 1.0);
        let pop = if hud.reduced_motion { left.ceil() } else { overshoot(self.age / 0.35) * left };
        let line = layout.to_screen(Vec2::new(0.0, -game.board().height)).y;
        let top = Vec2::new(layout.board.centre().x, line.max(layout.board.min.y));
        let fitting = (0.075 * layout.board.size().x).min((layout.board.max.y - top.y) / 4.6);
        let height = fitting.min(0.5 * melon_size(frame)).min(44.0);
        let row = |place: f32| top + Vec2::new(0.0, place * height);
        let words = Text::new(hud.captions.watermelon, height * pop).within(0.9 * layout.board.size().x * pop);
        words.draw_outlined(painter, row(1.5), WHITE, DEEP);
        if self.points > 0 {
            Text::new(&format!("+{}", self.points), 1.7 * height * pop).draw_outlined(painter, row(3.4), GOLD, DEEP);
        }
    }
}
