//! Each contact's normal and spring for this step.

use super::firmness::{DEEP, SHALLOW, Springs};
use super::lanes::{Batch, RollingBatch, Roster};
use super::{Group, Solver};
use crate::approach::{Approach, Records};
use crate::bitset::ones;
use crate::gather::gather;
use crate::geometry::{Geometry, least_lean};
use crate::math::max;
use crate::overlap::{OVERLAP_SLOP, Overlap};
use crate::simd::{Lanes, Select, Simd, SimdBase, SimdFloat, Wide, bits, dispatch, greater, lesser, splat};
use crate::{STEP_SECONDS, SimdLevel};

// All are shares of the smaller radius.
/// The most of an overlap that no load explains which is sprung in one step. The rest is moved apart without speed.
const MAX_LIFT: f32 = 0.02;
/// Lift stops adding force at this depth, so that an overfull box stores little energy.
const LIFT_UNTIL: f32 = 0.06;
/// It stops far sooner where more than [`GROSS`] is unexplained, unless the pair's own weight is the load.
const GROSS_LIFT_UNTIL: f32 = 0.01;
const GROSS: f32 = 0.03;
/// No spring is pressed deeper.
const MAX_DEPTH: f32 = 0.5;

/// Eight contacts' geometry.
struct Touching<S: Simd> {
    normal_x: Wide<S>,
    normal_y: Wide<S>,
    /// The true overlap, 0 or more.
    depth: Wide<S>,
    /// The gap along the normal when the step begins, apart from that overlap.
    gap: Wide<S>,
}

impl Group {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, geometry: &Geometry<'_>, springs: &Springs) {
        let records = geometry.balls.records().starting_at(self.first);
        let zero = splat(simd, 0.0);
        let mut stored = zero;
        for colour in &mut self.colours {
            for (index, (batch, roster)) in colour.batches.iter_mut().zip(&mut colour.rosters).enumerate() {
                let pair = Approach::of(simd, records, &batch.a, &batch.b);
                let mut touching = Touching::of_balls(simd, &pair);
                let special =
                    roster.fixtures | touching.too_symmetric(geometry, colour.rolling.get(index)) & roster.used;
                if special != 0 {
                    touching.redo(simd, special, roster, geometry);
                }
                let Touching { normal_x, normal_y, depth, gap } = touching;

                let (impulse, mass) = (batch.normal_impulse.load(simd) * springs.rescale, batch.mass.load(simd));
                let radius = pair.smaller_radius;
                let borne = mass.simd_gt(zero).select(impulse * springs.compliance / mass, zero);
                let overborne = (impulse * pair.lesser_inverse_mass).simd_gt(springs.lift_load);
                let ceiling = ((depth - borne).simd_gt(radius * GROSS) & overborne)
                    .select(radius * GROSS_LIFT_UNTIL, radius * LIFT_UNTIL);
                let lift = borne.simd_lt(ceiling).select(lesser(radius * MAX_LIFT, splat(simd, springs.lift)), zero);
                let elastic = lesser(lesser(depth, borne + lift), radius * MAX_DEPTH);

                batch.normal_x.store(normal_x);
                batch.normal_y.store(normal_y);
                batch.bias.store(elastic * -springs.rate);
                batch.drift.store(gap * (1.0 / STEP_SECONDS));
                batch.normal_impulse.store(impulse);
                batch.tangent_impulse.store(batch.tangent_impulse.load(simd) * springs.rescale);

                let advance = greater(-(pair.vx * normal_x + pair.vy * normal_y), zero) * STEP_SECONDS;
                let intrusion = greater(advance - gap, zero);
                self.struck |= bits((intrusion * intrusion).simd_gt(radius * springs.blow)) & roster.used != 0;
                roster.distant = bits((gap - advance).simd_gt(pair.margin * 2.0));
                roster.sleeping = bits(pair.lesser_inverse_mass.simd_eq(zero)) & roster.used & !roster.fixtures;
                stored += impulse * borne;
                let pressed = lesser(borne, depth);
                self.census.deep += bits(pressed.simd_gt(radius * DEEP)).count_ones();
                self.census.shallow += bits(pressed.simd_gt(radius * SHALLOW)).count_ones();
                for lane in ones((bits((depth - elastic).simd_gt(radius * OVERLAP_SLOP)) & roster.used).into()) {
                    self.overlaps.push(Overlap { pair: roster.pairs[lane], elastic: elastic.to_array()[lane] });
                }
            }
            for rolling in &mut colour.rolling {
                rolling.impulse.store(rolling.impulse.load(simd) * springs.rescale);
            }
        }
        self.census.stored = stored.to_array().into_iter().sum::<f32>() * 0.5 / springs.seconds;
    }
}

