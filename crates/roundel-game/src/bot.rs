//! A player that drops at random, and the record of a game.

use crate::error::check_range;
use crate::random::{Random, mix};
use crate::{Error, Game, Input, Phase, TICKS_PER_SECOND};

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
        check_range("the time between drops in seconds", seconds, 0.0, 60.0)?;
        Ok(Self { interval_ticks: (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32, ..self })
    }

    /// Drops if it is time, and runs one tick of the game.
    pub fn tick(&mut self, game: &mut Game) {
        if game.ticks() >= self.next_drop_tick && game.can_drop() {
            game.apply(Input::Aim(self.random.unit() * game.board().width));
            game.apply(Input::Drop);
            self.next_drop_tick = game.ticks() + u64::from(self.interval_ticks);
        }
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

/// How a game has gone so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The seed.
    pub seed: u64,
    /// The score, with the final burst.
    pub score: u64,
    /// The score without the final burst.
    pub score_before_burst: u64,
    /// Fruit dropped.
    pub drops: u32,
    /// Fruit of the top tier made.
    pub watermelons: u32,
    /// The number, from 1, of the highest tier that has been on the board; 0 before the first drop.
    pub top_tier: u8,
    /// Whether a fruit stayed over the line.
    pub lost: bool,
    /// [`Game::hash`].
    pub hash: u64,
}
