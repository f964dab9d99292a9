//! Sleep, ball by ball.
//!
//! A still ball among still neighbours freezes where it is, and its contacts keep their forces. To the awake balls
//! beside it, it is immovable. It wakes when one of their forces on it changes, so a disturbance wakes as much of a
//! pile as it reaches.

use crate::broad::{Forces, Seat};
use crate::{STEP_SECONDS, Vec2, World};

const CHECK_EVERY_STEPS: u64 = 16;
/// A ball is still if it moves less than this share of its radius between two checks.
const STILL: f32 = 0.004;
/// The checks in a row that must find it so.
const STILL_CHECKS: u8 = 2;
/// Sideways motion must be dying away by this factor, since a tower that is starting to fall is also slow…
const DYING_AWAY: f32 = 0.9;
/// …or, for a rough ball, at least not growing, since no real ball rolls on at such a crawl…
const STEADY: f32 = 1.001;
/// …unless it is under this share of the radius, where it is rounding error.
const NO_MOTION: f32 = 2e-6;

/// A neighbour faster than this many of the smaller radii a second wakes a sleeper.
const WAKE_SPEED: f32 = 0.5;
/// A ball that newly comes up to a sleeper wakes it at a far lower speed, as it would otherwise stop dead.
pub(crate) const STIR_SPEED: f32 = 0.05;
/// A sleeper also wakes when a force on it changes by this share of that force plus its own weight.
const WAKE_LOAD: f32 = 0.25;
/// Sleepers woken by a hit, nearest first, so that it has room to spread within its step.
pub(crate) const WAKE_ON_HIT: usize = 32;

impl World {
    pub(crate) fn check_for_sleep(&mut self) {
        if !self.steps.is_multiple_of(CHECK_EVERY_STEPS) {
            return;
        }
        let mut drowsy = std::mem::take(&mut self.wakeful);
        let mut from = 0;
        while let Some(slot) = self.balls.awake.next_from(from) {
            from = slot + 1;
            self.trim_territory(slot);
            if self.sleep_allowed && self.observe(slot) {
                drowsy.push(slot as u32);
            }
        }
        for slot in drowsy.drain(..).map(|slot| slot as usize) {
            let contacts = self.pairs.of(slot).filter(|(_, pair)| pair.is_solved());
            let mut neighbours = contacts.filter_map(|(_, pair)| pair.other(slot).slot());
            if neighbours.all(|other| self.balls.calm[other].still >= STILL_CHECKS) {
                drop(neighbours);
                self.put_to_sleep(slot);
            }
        }
        self.wakeful = drowsy;
    }

    /// Brings the ball's record of calm up to date, and says whether it is ready to sleep.
    fn observe(&mut self, slot: usize) -> bool {
        let (offset, motion, shape) = (self.balls.place[slot].offset, self.balls.motion[slot], self.balls.shape[slot]);
        let calm = &mut self.balls.calm[slot];
        let moved = offset - std::mem::replace(&mut calm.mark, offset);
        let speed = motion.velocity.length() + motion.rim_speed.abs();
        let weightless = self.gravity == Vec2::ZERO;

        let limit = STILL * shape.radius;
        let slow = moved.length() < limit && speed * CHECK_EVERY_STEPS as f32 * STEP_SECONDS < 4.0 * limit;
        let still = slow && (shape.is_loaded() || weightless && speed == 0.0);
        calm.still = if still { calm.still.saturating_add(1) } else { 0 };

        let sideways =
            if weightless { moved.length() } else { moved.dot(self.gravity.perp()).abs() / self.gravity_strength };
        let before = std::mem::replace(&mut calm.sideways, sideways);
        let factor = if self.balls.traits[slot].material.friction > 0.0 { STEADY } else { DYING_AWAY };
        calm.still >= STILL_CHECKS && (sideways < factor * before || sideways < NO_MOTION * shape.radius)
    }

