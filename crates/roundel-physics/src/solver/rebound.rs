//! Keeping a deep pile from acting as a trampoline.
//!
//! Contacts damp each other well, but not a wave that is hundreds of balls long: a large pile that lands would store
//! the blow in its springs and jump. So the energy that the springs give back is taken from the rise of loaded balls.
//! No more than that is ever taken, so whatever rises for another reason goes on rising.

use super::Solver;
use crate::math::{max, min};
use crate::store::BLOCK;
use crate::{Vec2, World};

/// With fewer contacts there are no such waves, and motion is left exact.
const MIN_CONTACTS: usize = 2000;
/// The most of a ball's rising speed that one step takes. More would only slow the pile's recovery.
const MAX_SHARE: f32 = 0.25;

impl World {
    /// `released` is the energy that the springs gave back in the last step.
    pub(super) fn damp_rebound(&mut self, released: f32) {
        let Solver { blocks, loaded, contacts, .. } = &mut self.solver;
        if *contacts < MIN_CONTACTS || released <= 0.0 || self.gravity_strength == 0.0 {
            return;
        }
        let up = self.gravity / -self.gravity_strength;
        let rise = |slot: usize, velocity: Vec2| if loaded[slot] { max(velocity.dot(up), 0.0) } else { 0.0 };
        self.crew.each(blocks.iter_mut().zip(self.balls.motion.chunks(BLOCK)), |(block, motion)| {
            let twice_energy = |slot: usize| {
                let speed = rise(block.first + slot, motion[slot].velocity);
                speed * speed / motion[slot].inverse_mass
            };
            block.rising = block.tracks.slots().map(twice_energy).sum();
        });
        let share = min(released / blocks.iter().map(|block| block.rising).sum::<f32>(), MAX_SHARE);
        self.crew.each(blocks.iter().zip(self.balls.motion.chunks_mut(BLOCK)), |(block, motion)| {
            for slot in block.tracks.slots() {
                let velocity = &mut motion[slot].velocity;
                *velocity -= up * (share * rise(block.first + slot, *velocity));
            }
        });
    }
}
