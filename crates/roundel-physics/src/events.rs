//! What a caller reads after a step.

use crate::{BallId, SegmentId, Vec2};

/// What a ball touches or hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Body {
    /// Another ball.
    Ball(BallId),
    /// A side or a rounded corner of the box.
    Wall,
    /// A segment or a peg.
    Segment(SegmentId),
}

/// Two things that touch now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// One of the two. Of two balls, it is the one with the lesser id.
    pub ball: BallId,
    /// The other.
    pub other: Body,
    /// Where they touch, on the rim of `ball`.
    pub point: Vec2,
    /// The unit vector from `ball` toward `other`.
    pub normal: Vec2,
    /// How deeply they overlap, 0 or more.
    pub overlap: f32,
    /// How hard they press on each other, along the normal.
    pub force: f32,
}

/// A hit during the last step. The two may have parted by its end. A gentle touch is a [`Contact`] and not a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// One of the two. Of two balls, it is the one with the lesser id.
    pub ball: BallId,
    /// The other.
    pub other: Body,
    /// Where they met.
    pub point: Vec2,
    /// The unit vector from `ball` toward `other`.
    pub normal: Vec2,
    /// How fast they were closing, along the normal.
    pub speed: f32,
    /// The momentum that passed between them, along the normal.
    pub impulse: f32,
}
