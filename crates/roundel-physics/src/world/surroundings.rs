//! Gravity, the box and the segments.

use crate::broad::{Partner, SegmentTree};
use crate::impacts::BOUNCY;
use crate::limits::{self, MAX_SEGMENTS, MAX_SPEED};
use crate::math::min;
use crate::scenery::{Fixture, walls_differ_near};
use crate::{Bounds, Error, STEP_SECONDS, Segment, SegmentId, Vec2, WallMaterial, World};

/// Each of these returns an [`Error`] for a number that is not finite or is past the [`limits`].
impl World {
    /// The acceleration of every ball.
    pub fn gravity(&self) -> Vec2 {
        self.gravity
    }

    /// Sets the acceleration of every ball. Any change, however small, wakes them all.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        let gravity = gravity.into();
        limits::check_vector("gravity", gravity, MAX_SPEED)?;
        if std::mem::replace(&mut self.gravity, gravity) == gravity {
            return Ok(());
        }
        self.gravity_strength = gravity.length();
        self.wake_all();
        // The allowance has room to spare, so that a slow change seldom renews the territories.
        let fall = 0.5 * self.gravity_strength * STEP_SECONDS * STEP_SECONDS;
        if fall > self.fall_allowance {
            self.balls.shape.iter_mut().for_each(|shape| shape.leash = -1.0);
            self.balls.straying.insert_all(&self.balls.awake);
        }
        if fall > self.fall_allowance || 4.0 * fall < self.fall_allowance {
            self.fall_allowance = 1.25 * fall;
        }
        Ok(())
    }

    /// The box.
    pub fn bounds(&self) -> Bounds {
        self.scenery.bounds
    }

    /// Moves the walls. They jump, with no speed of their own: a ball left outside moves to the nearest place inside,
    /// and one wider than the box is centred on that axis.
    pub fn set_bounds(&mut self, bounds: Bounds) -> Result<(), Error> {
        limits::check_bounds(&bounds)?;
        if bounds == self.scenery.bounds {
            return Ok(());
        }
        if let Some(smallest) = self.balls.used().map(|slot| self.balls.shape[slot].radius).reduce(min) {
            limits::check_radius(smallest, &bounds)?;
        }
        let old = std::mem::replace(&mut self.scenery.bounds, bounds);
        let affected = |&slot: &usize| {
            let (home, radius) = (self.balls.place[slot].home, self.balls.shape[slot].radius);
            walls_differ_near(&old, &bounds, home, self.grid.reach(slot), radius)
        };
        let affected: Vec<usize> = self.balls.used().filter(affected).collect();
        for slot in affected {
            self.disturb(slot);
            self.settle_in(slot);
        }
        Ok(())
    }

    /// The walls' own surface.
    pub fn wall_material(&self) -> WallMaterial {
        self.scenery.wall_material
    }

    /// Gives the walls a surface of their own, which replaces the ball's.
    pub fn set_wall_material(&mut self, material: WallMaterial) -> Result<(), Error> {
        limits::check_wall_material(&material)?;
        if std::mem::replace(&mut self.scenery.wall_material, material) != material {
            self.impacts.any_bouncy |= material.restitution.is_some_and(|restitution| restitution >= BOUNCY);
            let at_fixtures: Vec<usize> =
                self.pairs.iter().filter(|pair| pair.b.slot().is_none()).map(|pair| pair.a()).collect();
            at_fixtures.into_iter().for_each(|slot| self.change(slot, |_| ()));
        }
        Ok(())
    }

    /// Adds a fixed segment or peg. Balls meet it from the next step on.
    pub fn add_segment(&mut self, segment: Segment) -> Result<SegmentId, Error> {
        limits::check_segment(&segment)?;
        if self.scenery.segments.len() >= MAX_SEGMENTS {
            return Err(Error::TooManySegments);
        }
        self.forget_segment_tree();
        Ok(SegmentId(self.scenery.segments.insert(segment)))
    }

    /// Removes a segment and returns it. What rested on it wakes.
    pub fn remove_segment(&mut self, id: SegmentId) -> Result<Segment, Error> {
        self.scenery.segments.get(id.0)?;
        let partner = Partner::fixture(Fixture::of_segment(id.0.index));
        for id in 0..self.pairs.id_limit() {
            let pair = self.pairs[id];
            if pair.b == partner && pair.seat() != crate::broad::Seat::Vacant {
                self.disturb(pair.a());
                self.remove_pair(id);
            }
        }
        self.forget_segment_tree();
        self.scenery.segments.remove(id.0)
    }

    /// The segments and pegs.
    pub fn segments(&self) -> impl Iterator<Item = (SegmentId, Segment)> + '_ {
        self.scenery.segments.iter().map(|(key, segment)| (SegmentId(key), segment))
    }

    fn forget_segment_tree(&mut self) {
        self.scenery.tree = None;
        self.before_next_step = Some(Self::index_segments);
    }

    /// Builds the segments' tree, and shows them to the balls that are near a new one.
    fn index_segments(&mut self) {
        self.scenery.tree =
            Some(SegmentTree::new(self.scenery.segments.iter().map(|(key, segment)| (key.index, segment))));
        let has_news = |&slot: &usize| {
            let mut news = false;
            self.scenery.near(
                self.balls.place[slot].home,
                self.grid.reach(slot),
                self.balls.shape[slot].radius,
                |fixture| {
                    news |= !self.pairs.of(slot).any(|(_, pair)| pair.b == Partner::fixture(fixture));
                },
            );
            news
        };
        let affected: Vec<usize> = self.balls.used().filter(has_news).collect();
        for slot in affected {
            self.disturb(slot);
            self.expire_territory(slot);
        }
    }
}
