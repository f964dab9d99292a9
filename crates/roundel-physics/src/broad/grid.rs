//! A hashed grid of circles, with a level for each size class. Memory follows the circles, never the space they span.

use super::NONE;
use crate::Vec2;
use crate::math::{max, push_tight};

/// Each level's cells are this many times as wide as the last's.
const LEVEL_RATIO: f32 = 4.0;
/// A search reads no more of one cell than this. Only balls heaped on top of each other fill a cell so far.
const MAX_READ_PER_CELL: usize = 160;

#[derive(Clone, Copy, Debug)]
struct Node {
    centre: Vec2,
    /// Negative when the slot is not in the grid.
    reach: f32,
    next: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Filing {
    previous: u32,
    level: u8,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// The level takes circles up to this radius. Its cells are twice as wide.
    limit: f32,
    cells_per_length: f32,
    /// The largest radius that it has held since it was last empty.
    largest: f32,
    count: u32,
}

impl Level {
    #[inline]
    fn cell(&self, coordinate: f32) -> i32 {
        // The cast rounds toward zero, which only makes the cells on the axes twice as wide.
        (coordinate * self.cells_per_length) as i32
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    nodes: Vec<Node>,
    filing: Vec<Filing>,
    /// The first node of each bucket. The length is a power of two.
    buckets: Vec<u32>,
    /// Buckets from one row of cells to the next: cells that are side by side stay so in memory.
    stride: u32,
    levels: Vec<Level>,
}

impl Grid {
    /// An empty grid whose cells suit circles of up to `typical_reach`.
    pub(crate) fn tuned_for(typical_reach: f32, slots: usize) -> Self {
        let mut grid = Self::default();
        grid.level_for(typical_reach);
        grid.nodes.reserve_exact(slots);
        grid.filing.reserve_exact(slots);
        grid.grow(slots);
        grid
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        while self.nodes.len() < slots {
            push_tight(&mut self.nodes, Node { centre: Vec2::ZERO, reach: -1.0, next: NONE });
            push_tight(&mut self.filing, Filing::default());
        }
        if self.buckets.len() < 2 * slots {
            let size = (2 * slots).next_power_of_two();
            self.buckets = vec![NONE; size];
            self.stride = (1.618 * (size as f32).sqrt()) as u32 | 1;
            (0..slots).for_each(|slot| self.link(slot));
        }
    }

    #[inline]
    pub(crate) fn reach(&self, slot: usize) -> f32 {
        self.nodes[slot].reach
    }

    #[inline]
    pub(crate) fn overlap(&self, a: usize, b: usize) -> bool {
        self.nodes[a].overlaps(self.nodes[b].centre, self.nodes[b].reach)
    }

    /// Adds a circle, or moves the one in this slot.
    pub(crate) fn set(&mut self, slot: usize, centre: Vec2, reach: f32) {
        self.remove(slot);
        let index = self.level_for(reach);
        let level = &mut self.levels[index];
        level.largest = if level.count == 0 { reach } else { max(level.largest, reach) };
        level.count += 1;
        self.nodes[slot] = Node { centre, reach, next: NONE };
        self.filing[slot].level = index as u8;
        self.link(slot);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        let (Node { reach, next, .. }, Filing { previous, level }) = (self.nodes[slot], self.filing[slot]);
        if reach < 0.0 {
            return;
        }
        if previous == NONE {
            let bucket = self.bucket_of(slot);
            self.buckets[bucket] = next;
        } else {
            self.nodes[previous as usize].next = next;
        }
        if next != NONE {
            self.filing[next as usize].previous = previous;
        }
        self.levels[usize::from(level)].count -= 1;
        self.nodes[slot].reach = -1.0;
    }

    /// Visits the circles that overlap this one, some perhaps twice, for as long as `visit` returns true. Returns
    /// false if that or a crowded cell cut it short.
    #[inline]
    pub(crate) fn search(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(usize) -> bool) -> bool {
        let mut complete = true;
        for (index, level) in self.levels.iter().enumerate().filter(|(_, level)| level.count > 0) {
            let span = reach + level.largest;
            let (left, right) = (level.cell(centre.x - span), level.cell(centre.x + span));
            let (top, bottom) = (level.cell(centre.y - span), level.cell(centre.y + span));
            let cells = (u64::from(right.abs_diff(left)) + 1).saturating_mul(u64::from(bottom.abs_diff(top)) + 1);
            if cells > self.nodes.len() as u64 {
                let mut found =
                    self.nodes.iter().enumerate().filter(|(_, node)| node.reach >= 0.0 && node.overlaps(centre, reach));
                return found.all(|(slot, _)| visit(slot));
            }
            for row in top..=bottom {
                for column in left..=right {
                    let mut slot = self.buckets[self.bucket(index, column, row)] as usize;
                    let mut allowance = MAX_READ_PER_CELL;
                    while let Some(node) = self.nodes.get(slot) {
                        if allowance == 0 {
                            complete = false;
                            break;
                        }
                        allowance -= 1;
                        if node.overlaps(centre, reach) && !visit(slot) { return false; }
                        slot = node.next as usize;
                    }
                }
            }
        }
        complete
    }

    fn level_for(&mut self, reach: f32) -> usize {
        let fits = |limit: f32| reach <= limit && reach * LEVEL_RATIO > limit;
        self.levels.iter().position(|level| fits(level.limit)).unwrap_or_else(|| {
            let mut limit = self.levels.first().map_or(2.0 * reach, |level| level.limit);
            while !fits(limit) {
                limit = if reach > limit { limit * LEVEL_RATIO } else { limit / LEVEL_RATIO };
            }
            self.levels.push(Level { limit, cells_per_length: 0.5 / limit, largest: 0.0, count: 0 });
            self.levels.len() - 1
        })
    }

    #[inline]
    fn bucket(&self, level: usize, column: i32, row: i32) -> usize {
        let start = (level as u32).wrapping_mul(0x9e37_79b9).wrapping_add((row as u32).wrapping_mul(self.stride));
        start.wrapping_add(column as u32) as usize & (self.buckets.len() - 1)
    }

    fn bucket_of(&self, slot: usize) -> usize {
        let (centre, index) = (self.nodes[slot].centre, usize::from(self.filing[slot].level));
        self.bucket(index, self.levels[index].cell(centre.x), self.levels[index].cell(centre.y))
    }

    fn link(&mut self, slot: usize) {
        if self.nodes[slot].reach < 0.0 {
            return;
        }
        let bucket = self.bucket_of(slot);
        let next = std::mem::replace(&mut self.buckets[bucket], slot as u32);
        self.nodes[slot].next = next;
        self.filing[slot].previous = NONE;
        if next != NONE {
            self.filing[next as usize].previous = slot as u32;
        }
    }
}

impl Node {
    #[inline]
    fn overlaps(&self, centre: Vec2, reach: f32) -> bool {
        let span = self.reach + reach;
        (self.centre - centre).length_squared() <= span * span
    }
}
