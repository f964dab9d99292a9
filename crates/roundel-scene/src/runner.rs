//! Plays a scene: applies its events on time, and translates between its ball ids and the engine's.

use roundel_physics::{Ball, BallDef, BallId, Body, Bounds, Vec2, World};

use crate::{Action, Error, Event, Scene};

/// An impact, with the scene's ball ids.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The step in which it happened, from 1.
    pub step: u64,
    /// The ball, or the smaller id of two.
    pub a: usize,
    /// The larger id, or `None` for a wall or segment.
    pub b: Option<usize>,
    /// Along the normal.
    pub impulse: f32,
}

/// A scene in progress.
#[derive(Clone, Debug)]
pub struct Runner {
    world: World,
    steps: u64,
    /// Kept here because a small box may round less than the scene asks.
    corner_radius: f32,
    /// Events to come with their indices in the scene, the next one last.
    pending: Vec<(usize, Event)>,
    /// By scene id. A removed ball's id is stale.
    engine_ids: Vec<BallId>,
    /// By `BallId::index`.
    scene_ids: Vec<usize>,
}

impl Runner {
    /// Builds the world. An error names the part of the scene that the engine refused.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut world =
            World::new(bounds(scene.size, scene.corner_radius)).map_err(|cause| Error::at("width, height", cause))?;
        world.set_gravity(scene.gravity).map_err(|cause| Error::at("gravity", cause))?;
        world.set_wall_material(scene.walls).map_err(|cause| Error::at("walls", cause))?;
        world.set_topple(scene.topple);
        for (index, &segment) in scene.segments.iter().enumerate() {
            world.add_segment(segment).map_err(|cause| Error::at(format!("segments[{index}]"), cause))?;
        }
        let mut pending = scene.timetable();
        pending.reverse();
        let (engine_ids, scene_ids) = (Vec::new(), Vec::new());
        let mut runner = Self { world, steps: 0, corner_radius: scene.corner_radius, pending, engine_ids, scene_ids };
        for (index, &ball) in scene.balls.iter().enumerate() {
            runner.add(ball).map_err(|cause| Error::at(format!("balls[{index}]"), cause))?;
        }
        Ok(runner)
    }

    /// Applies the events that are due, then runs one step. If the engine refuses an event, no step runs.
    pub fn step(&mut self) -> Result<(), Error> {
        while let Some((index, event)) = self.pending.pop_if(|(_, event)| event.step <= self.steps) {
            self.apply(event.action).map_err(|cause| Error::at(format!("events[{index}]"), cause))?;
        }
        self.world.step();
        self.steps += 1;
        Ok(())
    }

    /// How many steps have run.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The world as the last step left it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between steps. A ball added through it has no scene id, so events, [`balls`](Self::balls)
    /// and [`hits`](Self::hits) pass it over.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// How many events have yet to happen.
    pub fn events_left(&self) -> usize {
        self.pending.len()
    }

    /// The balls present with their scene ids, in that order.
    pub fn balls(&self) -> impl Iterator<Item = (usize, Ball)> + '_ {
        self.engine_ids.iter().enumerate().filter_map(|(id, &ball)| Some((id, self.world.ball(ball).ok()?)))
    }

    /// The impacts of the last step.
    pub fn hits(&self) -> impl Iterator<Item = Hit> + '_ {
        self.world.impacts().iter().filter_map(|impact| {
            let first = self.scene_id(impact.ball)?;
            let (a, b) = match impact.other {
                Body::Ball(other) => {
                    let second = self.scene_id(other)?;
                    (first.min(second), Some(first.max(second)))
                }
                _ => (first, None),
            };
            Some(Hit { step: self.steps, a, b, impulse: impact.impulse })
        })
    }

    fn apply(&mut self, action: Action) -> Result<(), roundel_physics::Error> {
        match action {
            Action::Gravity(gravity) => self.world.set_gravity(gravity),
            Action::Add(ball) => self.add(ball),
            Action::Remove(ball) => self.world.remove_ball(self.engine_id(ball)?).map(drop),
            Action::Resize(size) => self.world.set_bounds(bounds(size, self.corner_radius)),
            Action::Radius { ball, radius } => self.world.set_radius(self.engine_id(ball)?, radius),
        }
    }

    fn scene_id(&self, ball: BallId) -> Option<usize> {
        self.scene_ids.get(ball.index()).copied().filter(|&scene_id| self.engine_ids.get(scene_id) == Some(&ball))
    }

    fn engine_id(&self, scene_id: usize) -> Result<BallId, roundel_physics::Error> {
        self.engine_ids.get(scene_id).copied().ok_or(roundel_physics::Error::StaleId)
    }

    fn add(&mut self, ball: BallDef) -> Result<(), roundel_physics::Error> {
        let id = self.world.add_ball(ball)?;
        if self.scene_ids.len() <= id.index() {
            self.scene_ids.resize(id.index() + 1, 0);
        }
        self.scene_ids[id.index()] = self.engine_ids.len();
        self.engine_ids.push(id);
        Ok(())
    }
}

fn bounds(size: Vec2, corner_radius: f32) -> Bounds {
    Bounds::sized(size.x, size.y).rounded(corner_radius)
}
