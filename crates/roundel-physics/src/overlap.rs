//! Overlap that no load explains: a ball was added, grown or moved into another. It is undone by moving the balls
//! apart, which leaves no speed behind.

use crate::math::min;
use crate::{Vec2, World};

/// Overlap under this share of the smaller radius is left alone.
pub(crate) const OVERLAP_SLOP: f32 = 0.002;
const SWEEPS: usize = 3;
/// The most that a pair parts in one sweep, as a share of the smaller radius.
const MAX_PARTING: f32 = 0.08;
/// A loaded ball may stay this far into a wall, as a share of its radius, so that a nudge does not unseat it.
const SEATED: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub pair: u32,
    /// The depth that the pair's spring accounts for.
    pub elastic: f32,
}

impl World {
    pub(crate) fn part_overlaps(&mut self) {
        for _ in 0..SWEEPS {
            for index in 0..self.overlaps.len() {
                self.part(self.overlaps[index]);
            }
        }
        self.overlaps.clear();
    }

    fn part(&mut self, overlap: Overlap) {
        let (geometry, pair) = (self.geometry(), self.pairs[overlap.pair]);
        // A fast ball's new territory may have ended the pair since it was listed.
        let Some(touch) = geometry.touch_now(&pair).filter(|_| pair.seat() != crate::broad::Seat::Vacant) else {
            return;
        };
        let parting = min(-touch.gap - overlap.elastic, MAX_PARTING * geometry.smaller_radius(&pair));
        if parting > 0.0 {
            let [a, b] = geometry.inverse_masses(&pair);
            for (slot, share) in pair.slots().zip([-a, b]) {
                self.nudge(slot, touch.normal * (parting * (share / (a + b))));
            }
        }
    }

    /// Moves a ball by less than its radius, but not out of the box or through a segment.
    pub(crate) fn nudge(&mut self, slot: usize, shift: Vec2) {
        self.wake(slot);
        self.balls.place[slot].offset += shift;
        self.balls.straying.insert(slot);
        let shape = self.balls.shape[slot];
        let give = if shape.is_loaded() { SEATED } else { 0.0 };
        if self.scenery.segments.len() > 0 {
            self.back_out_of_segments(slot, give * shape.radius, shift.length());
        }
        self.confine(slot, give);
    }

    /// Takes back up to `limit` of a nudge for each segment that it pressed the ball into.
    fn back_out_of_segments(&mut self, slot: usize, give: f32, limit: f32) {
        let mut cursor = self.pairs.cursor(slot);
        while let Some((_, pair)) = cursor.next(&self.pairs) {
            if pair.b.as_fixture().is_some_and(|fixture| fixture.segment().is_some())
                && let Some(touch) = self.geometry().touch_now(&pair).filter(|touch| -touch.gap > give)
            {
                self.balls.place[slot].offset -= touch.normal * min(-touch.gap - give, limit);
            }
        }
    }
}
