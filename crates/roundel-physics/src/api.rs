//! The outline of the public API, for dependent crates to compile against. Nothing here runs yet.
#![allow(missing_docs, unused_variables, clippy::todo)]

use crate::{Ball, BallDef, Material, Vec2};

/// Steps in a second of simulated time.
pub const STEPS_PER_SECOND: u32 = 60;
/// The length of one step.
pub const STEP_SECONDS: f32 = 1.0 / 60.0;

/// Generational. The order is deterministic, but is not the order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BallId(u32, u32);
impl BallId {
    /// A small number, unique among the balls present and reused after removal: an index for side tables.
    pub fn index(self) -> usize {
        todo!()
    }
}
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SegmentId(u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
    pub corner_radius: f32,
}
impl Bounds {
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        todo!()
    }
    /// From the origin.
    pub fn sized(width: f32, height: f32) -> Self {
        todo!()
    }
    pub fn rounded(self, corner_radius: f32) -> Self {
        todo!()
    }
    pub fn size(&self) -> Vec2 {
        todo!()
    }
}

/// `None` leaves the ball's own value. Build it with `default()` and the two setters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WallMaterial {
    pub restitution: Option<f32>,
    pub friction: Option<f32>,
}
impl WallMaterial {
    pub fn restitution(self, restitution: f32) -> Self {
        todo!()
    }
    pub fn friction(self, friction: f32) -> Self {
        todo!()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}
impl Segment {
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f32) -> Self {
        todo!()
    }
    pub fn peg(centre: impl Into<Vec2>, radius: f32) -> Self {
        todo!()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Body {
    Ball(BallId),
    Wall,
    Segment(SegmentId),
}

/// Two things that touch at the end of the step. `normal` points from `ball` to `other`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    pub ball: BallId,
    pub other: Body,
    pub point: Vec2,
    pub normal: Vec2,
    pub overlap: f32,
    pub force: f32,
}

/// A hit during the last step; the two may have parted by its end. `speed` is the closing speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    pub ball: BallId,
    pub other: Body,
    pub point: Vec2,
    pub normal: Vec2,
    pub speed: f32,
    pub impulse: f32,
}

/// Its `Display` names the quantity and the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    StaleId,
}
impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}
impl std::error::Error for Error {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimdLevel(u8);
impl SimdLevel {
    /// The levels that this processor has, best first.
    pub fn available() -> Vec<Self> {
        todo!()
    }
    /// Such as "avx2" or "scalar".
    pub fn name(self) -> &'static str {
        todo!()
    }
}

#[derive(Clone, Debug)]
pub struct World(());
impl World {
    pub fn new(bounds: Bounds) -> Result<Self, Error> {
        todo!()
    }
    pub fn step(&mut self) {
        todo!()
    }
    pub fn bounds(&self) -> Bounds {
        todo!()
    }
    /// Walls jump, with no speed of their own; a ball left outside moves to the nearest place inside.
    pub fn set_bounds(&mut self, bounds: Bounds) -> Result<(), Error> {
        todo!()
    }
    pub fn gravity(&self) -> Vec2 {
        todo!()
    }
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        todo!()
    }
    pub fn set_wall_material(&mut self, material: WallMaterial) -> Result<(), Error> {
        todo!()
    }
    pub fn set_topple(&mut self, topple: bool) {
        todo!()
    }
    pub fn set_simd_level(&mut self, level: SimdLevel) {
        todo!()
    }
    pub fn add_segment(&mut self, segment: Segment) -> Result<SegmentId, Error> {
        todo!()
    }
    pub fn remove_segment(&mut self, id: SegmentId) -> Result<Segment, Error> {
        todo!()
    }
    pub fn segments(&self) -> impl Iterator<Item = (SegmentId, Segment)> + '_ {
        std::iter::empty()
    }
    /// A ball that pokes out of the box is moved inside; one larger than the box is refused.
    pub fn add_ball(&mut self, def: BallDef) -> Result<BallId, Error> {
        todo!()
    }
    pub fn remove_ball(&mut self, id: BallId) -> Result<Ball, Error> {
        todo!()
    }
    pub fn ball(&self, id: BallId) -> Result<Ball, Error> {
        todo!()
    }
    /// In the order of `BallId::index`.
    pub fn balls(&self) -> impl Iterator<Item = Ball> + '_ {
        std::iter::empty()
    }
    pub fn ball_count(&self) -> usize {
        todo!()
    }
    pub fn ball_at(&self, point: impl Into<Vec2>) -> Option<BallId> {
        todo!()
    }
    pub fn push(&mut self, id: BallId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        todo!()
    }
    pub fn set_position(&mut self, id: BallId, position: impl Into<Vec2>) -> Result<(), Error> {
        todo!()
    }
    pub fn set_velocity(&mut self, id: BallId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        todo!()
    }
    pub fn set_spin(&mut self, id: BallId, spin: f32) -> Result<(), Error> {
        todo!()
    }
    /// Mass and spin stay. Overlap is pushed out gently and leaves no speed behind.
    pub fn set_radius(&mut self, id: BallId, radius: f32) -> Result<(), Error> {
        todo!()
    }
    pub fn set_mass(&mut self, id: BallId, mass: f32) -> Result<(), Error> {
        todo!()
    }
    pub fn set_material(&mut self, id: BallId, material: Material) -> Result<(), Error> {
        todo!()
    }
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        std::iter::empty()
    }
    pub fn impacts(&self) -> &[Impact] {
        todo!()
    }
    /// A digest of every ball's exact state.
    pub fn state_hash(&self) -> u64 {
        todo!()
    }
}
