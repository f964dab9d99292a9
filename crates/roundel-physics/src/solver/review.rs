//! What the solved contacts say: which balls are loaded, which contacts are spent, and which sleepers are disturbed.

use super::{Group, Solver};
use crate::World;
use crate::bitset::ones;
use crate::broad::Forces;
use crate::simd::LANES;
use crate::store::BLOCK;

impl World {
    pub(super) fn review_contacts(&mut self) {
        let Solver { blocks, seam, loaded, .. } = &mut self.solver;
        seam.mark_loaded(loaded);
        self.crew.each(blocks.iter_mut().zip(loaded.chunks_mut(BLOCK)), |(block, loaded)| {
            block.mark_loaded(loaded);
            block.list_changes(loaded);
        });
        seam.list_changes(loaded);
    }

    /// Wakes the sleepers whose load has changed, and takes back the lanes that are not needed.
    pub(crate) fn retire_contacts(&mut self) {
        for index in 0..=self.solver.blocks.len() {
            while let Some(id) = self.group_at(index).disturbing.pop() {
                self.wake_if_disturbed(id);
            }
            while let Some(id) = self.group_at(index).slack.pop() {
                self.solver.release(&mut self.pairs, id);
                self.pairs[id].forces = Forces::default();
                self.pairs.watch(id);
            }
        }
    }

    fn group_at(&mut self, index: usize) -> &mut Group {
        self.solver.blocks.get_mut(index).unwrap_or(&mut self.solver.seam)
    }
}

impl Group {
    fn mark_loaded(&self, loaded: &mut [bool]) {
        for batch in self.colours.iter().flat_map(|colour| &colour.batches) {
            for lane in 0..LANES {
                // A contact that bears nothing marks the ground, which saves a branch.
                let bears = if batch.normal_impulse.0[lane] > 0.0 { u32::MAX } else { 0 };
                loaded[(batch.a[lane] & bears) as usize] = true;
                loaded[(batch.b[lane] & bears) as usize] = true;
            }
        }
        loaded[0] = true;
    }

    fn list_changes(&mut self, loaded: &[bool]) {
        for colour in &self.colours {
            for (batch, roster) in colour.batches.iter().zip(&colour.rosters) {
                let idle =
                    (0..LANES).fold(0, |idle, lane| idle | u8::from(batch.normal_impulse.0[lane] == 0.0) << lane);
                for lane in ones((idle & roster.used).into()) {
                    let asleep = roster.sleeping >> lane & 1 == 1;
                    let loaded = [batch.a[lane], batch.b[lane]].map(|slot| loaded[slot as usize]);
                    let braced = if asleep { loaded[0] | loaded[1] } else { loaded[0] & loaded[1] };
                    if roster.distant >> lane & 1 == 1 || !braced {
                        self.slack.push(roster.pairs[lane]);
                    }
                }
                self.disturbing.extend(ones(roster.sleeping.into()).map(|lane| roster.pairs[lane]));
            }
        }
    }
}
