//! The steps of a game, as they are written down.

use std::sync::{Arc, OnceLock};

use roundel_game::{ENGINE_FINGERPRINT, Game, Input, Phase, Rules, Snapshot, TICKS_PER_SECOND};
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
    pub(crate) fn of(game: &Game) -> Self {
        Self { hash: game.hash(), state: game.snapshot() }
    }

    pub(crate) fn shows(&self, game: &Game) -> bool {
        self.hash == game.hash() && self.state == game.snapshot()
    }
}

impl Step {
    pub(crate) fn keyframe(game: &Game) -> Self {
        Self::Keyframe(Box::new(Keyframe::of(game)))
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
    /// Each ends at a keyframe, but for the last. Clones share them, so a long game is as quick to clone as a short one.
    chapters: Vec<Arc<Vec<(u64, Step)>>>,
    len: usize,
    bytes: usize,
    keyframe_tick: u64,
}

impl Recording {
    pub(crate) fn of(steps: impl IntoIterator<Item = (u64, Step)>) -> Self {
        let mut recording = Self::default();
        steps.into_iter().for_each(|(tick, step)| recording.push(tick, step));
        recording
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = &(u64, Step)> {
        self.chapters.iter().flat_map(|chapter| chapter.iter())
    }

    pub(crate) fn push(&mut self, tick: u64, step: Step) {
        if self.steps().next_back().is_none_or(|(_, last)| last.as_keyframe().is_some()) {
            self.chapters.push(Arc::default());
        }
        let last_chapter = self.chapters.len() - 1;
        let chapter = Arc::make_mut(&mut self.chapters[last_chapter]);
        match (chapter.last_mut(), &step) {
            // Only the last aim or tilt before a tick or a drop has any effect.
            (Some((last_tick, last @ Step::Input(Input::Aim(_)))), Step::Input(Input::Aim(_)))
            | (Some((last_tick, last @ Step::Input(Input::Tilt(_)))), Step::Input(Input::Tilt(_)))
                if *last_tick == tick =>
            {
                *last = step;
                return;
            }
            (_, Step::Keyframe(_)) => self.keyframe_tick = tick,
            _ => {}
        }
        (self.len, self.bytes) = (self.len + 1, self.bytes + step.bytes());
        chapter.push((tick, step));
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
        while self.len > len
            && let Some(chapter) = self.chapters.pop()
        {
            let (kept, cut) = chapter.split_at(chapter.len().saturating_sub(self.len - len));
            self.len -= cut.len();
            self.bytes -= cut.iter().map(|(_, step)| step.bytes()).sum::<usize>();
            self.chapters.extend((!kept.is_empty()).then(|| Arc::new(kept.to_vec())));
        }
        let last_keyframe = self.steps().rfind(|(_, step)| step.as_keyframe().is_some());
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

/// Names the physics. It changes when the engine or the code of the rules does.
pub(crate) fn physics_version() -> u64 {
    static VERSION: OnceLock<u64> = OnceLock::new();
    *VERSION.get_or_init(|| ENGINE_FINGERPRINT ^ probe())
}

/// The hash of a short fixed game.
fn probe() -> u64 {
    let board = Rules::classic().board;
    let mut game = Game::classic(1);
    [Input::Resize(board.scaled(2.0)), Input::Pour(true)].into_iter().for_each(|input| game.apply(input));
    (0..240).for_each(|_| game.tick());
    [Input::Resize(board), Input::Pour(false)].into_iter().for_each(|input| game.apply(input));
    (0..360).for_each(|_| game.tick());
    game.hash()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_physics_version_depends_on_both_the_engine_and_the_probe() {
        assert!(![probe(), ENGINE_FINGERPRINT].contains(&physics_version()));
    }

    #[test]
    fn a_clone_shares_the_keyframes_and_is_untouched_by_what_follows() {
        let steps = [Step::keyframe(&Game::classic(1)), Step::Hash(1), Step::Hash(2)];
        let mut recording = Recording::of((0..).zip(steps.into_iter().cycle().take(9)));
        let copy = recording.clone();
        recording.truncate(5);
        recording.push(7, Step::Hash(3));
        let ticks = |recording: &Recording| recording.steps().map(|&(tick, _)| tick).collect::<Vec<_>>();
        assert_eq!((ticks(&recording), ticks(&copy)), (vec![0, 1, 2, 3, 4, 7], (0..9).collect()));
        assert_eq!((recording.len(), recording.keyframe_tick), (6, 3));
        assert!(std::ptr::eq(recording.steps().nth(3).unwrap(), copy.steps().nth(3).unwrap()));
    }
}
