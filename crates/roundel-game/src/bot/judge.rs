//! How bad a settled pile is: a weighted tally of its traits, and what a small network adds to that.

mod network;
mod sketch;
mod surroundings;
mod tally;
#[cfg(test)]
mod training;
mod traits;
mod weights;

use crate::{Game, Phase};
use network::Network;
use sketch::Sketch;

const LOST: f32 = 1000.0;
const OVER_LINE: f32 = 10.0;

pub(super) fn cost(game: &Game) -> f32 {
    if game.phase() != Phase::Playing {
        return LOST;
    }
    let sketch = Sketch::of(game);
    let peril = if sketch.rise > 1.0 { OVER_LINE * sketch.rise } else { 0.0 };
    let outlook = if network::is_familiar(&sketch) { Network::learnt().outlook(&sketch) } else { tally::of(&sketch) };
    // The bulk is the same for every drop of a turn, unless two fruit of the top tier vanish.
    peril + outlook + sketch.bulk()
}
