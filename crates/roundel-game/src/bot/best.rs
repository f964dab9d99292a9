//! The autoplayer: it waits for the pile, searches, and drops.

use super::search::is_too_large_to_try;
use super::settle::has_settled;
use super::{Search, drop_at, interval_ticks};
use crate::{Error, Game, Input};

/// Plays the moves of a [`Search`]. It may take over any game at any time.
///
/// ```
/// use roundel_game::{BestBot, Game};
///
/// let (mut game, mut bot) = (Game::classic(3), BestBot::new());
/// while game.drops() < 3 {
///     // One frame's thought. `None` means that the bot needs another.
///     if let Some(inputs) = bot.think(&game, 300) {
///         inputs.into_iter().for_each(|input| game.apply(input));
///         game.tick();
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct BestBot {
    threads: usize,
    interval_ticks: u32,
    dropped_at: Option<u64>,
    search: Option<Search>,
}

impl BestBot {
    /// A bot that drops as soon as the pile has settled. On a large board it does not wait for that.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets [`inputs`](Self::inputs) use this many threads. Any number gives the same moves.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the least time between drops, from 0 to 60 seconds, to the nearest tick.
    pub fn drop_every(self, seconds: f32) -> Result<Self, Error> {
        Ok(Self { interval_ticks: interval_ticks(seconds)?, ..self })
    }

    /// Thinks for at most `steps` steps of the engine, on this thread. Gives the inputs to apply before the game's next
    /// tick, which are often none, or `None` if it needs more time.
    ///
    /// A caller that ticks only after `Some` gets the same game for any `steps`. One that ticks on regardless gets
    /// moves that were chosen for the pile as it was when the search began.
    pub fn think(&mut self, game: &Game, steps: u32) -> Option<Vec<Input>> {
        let Some(search) = self.search_if_due(game) else { return Some(Vec::new()) };
        let x = search.run(steps)?;
        Some(self.drop(game, x))
    }

    /// Thinks for as long as it takes, and gives the inputs to apply before the game's next tick.
    pub fn inputs(&mut self, game: &Game) -> Vec<Input> {
        let threads = self.threads;
        let x = self.search_if_due(game).map(|search| search.finish(threads));
        x.map_or_else(Vec::new, |x| self.drop(game, x))
    }

    /// Drops if it is time, and runs one tick of the game.
    pub fn tick(&mut self, game: &mut Game) {
        self.inputs(game).into_iter().for_each(|input| game.apply(input));
        game.tick();
    }

    fn search_if_due(&mut self, game: &Game) -> Option<&mut Search> {
        self.search.take_if(|search| !search.is_for(game));
        if self.search.is_none() && game.can_drop() {
            let dropped_at = *self.dropped_at.get_or_insert(game.ticks());
            let rested = game.drops() == 0 || game.ticks().abs_diff(dropped_at) >= self.interval_ticks.into();
            if rested && (is_too_large_to_try(game) || has_settled(game, dropped_at)) {
                self.search = Some(Search::new(game));
            }
        }
        self.search.as_mut()
    }

    fn drop(&mut self, game: &Game, x: f32) -> Vec<Input> {
        (self.search, self.dropped_at) = (None, Some(game.ticks()));
        drop_at(x).to_vec()
    }
}
