//! The splash, pulp, droplets and points of each merge and burst.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use fastrand::Rng;
use roundel_game::{Event, Game, Tier, Vec2};

use super::{Frame, ease_out};
use crate::atlas::pieces;
use crate::colour::{INK, WHITE};
use crate::painter::Painter;
use crate::sprite::direction;
use crate::text::Text;

/// With more at once, the oldest end early. This bounds the sprites, since a splash has a fixed number.
const MAX_SPLASHES: usize = 96;
const SECONDS: f32 = 0.9;
/// The stain is gone before the spray.
const STAIN_SECONDS: f32 = 0.5;
/// How long the two old fruit take to slide into the new one.
const JOIN_SECONDS: f32 = 0.1;
const DROPLETS: u32 = 16;
const PULP: u32 = 9;
/// In points of radius: a smaller splash throws no spray and shows no number.
const SMALLEST_DETAILED: f32 = 5.0;

/// One merge or burst. Its spray is worked out afresh each frame from its seed and age.
#[derive(Clone, Debug)]
struct Splash {
    age: f32,
    seed: u64,
    position: Vec2,
    radius: f32,
    /// The fruit whose juice it is.
    tier: Tier,
    points: u32,
    /// Where the two fruit that merged were.
    parents: Option<[Vec2; 2]>,
    /// No fruit with a lower serial came of this splash.
    first_serial: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Juice {
    splashes: VecDeque<Splash>,
}

impl Juice {
    pub(super) fn observe(&mut self, game: &Game) {
        let births = game.events().iter().filter(|event| matches!(event, Event::Merged { into: Some(_), .. })).count();
        let newest = if births > 0 { game.fruit().map(|fruit| fruit.serial).max() } else { None };
        let first_serial = newest.map_or(u64::MAX, |serial| (serial + 1).saturating_sub(births as u64));
        for (place, event) in (0..).zip(game.events()) {
            let (tier, size, position, points, parents) = match *event {
                Event::Merged { tier, into, from, position, points, .. } => {
                    (tier, into.unwrap_or(tier), position, points, Some(from))
                }
                Event::Burst { tier, position, points, .. } => (tier, tier, position, points, None),
                _ => continue,
            };
            if self.splashes.len() == MAX_SPLASHES {
                self.splashes.pop_front();
            }
            let (seed, radius) = (game.ticks() << 16 ^ place, game.rules().radius(size));
            self.splashes.push_back(Splash { age: 0.0, seed, position, radius, tier, points, parents, first_serial });
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.splashes.iter_mut().for_each(|splash| splash.age += seconds);
        self.splashes.retain(|splash| splash.age < SECONDS);
    }

    pub(super) fn is_animating(&self) -> bool {
        !self.splashes.is_empty()
    }

    fn stains(&self) -> impl Iterator<Item = &Splash> {
        self.splashes.iter().filter(|splash| splash.age < STAIN_SECONDS)
    }

    /// The serial from which fruit are drawn over the splashes.
    pub(super) fn first_splashed_serial(&self) -> u64 {
        self.stains().map(|splash| splash.first_serial).min().unwrap_or(u64::MAX)
    }

    pub(super) fn draw_splashes(&self, painter: &mut Painter, frame: &Frame) {
        let Frame { game, layout, .. } = frame;
        for splash in self.stains() {
            let (centre, radius) = (layout.to_screen(splash.position), splash.radius * layout.scale);
            let (look, progress) = (frame.look(splash.tier), splash.age / STAIN_SECONDS);
            if frame.hud.reduced_motion {
                // A halo that stays where it is, and fades.
                painter.disc(centre, 1.1 * radius + 4.0, look.juice.faded(0.6 * (1.0 - progress)));
                continue;
            }
            let (spread, angle) = (ease_out(1.6 * progress), Rng::with_seed(splash.seed).f32() * TAU);
            let reach = splash.reach(frame) * layout.scale;
            painter.opacity = (2.4 * (1.0 - progress)).min(1.0);
            painter.shape(pieces::SPLASH, centre, radius + 1.25 * reach * spread, angle, look.juice);
            let pale = look.juice.mixed(WHITE, 0.35);
            painter.shape(pieces::SPLASH, centre, 0.8 * radius + 0.8 * reach * spread, angle + 2.0, pale);
            painter.opacity = 1.0;
            if let Some(parents) = splash.parents.filter(|_| splash.age < JOIN_SECONDS) {
                let left = 1.0 - splash.age / JOIN_SECONDS;
                let radius = game.rules().radius(splash.tier) * layout.scale * (0.5 + 0.5 * left);
                for parent in parents {
                    painter.fruit(look, centre + (layout.to_screen(parent) - centre) * left, radius, 0.0);
                }
            }
        }
    }

    pub(super) fn draw_spray(&self, painter: &mut Painter, frame: &Frame) {
        let detailed = || self.splashes.iter().filter(|splash| splash.radius * frame.layout.scale >= SMALLEST_DETAILED);
        if !frame.hud.reduced_motion {
            detailed().for_each(|splash| splash.draw_spray(painter, frame));
        }
        detailed().filter(|splash| splash.points > 0).for_each(|splash| splash.draw_points(painter, frame));
    }
}

/// 1, or less under rules whose whole board is small, where a splash of the usual size would drown it.
fn smallness(Frame { game, .. }: &Frame) -> f32 {
    let board = game.rules().board;
    (board.width.min(board.height) / 720.0).min(1.0)
}

impl Splash {
    /// How far past the rim the juice spreads, in units: more for a large fruit, but not in proportion.
    fn reach(&self, frame: &Frame) -> f32 {
        30.0 * smallness(frame) + 0.55 * self.radius
    }

