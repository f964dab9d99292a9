//! Handing meetings that do not bounce to the contact solver.

use super::{BOUNCY, Meeting};
use crate::math::{max, min};
use crate::sleep::{STIR_SPEED, WAKE_ON_HIT};
use crate::{Impact, STEP_SECONDS, World};

/// A stop spreads through no more free balls than this in a step, which is about as far as the solver carries it.
const BRACE_DEPTH: u8 = 8;
/// A loaded ball uses up this much of the depth, as its supports take most of a blow.
const LOADED_DEPTH: u8 = 5;
/// A soft hit has happened if the step ends with a gap under this share of the smaller radius.
const CLOSED: f32 = 0.05;

/// A ball that may be stopped or pushed in this step, so that neighbours within `reach` may run into it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brace {
    slot: usize,
    reach: f32,
    depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SoftHit {
    pair: u32,
    restitution: f32,
    impact: Impact,
}

impl World {
    /// A gentle meeting: the pair becomes a contact.
    pub(super) fn lean(&mut self, meeting: &Meeting) {
        let pair = self.pairs[meeting.pair];
        self.hand_over(meeting.pair);
        for slot in pair.slots() {
            if !self.balls.shape[slot].is_loaded() {
                self.brace(slot, max(meeting.closing, 0.0));
            }
        }
    }

    /// A hit that the solver is to absorb. Where its balls go next is not known here, so they bounce no more.
    pub(super) fn absorb(&mut self, meeting: &Meeting) {
        let pair = self.pairs[meeting.pair];
        self.hand_over(meeting.pair);
        let [a, b] = self.geometry().inverse_masses(&pair);
        let restitution = min(meeting.restitution, BOUNCY);
        let repeated = self.impacts.soft_hits.last().is_some_and(|hit| hit.pair == meeting.pair);
        if !repeated && !pair.slots().any(|slot| self.balls.flight[slot].absorbed) {
            let impact = self.describe(meeting, (1.0 + restitution) * meeting.closing / (a + b));
            self.impacts.soft_hits.push(SoftHit { pair: meeting.pair, restitution, impact });
        }
        for slot in pair.slots() {
            self.wake_around(slot, WAKE_ON_HIT);
            self.flight_mut(slot).absorbed = true;
            self.brace(slot, meeting.closing);
        }
    }

    /// Gives the pair to the solver, and wakes a sleeper that a moving ball is about to touch.
    pub(super) fn hand_over(&mut self, id: u32) {
        let pair = self.pairs[id];
        if pair.slots().any(|slot| !self.balls.awake.contains(slot))
            && self.faster_speed(&pair) > STIR_SPEED * self.geometry().smaller_radius(&pair)
        {
            pair.slots().for_each(|slot| self.wake_around(slot, WAKE_ON_HIT));
        }
        if !self.pairs[id].is_solved() && pair.slots().any(|slot| self.balls.awake.contains(slot)) {
            self.admit(id);
        }
    }

    /// Hands over the pairs that would close if this ball, or what it pushes, changed its speed by `speed`.
    fn brace(&mut self, slot: usize, speed: f32) {
        let reach = (speed + self.gravity_strength * STEP_SECONDS) * STEP_SECONDS;
        self.queue_brace(Brace { slot, reach, depth: BRACE_DEPTH });
        let mut next = 0;
        while let Some(&Brace { slot, reach, depth }) = self.impacts.braces.get(next) {
            next += 1;
            let mut cursor = self.pairs.cursor(slot);
            while let Some((id, pair)) = cursor.next(&self.pairs) {
                let geometry = self.geometry();
                let course = geometry.course(&pair);
                // A corner that does not apply yet may before the step ends.
                let gap = course.obstacle.touch(course.point(geometry.clock(&pair))).map_or(0.0, |touch| touch.gap);
                if gap >= reach {
                    continue;
                }
                if !pair.is_solved() {
                    self.admit(id);
                }
                if let Some(other) = pair.other(slot).slot()
                    && let Some(depth) =
                        depth.checked_sub(if self.balls.shape[other].is_loaded() { LOADED_DEPTH } else { 1 })
                {
                    self.queue_brace(Brace { slot: other, reach: reach - max(gap, 0.0), depth });
                }
            }
        }
        self.impacts.braces.clear();
    }

    fn queue_brace(&mut self, brace: Brace) {
        if self.balls.awake.contains(brace.slot) && !std::mem::replace(&mut self.flight_mut(brace.slot).braced, true) {
            self.impacts.braces.push(brace);
        }
    }

    /// After the solver has closed their gaps, gives soft hits their small bounce, and reports them.
    pub(crate) fn finish_soft_hits(&mut self) {
        for index in 0..self.impacts.soft_hits.len() {
            let SoftHit { pair, restitution, impact } = self.impacts.soft_hits[index];
            let (geometry, pair) = (self.geometry(), self.pairs[pair]);
            let closed = geometry.touch_now(&pair).filter(|touch| touch.gap < CLOSED * geometry.smaller_radius(&pair));
            let Some(touch) = closed else { continue };
            let [a, b] = [pair.a(), pair.b.slot_or_ground()].map(|slot| self.balls.motion[slot]);
            let change = (a.velocity - b.velocity).dot(touch.normal) + restitution * impact.speed;
            let impulse = touch.normal * (max(change, 0.0) / (a.inverse_mass + b.inverse_mass));
            for (slot, change) in pair.slots().zip([impulse * -a.inverse_mass, impulse * b.inverse_mass]) {
                self.balls.motion[slot].velocity += change;
                self.balls.straying.insert(slot);
            }
            self.impacts.reported.push(impact);
        }
        self.impacts.soft_hits.clear();
    }
}
