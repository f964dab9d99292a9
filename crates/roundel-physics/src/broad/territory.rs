//! Giving a ball a new territory, and the pairs that go with it.

use super::Partner;
use super::crowding::{ADRIFT, BURIED, MAX_BURIALS, MAX_NEIGHBOURS, crowds};
use crate::math::{max, min};
use crate::obstacle::time_to_leave;
use crate::scenery::Fixture;
use crate::store::{Balls, Place, Shape};
use crate::{STEP_SECONDS, Vec2, World};

/// The leash of a ball at rest, in radii. Longer means fewer searches and more pairs.
const REST_LEASH: f32 = 0.15;
/// Room beyond the leash, in radii, so that a pair exists before the solver wants it.
const CLEARANCE: f32 = 0.03;
/// A territory is stretched to hold this much of the ball's straight path…
const LOOK_AHEAD_SECONDS: f32 = 12.0 * STEP_SECONDS;
/// …but by no more than this many radii, unless the present step needs more…
const EASY_STRETCH: f32 = 0.6;
/// …and then by no more than this. A faster ball hops from territory to territory within the step.
const MAX_STRETCH: f32 = 1.5;
/// After this many hops in a step, each doubles the stretch, so that no speed makes a step long.
const PLAIN_HOPS: u8 = 24;

/// What searches keep between calls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// For each slot, the last search that met it.
    met: Vec<u32>,
    serial: u32,
    /// For each slot, its pairs that count toward [`MAX_NEIGHBOURS`], as of its last search, plus those added since.
    pub(super) crowd: Vec<u8>,
    found: Vec<u32>,
    fixtures: Vec<Fixture>,
    /// Work done since the balls were last sorted, as a measure of their disorder.
    pub churn: u64,
}

impl Search {
    pub(crate) fn grow(&mut self, slots: usize) {
        self.met.resize(slots, 0);
        self.crowd.resize(slots, 0);
    }

    fn begin(&mut self) {
        self.churn += 1;
        self.serial = self.serial.checked_add(1).unwrap_or_else(|| {
            self.met.fill(0);
            1
        });
    }
}

/// Whether a ball stays on its leash for a whole step.
#[inline]
pub(crate) fn keeps_to_territory(place: &Place, shape: &Shape, velocity: Vec2) -> bool {
    let farthest = max(place.offset.length_squared(), (place.offset + velocity * STEP_SECONDS).length_squared());
    farthest <= shape.leash * shape.leash.abs()
}

impl World {
    /// Renews the territory of each ball that needs it. Those that will outrun even a new one stay marked.
    pub(crate) fn follow_strays(&mut self) {
        let mut from = 0;
        while let Some(slot) = self.balls.straying.next_from(from) {
            from = slot + 1;
            let holds = |world: &Self| {
                keeps_to_territory(
                    &world.balls.place[slot],
                    &world.balls.shape[slot],
                    world.balls.motion[slot].velocity,
                )
            };
            if !holds(self) {
                self.renew_territory(slot, 0.0);
            }
            if holds(self) {
                self.balls.straying.remove(slot);
            }
        }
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
        let (radius, velocity) = (self.balls.shape[slot].radius, self.balls.motion[slot].velocity);
        let speed = velocity.length();
        let doublings = self.balls.flight[slot].hops.saturating_sub(PLAIN_HOPS).min(62);
        let needed = min(0.5 * speed * (STEP_SECONDS - now), MAX_STRETCH * radius * (1_u64 << doublings) as f32);
        let stretch = max(min(0.5 * speed * LOOK_AHEAD_SECONDS, EASY_STRETCH * radius), needed);

        let place = &mut self.balls.place[slot];
        let wanted = place.offset + velocity * (now + if speed > 0.0 { stretch / speed } else { 0.0 });
        let home = place.home + wanted;
        let shift = home - place.home;
        *place = Place { home, offset: place.offset - shift };
        self.balls.calm[slot].mark -= shift;

        let leash = stretch + REST_LEASH * radius + (wanted - shift).length();
        self.balls.shape[slot].leash = leash;
        self.grid.set(slot, home, leash + (1.0 + CLEARANCE) * radius + min(self.fall_allowance, MAX_STRETCH * radius));
        self.find_pairs(slot);
    }

