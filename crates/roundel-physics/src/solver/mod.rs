//! The contact solver: stiff, damped springs with Coulomb friction, solved eight at a time over several substeps.
//!
//! Contacts keep their lanes from step to step. They are grouped by block of slots, with those that join two blocks in
//! a group of their own, the seam. Within a group each has a colour, and no two of a colour share a ball.
//!
//! While it runs, a ball's `Motion` holds its velocity plus [`Springs::rate`] times how far it has moved in this step.
//! One gather then gives a contact both its damper's and its spring's part, and positions are never read.

mod firmness;
mod lanes;
mod prepare;
mod rebound;
mod review;
mod seating;
mod substep;
mod tracks;

use crate::bitset::BitSet;
use crate::math::push_tight;
use crate::overlap::Overlap;
use crate::simd::dispatch;
use crate::store::{BLOCK, Balls};
use crate::{Vec2, World};
use firmness::{Census, Firmness, Springs};
use lanes::Colour;

use tracks::Tracks;

/// Sweeps × contacts to spend on blows in a step. A large pile swallows a blow by itself.
const BLOW_BUDGET: usize = 400;
const MIN_BLOW_SWEEPS: usize = 2;
const MAX_BLOW_SWEEPS: usize = 24;

/// A load is easing while the springs give back more than this share of their energy in a step.
/// Stiffening alone gives back half as much.
const EASING: f32 = 0.02;

/// A ball's part in the solver.
#[derive(Clone, Copy, Debug, Default)]
struct Ties {
    /// The colours that it has, in its block and in the seam.
    colours: [u32; 2],
    contacts: u32,
}

#[derive(Clone, Debug, Default)]
struct Group {
    /// The slot that the lanes count from.
    first: usize,
    colours: Vec<Colour>,
    contacts: usize,
    // The rest lasts for one step.
    tracks: Tracks,

    /// Whether a contact takes a blow.
    struck: bool,
    overlaps: Vec<Overlap>,
    /// Pairs that bear nothing, and pairs that disturb a sleeper.
    slack: Vec<u32>,
    disturbing: Vec<u32>,
    census: Census,
    /// Twice the energy of the loaded balls' rise.
    rising: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    blocks: Vec<Group>,
    seam: Group,
    ties: Vec<Ties>,
    /// For each slot, whether a contact bore on it in the last substep. The end of the ball's motion clears it.
    pub loaded: Vec<bool>,
    /// The balls that have a contact.
    pub held: BitSet,
    contacts: usize,
    firmness: Firmness,
    /// The energy in the springs at the last step.
    stored: f32,
    /// Whether any ball has ever had rolling resistance. Until then it costs nothing.
    rolling: bool,
}

impl Solver {
    pub(crate) fn grow(&mut self, slots: usize) {
        while self.ties.len() < slots {
            push_tight(&mut self.ties, Ties::default());
        }
        while self.blocks.len() * BLOCK < slots {
            self.blocks.push(Group { first: self.blocks.len() * BLOCK, ..Group::default() });
        }
        self.loaded.resize(slots, false);
        self.held.grow(slots);
    }

    #[inline]
    pub(crate) fn holds(&self, slot: usize) -> bool {
        self.held.contains(slot)
    }

    /// How much farther than the true parabola a ball falls in a step of substeps.
    pub(crate) fn overshoot(&self, gravity: Vec2) -> Vec2 {
        gravity * (0.5 * self.firmness.substep_seconds() * crate::STEP_SECONDS)
    }

    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.blocks.iter().chain([&self.seam])
    }

    /// The seam, which may be the largest, comes first.
    fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        std::iter::once(&mut self.seam).chain(&mut self.blocks)
    }
}

impl World {
    /// Moves every awake ball that has a contact through the step.
    pub(crate) fn solve_contacts(&mut self) {
        if self.solver.contacts == 0 {
            return;
        }
        let springs = self.solver.firmness.next_step(self.gravity_strength);
        self.prepare_contacts(&springs);
        self.note_departures();
        self.absorb_blows();
        self.run_substeps(&springs);
        self.enforce_fences();
        self.review_contacts();
        let census = self.solver.groups().map(|group| group.census).fold(Census::default(), Census::plus);
        let released = std::mem::replace(&mut self.solver.stored, census.stored) - census.stored;
        self.damp_rebound(released);
        self.solver.firmness.adapt(
            census,
            self.balls.slots.len(),
            self.balls.awake_count,
            released > EASING * census.stored,
        );
    }

    fn prepare_contacts(&mut self, springs: &Springs) {
        let mut solver = std::mem::take(&mut self.solver);
        let geometry = self.geometry();
        self.crew.each(solver.groups_mut(), |group| {
            (group.census, group.struck) = (Census::default(), false);
            dispatch!(self.simd.token, simd => group.prepare(simd, &geometry, springs));
        });
        solver.groups_mut().for_each(|group| self.overlaps.append(&mut group.overlaps));
        self.solver = solver;
    }

    /// A blow that reached the substeps would be warm-started again and again, and come back as a rebound. So blows
    /// are first spread by impulses that are not remembered.
    fn absorb_blows(&mut self) {
        let (Solver { blocks, seam, contacts, .. }, level) = (&mut self.solver, self.simd.token);
        seam.struck |= blocks.iter().any(|block| block.struck);
        if !seam.struck {
            return;
        }
        for _ in 0..(BLOW_BUDGET / *contacts).clamp(MIN_BLOW_SWEEPS, MAX_BLOW_SWEEPS) {
            let struck = blocks.iter().zip(self.balls.motion.chunks_mut(BLOCK)).filter(|(block, _)| block.struck);
            self.crew.each(struck, |(block, motion)| block.absorb(level, motion));
            seam.absorb(level, &mut self.balls.motion);
        }
    }

    fn run_substeps(&mut self, springs: &Springs) {
        let (Solver { blocks, seam, held, .. }, Balls { place, motion, shape, angle, awake, .. }) =
            (&mut self.solver, &mut self.balls);
        let (level, fall) = (self.simd.token, self.gravity * springs.seconds);
        self.crew.each(blocks.iter_mut().zip(motion.chunks_mut(BLOCK)), |(block, motion)| {
            let words = held.words().iter().zip(awake.words()).skip(block.first / 64).take(BLOCK / 64);
            block.tracks.start(words.map(|(held, awake)| held & awake), motion, fall);
            block.warm_start(level, motion);
        });
        seam.warm_start(level, motion);
        for substep in 0..springs.substeps {
            let busy = blocks.iter_mut().zip(motion.chunks_mut(BLOCK)).filter(|(block, _)| !block.tracks.is_empty());
            self.crew.each(busy, |(block, motion)| block.substep(level, motion, springs, substep));
            if seam.contacts > 0 {
                seam.substep(level, motion, springs, substep);
            }
        }
        let records = place.chunks_mut(BLOCK).zip(motion.chunks_mut(BLOCK)).zip(angle.chunks_mut(BLOCK));
        self.crew.each(blocks.iter().zip(records), |(block, ((place, motion), angle))| {
            block.tracks.end(place, motion, &shape[block.first..], angle, springs);
        });
    }
}
