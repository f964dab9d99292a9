//! How the two members of a pair lie and move relative to each other.

use crate::broad::{Pair, Pairs};
use crate::math::{clamp, hashed_direction, max, min, scramble};
use crate::obstacle::{Obstacle, Touch};
use crate::scenery::Scenery;
use crate::store::Balls;
use crate::{BallId, Body, Material, STEP_SECONDS, Segment, Vec2};

/// A normal within this angle of gravity is dead centre, and topples to a side picked by the balls' ids.
const DEAD_CENTRE: f32 = 0.001;
/// Segments are joined where their surfaces agree to this share of the ball's radius.
const JOINT_TOLERANCE: f32 = 0.01;

/// Toppling turns a normal to at least this angle from gravity, which is enough to overcome this rolling resistance.
#[inline]
pub(crate) fn least_lean(rolling_resistance: f32) -> f32 {
    min(2.0 * DEAD_CENTRE + 3.0 * rolling_resistance, 0.2)
}

/// The read-only part of a world that geometry needs.
#[derive(Clone, Copy)]
pub(crate) struct Geometry<'a> {
    pub balls: &'a Balls,
    pub pairs: &'a Pairs,
    pub scenery: &'a Scenery,
    pub gravity: Vec2,
    /// The direction of gravity, if balls are to topple.
    pub topple: Option<Vec2>,
}

/// The path of a pair's first ball as its partner sees it, from the start of the step.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub obstacle: Obstacle,
    pub velocity: Vec2,
    pub acceleration: Vec2,
}

impl Course {
    #[inline]
    pub(crate) fn point(&self, time: f32) -> Vec2 {
        (self.velocity + self.acceleration * (0.5 * time)) * time
    }

    #[inline]
    pub(crate) fn velocity_at(&self, time: f32) -> Vec2 {
        self.velocity + self.acceleration * time
    }

    /// When, from `now` on and in straight motion, the pair is in contact or nearest to it.
    pub(crate) fn time_of_contact(&self, now: f32) -> f32 {
        let point = self.velocity * now;
        let passing = || {
            let toward = match self.obstacle {
                Obstacle::Disc { centre, .. } => centre - point,
                Obstacle::Capsule(segment) => segment.nearest(point) - point,
                Obstacle::Plane { .. } | Obstacle::Bowl { .. } => return 0.0,
            };
            max(toward.dot(self.velocity) / self.velocity.length_squared(), 0.0)
        };
        min(now + self.obstacle.sweep(point, self.velocity).unwrap_or_else(passing), STEP_SECONDS)
    }

    /// The first meeting from `now` to the end of the step.
    #[inline]
    pub(crate) fn meeting(&self, now: f32) -> Option<f32> {
        let chord = self.velocity_at(0.5 * (now + STEP_SECONDS));
        let mut time = now + self.obstacle.sweep(self.point(now), chord)?;
        if time > STEP_SECONDS {
            return None;
        }
        // Under gravity the path bows away from its chord; Newton's method finds the time on the path itself.
        if self.acceleration != Vec2::ZERO && time > now {
            for _ in 0..3 {
                let Some(touch) = self.obstacle.touch(self.point(time)) else { break };
                let closing = self.velocity_at(time).dot(touch.normal);
                if closing > 0.0 {
                    time = clamp(time + touch.gap / closing, now, STEP_SECONDS);
                }
            }
        }
        Some(time)
    }
}

