//! The response to one hit, and to several at one instant.

use super::Meeting;
use crate::math::{clamp, max, min};
use crate::sleep::WAKE_ON_HIT;
use crate::{Vec2, World};

/// Sweeps over simultaneous hits. What they leave closing meets again in the next wave.
const SWEEPS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    meeting: Meeting,
    /// A ground slot stands in for scenery.
    slots: [usize; 2],
    inverse_masses: [f32; 2],
    impulse: f32,
    /// Whether another hit in the wave has one of its balls.
    shared: bool,
}

impl Hit {
    fn mass(&self) -> f32 {
        1.0 / (self.inverse_masses[0] + self.inverse_masses[1])
    }
}

impl World {
    pub(super) fn add_to_wave(&mut self, meeting: Meeting) {
        // A pair is predicted from each of its balls, and the two copies leave the queue together.
        if self.impacts.wave.last().is_some_and(|hit| hit.meeting.pair == meeting.pair) {
            return;
        }
        let pair = self.pairs[meeting.pair];
        for slot in pair.slots() {
            self.wake_around(slot, WAKE_ON_HIT);
            let flight = self.flight_mut(slot);
            flight.in_wave = flight.in_wave.saturating_add(1);
        }
        let (slots, inverse_masses) = ([pair.a(), pair.b.slot_or_ground()], self.geometry().inverse_masses(&pair));
        self.impacts.wave.push(Hit { meeting, slots, inverse_masses, impulse: 0.0, shared: false });
    }

    pub(super) fn bounce_wave(&mut self) {
        let mut wave = std::mem::take(&mut self.impacts.wave);
        for hit in &mut wave {
            hit.shared = hit.slots.iter().any(|&slot| self.balls.flight[slot].in_wave > 1);
            if !hit.shared {
                hit.impulse = (1.0 + hit.meeting.restitution) * hit.meeting.closing * hit.mass();
            }
        }
        if wave.iter().any(|hit| hit.shared) {
            self.share_impulses(&mut wave);
        }
        for hit in wave.iter().filter(|hit| hit.impulse > 0.0) {
            let impact = self.describe(&hit.meeting, hit.impulse);
            self.impacts.reported.push(impact);
            self.kick(hit, hit.meeting.normal * hit.impulse, 0.0);
        }
        wave.iter().for_each(|hit| self.rub(hit));
        self.replan(&wave);
        wave.clear();
        self.impacts.wave = wave;
    }

    /// Finds the impulses that stop all of the shared hits together, then scales them to bounce. Solving them one by
    /// one would split a symmetric hit unevenly.
    fn share_impulses(&mut self, wave: &mut [Hit]) {
        let mut changes = std::mem::take(&mut self.impacts.changes);
        changes.resize(self.balls.slot_count(), Vec2::ZERO);
        let slowing =
            |changes: &[Vec2], hit: &Hit| (changes[hit.slots[1]] - changes[hit.slots[0]]).dot(hit.meeting.normal);
        let add = |changes: &mut [Vec2], hit: &mut Hit, impulse: f32| {
            hit.impulse += impulse;
            changes[hit.slots[0]] -= hit.meeting.normal * (impulse * hit.inverse_masses[0]);
            changes[hit.slots[1]] += hit.meeting.normal * (impulse * hit.inverse_masses[1]);
        };
        for _ in 0..SWEEPS {
            for hit in wave.iter_mut().filter(|hit| hit.shared) {
                let impulse = max((hit.meeting.closing - slowing(&changes, hit)) * hit.mass(), -hit.impulse);
                add(&mut changes, hit, impulse);
            }
        }
        let mut lossless = true;
        for hit in wave.iter_mut().filter(|hit| hit.shared) {
            add(&mut changes, hit, hit.impulse * hit.meeting.restitution);
            lossless &= hit.meeting.restitution == 1.0;
        }

        // Scaling the impulses by s changes the energy by s²·given/2 − s·taken.
        let (mut taken, mut given) = (0.0, 0.0);
        for hit in wave.iter().filter(|hit| hit.shared) {
            taken += f64::from(hit.impulse) * f64::from(hit.meeting.closing);
            given += f64::from(hit.impulse) * f64::from(slowing(&changes, hit));
        }
        let even = if given > 0.0 { (2.0 * taken / given) as f32 } else { 1.0 };
        for hit in wave.iter_mut().filter(|hit| hit.shared) {
            hit.impulse *= min(even, if lossless { 2.0 } else { 1.0 });
            hit.slots.iter().for_each(|&slot| changes[slot] = Vec2::ZERO);
        }
        self.impacts.changes = changes;
    }

    /// Coulomb friction, up to the impulse that stops the two rims from slipping.
    fn rub(&mut self, hit: &Hit) {
        let limit = self.geometry().material(&self.pairs[hit.meeting.pair]).friction * hit.impulse;
        if limit > 0.0 {
            let [a, b] = hit.slots.map(|slot| self.balls.motion[slot]);
            let [a_falls, b_falls] = hit.slots.map(|slot| self.balls.shape[slot].falls);
            let velocity = a.velocity - b.velocity + self.gravity * (hit.meeting.time * (a_falls - b_falls));
            let tangent = hit.meeting.normal.perp();
            let slip = velocity.dot(tangent) + a.rim_speed + b.rim_speed;
            let impulse = clamp(slip * hit.mass() / 3.0, -limit, limit);
            self.kick(hit, tangent * impulse, impulse);
        }
    }

    /// Gives `impulse` to the second ball and takes it from the first. `along_rim` is its part along the tangent.
    fn kick(&mut self, hit: &Hit, impulse: Vec2, along_rim: f32) {
        let time = hit.meeting.time;
        for ((slot, inverse_mass), sign) in hit.slots.into_iter().zip(hit.inverse_masses).zip([-1.0, 1.0]) {
            if inverse_mass > 0.0 {
                let (change, rim_change) = (impulse * (sign * inverse_mass), -2.0 * along_rim * inverse_mass);
                self.balls.motion[slot].velocity += change;
                self.balls.motion[slot].rim_speed += rim_change;
                self.balls.place[slot].offset -= change * time;
                self.balls.angle[slot] -= rim_change * time / self.balls.shape[slot].radius;
            }
        }
    }

    /// Predicts anew for every ball that the wave has turned.
    fn replan(&mut self, wave: &[Hit]) {
        for hit in wave {
            for slot in self.pairs[hit.meeting.pair].slots() {
                self.void_predictions(slot);
                let flight = &mut self.balls.flight[slot];
                flight.hits = flight.hits.saturating_add(1);
                self.balls.shape[slot].clock = max(self.balls.shape[slot].clock, hit.meeting.time);
            }
        }
        for slot in wave.iter().flat_map(|hit| hit.slots) {
            if std::mem::take(&mut self.balls.flight[slot].in_wave) > 0 {
                self.predict_all(slot, self.balls.shape[slot].clock);
            }
        }
    }
}
