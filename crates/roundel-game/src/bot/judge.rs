//! How bad a settled pile is: a weighted sum of its traits, which foretells how full the board will be.

#[cfg(test)]
mod training;
mod traits;
mod weights;

use crate::{Game, Phase};

const LOST: f32 = 1000.0;
const OVER_LINE: f32 = 10.0;

/// What any player knows, for each trait of a fruit: keep it low, by a wall, uncovered, and near its twin and its elder.
/// The learnt weights come from few games, and this outweighs some of their noise.
const COMMON_SENSE: [f32; traits::OF_FRUIT] =
    [1.0, 1.5, 0.0, 0.5, 1.5, 0.0, 0.3, 0.3, 0.3, 0.0, 2.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.7, 0.3, 0.0];
/// How much that counts at each size.
const STAKES: [f32; traits::SIZES] = [0.0015, 0.003, 0.006, 0.011, 0.018];
/// The weights were learnt among fruit of equal mass. Where large fruit are heavy, a small one wedges between them for
/// good, so every fruit costs this much more.
const WEDGE: f32 = 0.015;

pub(super) fn cost(game: &Game) -> f32 {
    if game.phase() != Phase::Playing {
        return LOST;
    }
    let height = game.pile_height() / game.board().height;
    let peril = if height > 1.0 { OVER_LINE * height } else { 0.0 };
    let rows = weights::OF_FRUIT.into_iter().zip(COMMON_SENSE);
    let of_fruit =
        rows.flat_map(|(row, sense)| row.into_iter().zip(STAKES).map(move |(learnt, stake)| learnt + sense * stake));
    let weights = of_fruit.chain(weights::OF_PILE);
    let outlook: f32 = traits::of(game).iter().zip(weights).map(|(value, weight)| value * weight).sum();
    let wedges = if game.rules().tiers[0].mass.is_none() { WEDGE * game.fruit_count() as f32 } else { 0.0 };
    // The bulk is the same for every drop of a turn, unless two fruit of the top tier vanish.
    peril + outlook + traits::bulk(game) + wedges
}
