//! How bad a settled pile is: a weighted sum of its traits, which foretells how full the board will be.

#[cfg(test)]
mod training;
mod traits;
mod weights;

use crate::{Game, Phase, Rules};
use weights::Weights;

const LOST: f32 = 1000.0;
const OVER_LINE: f32 = 10.0;

pub(super) fn cost(game: &Game) -> f32 {
    if game.phase() != Phase::Playing {
        return LOST;
    }
    let height = game.pile_height() / game.board().height;
    let peril = if height > 1.0 { OVER_LINE * height } else { 0.0 };
    let weights = weights_for(game.rules()).iter();
    let outlook: f32 = traits::of(game).iter().zip(weights).map(|(value, weight)| value * weight).sum();
    // The bulk is the same for every drop of a turn, unless two fruit of the top tier vanish.
    peril + outlook + traits::bulk(game)
}

fn weights_for(rules: &Rules) -> &'static Weights {
    let are_equal = rules.tiers.iter().all(|tier| tier.mass.is_some() && tier.mass == rules.tiers[0].mass);
    if are_equal { &weights::EQUAL_MASSES } else { &weights::HEAVY_FRUIT }
}
