//! A scene as plain data.

use roundel_physics::{BallDef, Segment, Vec2, WallMaterial};

/// A world's starting state and its timetable. The box runs from the origin to `size`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The box's width and height.
    pub size: Vec2,
    /// Rounds the box, up to a full circle.
    pub corner_radius: f32,
    /// What replaces a ball's material in contacts with the box.
    pub walls: WallMaterial,
    /// The acceleration.
    pub gravity: Vec2,
    /// Whether a ball dropped dead centre on another rolls off.
    pub topple: bool,
    /// A ball's id is its index here. Balls added by events continue the count.
    pub balls: Vec<BallDef>,
    /// Fixed capsules and pegs.
    pub segments: Vec<Segment>,
    /// In any order. Those of one step happen in the order given.
    pub events: Vec<Event>,
}

impl Scene {
    /// An empty box without gravity.
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            size: Vec2::new(width, height),
            corner_radius: 0.0,
            walls: WallMaterial::default(),
            gravity: Vec2::ZERO,
            topple: false,
            balls: Vec::new(),
            segments: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The events in the order in which they happen, each with its index in `events`.
    pub(crate) fn timetable(&self) -> Vec<(usize, Event)> {
        let mut timetable: Vec<_> = self.events.iter().copied().enumerate().collect();
        timetable.sort_by_key(|(_, event)| event.step);
        timetable
    }
}

/// A change to the world between two steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// How many steps run before it.
    pub step: u64,
    /// What happens.
    pub action: Action,
}

impl Event {
    /// Does `action` once `step` steps have run.
    pub const fn new(step: u64, action: Action) -> Self {
        Self { step, action }
    }
}

/// What an [`Event`] does. Balls are named by their ids in the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Sets the gravity.
    Gravity(Vec2),
    /// Adds a ball, which takes the next id.
    Add(BallDef),
    /// Removes a ball.
    Remove(usize),
    /// Sets the box's size. Its top-left corner stays.
    Resize(Vec2),
    /// Sets a ball's radius. Its mass and spin stay.
    Radius {
        /// The ball's id.
        ball: usize,
        /// Its new radius.
        radius: f32,
    },
}
