//! Bringing a ball's pairs into line with its new territory. Finding the changes only reads, so threads can share it.

use super::crowding::{ADRIFT, BURIED, MAX_BURIALS, MAX_NEIGHBOURS, crowds};
use super::{NONE, Partner};
use crate::World;
use crate::broad::Seat;
use crate::prefetch::{WORTH_PREFETCHING, prefetch};
use crate::scenery::Fixture;
use crate::simd::{LANES, Simd, dispatch, strike_out};
use crate::store::Balls;

/// Balls in one thread's share of the work.
const BALLS_PER_SURVEY: usize = 96;
/// Balls that are surveyed before any change is applied: enough to share, and few enough to stay in the cache.
pub(super) const BALLS_AT_ONCE: usize = 8 * BALLS_PER_SURVEY;

/// The changes that some balls' new territories call for. It is empty between uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    ended: Vec<u32>,
    begun: Vec<(u32, Partner)>,
    adrift: Vec<u32>,
    incomplete: Vec<u32>,
    found: Vec<u32>,
    fixtures: Vec<Fixture>,
}

impl World {
    /// Renews the pairs of the balls in these slots. They must be in ascending order, and if there are several, they
    /// must be all of the straying balls from the first to the last.
    pub(super) fn renew_pairs(&mut self, slots: &[u32]) {
        let mut surveys = std::mem::take(&mut self.search.surveys);
        let count = slots.len().div_ceil(BALLS_PER_SURVEY);
        if surveys.len() < count {
            surveys.resize_with(count, Survey::default);
        }
        let large = slots.len() > 1 && self.balls.slot_count() > WORTH_PREFETCHING;
        self.crew.each(slots.chunks(BALLS_PER_SURVEY).zip(&mut surveys), |(share, survey)| {
            if large {
                self.fetch_pairs(share);
            }
            dispatch!(self.simd.token, simd => for &slot in share {
                self.survey(simd, slot as usize, slots[0] as usize, survey);
            });
        });
        // Pairs end before any begin, since a new pair may take an ended one's id.
        for survey in &mut surveys[..count] {
            if large {
                self.fetch_for_removal(&survey.ended);
            }
            for id in survey.ended.drain(..) {
                if self.pairs[id].seat() != Seat::Vacant {
                    self.remove_pair(id);
                }
            }
            survey.adrift.drain(..).for_each(|slot| self.set_adrift(slot as usize));
            self.crowded.extend(survey.incomplete.drain(..).map(|slot| self.balls.id(slot as usize)));
        }
        for survey in &mut surveys[..count] {
            survey.begun.drain(..).for_each(|(slot, partner)| self.add_pair(slot as usize, partner));
        }
        self.search.surveys = surveys;
    }

    /// Walks all of the lists in step, so that their waits for memory overlap.
    fn fetch_pairs(&self, share: &[u32]) {
        const DEPTH: usize = 4;
        let mut cursors: [_; BALLS_PER_SURVEY] =
            std::array::from_fn(|index| self.pairs.cursor(share.get(index).map_or(0, |&slot| slot as usize)));
        cursors.iter().for_each(|cursor| cursor.prefetch(&self.pairs));
        for _ in 1..DEPTH {
            for cursor in &mut cursors[..share.len()] {
                cursor.next(&self.pairs);
                cursor.prefetch(&self.pairs);
            }
        }
    }

    /// Removing a pair walks the list of its other ball, and moves an entry of the watch.
    fn fetch_for_removal(&self, ended: &[u32]) {
        for some in ended.chunks(BALLS_PER_SURVEY / 2) {
            let mut slots = [0; BALLS_PER_SURVEY];
            for (&id, slots) in some.iter().zip(slots.as_chunks_mut().0) {
                let pair = &self.pairs[id];
                *slots = [pair.a() as u32, pair.b.slot_or_ground() as u32];
                if let Seat::Watched(index) = pair.seat() {
                    prefetch(&self.pairs.watched[0], index as usize);
                }
            }
            self.fetch_pairs(&slots[..2 * some.len()]);
        }
    }