    fn draw_spray(&self, painter: &mut Painter, frame: &Frame) {
        let (layout, colour) = (frame.layout, frame.look(self.tier).juice);
        let (mut random, reach) = (Rng::with_seed(self.seed), self.reach(frame));
        for index in 0..DROPLETS + PULP {
            let [turn, speed, size, life, shade] = [(); 5].map(|()| random.f32());
            let progress = self.age / (SECONDS * (0.55 + 0.45 * life));
            let outward = direction(TAU * (0.382 * index as f32 + 0.1 * turn));
            // Thrown out hard, slowed by the air, then pulled down.
            let flight = |progress: f32| {
                let out = 0.75 * self.radius + reach * (0.9 + 1.7 * speed) * ease_out(progress);
                self.position + outward * out + Vec2::new(0.0, reach * progress * (2.4 * progress - 1.2))
            };
            let (at, heading) = (layout.to_screen(flight(progress)), flight(progress + 0.02) - flight(progress));
            let radius = reach * (0.12 + 0.13 * size) * layout.scale * (2.5 * (1.0 - progress)).min(1.0);
            if index < DROPLETS {
                let (angle, colour) = (heading.y.atan2(heading.x), colour.mixed(WHITE, 0.45 * shade));
                painter.shape(pieces::DROPLET, at, 1.2 * radius, angle, colour);
            } else {
                let angle = TAU * (turn + progress * (shade - 0.5) * 2.0);
                painter.shape(pieces::PULP, at, radius, angle, colour);
            }
        }
    }

    fn draw_points(&self, painter: &mut Painter, frame: &Frame) {
        // With reduced motion, the number stands still at one moment of its rise.
        let (layout, progress) = (frame.layout, if frame.hud.reduced_motion { 0.2 } else { self.age / SECONDS });
        let height = ((24.0 * smallness(frame) + 0.17 * self.radius) * layout.scale).max(11.0);
        let size = frame.pop(5.0 * progress) * (7.0 * (1.0 - progress)).min(1.0);
        let at = layout.to_screen(self.position) - Vec2::new(0.0, 2.6 * height * ease_out(progress));
        let outline = frame.look(self.tier).juice.mixed(INK, 0.8);
        Text::new(&format!("+{}", self.points), height * size).draw_outlined(painter, at, WHITE, outline);
    }
}