impl Geometry<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn obstacle(&self, pair: &Pair) -> Obstacle {
        let Balls { place, shape, .. } = self.balls;
        let (a, b) = (pair.a(), pair.b.slot_or_ground());
        match pair.b.as_fixture() {
            Some(fixture) => self.scenery.obstacle(fixture, &place[a], shape[a].radius),
            None => {
                Obstacle::Disc { centre: place[a].toward_place(&place[b]), radius: shape[a].radius + shape[b].radius }
            }
        }
    }

    /// A free ball follows a parabola. A loaded one is taken to go straight, as its supports bear its weight.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn course(&self, pair: &Pair) -> Course {
        let Balls { motion, shape, .. } = self.balls;
        let (a, b) = (pair.a(), pair.b.slot_or_ground());
        Course {
            obstacle: self.obstacle(pair),
            velocity: motion[a].velocity - motion[b].velocity,
            acceleration: self.gravity * (shape[a].falls - shape[b].falls),
        }
    }

    /// The time from which both members' states hold.
    #[inline]
    pub(crate) fn clock(&self, pair: &Pair) -> f32 {
        max(self.balls.shape[pair.a()].clock, self.balls.shape[pair.b.slot_or_ground()].clock)
    }

    #[inline]
    pub(crate) fn smaller_radius(&self, pair: &Pair) -> f32 {
        min(self.balls.shape[pair.a()].radius, self.balls.shape[pair.b.slot_or_ground()].radius)
    }

    /// Each member's true inverse mass, asleep or not.
    #[inline]
    pub(crate) fn inverse_masses(&self, pair: &Pair) -> [f32; 2] {
        let inverse = |slot: usize| 1.0 / self.balls.traits[slot].mass;
        [inverse(pair.a()), pair.b.slot().map_or(0.0, inverse)]
    }

    #[inline]
    pub(crate) fn material(&self, pair: &Pair) -> Material {
        let a = self.balls.traits[pair.a()].material;
        if let Some(fixture) = pair.b.as_fixture() {
            return self.scenery.material(fixture, a);
        }
        let b = self.balls.traits[pair.b.slot_or_ground()].material;
        Material {
            restitution: max(a.restitution, b.restitution),
            friction: (a.friction * b.friction).sqrt(),
            rolling_resistance: max(a.rolling_resistance, b.rolling_resistance),
        }
    }

    /// The pair's members as a caller knows them, and −1 if that turns the pair's normal round.
    pub(crate) fn names(&self, pair: &Pair) -> (BallId, Body, f32) {
        let a = self.balls.id(pair.a());
        if let Some(fixture) = pair.b.as_fixture() {
            return (a, self.scenery.body(fixture), 1.0);
        }
        let b = self.balls.id(pair.b.slot_or_ground());
        if a < b { (a, Body::Ball(b), 1.0) } else { (b, Body::Ball(a), -1.0) }
    }

    /// How the pair touches between steps.
    #[inline]
    pub(crate) fn touch_now(&self, pair: &Pair) -> Option<Touch> {
        self.touch(pair, &self.obstacle(pair), Vec2::ZERO)
    }

    /// How the pair touches with its first ball moved to `point`. The normal is always a unit vector.
    #[inline]
    pub(crate) fn touch(&self, pair: &Pair, obstacle: &Obstacle, point: Vec2) -> Option<Touch> {
        let touch = obstacle.touch(point)?;
        let round = match obstacle {
            Obstacle::Disc { .. } => true,
            Obstacle::Capsule(segment) => {
                let at_end = segment.from == segment.to || !(0.0..=1.0).contains(&segment.share_along(point));
                if at_end && self.end_is_buried(pair, segment, point, touch.gap) {
                    return None;
                }
                segment.from == segment.to
            }
            Obstacle::Plane { .. } | Obstacle::Bowl { .. } => false,
        };
        let normal =
            if round || touch.normal == Vec2::ZERO { self.break_symmetry(pair, touch.normal) } else { touch.normal };
        Some(Touch { normal, ..touch })
    }

    /// Gives balls on one point a direction to part in, and topples a ball that is dead centre on another.
    #[inline]
    pub(crate) fn break_symmetry(&self, pair: &Pair, normal: Vec2) -> Vec2 {
        let seed = || {
            let index = |slot: usize| u64::from(self.balls.traits[slot].index);
            index(pair.a()) << 32 | pair.b.slot().map_or(u64::from(u32::MAX), index)
        };
        if normal == Vec2::ZERO {
            return hashed_direction(seed());
        }
        let Some(down) = self.topple else { return normal };
        let (lean, least) = (normal.dot(down.perp()), least_lean(self.material(pair).rolling_resistance));
        if lean.abs() >= least {
            return normal;
        }
        let side = if lean.abs() >= DEAD_CENTRE { lean } else { 0.5 - (scramble(seed()) & 1) as f32 };
        down * (1.0 - least * least).sqrt().copysign(normal.dot(down)) + down.perp() * least.copysign(side)
    }

    /// Whether the end that is nearest to `point` lies within another segment that is nearer still. A ball that rolls
    /// over such a joint would otherwise catch on the end.
    fn end_is_buried(&self, pair: &Pair, segment: &Segment, point: Vec2, gap: f32) -> bool {
        let (end, tolerance) = (segment.nearest(point), JOINT_TOLERANCE * self.balls.shape[pair.a()].radius);
        let mut others = self.pairs.of(pair.a()).filter(|(_, other)| other.b != pair.b && other.b.slot().is_none());
        others.any(|(_, other)| {
            let Obstacle::Capsule(other) = self.obstacle(&other) else { return false };
            let beside = other.from != other.to && (0.0..=1.0).contains(&other.share_along(point));
            beside && other.distance(end) + segment.radius <= tolerance && other.distance(point) <= gap + tolerance
        })
    }
}
