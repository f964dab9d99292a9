//! Shows a replay, under any physics.

use std::collections::BTreeMap;

use roundel_game::Game;

use crate::Replay;
use crate::recording::{Step, rebuilt};

/// A seek runs up to this many ticks × fruit to stay exact. Past that it jumps to a keyframe.
const EXACT_SEEK_WORK: u64 = 400_000;
/// A tick costs about this many fruit more than it has, and so does a copy of a game.
const OVERHEAD_FRUIT: usize = 20;
/// In all bookmarks together, which bounds their memory.
const MAX_BOOKMARKED_FRUIT: usize = 50_000;

/// A replay being shown. Wherever the game has strayed from a keyframe, as it does under other physics or after a long
/// seek, it catches up with that keyframe. So it always ends as the recorded game did.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    /// Found once, since the first look plays a short game.
    has_this_physics: bool,
    game: Game,
    tick: u64,
    next_step: usize,
    /// Exact copies of the game at keyframes, by the keyframe's place among the steps.
    bookmarks: BTreeMap<usize, Game>,
    bookmarked_fruit: usize,
}

impl Playback {
    /// At the start of the replay.
    pub fn new(replay: Replay) -> Self {
        let game = replay.start().expect("every replay starts with a state that has been built before");
        let bookmarks = BTreeMap::from([(0, game.clone())]);
        let (tick, has_this_physics) = (game.ticks(), replay.has_this_physics());
        let mut playback = Self { tick, has_this_physics, replay, game, next_step: 1, bookmarks, bookmarked_fruit: 0 };
        playback.take_due_steps();
        playback
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The present tick, from [`Replay::first_tick`] to [`Replay::last_tick`].
    pub fn current_tick(&self) -> u64 {
        self.tick
    }

    /// Whether the end has been reached.
    pub fn is_finished(&self) -> bool {
        self.next_step == self.replay.body.steps.len()
    }

    /// Advances by one tick, unless it is finished.
    pub fn tick(&mut self) {
        if !self.is_finished() {
            self.game.tick();
            self.tick += 1;
            self.take_due_steps();
        }
    }

    /// Goes to this tick, or to the nearer end.
    pub fn seek(&mut self, tick: u64) {
        let tick = self.start_seek(tick);
        while self.tick < tick {
            self.tick();
        }
    }

    /// The quick part of a [`seek`](Self::seek), which runs no tick. It goes to the goal or to some time before, and
    /// returns the goal. The caller then ticks up to that, over as many frames as it likes.
    pub fn start_seek(&mut self, tick: u64) -> u64 {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        let steps = &self.replay.body.steps;
        let due = steps.partition_point(|&(at, _)| at <= tick);
        if let Some((&index, game)) = self.bookmarks.range(..due).next_back()
            && (tick < self.tick || index >= self.next_step)
        {
            (self.game, self.tick, self.next_step) = (game.clone(), steps[index].0, index + 1);
        }

        let (mut work, mut from, mut last_keyframe) = (0, self.tick, None);
        for (index, (at, step)) in steps.iter().enumerate().take(due).skip(self.next_step) {
            if let Some(keyframe) = step.as_keyframe() {
                work += (at - from) * (keyframe.state.fruit_count() + OVERHEAD_FRUIT) as u64;
                (from, last_keyframe) = (*at, Some((index, keyframe)));
            }
        }
        if let Some((index, keyframe)) = last_keyframe
            && (work > EXACT_SEEK_WORK || !self.has_this_physics)
            && let Ok(game) = Game::restore(self.replay.rules().clone(), &keyframe.state)
        {
            (self.game, self.tick, self.next_step) = (game, from, index + 1);
        }

        self.take_due_steps();
        tick
    }

    fn take_due_steps(&mut self) {
        while let Some((_, step)) = self.replay.body.steps.get(self.next_step).filter(|(at, _)| *at <= self.tick) {
            let mut afresh = None;
            match step {
                Step::Input(input) => self.game.apply(*input),
                Step::Hash(_) => {}
                Step::Rebuild => afresh = rebuilt(&self.game).ok(),
                Step::Keyframe(keyframe) if !keyframe.shows(&self.game) => {
                    afresh = Game::restore(self.replay.rules().clone(), &keyframe.state).ok();
                }
                Step::Keyframe(_) if self.bookmarked_fruit < MAX_BOOKMARKED_FRUIT => {
                    self.bookmarks.entry(self.next_step).or_insert_with(|| {
                        self.bookmarked_fruit += self.game.fruit_count() + OVERHEAD_FRUIT;
                        self.game.clone()
                    });
                }
                Step::Keyframe(_) => {}
            }
            if let Some(game) = afresh {
                self.game = game;
            }
            self.next_step += 1;
        }
    }
}
