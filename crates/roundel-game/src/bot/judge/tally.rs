//! A first guess at how full the board will be: a weighted sum of the pile's traits, the same for a mirrored pile.

use super::sketch::{Disc, Sketch};
use super::surroundings::{Surroundings, blend, blockage, felt, flag, gap, is_beyond_a_larger};
use super::weights::{EQUAL_MASSES, HEAVY_FRUIT};
use crate::board::{larger, smaller};

/// A trait of a fruit has a weight at this many sizes, from the smallest tier to the top one, and is blended between.
pub(super) const SIZES: usize = 11;
pub(super) const OF_FRUIT: usize = 28;
pub(super) const OF_PILE: usize = 4;
const COUNT: usize = OF_FRUIT * SIZES + OF_PILE;

pub(super) fn of(sketch: &Sketch) -> f32 {
    let weights = if sketch.masses_are_equal { &EQUAL_MASSES } else { &HEAVY_FRUIT };
    sums(sketch).iter().zip(weights.iter()).map(|(value, weight)| value * weight).sum()
}

/// Each trait of a fruit at each size, summed over the pile, and then the traits of the whole.
fn sums(sketch: &Sketch) -> [f32; COUNT] {
    let mut sums = [0.0; COUNT];
    for (index, disc) in sketch.discs.iter().enumerate() {
        let size = (disc.tier * (SIZES - 1)) as f32 / sketch.top_tier as f32;
        let mut traits = of_fruit(index, &sketch.discs, sketch.width, sketch.height);
        if sketch.is_trophy(disc) {
            traits[TWIN_TRAITS].fill(0.0);
        }
        for (row, value) in sums.chunks_exact_mut(SIZES).zip(traits) {
            blend(row, size, value);
        }
    }
    let (fullness, height) = (sketch.fullness, sketch.rise);
    let peril = larger(height - 0.7, 0.0) / 0.3;
    sums[COUNT - OF_PILE..].copy_from_slice(&[fullness, height, peril * peril, fullness * fullness]);
    sums
}

const TWIN_TRAITS: std::ops::Range<usize> = 10..17;

/// In the order of the rows of `Weights::of_fruit`.
fn of_fruit(index: usize, pile: &[Disc], width: f32, height: f32) -> [f32; OF_FRUIT] {
    let disc = pile[index];
    let around = Surroundings::of(index, pile);
    let lift = (-disc.centre.y - disc.radius) / height;
    let peril = larger((disc.radius - disc.centre.y) / height - 0.6, 0.0) / 0.4;
    let from_wall = larger(smaller(disc.centre.x, width - disc.centre.x) - disc.radius, 0.0);
    let buried = felt(around.under_larger);
    let way_to = |kin: usize| {
        [felt(0.5 * gap(disc, pile[kin])), felt(blockage(index, kin, pile)), disc.centre.y - pile[kin].centre.y]
    };
    let [twin_gap, twin_blocked, twin_rise] = around.twin.map_or([0.0; 3], way_to);
    let [elder_gap, elder_blocked, elder_rise] = around.elder.map_or([0.0; 3], way_to);
    let is_link = flag(around.elder.is_some_and(|elder| pile[elder].tier == disc.tier + 1));
    // Whether two fruit touch is all or nothing, so these tell a narrow gap from none.
    let twin_miss = around.twin.map_or(0.0, |twin| felt(5.0 * gap(disc, pile[twin])));
    let elder_miss = around.elder.map_or(0.0, |elder| {
        let growth = pile[elder].radius - disc.radius;
        felt(5.0 * larger(gap(disc, pile[elder]) - 0.7 * growth, 0.0))
    });
    [
        1.0,
        lift,
        peril * peril,
        felt(0.5 * from_wall),
        buried,
        buried * lift,
        felt(around.under_smaller),
        smaller(around.larger_beside[0], around.larger_beside[1]),
        felt(around.mismatch),
        felt(4.0 * (around.under_larger + around.under_smaller)),
        flag(around.twin.is_some()),
        twin_gap,
        twin_miss,
        around.twin.map_or(0.0, |twin| gap(disc, pile[twin]) / width),
        twin_blocked,
        felt(twin_rise.abs()),
        flag(around.twin.is_some()) * buried,
        is_link,
        elder_gap,
        elder_blocked,
        felt(larger(elder_rise, 0.0)),
        is_link * elder_gap,
        elder_miss,
        is_link * elder_miss,
        is_link * elder_blocked,
        flag(around.elder.is_none()) * from_wall / width,
        around.elder.map_or(0.0, |elder| gap(disc, pile[elder]) / width),
        flag(around.elder.is_some_and(|elder| is_beyond_a_larger(disc, pile[elder], pile))),
    ]
}
