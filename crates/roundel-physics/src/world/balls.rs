//! Adding, removing and changing balls.

use std::f32::consts::PI;

use crate::broad::Forces;
use crate::impacts::BOUNCY;
use crate::limits::{self, MAX_BALLS, MAX_COORDINATE, MAX_MASS, MAX_SPEED, MIN_MASS};
use crate::math::{clamp, wrap_angle};
use crate::motion::hold_to_limits;
use crate::store::{Motion, Place, Shape};
use crate::{Ball, BallDef, BallId, Error, Material, Vec2, World};

/// Each of these returns [`Error::StaleId`] for a ball that has been removed, and another [`Error`] for a number
/// that is not finite or is past the [`limits`].
impl World {
    /// Adds a ball. One that pokes out of the box is moved inside, and one that is larger than the box is refused.
    /// It may overlap others: they part gently.
    pub fn add_ball(&mut self, def: BallDef) -> Result<BallId, Error> {
        limits::check_ball(&def, &self.scenery.bounds)?;
        if self.ball_count() >= MAX_BALLS {
            return Err(Error::TooManyBalls);
        }
        let slot = self.balls.allocate();
        self.grow_tables();
        self.order.note_new_ball();
        let BallDef { radius, velocity, material, .. } = def;
        self.balls.motion[slot] = Motion { velocity, rim_speed: def.spin * radius, inverse_mass: 0.0 };
        self.balls.shape[slot] = Shape { radius, clock: 0.0, falls: 1.0, leash: 0.0 };
        self.balls.angle[slot] = wrap_angle(def.angle);
        self.balls.traits[slot].mass = def.mass.unwrap_or_else(|| clamp(PI * radius * radius, MIN_MASS, MAX_MASS));
        self.balls.traits[slot].material = material;
        self.impacts.any_bouncy |= material.restitution >= BOUNCY;
        hold_to_limits(&mut self.balls.motion[slot], radius);
        self.put(slot, def.position);
        Ok(self.balls.id(slot))
    }

    /// Removes a ball and returns its last state. What rested on it wakes.
    pub fn remove_ball(&mut self, id: BallId) -> Result<Ball, Error> {
        let (ball, slot) = (self.ball(id)?, self.slot(id)?);
        self.lift(slot);
        self.grid.remove(slot);
        self.balls.release(slot);
        Ok(ball)
    }

    /// Gives a ball momentum, through its centre.
    pub fn apply_impulse(&mut self, id: BallId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, impulse) = (self.slot(id)?, impulse.into());
        limits::check_vector("impulse", impulse, f32::MAX)?;
        let change = impulse / self.balls.traits[slot].mass;
        let finite = |speed: f32| clamp(speed, f32::MIN, f32::MAX);
        self.set_velocity(id, self.balls.motion[slot].velocity + Vec2::new(finite(change.x), finite(change.y)))
    }

    /// Moves a ball at once, to the nearest place inside the box. Its velocity stays.
    pub fn set_position(&mut self, id: BallId, position: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, position) = (self.slot(id)?, position.into());
        limits::check_vector("position", position, MAX_COORDINATE)?;
        self.lift(slot);
        self.put(slot, position);
        Ok(())
    }

    /// Sets a ball's velocity.
    pub fn set_velocity(&mut self, id: BallId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, velocity) = (self.slot(id)?, velocity.into());
        limits::check_vector("velocity", velocity, MAX_SPEED)?;
        self.disturb(slot);
        self.balls.motion[slot].velocity = velocity;
        self.balls.straying.insert(slot);
        Ok(())
    }

    /// Sets a ball's spin, in radians a second.
    pub fn set_spin(&mut self, id: BallId, spin: f32) -> Result<(), Error> {
        let slot = self.slot(id)?;
        limits::check_spin(spin)?;
        self.disturb(slot);
        let radius = self.balls.shape[slot].radius;
        self.balls.motion[slot].rim_speed = spin * radius;
        hold_to_limits(&mut self.balls.motion[slot], radius);
        Ok(())
    }

    /// Grows or shrinks a ball. Its mass and spin stay. Overlap is pushed out gently.
    pub fn set_radius(&mut self, id: BallId, radius: f32) -> Result<(), Error> {
        let slot = self.slot(id)?;
        limits::check_radius(radius, &self.scenery.bounds)?;
        self.change(slot, |world| {
            let recount = |world: &mut Self, count: fn(u8, u8) -> u8| {
                let mut cursor = world.pairs.cursor(slot);
                while let Some((_, pair)) = cursor.next(&world.pairs) {
                    world.count_crowding(&pair, count);
                }
            };
            recount(world, u8::saturating_sub);
            let old = std::mem::replace(&mut world.balls.shape[slot].radius, radius);
            recount(world, u8::saturating_add);
            world.balls.motion[slot].rim_speed *= radius / old;
            hold_to_limits(&mut world.balls.motion[slot], radius);
        });
        self.settle_in(slot);
        Ok(())
    }

    /// Sets a ball's mass. Its velocity stays.
    pub fn set_mass(&mut self, id: BallId, mass: f32) -> Result<(), Error> {
        let slot = self.slot(id)?;
        limits::check_mass(mass)?;
        self.change(slot, |world| {
            world.balls.traits[slot].mass = mass;
            world.balls.set_awake(slot);
        });
        Ok(())
    }

    /// Sets a ball's surface.
    pub fn set_material(&mut self, id: BallId, material: Material) -> Result<(), Error> {
        let slot = self.slot(id)?;
        limits::check_material(&material)?;
        self.impacts.any_bouncy |= material.restitution >= BOUNCY;
        self.change(slot, |world| world.balls.traits[slot].material = material);
        Ok(())
    }

    #[inline]
    pub(super) fn slot(&self, id: BallId) -> Result<usize, Error> {
        self.balls.slots.get(id.0).map(|slot| slot as usize)
    }

    /// Changes something that the ball's contacts have worked into their lanes.
    pub(super) fn change(&mut self, slot: usize, edit: impl FnOnce(&mut Self)) {
        self.disturb(slot);
        let old_mass = self.balls.traits[slot].mass;
        edit(self);
        // The forces that a heavy ball bore would hurl a light one.
        let scale = clamp(self.balls.traits[slot].mass / old_mass, 0.0, 1.0);
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, pair)) = cursor.next(&self.pairs) {
            if pair.is_solved() {
                let Forces { normal, tangent, rolling } = self.solver.forces(&pair);
                self.pairs[id].forces =
                    Forces { normal: normal * scale, tangent: tangent * scale, rolling: rolling * scale };
                self.solver.release(&mut self.pairs, id);
                self.admit(id);
            }
        }
    }

    /// Moves a changed ball inside the box, and finds its neighbours.
    pub(super) fn settle_in(&mut self, slot: usize) {
        self.confine(slot, 0.0);
        self.renew_territory(slot, 0.0);
        self.balls.straying.insert(slot);
    }

    /// Ends all of a ball's pairs.
    fn lift(&mut self, slot: usize) {
        self.disturb(slot);
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, _)) = cursor.next(&self.pairs) {
            self.remove_pair(id);
        }
        self.balls.shape[slot].falls = 1.0;
    }

    fn put(&mut self, slot: usize, position: Vec2) {
        let home = self.scenery.bounds.confine(position, self.balls.shape[slot].radius);
        self.balls.place[slot] = Place { home, offset: Vec2::ZERO };
        self.balls.set_awake(slot);
        self.settle_in(slot);
    }
}