impl<S: Simd> Touching<S> {
    /// Balls that are apart take the normal of where they will meet, or pass nearest, so that a miss stays a miss.
    #[inline(always)]
    fn of_balls(simd: S, pair: &Approach<S>) -> Self {
        let zero = splat(simd, 0.0);
        let (x, y) = (pair.x + pair.vx * pair.clock, pair.y + pair.vy * pair.clock);
        let approach = -(x * pair.vx + y * pair.vy);
        let speed_squared = pair.vx * pair.vx + pair.vy * pair.vy;
        let miss = x * pair.vy - y * pair.vx;
        let half_chord = greater(speed_squared * pair.radii * pair.radii - miss * miss, zero).sqrt();
        let ahead = approach - half_chord;
        let wait = ahead.simd_gt(zero).select(lesser(ahead / speed_squared, -pair.clock + STEP_SECONDS), zero);

        let (x, y) = (x + pair.vx * wait, y + pair.vy * wait);
        let distance = (x * x + y * y).sqrt();
        let inverse = distance.simd_gt(pair.radii * 1e-6).select(splat(simd, 1.0) / distance, zero);
        let (normal_x, normal_y) = (x * inverse, y * inverse);
        let overlap = pair.radii - distance;
        let gap = greater(-overlap, zero) - (pair.vx * normal_x + pair.vy * normal_y) * (pair.clock + wait);
        Self { normal_x, normal_y, depth: greater(overlap, zero), gap }
    }

    /// The lanes whose balls are on one point, or are to be toppled.
    #[inline(always)]
    fn too_symmetric(&self, geometry: &Geometry<'_>, rolling: Option<&RollingBatch>) -> u8 {
        let coincident = bits((self.normal_x.abs() + self.normal_y.abs()).simd_eq(0.0));
        let Some(down) = geometry.topple else { return coincident };
        let resistance = rolling.map_or(0.0, |rolling| rolling.resistance.0.into_iter().fold(0.0, max));
        coincident | bits((self.normal_y * down.x - self.normal_x * down.y).abs().simd_lt(least_lean(resistance)))
    }

    /// Works these lanes out again, one by one.
    #[inline(always)]
    fn redo(&mut self, simd: S, lanes: u8, roster: &Roster, geometry: &Geometry<'_>) {
        let mut fields = [self.normal_x, self.normal_y, self.depth, self.gap].map(
            #[inline(always)]
            |field| Lanes(field.to_array()),
        );
        for lane in ones(lanes.into()) {
            let values = touching_one(roster.pairs[lane], geometry);
            fields.iter_mut().zip(values).for_each(|(field, value)| field.0[lane] = value);
        }
        let [normal_x, normal_y, depth, gap] = &fields;
        *self = Self {
            normal_x: normal_x.load(simd),
            normal_y: normal_y.load(simd),
            depth: depth.load(simd),
            gap: gap.load(simd),
        };
    }
}

/// The fields of [`Touching`] for any pair.
#[inline(never)]
fn touching_one(id: u32, geometry: &Geometry<'_>) -> [f32; 4] {
    let pair = &geometry.pairs[id];
    let (course, clock) = (geometry.course(pair), geometry.clock(pair));
    let touch_at =
        |time: f32| geometry.touch(pair, &course.obstacle, course.velocity * time).map(|touch| (touch, time));
    let Some((touch, time)) = touch_at(course.time_of_contact(clock)).or_else(|| touch_at(STEP_SECONDS)) else {
        return [0.0, 0.0, 0.0, geometry.smaller_radius(pair) + course.velocity.length()];
    };
    let depth = max(-touch.gap, 0.0);
    let gap = max(touch.gap, 0.0) + course.velocity.dot(touch.normal) * time;
    [touch.normal.x, touch.normal.y, depth, gap]
}

impl Solver {
    /// Lists the contacts that close at a speed whose square is over `threshold` times the smaller radius.
    pub(crate) fn flag_closing(&self, level: SimdLevel, records: Records<'_>, threshold: f32, flagged: &mut Vec<u32>) {
        for group in self.groups() {
            let records = records.starting_at(group.first);
            dispatch!(level.token, simd => {
                for colour in &group.colours {
                    for (batch, roster) in colour.batches.iter().zip(&colour.rosters) {
                        let lanes = closing_lanes(simd, batch, records, threshold) & roster.used;
                        flagged.extend(ones(lanes.into()).map(|lane| roster.pairs[lane]));
                    }
                }
            });
        }
    }
}

#[inline(always)]
fn closing_lanes<S: Simd>(simd: S, batch: &Batch, records: Records<'_>, threshold: f32) -> u8 {
    let ([a_x, a_y, ..], [b_x, b_y, ..]) =
        (gather(simd, records.motion, &batch.a), gather(simd, records.motion, &batch.b));
    let radius = lesser(gather(simd, records.shape, &batch.a)[0], gather(simd, records.shape, &batch.b)[0]);
    let (normal_x, normal_y) = (batch.normal_x.load(simd), batch.normal_y.load(simd));
    let (x, y) = (a_x - b_x, a_y - b_y);
    // A lane that has just been given out has no normal yet, so any speed may be a closing one.
    let closing = x * normal_x + y * normal_y;
    let squared = (normal_x.abs() + normal_y.abs()).simd_eq(0.0).select(x * x + y * y, closing * closing.abs());
    bits(squared.simd_gt(radius * threshold))
}
