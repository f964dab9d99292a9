//! How bad a settled pile is. The unit is about one spare fruit.

use crate::board::{larger, smaller};
use crate::{Fruit, Game, Phase};

const LOST: f32 = 1e6;
const OVER_LINE: f32 = 1e3;
/// For each fruit on the board.
const FRUIT: f32 = 1.0;
/// For each fruit's size: what makes a large merge worth more than a small one.
const BULK: f32 = 1.0;
/// For weight that lies high.
const LIFT: f32 = 1.0;
/// For weight that lies far from the left wall.
const STRAY: f32 = 0.6;
/// For a fruit under larger ones, where its twin cannot reach it.
const BURIED: f32 = 0.6;
/// For the gap between a fruit and its nearest twin.
const TWIN_GAP: f32 = 1.0;
/// For the gap between a fruit and the nearest that it would become the twin of.
const CHAIN_GAP: f32 = 0.5;
/// For a pile that nears the line.
const PERIL: f32 = 20.0;
/// The share of the board's height at which peril begins.
const SAFE_HEIGHT: f32 = 0.6;

pub(super) fn cost(game: &Game) -> f32 {
    if game.phase() != Phase::Playing {
        return LOST;
    }
    let height = game.pile_height() / game.board().height;
    let excess = larger(height - SAFE_HEIGHT, 0.0);
    let peril = PERIL * excess * excess + if height > 1.0 { OVER_LINE * height } else { 0.0 };
    let pile: Vec<&Fruit> = game.fruit().collect();
    pile.iter().fold(peril, |sum, fruit| sum + fruit_cost(fruit, &pile, game))
}

fn fruit_cost(fruit: &Fruit, pile: &[&Fruit], game: &Game) -> f32 {
    let rules = game.rules();
    // Lengths are in radii of the largest dropped fruit.
    let unit = rules.radius(rules.largest_drop);
    let (centre, radius) = (fruit.pose.position, fruit.pose.radius);
    let size = radius / unit;
    let is_final = fruit.tier == rules.top_tier() && !rules.top_pair_vanishes;

    let (mut twin_gap, mut chain_gap, mut cover) = (None, None, 0.0);
    for other in pile.iter().filter(|other| other.tier >= fruit.tier && other.serial != fruit.serial) {
        let (apart, reach) = (other.pose.position - centre, radius + other.pose.radius);
        let distance = apart.length_squared().sqrt();
        let gap = larger(distance - reach, 0.0) / unit;
        let nearest = |known: Option<f32>| Some(known.map_or(gap, |known| smaller(known, gap)));
        match other.tier.number() - fruit.tier.number() {
            0 => twin_gap = nearest(twin_gap),
            rungs => {
                if rungs == 1 {
                    chain_gap = nearest(chain_gap);
                }
                if apart.y < 0.0 {
                    let shade = larger(1.0 - apart.x.abs() / reach, 0.0);
                    cover += shade * (-apart.y / distance) * (1.0 + 0.25 * f32::from(rungs));
                }
            }
        }
    }
    // A gap hurts most while it is small enough to close.
    let felt = |gap: Option<f32>| gap.map_or(0.0, |gap| gap / (gap + 2.0));
    let twins = if is_final { 0.0 } else { TWIN_GAP * felt(twin_gap) * size * (1.0 + size) };
    let place = LIFT * (-centre.y - radius) / rules.board.height + STRAY * (centre.x - radius) / rules.board.width;
    FRUIT
        + BULK * size
        + place * size * size
        + BURIED * cover.sqrt() * (1.0 + size)
        + twins
        + CHAIN_GAP * felt(chain_gap) * size * (1.0 + size)
}