    #[inline(always)]
    fn survey<S: Simd>(&self, simd: S, slot: usize, first: usize, survey: &mut Survey) {
        let (home, reach) = (self.balls.place[slot].home, self.grid.reach(slot));
        survey.found.clear();
        survey.found.reserve(2 * usize::from(MAX_NEIGHBOURS));
        let complete = self.grid.search(simd, home, reach, &mut survey.found);
        if !complete {
            survey.incomplete.push(slot as u32);
        }
        survey.found.extend([NONE; LANES]);
        let (found, _) = survey.found.as_chunks_mut();
        strike_out(simd, found, slot as u32, NONE);
        self.scenery.near(home, reach, self.balls.shape[slot].radius, |fixture| survey.fixtures.push(fixture));

        for (id, pair) in self.pairs.of(slot) {
            let partner = pair.other(slot);
            let near = if let Some(other) = partner.slot() {
                strike_out(simd, found, other as u32, NONE)
            } else {
                let known = survey.fixtures.iter().position(|&fixture| Partner::fixture(fixture) == partner);
                known.map(|index| survey.fixtures.swap_remove(index)).is_some()
            };
            // A pair that bears on a sleeper stays, so that the sleeper learns when its support goes.
            if !near && complete && !pair.is_solved() && pair.forces.normal == 0.0 {
                survey.ended.push(id);
            }
        }
        self.list_new_pairs(slot, first, survey);
    }

    fn list_new_pairs(&self, slot: usize, first: usize, survey: &mut Survey) {
        let Balls { place, shape, flight, straying, .. } = &self.balls;
        survey.begun.extend(survey.fixtures.drain(..).map(|fixture| (slot as u32, Partner::fixture(fixture))));
        let mut count = 0;
        for index in 0..survey.found.len() {
            survey.found[count] = survey.found[index];
            count += usize::from(survey.found[index] != NONE);
        }
        let others = survey.found[..count].iter().map(|&other| other as usize);

        let is_buried_in = |&other: &usize| {
            let within = BURIED * (shape[slot].radius + shape[other].radius);
            let buried = place[slot].toward_place(&place[other]).length_squared() < within * within;
            buried && crowds(shape[slot].radius, shape[other].radius) == 1
        };
        // In mid-step the places are not the true ones, and the ball's pairs are in use.
        if count >= MAX_BURIALS
            && !flight[slot].listed
            && others.clone().filter(is_buried_in).nth(MAX_BURIALS - 1).is_some()
        {
            return survey.adrift.push(slot as u32);
        }
        // Two strays find each other, and the first makes the pair.
        let mine = others.filter(|&other| !((first..slot).contains(&other) && straying.contains(other)));
        survey.begun.extend(mine.map(|other| (slot as u32, Partner::ball(other))));
    }

    #[inline]
    fn add_pair(&mut self, slot: usize, partner: Partner) {
        if let Some(other) = partner.slot() {
            let (radius, other_radius, crowd) =
                (self.balls.shape[slot].radius, self.balls.shape[other].radius, &mut self.search.crowd);
            let mine = crowd[slot].saturating_add(crowds(radius, other_radius));
            let theirs = crowd[other].saturating_add(crowds(other_radius, radius));
            if mine > MAX_NEIGHBOURS || theirs > MAX_NEIGHBOURS {
                if crowd[other] != ADRIFT && self.crowded.last() != Some(&self.balls.id(slot)) {
                    self.crowded.push(self.balls.id(slot));
                }
                return;
            }
            (crowd[slot], crowd[other]) = (mine, theirs);
        }
        let id = self.pairs.insert(slot, partner);
        if self.pairs[id].slots().any(|slot| self.balls.awake.contains(slot)) {
            self.pairs.watch(id);
        }
    }

    #[inline]
    pub(crate) fn remove_pair(&mut self, id: u32) {
        let pair = self.pairs[id];
        if pair.is_solved() {
            self.solver.release(&mut self.pairs, id);
        }
        self.pairs.remove(id);
        self.count_crowding(&pair, u8::saturating_sub);
    }
}
