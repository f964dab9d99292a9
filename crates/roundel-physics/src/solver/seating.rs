//! Giving a pair a lane, and taking it back.

use super::lanes::{Colour, Lane, RollingBatch};
use super::{Group, Solver};
use crate::World;
use crate::broad::{Forces, Pair, Pairs, Seat};
use crate::simd::LANES;
use crate::store::BLOCK;

/// The colour of contacts whose balls have used up the others. Each of these takes a whole batch.
pub(super) const SOLO: u8 = u32::BITS as u8;

fn stride(colour: u8) -> usize {
    if colour == SOLO { LANES } else { 1 }
}

#[inline]
fn is_seam(pair: &Pair) -> bool {
    pair.b.slot().is_some_and(|b| b / BLOCK != pair.a() / BLOCK)
}

impl World {
    /// Gives a watched or parked pair to the solver, with the forces that it was parked with.
    pub(crate) fn admit(&mut self, id: u32) {
        self.pairs.unwatch(id);
        let (geometry, pair) = (self.geometry(), self.pairs[id]);
        let (material, [a_inverse, b_inverse]) = (geometry.material(&pair), geometry.inverse_masses(&pair));
        let seconds = self.solver.firmness.substep_seconds();
        let Forces { normal, tangent, rolling } = pair.forces;
        let contact = [0.0, 0.0, 1.0 / (a_inverse + b_inverse), material.friction, normal * seconds, tangent * seconds];
        let mut lane = Lane { pair: id, contact, ..Lane::default() };
        if material.rolling_resistance > 0.0 {
            let ratio = |slot: usize| geometry.smaller_radius(&pair) / self.balls.shape[slot].radius;
            let (a, b) = (ratio(pair.a()), pair.b.slot().map_or(0.0, ratio));
            let mass = 0.5 / (a_inverse * a * a + b_inverse * b * b);
            lane.rolling = [a, b, mass, material.rolling_resistance, rolling * seconds];
            self.solver.enable_rolling();
        }
        let seat = self.solver.seat(&pair, lane);
        self.pairs[id].set_seat(seat);
    }
}

impl Solver {
    /// Takes the pair's lane, if it has one, and leaves it parked.
    pub(crate) fn release(&mut self, pairs: &mut Pairs, id: u32) {
        let pair = pairs[id];
        let Seat::Solved { colour, lane } = pair.seat() else { return };
        let group = self.group_mut(&pair);
        group.contacts -= 1;
        if let Some(moved) = group.colours[usize::from(colour)].swap_remove(lane as usize, stride(colour)) {
            pairs[moved].set_seat(pair.seat());
        }
        pairs[id].set_seat(Seat::Parked);
        self.contacts -= 1;
        for slot in pair.slots() {
            let ties = &mut self.ties[slot];
            ties.colours[usize::from(is_seam(&pair))] &= !1_u32.unbounded_shl(colour.into());
            ties.contacts -= 1;
            if ties.contacts == 0 {
                self.held.remove(slot);
            }
        }
    }

    /// The forces that the pair bears now.
    #[inline]
    pub(crate) fn forces(&self, pair: &Pair) -> Forces {
        let Seat::Solved { colour, lane } = pair.seat() else { return pair.forces };
        let group = if is_seam(pair) { &self.seam } else { &self.blocks[pair.a() / BLOCK] };
        let impulses = group.colours[usize::from(colour)].impulses(lane as usize);
        let [normal, tangent, rolling] = impulses.map(|impulse| impulse / self.firmness.substep_seconds());
        Forces { normal, tangent, rolling }
    }

    /// Parks every contact with its forces, and starts afresh for this many slots.
    pub(crate) fn park_all(&mut self, pairs: &mut Pairs, slots: usize) {
        for id in 0..pairs.id_limit() {
            if pairs[id].is_solved() {
                pairs[id].forces = self.forces(&pairs[id]);
                pairs[id].set_seat(Seat::Parked);
            }
        }
        self.blocks.truncate(slots.div_ceil(BLOCK));
        for group in self.groups_mut() {
            group.contacts = 0;
            group.colours.iter_mut().for_each(Colour::clear);
        }
        self.contacts = 0;
        self.ties.clear();
        self.loaded.clear();
        self.held.grow(0);
        self.grow(slots);
    }

    fn enable_rolling(&mut self) {
        if !std::mem::replace(&mut self.rolling, true) {
            for colour in self.groups_mut().flat_map(|group| &mut group.colours) {
                colour.rolling.resize(colour.batches.len(), RollingBatch::default());
            }
        }
    }

    #[inline]
    fn group_mut(&mut self, pair: &Pair) -> &mut Group {
        if is_seam(pair) { &mut self.seam } else { &mut self.blocks[pair.a() / BLOCK] }
    }

    #[inline]
    fn seat(&mut self, pair: &Pair, lane: Lane) -> Seat {
        let side = usize::from(is_seam(pair));
        let colour = pair.slots().fold(0, |taken, slot| taken | self.ties[slot].colours[side]).trailing_ones() as u8;
        for slot in pair.slots() {
            self.ties[slot].colours[side] |= 1_u32.unbounded_shl(colour.into());
            self.ties[slot].contacts += 1;
            self.held.insert(slot);
        }
        self.contacts += 1;
        let rolling = self.rolling;
        let group = self.group_mut(pair);
        group.contacts += 1;
        if group.colours.len() <= usize::from(colour) {
            group.colours.resize_with(usize::from(colour) + 1, Default::default);
        }
        let local = |slot: usize| (slot - group.first) as u32;
        let lane = Lane { a: local(pair.a()), b: pair.b.slot().map_or(0, local), ..lane };
        Seat::Solved { colour, lane: group.colours[usize::from(colour)].push(lane, stride(colour), rolling) as u32 }
    }
}
