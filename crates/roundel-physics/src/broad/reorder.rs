//! Sorting the balls along a space-filling curve, so that neighbours are near in memory and blocks are compact.

use super::Grid;
use crate::math::{max, min};
use crate::sort::sort_by_key;
use crate::store::BLOCK;
use crate::{Vec2, World};

/// Fewer balls fit in the cache in any order.
const MIN_BALLS: usize = 256;
/// Searches a ball, on average, after which the order is stale. A search moves a ball by about a radius.
const CHURN_PER_BALL: u64 = 12;
/// The grid's main level takes territories up to this many times the median radius.
const TYPICAL_REACH: f32 = 4.0;
/// Balls sampled for the median.
const SAMPLES: usize = 63;

/// Kept between sorts, so that a steady world allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    /// Searches since the last sort, as a measure of disorder.
    pub(super) churn: u64,
    has_new_balls: bool,
    keys: Vec<u64>,
    destinations: Vec<u32>,
}

impl Order {
    /// A new ball's slot has nothing to do with its place, so it counts as much disorder.
    pub(crate) fn note_new_ball(&mut self) {
        self.churn += 4 * CHURN_PER_BALL;
        self.has_new_balls = true;
    }
}

impl World {
    pub(crate) fn reorder_if_due(&mut self) {
        let count = self.ball_count();
        if count >= MIN_BALLS && self.order.churn > CHURN_PER_BALL * count as u64 {
            let mut order = std::mem::take(&mut self.order);
            self.reorder(&mut order);
            order.keys.clear();
            order.destinations.clear();
            self.order = Order { churn: 0, has_new_balls: false, ..order };
        }
    }

    fn reorder(&mut self, order: &mut Order) {
        let slots = self.plan_order(order);
        self.solver.park_all(&mut self.pairs, slots);
        (0..self.pairs.id_limit()).rev().for_each(|id| self.pairs.unwatch(id));
        self.pairs.rearrange(&order.destinations, slots);
        for slot in 0..order.destinations.len() {
            while order.destinations[slot] as usize != slot {
                let other = order.destinations[slot] as usize;
                order.destinations.swap(slot, other);
                self.balls.swap(slot, other);
                self.grid.swap(slot, other);
                self.search.crowd.swap(slot, other);
            }
        }
        self.balls.compact(slots);
        if order.has_new_balls {
            self.retune_grid();
        }
        (0..self.pairs.id_limit()).for_each(|id| self.unpark(id));
    }

    /// Gives every slot a destination, with the balls first. Returns how many slots those then take.
    fn plan_order(&self, Order { keys, destinations, .. }: &mut Order) -> usize {
        let homes = || self.balls.used().map(|slot| self.balls.place[slot].home);
        let lower = |low: Vec2, home: Vec2| Vec2::new(min(low.x, home.x), min(low.y, home.y));
        let low = homes().fold(Vec2::new(f32::MAX, f32::MAX), lower);
        let span = homes().fold(1e-9, |span, home| max(span, max(home.x - low.x, home.y - low.y)));
        let key = |slot: usize| {
            let cell = (self.balls.place[slot].home - low) * (65535.0 / span);
            u64::from(hilbert_index(cell.x as u16, cell.y as u16)) << 32 | slot as u64
        };
        keys.reserve_exact(self.ball_count());
        keys.extend(self.balls.used().map(key));
        sort_by_key(keys, |&key| key);

        destinations.extend(0..self.balls.slot_count() as u32);
        let sources = keys.iter().map(|&key| key as u32).chain(self.balls.vacant.iter().copied());
        for (source, slot) in sources.zip((0..).filter(|slot: &u32| !slot.is_multiple_of(BLOCK as u32))) {
            destinations[source as usize] = slot;
        }
        keys.len() + keys.len().div_ceil(BLOCK - 1)
    }

    fn retune_grid(&mut self) {
        let slots = self.balls.slot_count();
        let mut radii: [f32; SAMPLES] =
            std::array::from_fn(|index| self.balls.shape[1 + index * (slots - 1) / SAMPLES].radius);
        sort_by_key(&mut radii, |radius| radius.to_bits());
        let median = radii[SAMPLES / 2];
        let old = std::mem::replace(&mut self.grid, Grid::tuned_for(TYPICAL_REACH * median, slots));
        for slot in (0..slots).filter(|slot| !slot.is_multiple_of(BLOCK)) {
            self.grid.set(slot, self.balls.place[slot].home, old.reach(slot));
        }
    }
}

fn hilbert_index(mut x: u16, mut y: u16) -> u32 {
    let mut index = 0;
    for bit in (0..16).rev() {
        let (right, down) = (x >> bit & 1, y >> bit & 1);
        index = index << 2 | u32::from((3 * right) ^ down);
        let (mirror, swap) = ((right & !down).wrapping_neg(), (x ^ y) & down.wrapping_sub(1));
        (x, y) = (x ^ mirror ^ swap, y ^ mirror ^ swap);
    }
    index
}