    pub(crate) fn remove_pair(&mut self, id: u32) {
        self.solver.release(&mut self.pairs, id);
        let pair = self.pairs[id];
        self.pairs.remove(id);
        if let Some(b) = pair.b.slot() {
            for (slot, other) in [(pair.a(), b), (b, pair.a())] {
                let counted = crowds(self.balls.shape[slot].radius, self.balls.shape[other].radius);
                self.search.crowd[slot] = self.search.crowd[slot].saturating_sub(counted);
            }
        }
    }

    fn find_pairs(&mut self, slot: usize) {
        let (home, reach, radius) = (self.balls.place[slot].home, self.grid.reach(slot), self.balls.shape[slot].radius);
        self.search.begin();
        self.search.fixtures.clear();
        self.scenery.near(home, reach, radius, |fixture| self.search.fixtures.push(fixture));
        self.drop_distant_pairs(slot);
        while let Some(fixture) = self.search.fixtures.pop() {
            self.add_pair(slot, Partner::fixture(fixture));
        }

        let (Search { met, serial, found, .. }, Balls { place, shape, flight, .. }) = (&mut self.search, &self.balls);
        met[slot] = *serial;
        // In mid-step the places are not the true ones, and the ball's pairs are in use.
        let (mut burials, max_burials) = (0, if flight[slot].listed { u32::MAX } else { MAX_BURIALS });
        let complete = self.grid.search(home, reach, |other| {
            if std::mem::replace(&mut met[other], *serial) != *serial {
                found.push(other as u32);
                let within = BURIED * (radius + shape[other].radius);
                let buried = place[slot].toward_place(&place[other]).length_squared() < within * within;
                burials += u32::from(u8::from(buried) & crowds(radius, shape[other].radius));
            }
            burials < max_burials
        });
        if burials >= max_burials {
            self.set_adrift(slot);
        } else if !(self.pair_with_found(slot) && complete) {
            self.crowded.push(self.balls.id(slot));
        }
        self.search.found.clear();
    }

    /// Returns false if a crowd left some out.
    fn pair_with_found(&mut self, slot: usize) -> bool {
        let (radius, mut complete) = (self.balls.shape[slot].radius, true);
        for index in 0..self.search.found.len() {
            let other = self.search.found[index] as usize;
            let other_radius = self.balls.shape[other].radius;
            let crowd = &mut self.search.crowd;
            let mine = crowd[slot].saturating_add(crowds(radius, other_radius));
            let theirs = crowd[other].saturating_add(crowds(other_radius, radius));
            if mine <= MAX_NEIGHBOURS && theirs <= MAX_NEIGHBOURS {
                (crowd[slot], crowd[other]) = (mine, theirs);
                self.add_pair(slot, Partner::ball(other));
            } else {
                complete &= crowd[other] == ADRIFT;
            }
        }
        complete
    }

    /// Also notes the pairs that stay, so that they are not added again.
    fn drop_distant_pairs(&mut self, slot: usize) {
        let (radius, mut crowd) = (self.balls.shape[slot].radius, 0_u8);
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, pair)) = cursor.next(&self.pairs) {
            let partner = pair.other(slot);
            let near = match partner.slot() {
                Some(other) => self.grid.overlap(slot, other),
                None => {
                    let known = self.search.fixtures.iter().position(|&fixture| Partner::fixture(fixture) == partner);
                    known.map(|index| self.search.fixtures.swap_remove(index)).is_some()
                }
            };
            // A pair that bears on a sleeper stays, so that the sleeper learns when its support goes.
            if !near && !pair.is_solved() && pair.forces.normal == 0.0 {
                self.remove_pair(id);
            } else if let Some(other) = partner.slot() {
                self.search.met[other] = self.search.serial;
                crowd = crowd.saturating_add(crowds(radius, self.balls.shape[other].radius));
            }
        }
        self.search.crowd[slot] = crowd;
    }

    fn add_pair(&mut self, slot: usize, partner: Partner) {
        let id = self.pairs.insert(slot, partner);
        if self.pairs[id].slots().any(|slot| self.balls.awake.contains(slot)) {
            self.pairs.watch(id);
        }
    }
}
