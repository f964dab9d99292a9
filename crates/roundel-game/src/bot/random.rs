//! A player that drops at random.

use super::{drop_at, interval_ticks};
use crate::random::{Random, mix};
use crate::{Error, Game, Input, Phase, Summary};

/// Drops at a random x, at a steady pace.
///
/// ```
/// use roundel_game::{Game, RandomBot};
///
/// let mut game = Game::classic(3);
/// let summary = RandomBot::new(game.seed()).finish(&mut game);
/// assert!(summary.lost && summary.score > summary.score_before_burst);
/// ```
#[derive(Clone, Debug)]
pub struct RandomBot {
    random: Random,
    interval_ticks: u32,
    next_drop_tick: u64,
}

impl RandomBot {
    /// [`finish`](Self::finish) gives up after this many drops, since some rules never fill the board.
    pub const MAX_DROPS: u32 = 1_000_000;

    /// A bot that drops as fast as the rules allow. It may share its seed with the game.
    pub fn new(seed: u64) -> Self {
        // Mixed, so that its aim says nothing about the fruit that the same seed deals.
        Self { random: Random(mix(!seed)), interval_ticks: 0, next_drop_tick: 0 }
    }

    /// Sets the time between drops, from 0 to 60 seconds, to the nearest tick. The rules' own wait still holds.
    pub fn drop_every(self, seconds: f32) -> Result<Self, Error> {
        Ok(Self { interval_ticks: interval_ticks(seconds)?, ..self })
    }

    /// The inputs to apply before the game's next tick: a drop if it is time, and otherwise none.
    pub fn inputs(&mut self, game: &Game) -> Vec<Input> {
        if game.ticks() < self.next_drop_tick || !game.can_drop() {
            return Vec::new();
        }
        self.next_drop_tick = game.ticks() + u64::from(self.interval_ticks);
        drop_at(self.random.unit() * game.board().width).to_vec()
    }

    /// Drops if it is time, and runs one tick of the game.
    pub fn tick(&mut self, game: &mut Game) {
        self.inputs(game).into_iter().for_each(|input| game.apply(input));
        game.tick();
    }

    /// Plays to the end of the final burst.
    pub fn finish(&mut self, game: &mut Game) -> Summary {
        while game.phase() != Phase::Over && game.drops() < Self::MAX_DROPS {
            self.tick(game);
        }
        game.summary()
    }
}
