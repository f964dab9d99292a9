//! The moments before the last drops.

use std::collections::VecDeque;

use roundel_game::Game;

const MAX_MOMENTS: usize = 100;
/// In all moments together, which bounds their memory on a large board. The last moment is always kept.
const MAX_FRUIT: usize = 30_000;

/// Each moment is an exact copy of the game, and how many steps had been recorded by then.
#[derive(Clone, Debug, Default)]
pub(crate) struct Undo {
    moments: VecDeque<(Game, usize)>,
}

impl Undo {
    pub(crate) fn remember(&mut self, game: &Game, steps: usize) {
        let mut fruit = game.fruit_count() + self.moments.iter().map(|(game, _)| game.fruit_count()).sum::<usize>();
        while (self.moments.len() >= MAX_MOMENTS || fruit > MAX_FRUIT)
            && let Some((oldest, _)) = self.moments.pop_front()
        {
            fruit -= oldest.fruit_count();
        }
        self.moments.push_back((game.clone(), steps));
    }

    /// Whether some moment had fewer drops than this.
    pub(crate) fn reaches_before(&self, drops: u32) -> bool {
        self.moments.front().is_some_and(|(game, _)| game.drops() < drops)
    }

    /// Takes the last moment with fewer drops than this. A press that has dropped nothing yet is passed over.
    pub(crate) fn take_before(&mut self, drops: u32) -> Option<(Game, usize)> {
        let index = self.moments.iter().rposition(|(game, _)| game.drops() < drops)?;
        self.moments.drain(index..).next()
    }
}
