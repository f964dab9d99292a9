//! What the solved contacts say: which balls are loaded, which contacts are spent, and which sleepers are disturbed.

use super::{Group, Ties};
use crate::World;
use crate::bitset::ones;
use crate::broad::Forces;
use crate::simd::LANES;

impl World {
    pub(super) fn review_contacts(&mut self) {
        let mut ties = std::mem::take(&mut self.solver.ties);
        for group in self.solver.groups_mut() {
            group.mark_loaded(&mut ties[group.first..]);
        }
        for group in self.solver.groups_mut() {
            group.list_changes(&ties[group.first..]);
        }
        self.solver.ties = ties;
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
    fn mark_loaded(&self, ties: &mut [Ties]) {
        for batch in self.colours.iter().flat_map(|colour| &colour.batches) {
            for lane in 0..LANES {
                // A contact that bears nothing marks the ground, which saves a branch.
                let bears = if batch.normal_impulse.0[lane] > 0.0 { u32::MAX } else { 0 };
                ties[(batch.a[lane] & bears) as usize].loaded = true;
                ties[(batch.b[lane] & bears) as usize].loaded = true;
            }
        }
        ties[0].loaded = true;
    }

    fn list_changes(&mut self, ties: &[Ties]) {
        for colour in &self.colours {
            for (batch, roster) in colour.batches.iter().zip(&colour.rosters) {
                let idle =
                    (0..LANES).fold(0, |idle, lane| idle | u8::from(batch.normal_impulse.0[lane] == 0.0) << lane);
                for lane in ones((idle & roster.used).into()) {
                    let asleep = roster.sleeping >> lane & 1 == 1;
                    let loaded = [batch.a[lane], batch.b[lane]].map(|slot| ties[slot as usize].loaded);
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
