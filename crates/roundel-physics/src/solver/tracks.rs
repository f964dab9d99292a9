//! The moving balls of a block, and how far each has come in this step.

use super::firmness::Springs;
use crate::Vec2;
use crate::bitset::ones;
use crate::simd::{Lanes, Simd, SimdCombine, SimdSplit, load_quad, store_quad};
use crate::store::{Motion, Place, Shape};

/// Two balls, in four lanes each.
#[derive(Clone, Copy, Debug, Default)]
struct Track {
    /// Along x, along y and along the rim. The fourth number stays 0.
    moved: Lanes,
    /// The true motion in the last substep.
    last: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks {
    /// The ground makes up an odd number.
    slots: Vec<u16>,
    tracks: Vec<Track>,
}

impl Tracks {
    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.slots.strip_suffix(&[0]).unwrap_or(&self.slots).iter().map(|&slot| usize::from(slot))
    }

    /// Takes on the balls whose bits are set, and gives them the first substep's gravity.
    pub(super) fn start(&mut self, moving: impl Iterator<Item = u64>, motion: &mut [Motion], fall: Vec2) {
        self.slots.clear();
        self.slots.reserve_exact(motion.len());
        for (index, word) in moving.enumerate() {
            self.slots.extend(ones(word).map(|bit| (64 * index + bit) as u16));
        }
        self.slots.resize(self.slots.len().next_multiple_of(2), 0);
        self.tracks.clear();
        self.tracks.reserve_exact(motion.len().div_ceil(2));
        self.tracks.extend(self.slots.as_chunks().0.iter().map(|&[first, second]| {
            let both = [motion[usize::from(first)], motion[usize::from(second)]];
            motion[usize::from(first)].velocity += fall;
            motion[usize::from(second)].velocity += fall;
            Track { moved: Lanes::default(), last: Lanes(bytemuck::cast(both)) }
        }));
        motion[0] = Motion::default();
    }

    /// Moves each ball through the last substep. Repeating its change of velocity is the next one's gravity and warm
    /// start, with no pass over the contacts.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, motion: &mut [Motion], springs: &Springs) {
        let Springs { rate, seconds, .. } = *springs;
        let seconds = Lanes([seconds, seconds, seconds, 0.0, seconds, seconds, seconds, 0.0]).load(simd);
        for (track, &[first, second]) in self.tracks.iter_mut().zip(self.slots.as_chunks().0) {
            let (first, second, moved) = (usize::from(first), usize::from(second), track.moved.load(simd));
            let velocity = load_quad(simd, &motion[first]).combine(load_quad(simd, &motion[second])) - moved * rate;
            let (change, moved) = (velocity - track.last.load(simd), moved + velocity * seconds);
            track.moved.store(moved);
            track.last.store(velocity);
            let (low, high) = (velocity + change + moved * rate).split();
            store_quad(low, &mut motion[first]);
            store_quad(high, &mut motion[second]);
        }
    }

    /// Moves each ball through the final substep, and gives it back its true motion.
    pub(super) fn end(
        &self,
        place: &mut [Place],
        motion: &mut [Motion],
        shape: &[Shape],
        angle: &mut [f32],
        springs: &Springs,
    ) {
        let Springs { rate, seconds, .. } = *springs;
        for (track, slots) in self.tracks.iter().zip(self.slots.as_chunks::<2>().0) {
            for (&[x, y, along_rim, _], slot) in track.moved.0.as_chunks().0.iter().zip(slots.map(usize::from)) {
                let (motion, moved) = (&mut motion[slot], Vec2::new(x, y));
                motion.velocity -= moved * rate;
                motion.rim_speed -= along_rim * rate;
                place[slot].offset += moved + motion.velocity * seconds;
                angle[slot] += (along_rim + motion.rim_speed * seconds) / shape[slot].radius;
            }
        }
    }
}
