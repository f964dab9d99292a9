//! Balls heaped on top of each other.
//!
//! Pairing such a heap would cost the square of its size, and pushing it apart pair by pair would take minutes. So a
//! ball that finds itself buried in many others is set adrift: it meets no ball, and wanders until it has room.

use super::Pair;
use crate::math::{hashed_direction, scramble};
use crate::sort::sort_by_key;
use crate::{Vec2, World};

/// The most neighbours of about its own size or larger that a ball takes on. A dense pile needs half as many.
pub(super) const MAX_NEIGHBOURS: u8 = 48;
/// In place of a count of neighbours, this marks a ball that is adrift.
pub(super) const ADRIFT: u8 = u8::MAX;
/// A ball is set adrift when one search finds it buried in this many new neighbours.
pub(super) const MAX_BURIALS: usize = 5;
/// A centre nearer than this share of the two radii is buried.
pub(super) const BURIED: f32 = 0.7;
/// The fastest drift, in radii a step. It is too slow to cross a segment.
const DRIFT: f32 = 0.6;
/// Steps between changes of course, which free a ball from a corner.
const LEG_STEPS: u64 = 64;

/// 1 if the neighbour counts toward [`MAX_NEIGHBOURS`]. A large ball may have any number of much smaller ones.
#[inline]
pub(super) fn crowds(radius: f32, neighbour: f32) -> u8 {
    u8::from(2.0 * neighbour > radius)
}

impl World {
    /// Moves the balls that are adrift, and has all that were refused a neighbour search again.
    pub(crate) fn relieve_crowds(&mut self) {
        let mut crowded = std::mem::take(&mut self.crowded);
        sort_by_key(&mut crowded, |&id| id);
        crowded.dedup();
        for id in crowded.drain(..) {
            let Ok(slot) = self.balls.slots.get(id.0).map(|slot| slot as usize) else { continue };
            if self.search.crowd[slot] == ADRIFT {
                let seed = (self.steps / LEG_STEPS) << 32 | id.index() as u64;
                // The root spreads a heap evenly over a disc.
                let pace = (f32::from(scramble(seed) as u16) / 65535.0).sqrt();
                self.nudge(slot, hashed_direction(seed) * (pace * DRIFT * self.balls.shape[slot].radius));
                self.balls.motion[slot].velocity = Vec2::ZERO;
            }
            if self.balls.awake.contains(slot) {
                self.expire_territory(slot);
            }
        }
        self.crowded = crowded;
    }

    /// Adds the pair to its balls' crowds, or takes it from them.
    #[inline]
    pub(crate) fn count_crowding(&mut self, pair: &Pair, count: impl Fn(u8, u8) -> u8) {
        let Some(b) = pair.b.slot() else { return };
        for (slot, other) in [(pair.a(), b), (b, pair.a())] {
            let counted = crowds(self.balls.shape[slot].radius, self.balls.shape[other].radius);
            self.search.crowd[slot] = count(self.search.crowd[slot], counted);
        }
    }

    pub(super) fn set_adrift(&mut self, slot: usize) {
        self.disturb(slot);
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, pair)) = cursor.next(&self.pairs) {
            if pair.b.slot().is_some() {
                self.remove_pair(id);
            }
        }
        self.search.crowd[slot] = ADRIFT;
        self.crowded.push(self.balls.id(slot));
    }
}
