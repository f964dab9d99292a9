//! The scan that starts a step: which pairs may meet, are overlapped, or are near enough for the solver.

use super::{BOUNCY, GENTLE_FALL};
use crate::approach::{Approach, Records, margin};
use crate::bitset::ones;
use crate::broad::Watch;
use crate::math::min;
use crate::overlap::{OVERLAP_SLOP, Overlap};
use crate::simd::{LANES, Select, Simd, SimdBase, SimdFloat, bits, dispatch, greater, splat};
use crate::{STEP_SECONDS, Vec2, World};

/// Pairs in one thread's share of the scan.
const PAIRS_PER_SHARE: usize = 8192;

impl World {
    pub(super) fn scan_for_meetings(&mut self) {
        let mut flagged = std::mem::take(&mut self.impacts.flagged);
        let (records, [of_balls, of_fixtures]) = (self.balls.records(), &self.pairs.watched);
        let fall = 0.5 * self.gravity_strength * STEP_SECONDS * STEP_SECONDS;
        let shares = &mut self.impacts.flagged_shares;
        shares.resize_with(shares.len().max(of_balls.len().div_ceil(PAIRS_PER_SHARE)), Vec::new);
        self.crew.each(of_balls.chunks(PAIRS_PER_SHARE).zip(&mut *shares), |(watched, flagged)| {
            dispatch!(self.simd.token, simd => flag_near(simd, records, watched, fall, flagged));
        });
        shares.iter_mut().for_each(|share| flagged.append(share));
        flagged.extend(of_fixtures.iter().map(|watch| watch.pair));
        if self.impacts.any_bouncy {
            // Half of the gentle speed, since the lanes hold the last step's normals.
            let squared_speed_per_radius = 0.5 * GENTLE_FALL * self.gravity_strength;
            self.solver.flag_closing(self.simd, records, squared_speed_per_radius, &mut flagged);
        }
        flagged.drain(..).for_each(|id| self.examine(id));
        self.impacts.flagged = flagged;
    }

    fn examine(&mut self, id: u32) {
        let (geometry, pair) = (self.geometry(), self.pairs[id]);
        let (course, radius) = (geometry.course(&pair), geometry.smaller_radius(&pair));
        let bouncy = || geometry.material(&pair).restitution >= BOUNCY;
        if pair.is_solved() {
            return self.predict(id, &pair, 0.0);
        }
        if let Some(touch) = course.obstacle.touch(Vec2::ZERO) {
            let closing = course.velocity.dot(touch.normal);
            let nearest = min(touch.gap, touch.gap - closing * STEP_SECONDS);
            let will_bounce =
                || closing * closing.abs() > 2.0 * GENTLE_FALL * radius * self.gravity_strength && bouncy();
            if self.has_loaded_ball(&pair) && nearest < margin(radius, self.faster_speed(&pair)) && !will_bounce() {
                self.hand_over(id);
            } else if touch.gap < -OVERLAP_SLOP * radius {
                self.overlaps.push(Overlap { pair: id, elastic: 0.0 });
            }
        }
        self.predict(id, &self.pairs[id].clone(), 0.0);
    }
}

/// `fall` is how far a ball drops from rest in a step.
#[inline(always)]
fn flag_near<S: Simd>(simd: S, records: Records<'_>, watched: &[Watch], fall: f32, flagged: &mut Vec<u32>) {
    for chunk in watched.chunks(LANES) {
        let (mut a, mut b) = ([0; LANES], [0; LANES]);
        for (lane, watch) in chunk.iter().enumerate() {
            (a[lane], b[lane]) = (watch.a, watch.b);
        }
        let pair = Approach::of(simd, records, &a, &b);
        let distance = (pair.x * pair.x + pair.y * pair.y).sqrt();
        let gap = distance - pair.radii;
        let zero = splat(simd, 0.0);

        // The gap is convex in time, so its tangent never overstates it.
        let advance = greater(-(pair.x * pair.vx + pair.y * pair.vy), zero) * STEP_SECONDS;
        let loaded_margin = pair.margin + pair.falling * fall;
        let margin = pair
            .falling
            .simd_lt(2.0)
            .select(loaded_margin, advance.simd_gt(zero).select(zero, pair.smaller_radius * -OVERLAP_SLOP));
        let near = ((gap - margin) * distance).simd_le(advance);
        flagged.extend(ones(bits(near).into()).filter_map(|lane| chunk.get(lane)).map(|watch| watch.pair));
    }
}
