//! The end of each awake ball's step: free flight, and the limits.

use std::f32::consts::PI;

use crate::bitset::ones;
use crate::gather::{gather, scatter};
use crate::limits::MAX_SPEED;
use crate::math::{clamp, wrap_angle};
use crate::simd::{LANES, Lanes, Select, Simd, SimdBase, bits, dispatch, greater, lesser, mask_of, splat};
use crate::store::{BLOCK, Balls, Motion, Place, Shape};
use crate::{Bounds, STEP_SECONDS, Vec2, World};

/// Speeds under this many radii a second become 0, before they decay into slow subnormal numbers.
const NO_SPEED: f32 = 1e-10;

/// What is the same for every ball.
struct Conditions {
    /// The velocity that a step of gravity adds.
    gain: Vec2,
    /// How much farther than the true parabola the solver drops a ball.
    overshoot: Vec2,
    bounds: Bounds,
}

/// One block's records.
struct Block<'a> {
    place: &'a mut [Place],
    motion: &'a mut [Motion],
    shape: &'a mut [Shape],
    angle: &'a mut [f32],
    loaded: &'a mut [bool],
}

impl World {
    pub(crate) fn finish_motion(&mut self) {
        let bounds = self.scenery.bounds.rounded(self.scenery.bounds.rounding());
        let conditions =
            Conditions { gain: self.gravity * STEP_SECONDS, overshoot: self.solver.overshoot(self.gravity), bounds };
        let (Balls { place, motion, shape, angle, awake, straying, at_walls, .. }, token) =
            (&mut self.balls, self.simd.token);
        let records = place.chunks_mut(BLOCK).zip(motion.chunks_mut(BLOCK)).zip(shape.chunks_mut(BLOCK));
        let blocks = records.zip(angle.chunks_mut(BLOCK).zip(self.solver.loaded.chunks_mut(BLOCK)));
        let given = awake.words().chunks(BLOCK / 64).zip(self.solver.held.words().chunks(BLOCK / 64));
        let found = straying.words_mut().chunks_mut(BLOCK / 64).zip(at_walls.words_mut().chunks_mut(BLOCK / 64));

        self.crew.each(blocks.zip(given.zip(found)), |(records, ((awake, held), (straying, at_walls)))| {
            let (((place, motion), shape), (angle, loaded)) = records;
            let mut block = Block { place, motion, shape, angle, loaded };
            dispatch!(token, simd => for (word, &awake) in awake.iter().enumerate().filter(|(_, awake)| **awake != 0) {
                for shift in (0..64).step_by(LANES).filter(|shift| (awake >> shift) as u8 != 0) {
                    let lanes = [awake, held[word]].map(|word| (word >> shift) as u8);
                    let [strays, near_walls] = block.finish(simd, 64 * word + shift, lanes, &conditions);
                    straying[word] |= u64::from(strays) << shift;
                    at_walls[word] |= u64::from(near_walls) << shift;
                }
            });
        });
        self.stop_at_walls();
    }
}

impl Block<'_> {
    /// Finishes eight slots. Returns the lanes that may leave their territory next step, and those near a wall.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, first: usize, [awake, held]: [u8; 2], conditions: &Conditions) -> [u8; 2] {
        let Conditions { gain, overshoot, bounds } = *conditions;
        // Lanes without an awake ball stand on the ground, and are changed by nothing.
        let (mut at, mut angles, mut loaded) = ([0; LANES], Lanes::default(), 0);
        for (lane, at) in at.iter_mut().enumerate() {
            let slot = (first + lane) * usize::from(awake >> lane & 1);
            (*at, angles.0[lane]) = (slot as u32, self.angle[slot]);
            loaded |= u8::from(std::mem::take(&mut self.loaded[slot])) << lane;
        }
        let [home_x, home_y, x, y] = gather(simd, self.place, &at);
        let [vx, vy, rim, inverse_mass] = gather(simd, self.motion, &at);
        let [radius, clock, fell, leash] = gather(simd, self.shape, &at);

        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        let free = mask_of(simd, awake & !held).select(one, zero);
        let falls = mask_of(simd, awake & !(held & loaded)).select(one, zero);
        let (flight, overshot) = (free * STEP_SECONDS, (falls - free) * fell);
        let x = x + ((vx + 0.5 * gain.x) * flight - overshot * overshoot.x);
        let y = y + ((vy + 0.5 * gain.y) * flight - overshot * overshoot.y);
        let (vx, vy) = (vx + free * gain.x, vy + free * gain.y);
        let angle = angles.load(simd) + rim * flight / radius;

        scatter(simd, [home_x, home_y, x, y], self.place, &at);
        scatter(simd, [vx, vy, rim, inverse_mass], self.motion, &at);
        scatter(simd, [radius, clock, falls, leash], self.shape, &at);
        at.into_iter().zip(angle.to_array()).for_each(|(slot, angle)| self.angle[slot as usize] = angle);

        let size = vx.abs() + vy.abs() + rim.abs();
        let sane = bits(
            (size.simd_ge(radius * NO_SPEED) | size.simd_eq(0.0)) & size.simd_le(MAX_SPEED) & angle.abs().simd_le(PI),
        );
        for slot in ones((awake & !sane).into()).map(|lane| first + lane) {
            self.angle[slot] = wrap_angle(self.angle[slot]);
            hold_to_limits(&mut self.motion[slot], self.shape[slot].radius);
        }

        let (next_x, next_y) = (x + vx * STEP_SECONDS, y + vy * STEP_SECONDS);
        let keeps = greater(x * x + y * y, next_x * next_x + next_y * next_y).simd_le(leash * leash.abs());
        let room_x = lesser((home_x - bounds.min.x) + x, -((home_x - bounds.max.x) + x));
        let room_y = lesser((home_y - bounds.min.y) + y, -((home_y - bounds.max.y) + y));
        let clear = lesser(room_x, room_y).simd_ge(radius) & greater(room_x, room_y).simd_ge(bounds.corner_radius);
        [awake & !bits(keeps), awake & !bits(clear)]
    }
}

#[inline]
pub(crate) fn hold_to_limits(motion: &mut Motion, radius: f32) {
    let hold = |speed: f32| if speed.abs() < NO_SPEED * radius { 0.0 } else { clamp(speed, -MAX_SPEED, MAX_SPEED) };
    motion.velocity = Vec2::new(hold(motion.velocity.x), hold(motion.velocity.y));
    motion.rim_speed = hold(motion.rim_speed);
}
