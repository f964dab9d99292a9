//! A fruit, as drawing and bots see it.

use std::f32::consts::{PI, TAU};

use roundel_physics::{Ball, BallId};

use crate::{Tier, Vec2};

/// Where a fruit is, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The centre.
    pub position: Vec2,
    /// Radians, clockwise on screen.
    pub angle: f32,
    /// The collider's radius, which is under the tier's while a merged fruit grows.
    pub radius: f32,
}

impl Pose {
    pub(crate) fn of(ball: &Ball) -> Self {
        Self { position: ball.position, angle: ball.angle, radius: ball.radius }
    }

    /// The short way round from this angle to the other's.
    pub(crate) fn turn_to(&self, other: &Self) -> f32 {
        match other.angle - self.angle {
            turn if turn > PI => turn - TAU,
            turn if turn < -PI => turn + TAU,
            turn => turn,
        }
    }

    /// How far the top is above the floor.
    pub(crate) fn height(&self) -> f32 {
        self.radius - self.position.y
    }
}

/// A fruit on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fruit {
    /// Counts up from 0 in the order of appearance, and is never reused in a game.
    pub serial: u64,
    /// The tier.
    pub tier: Tier,
    /// The pose after the last tick.
    pub pose: Pose,
    /// The pose a tick earlier.
    pub previous: Pose,
    /// Length a second.
    pub velocity: Vec2,
    /// Whether it has touched the floor or a fruit. Until then it cannot end the game.
    pub landed: bool,
    /// Ticks on end that it has been over the line since it landed.
    pub ticks_over_line: u32,
    pub(crate) ball: BallId,
    /// The radius gained each tick until it is full grown.
    pub(crate) growth: f32,
    /// The pose when it was last seen to move.
    pub(crate) anchor: Pose,
}

impl Fruit {
    /// The pose to draw: `blend` runs from the previous tick at 0 to the last at 1. See [`Ticker`](crate::Ticker).
    pub fn pose_at(&self, blend: f32) -> Pose {
        let (from, to) = (&self.previous, &self.pose);
        Pose {
            position: from.position + (to.position - from.position) * blend,
            angle: from.angle + from.turn_to(to) * blend,
            radius: from.radius + (to.radius - from.radius) * blend,
        }
    }
}

/// The fruit waiting above the line. It is outside the physics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// The tier.
    pub tier: Tier,
    /// The centre.
    pub position: Vec2,
    /// The full radius.
    pub radius: f32,
    /// From 0 just after a drop to 1 when this one may be dropped.
    pub readiness: f32,
}
