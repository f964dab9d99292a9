//! Sorting the balls along a space-filling curve, so that neighbours are near in memory and blocks are compact.

use super::Grid;
use crate::math::{max, min};
use crate::store::BLOCK;
use crate::{Vec2, World};

/// Fewer balls fit in the cache in any order.
const MIN_BALLS: usize = 256;
/// Searches a ball, on average, after which the order is stale. A search moves a ball by about a radius.
const CHURN_PER_BALL: u64 = 48;
/// The grid's main level takes territories up to this many times the median radius.
const TYPICAL_REACH: f32 = 4.0;

impl World {
    /// A new ball's slot has nothing to do with its place, so it counts as much disorder.
    pub(crate) fn note_new_ball(&mut self) {
        self.search.churn += 4 * CHURN_PER_BALL;
    }

    pub(crate) fn reorder_if_due(&mut self) {
        let count = self.ball_count();
        if count >= MIN_BALLS && self.search.churn > CHURN_PER_BALL * count as u64 {
            self.reorder();
        }
    }

    fn reorder(&mut self) {
        let sources = self.sorted_slots();
        let mut destinations = vec![0; self.balls.slot_count()];
        sources.iter().zip(0..).for_each(|(&source, slot)| destinations[source as usize] = slot);

        self.solver.park_all(&mut self.pairs, sources.len());
        (0..self.pairs.id_limit()).rev().for_each(|id| self.pairs.unwatch(id));
        self.pairs.rearrange(&destinations, sources.len());
        self.balls.rearrange(&sources);

        let mut radii: Vec<f32> = self.balls.used().map(|slot| self.balls.shape[slot].radius).collect();
        let median = *radii.select_nth_unstable_by(self.ball_count() / 2, f32::total_cmp).1;
        let old = std::mem::replace(&mut self.grid, Grid::tuned_for(TYPICAL_REACH * median, sources.len()));
        for slot in (0..sources.len()).filter(|slot| !slot.is_multiple_of(BLOCK)) {
            self.grid.set(slot, self.balls.place[slot].home, old.reach(sources[slot] as usize));
        }
        self.search.crowd = sources.iter().map(|&source| self.search.crowd[source as usize]).collect();
        self.search.churn = 0;
        (0..self.pairs.id_limit()).for_each(|id| self.unpark(id));
    }

    /// The present slot of the ball for each new slot.
    fn sorted_slots(&self) -> Vec<u32> {
        let homes = || self.balls.used().map(|slot| self.balls.place[slot].home);
        let low =
            homes().fold(Vec2::new(f32::MAX, f32::MAX), |low, home| Vec2::new(min(low.x, home.x), min(low.y, home.y)));
        let span = homes().fold(1e-9, |span, home| max(span, max(home.x - low.x, home.y - low.y)));
        let key = |slot: usize| {
            let cell = (self.balls.place[slot].home - low) * (65535.0 / span);
            u64::from(hilbert_index(cell.x as u16, cell.y as u16)) << 32 | slot as u64
        };
        let mut keys: Vec<u64> = self.balls.used().map(key).collect();
        keys.sort_unstable();
        keys.chunks(BLOCK - 1).flat_map(|block| std::iter::once(0).chain(block.iter().map(|&key| key as u32))).collect()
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
