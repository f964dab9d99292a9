//! Giving a ball a new territory, and the pairs that go with it.

use super::crowding::ADRIFT;
use super::survey::{BALLS_AT_ONCE, Survey};
use crate::math::{max, min};
use crate::obstacle::time_to_leave;
use crate::prefetch::prefetch;
use crate::store::Place;
use crate::{STEP_SECONDS, World};

/// The leash of a ball at rest, in radii. Longer means fewer searches and more pairs.
const REST_LEASH: f32 = 0.15;
/// Room beyond the leash, in radii, so that a pair exists before the solver wants it.
const CLEARANCE: f32 = 0.03;
/// A territory is stretched to hold this much of the ball's straight path…
const LOOK_AHEAD_SECONDS: f32 = 12.0 * STEP_SECONDS;
/// …but by no more than this many radii.
const EASY_STRETCH: f32 = 0.6;
/// A fast ball's may be longer, so that it does not search in every step.
const SHORT_SECONDS: f32 = 3.0 * STEP_SECONDS;
const SHORT_STRETCH: f32 = 0.9;
/// The present step may call for up to this. A faster ball hops from territory to territory within the step.
const MAX_STRETCH: f32 = 1.5;
/// After this many hops in a step, each doubles the stretch, so that no speed makes a step long.
const PLAIN_HOPS: u8 = 24;

/// What searches keep between calls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// For each slot, its neighbours that count toward the cap on a crowd.
    pub(super) crowd: Vec<u8>,
    pub(super) surveys: Vec<Survey>,
    strays: Vec<u32>,
}

impl Search {
    pub(crate) fn grow(&mut self, slots: usize) {
        self.crowd.resize(slots, 0);
    }
}

impl World {
    /// Renews the territory of each ball that needs it. Those that will outrun even a new one stay marked.
    pub(crate) fn follow_strays(&mut self) {
        let (mut strays, mut from) = (std::mem::take(&mut self.search.strays), 0);
        while self.balls.straying.next_from(from).is_some() {
            while let Some(slot) = self.balls.straying.next_from(from).filter(|_| strays.len() < BALLS_AT_ONCE) {
                from = slot + 1;
                self.balls.prefetch_flight(slot);
                self.grid.prefetch(slot);
                prefetch(&self.balls.calm, slot);
                strays.push(slot as u32);
            }
            strays.retain(|&slot| self.still_strays(slot as usize));
            strays.iter().for_each(|&slot| self.move_territory(slot as usize, 0.0));
            self.renew_pairs(&strays);
            strays.retain(|&slot| self.still_strays(slot as usize));
            strays.clear();
        }
        self.search.strays = strays;
    }

    /// Whether the ball will leave its territory within a step. If not, it is no longer marked.
    #[inline]
    fn still_strays(&mut self, slot: usize) -> bool {
        let (offset, leash) = (self.balls.place[slot].offset, self.balls.shape[slot].leash);
        let next = offset + self.balls.motion[slot].velocity * STEP_SECONDS;
        let keeps = max(offset.length_squared(), next.length_squared()) <= leash * leash.abs();
        if keeps {
            self.balls.straying.remove(slot);
        }
        !keeps
    }

    /// When the ball, flying on from `now`, reaches the end of its leash; `None` if not in this step.
    #[inline]
    pub(crate) fn time_of_straying(&self, slot: usize, now: f32) -> Option<f32> {
        let (offset, velocity) = (self.balls.place[slot].offset, self.balls.motion[slot].velocity);
        let leash = self.balls.shape[slot].leash;
        if (offset + velocity * STEP_SECONDS).length_squared() <= leash * leash {
            return None;
        }
        let time = now + time_to_leave(offset + velocity * now, leash, velocity)?;
        (time < STEP_SECONDS).then_some(time)
    }

    /// Asks for a new territory before the next step.
    pub(crate) fn expire_territory(&mut self, slot: usize) {
        self.balls.shape[slot].leash = -1.0;
        self.balls.straying.insert(slot);
    }

    /// Shrinks the territory of a ball that has slowed down.
    pub(crate) fn trim_territory(&mut self, slot: usize) {
        let (shape, speed) = (self.balls.shape[slot], self.balls.motion[slot].velocity.length());
        if shape.leash > 2.0 * REST_LEASH * shape.radius + speed * LOOK_AHEAD_SECONDS {
            self.expire_territory(slot);
        }
    }

    /// Gives the ball a territory around its path from `now` on, and finds its neighbours there.
    pub(crate) fn renew_territory(&mut self, slot: usize, now: f32) {
        self.move_territory(slot, now);
        self.renew_pairs(&[slot as u32]);
    }

    fn move_territory(&mut self, slot: usize, now: f32) {
        let (radius, velocity) = (self.balls.shape[slot].radius, self.balls.motion[slot].velocity);
        let speed = velocity.length();
        let doublings = self.balls.flight[slot].hops.saturating_sub(PLAIN_HOPS).min(62);
        let needed = min(0.5 * speed * (STEP_SECONDS - now), MAX_STRETCH * radius * (1_u64 << doublings) as f32);
        let stretch_for = |seconds: f32, most: f32| min(0.5 * speed * seconds, most * radius);
        let stretch =
            max(max(stretch_for(LOOK_AHEAD_SECONDS, EASY_STRETCH), stretch_for(SHORT_SECONDS, SHORT_STRETCH)), needed);

        let place = &mut self.balls.place[slot];
        let wanted = place.offset + velocity * (now + if speed > 0.0 { stretch / speed } else { 0.0 });
        let home = place.home + wanted;
        let shift = home - place.home;
        *place = Place { home, offset: place.offset - shift };
        self.balls.calm[slot].mark -= shift;

        let leash = stretch + REST_LEASH * radius + (wanted - shift).length();
        self.balls.shape[slot].leash = leash;
        self.grid.set(slot, home, leash + (1.0 + CLEARANCE) * radius + min(self.fall_allowance, MAX_STRETCH * radius));
        self.order.churn += 1;
        if self.search.crowd[slot] == ADRIFT {
            self.search.crowd[slot] = 0;
        }
    }
}
