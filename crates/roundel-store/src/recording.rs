//! The steps of a game, as they are written down.

use std::sync::OnceLock;

use roundel_game::{Game, Input, Phase, Rules, Snapshot, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// The least and the most ticks between keyframes. A larger pile gets fewer, to keep the file small.
const MIN_KEYFRAME_GAP: u64 = 5 * TICKS_PER_SECOND as u64;
pub(crate) const MAX_KEYFRAME_GAP: u64 = 60 * TICKS_PER_SECOND as u64;
const GAP_TICKS_A_FRUIT: u64 = 4;

// The most JSON that each can take, so that a recording knows when it nears the limit on a file.
const STEP_BYTES: usize = 80;
const KEYFRAME_BYTES: usize = 800;
const FRUIT_BYTES: usize = 160;
const FULL_BYTES: usize = 90_000_000;

/// Something that happened between two ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    Input(Input),
    /// The game's hash.
    Hash(u64),
    Keyframe(Box<Keyframe>),
    /// The game was rebuilt from its own plain state, as loading a save does.
    Rebuild,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub hash: u64,
    pub state: Snapshot,
}

impl Keyframe {
    pub(crate) fn shows(&self, game: &Game) -> bool {
        self.hash == game.hash() && self.state == game.snapshot()
    }
}

impl Step {
    pub(crate) fn keyframe(game: &Game) -> Self {
        Self::Keyframe(Box::new(Keyframe { hash: game.hash(), state: game.snapshot() }))
    }

    pub(crate) fn as_keyframe(&self) -> Option<&Keyframe> {
        if let Self::Keyframe(keyframe) = self { Some(keyframe) } else { None }
    }

    fn bytes(&self) -> usize {
        self.as_keyframe().map_or(STEP_BYTES, |keyframe| KEYFRAME_BYTES + FRUIT_BYTES * keyframe.state.fruit_count())
    }
}

/// Steps, each with the number of ticks before it. The first is a keyframe, which the game was built from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recording {
    pub steps: Vec<(u64, Step)>,
    bytes: usize,
    keyframe_tick: u64,
}

impl Recording {
    pub(crate) fn of(steps: impl IntoIterator<Item = (u64, Step)>) -> Self {
        let mut recording = Self::default();
        steps.into_iter().for_each(|(tick, step)| recording.push(tick, step));
        recording
    }

    pub(crate) fn push(&mut self, tick: u64, step: Step) {
        match (self.steps.last_mut(), &step) {
            // Only the last aim before a tick or a drop has any effect.
            (Some((last_tick, last @ Step::Input(Input::Aim(_)))), Step::Input(Input::Aim(_)))
                if *last_tick == tick =>
            {
                *last = step;
                return;
            }
            (_, Step::Keyframe(_)) => self.keyframe_tick = tick,
            _ => {}
        }
        self.bytes += step.bytes();
        self.steps.push((tick, step));
    }

    /// Call it after each tick. It adds the hash every second, and a keyframe when one is due.
    pub(crate) fn observe(&mut self, game: &Game, phase_before: Phase) {
        let gap = (GAP_TICKS_A_FRUIT * game.fruit_count() as u64).clamp(MIN_KEYFRAME_GAP, MAX_KEYFRAME_GAP);
        if game.ticks() - self.keyframe_tick >= gap || game.phase() != phase_before {
            self.push(game.ticks(), Step::keyframe(game));
        } else if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.push(game.ticks(), Step::Hash(game.hash()));
        }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.bytes -= self.steps.drain(len..).map(|(_, step)| step.bytes()).sum::<usize>();
        let last_keyframe = self.steps.iter().rfind(|(_, step)| step.as_keyframe().is_some());
        self.keyframe_tick = last_keyframe.map_or(0, |&(tick, _)| tick);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes > FULL_BYTES
    }
}

/// The game, built afresh from its plain state.
pub(crate) fn rebuilt(game: &Game) -> Result<Game, roundel_game::Error> {
    Game::restore(game.rules().clone(), &game.snapshot())
}

/// Names the physics: the hash of a short fixed game, which changes when the engine or the code of the rules does.
pub(crate) fn physics_version() -> u64 {
    static VERSION: OnceLock<u64> = OnceLock::new();
    *VERSION.get_or_init(|| {
        let board = Rules::classic().board;
        let mut game = Game::classic(1);
        [Input::Resize(board.scaled(2.0)), Input::Pour(true)].into_iter().for_each(|input| game.apply(input));
        (0..240).for_each(|_| game.tick());
        [Input::Resize(board), Input::Pour(false)].into_iter().for_each(|input| game.apply(input));
        (0..360).for_each(|_| game.tick());
        game.hash()
    })
}