    fn put_to_sleep(&mut self, slot: usize) {
        self.balls.set_asleep(slot);
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, pair)) = cursor.next(&self.pairs) {
            self.pairs[id].forces = self.solver.forces(&pair);
            if !pair.slots().any(|slot| self.balls.awake.contains(slot)) {
                self.solver.release(&mut self.pairs, id);
                self.pairs.unwatch(id);
            }
        }
    }

    /// Looks at a contact between an awake ball and one that was asleep.
    pub(crate) fn wake_if_disturbed(&mut self, id: u32) {
        let pair = self.pairs[id];
        let Some(sleeper) = pair.slots().find(|&slot| !self.balls.awake.contains(slot)) else { return };
        let (now, then) = (self.solver.forces(&pair), pair.forces);
        let change = (now.normal - then.normal).abs() + (now.tangent - then.tangent).abs();
        let weight = self.balls.traits[sleeper].mass * self.gravity_strength;
        let speed = WAKE_SPEED * self.geometry().smaller_radius(&pair);
        let rushed = now.normal > 0.0
            && pair.slots().any(|slot| self.balls.motion[slot].velocity.length_squared() > speed * speed);
        if change > WAKE_LOAD * (then.normal + weight) || now.normal == 0.0 && then.normal > 0.0 || rushed {
            self.wake(sleeper);
        }
    }

    #[inline]
    pub(crate) fn wake(&mut self, slot: usize) {
        if !self.balls.awake.contains(slot) {
            self.balls.set_awake(slot);
            let mut cursor = self.pairs.cursor(slot);
            while let Some((id, _)) = cursor.next(&self.pairs) {
                self.unpark(id);
            }
        }
    }

    /// If the ball sleeps, wakes it and about `count` of the sleepers that it rests among.
    #[inline]
    pub(crate) fn wake_around(&mut self, slot: usize, count: usize) {
        if self.balls.awake.contains(slot) {
            return;
        }
        self.wake(slot);
        self.wakeful.push(slot as u32);
        let mut next = 0;
        while let Some(&slot) = self.wakeful.get(next).filter(|_| self.wakeful.len() < count) {
            next += 1;
            let mut cursor = self.pairs.cursor(slot as usize);
            while let Some((_, pair)) = cursor.next(&self.pairs) {
                let sleeper = pair.other(slot as usize).slot().filter(|&other| !self.balls.awake.contains(other));
                if let Some(other) = sleeper {
                    self.wake(other);
                    self.wakeful.push(other as u32);
                }
            }
        }
        self.wakeful.clear();
    }

    /// Wakes a ball that a caller is changing, and its neighbours.
    pub(crate) fn disturb(&mut self, slot: usize) {
        self.wake(slot);
        self.balls.calm[slot].still = 0;
        let mut cursor = self.pairs.cursor(slot);
        while let Some((_, pair)) = cursor.next(&self.pairs) {
            if let Some(other) = pair.other(slot).slot() {
                self.wake_around(other, WAKE_ON_HIT);
                self.balls.calm[other].still = 0;
            }
        }
    }

    pub(crate) fn wake_all(&mut self) {
        self.balls.calm.iter_mut().for_each(|calm| calm.still = 0);
        if self.balls.awake_count < self.ball_count() {
            let sleepers: Vec<usize> = self.balls.used().collect();
            sleepers.into_iter().for_each(|slot| self.wake(slot));
        }
    }

    /// Puts a parked pair back to work, if it has an awake ball.
    #[inline]
    pub(crate) fn unpark(&mut self, id: u32) {
        let pair = self.pairs[id];
        if pair.seat() != Seat::Parked || !pair.slots().any(|slot| self.balls.awake.contains(slot)) {
            return;
        }
        if pair.forces.normal > 0.0 {
            self.admit(id);
        } else {
            self.pairs[id].forces = Forces::default();
            self.pairs.watch(id);
        }
    }
}
