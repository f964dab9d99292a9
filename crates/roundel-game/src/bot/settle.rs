//! A game played a drop at a time.

use super::drop_at;
use crate::{Game, Phase, TICKS_PER_SECOND};

/// A fruit slower than this many radii of the smallest fruit a second has settled.
const CALM_SPEED: f32 = 1.0;
/// A pile that still creeps after this long counts as settled.
const PATIENCE_TICKS: u64 = 6 * TICKS_PER_SECOND as u64;

impl Game {
    /// Drops the held fruit at `x`, and ticks until the pile has settled, the game is lost, or six seconds have passed.
    /// Returns the points gained. Once the game is lost it does nothing.
    pub fn drop_and_settle(&mut self, x: f32) -> u64 {
        let score = self.score();
        while self.phase() == Phase::Playing && !self.can_drop() {
            self.tick();
        }
        if self.phase() == Phase::Playing {
            let dropped_at = self.ticks();
            drop_at(x).into_iter().for_each(|input| self.apply(input));
            self.tick();
            while !has_settled(self, dropped_at) {
                self.tick();
            }
        }
        self.score() - score
    }
}

/// Whether the drop made at this tick has played out. Trials and real play share it, so that a trial comes true.
pub(super) fn has_settled(game: &Game, dropped_at: u64) -> bool {
    let rules = game.rules();
    let calm = CALM_SPEED * rules.tiers[0].radius;
    let is_calm = || {
        game.fruit().all(|fruit| {
            fruit.landed
                && fruit.velocity.length_squared() < calm * calm
                && fruit.pose.radius == rules.radius(fruit.tier)
        })
    };
    game.phase() != Phase::Playing
        || (game.can_drop() && (game.ticks().abs_diff(dropped_at) >= PATIENCE_TICKS || is_calm()))
}
