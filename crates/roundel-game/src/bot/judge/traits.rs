//! The numbers by which a pile is judged. Mirrored piles have the same ones.

use std::f32::consts::PI;

use crate::board::{larger, smaller};
use crate::{Game, Vec2};

/// A trait of a fruit has a weight at this many sizes, from the smallest tier to the top one, and is blended between.
pub(super) const SIZES: usize = 11;
pub(super) const OF_FRUIT: usize = 28;
pub(super) const OF_PILE: usize = 4;
pub(super) const COUNT: usize = OF_FRUIT * SIZES + OF_PILE;

/// A fruit, measured in radii of the largest dropped one.
#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f32,
    tier: usize,
}

/// Each trait of a fruit at each size, summed over the pile, and then the traits of the whole.
pub(super) fn of(game: &Game) -> [f32; COUNT] {
    let (rules, board) = (game.rules(), game.board());
    let unit = rules.radius(rules.largest_drop);
    let discs = game.fruit().map(|fruit| Disc {
        centre: fruit.pose.position / unit,
        radius: rules.radius(fruit.tier) / unit,
        tier: fruit.tier.index(),
    });
    let pile: Vec<Disc> = discs.collect();

    let mut sums = [0.0; COUNT];
    for (index, disc) in pile.iter().enumerate() {
        let size = (disc.tier * (SIZES - 1)) as f32 / rules.top_tier().index() as f32;
        let mut traits = of_fruit(index, &pile, board.width / unit, board.height / unit);
        if disc.tier == rules.top_tier().index() && !rules.top_pair_vanishes {
            traits[TWIN_TRAITS].fill(0.0);
        }
        for (row, value) in sums.chunks_exact_mut(SIZES).zip(traits) {
            blend(row, size, value);
        }
    }
    let (fullness, height) = (fullness(game), game.pile_height() / board.height);
    let peril = larger(height - 0.7, 0.0) / 0.3;
    sums[COUNT - OF_PILE..].copy_from_slice(&[fullness, height, peril * peril, fullness * fullness]);
    sums
}

/// Shares `value` between the two places of `row` either side of `position`.
pub(super) fn blend(row: &mut [f32], position: f32, value: f32) {
    let below = (position as usize).min(row.len() - 2);
    let share = smaller(position - below as f32, 1.0);
    row[below] += value * (1.0 - share);
    row[below + 1] += value * share;
}

/// The share of the board that fruit cover.
pub(super) fn fullness(game: &Game) -> f32 {
    let area: f32 = game.fruit().map(|fruit| PI * fruit.pose.radius * fruit.pose.radius).sum();
    area / (game.board().width * game.board().height)
}

/// How many fruit of the top tier the pile would make if it all merged.
pub(super) fn bulk(game: &Game) -> f32 {
    let top = game.rules().top_tier().index();
    game.fruit().map(|fruit| 1.0 / (1_u64 << (top - fruit.tier.index())) as f32).sum()
}

const TWIN_TRAITS: std::ops::Range<usize> = 10..17;

/// In the order of the rows of `weights::OF_FRUIT`.
fn of_fruit(index: usize, pile: &[Disc], width: f32, height: f32) -> [f32; OF_FRUIT] {
    let disc = pile[index];
    let around = Surroundings::of(index, pile);
    let lift = (-disc.centre.y - disc.radius) / height;
    let peril = larger((disc.radius - disc.centre.y) / height - 0.6, 0.0) / 0.4;
    let from_wall = larger(smaller(disc.centre.x, width - disc.centre.x) - disc.radius, 0.0);
    let buried = felt(around.under_larger);
    let flag = |is: bool| f32::from(u8::from(is));
    let [twin_gap, twin_blocked, twin_rise] = around.twin.map_or([0.0; 3], |twin| way_to(index, twin, pile));
    let [elder_gap, elder_blocked, elder_rise] = around.elder.map_or([0.0; 3], |elder| way_to(index, elder, pile));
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

/// What lies around one fruit.
#[derive(Default)]
struct Surroundings {
    /// The nearest of the same tier.
    twin: Option<usize>,
    /// The nearest of the lowest tier above its own: the one that it should grow to meet.
    elder: Option<usize>,
    under_larger: f32,
    under_smaller: f32,
    /// How closely a larger fruit hems it in, on the left and on the right.
    larger_beside: [f32; 2],
    /// How much it touches fruit that are several tiers larger.
    mismatch: f32,
}

impl Surroundings {
    fn of(index: usize, pile: &[Disc]) -> Self {
        let (disc, mut found) = (pile[index], Self::default());
        let (mut twin_gap, mut elder_rank) = (f32::INFINITY, (usize::MAX, 0.0));
        for (place, other) in pile.iter().enumerate().filter(|&(place, _)| place != index) {
            let (apart, reach) = (other.centre - disc.centre, disc.radius + other.radius);
            let distance = larger(apart.length_squared().sqrt(), 1e-3);
            let gap = larger(distance - reach, 0.0);
            let shade = larger(1.0 - apart.x.abs() / reach, 0.0) * larger(-apart.y / distance, 0.0);
            if other.tier < disc.tier {
                found.under_smaller += 2.0 * shade * other.radius / disc.radius;
            } else if other.tier == disc.tier {
                if gap < twin_gap {
                    (found.twin, twin_gap) = (Some(place), gap);
                }
            } else {
                if (other.tier, gap) < elder_rank {
                    (found.elder, elder_rank) = (Some(place), (other.tier, gap));
                }
                let closeness = larger(1.0 - gap, 0.0);
                let side = &mut found.larger_beside[usize::from(apart.x > 0.0)];
                *side = larger(*side, closeness * apart.x.abs() / distance);
                found.under_larger += 3.0 * shade;
                found.mismatch += 0.25 * closeness * (other.tier - disc.tier - 1) as f32;
            }
        }
        found
    }
}

/// Whether a fruit larger than both stands between the two, from left to right, and as high as the lower.
fn is_beyond_a_larger(one: Disc, other: Disc, pile: &[Disc]) -> bool {
    pile.iter().any(|between| {
        between.tier > one.tier.max(other.tier)
            && (between.centre.x - one.centre.x) * (between.centre.x - other.centre.x) < 0.0
            && between.centre.y - between.radius < larger(one.centre.y, other.centre.y)
    })
}

fn gap(one: Disc, other: Disc) -> f32 {
    larger((other.centre - one.centre).length_squared().sqrt() - one.radius - other.radius, 0.0)
}

/// The gap from one fruit to another, how much other fruit block it, and how much higher the other lies.
fn way_to(from: usize, to: usize, pile: &[Disc]) -> [f32; 3] {
    let (start, way) = (pile[from], pile[to].centre - pile[from].centre);
    let length = larger(way.length_squared().sqrt(), 1e-3);
    let mut blocked = 0.0;
    for (_, other) in pile.iter().enumerate().filter(|&(place, _)| place != from && place != to) {
        let offset = other.centre - start.centre;
        let along = (offset.x * way.x + offset.y * way.y) / length;
        if along > 0.0 && along < length {
            let aside = (offset.x * way.y - offset.y * way.x).abs() / length;
            blocked += larger(other.radius + 0.5 * start.radius - aside, 0.0) / start.radius;
        }
    }
    [felt(0.5 * larger(length - start.radius - pile[to].radius, 0.0)), felt(blocked), -way.y]
}

/// Squeezes an amount into 0 to 1, so that the first of it counts most.
fn felt(amount: f32) -> f32 {
    amount / (amount + 1.0)
}
