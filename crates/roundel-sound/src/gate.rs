//! Thins a crowd of cues to what an ear can follow.

use crate::Cue;
use crate::note::{Kind, Note, Sound};

/// More than the gate lets ring together. Past it a note is refused, so none is ever cut short.
pub(crate) const MAX_VOICES: usize = 48;
/// How long a note counts towards the crowd of its kind.
const MEMORY_SECONDS: f32 = 1.0;
/// A crowd up to this size, such as a short cascade, plays at full loudness.
const SMALL_CROWD: f32 = 2.5;
/// A note that weighs this much more than the one before it may come sooner.
const OUTWEIGHS: f32 = 1.3;
/// How far the speed of a hit strays from 1.
const DETUNE: f32 = 0.03;

/// The least time between two notes of a kind, and the longest that one waits for its turn, in seconds.
fn pace(kind: Kind) -> (f32, f32) {
    match kind {
        Kind::Drop => (0.11, 0.0),
        Kind::Bump => (0.07, 0.0),
        Kind::Merge => (0.075, 0.16),
        Kind::Fanfare | Kind::End => (1.5, 0.0),
        Kind::Pop | Kind::Clink => (0.05, 0.0),
    }
}

/// The recent past of one kind of sound.
#[derive(Clone, Copy, Debug, Default)]
struct Lane {
    last: Option<Sound>,
    last_at: f64,
    last_weight: f32,
    free_at: f64,
    crowd: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    lanes: [Lane; Kind::COUNT],
    /// Steps through 0..1 by the golden ratio, which never repeats.
    variation: f32,
}

impl Gate {
    /// The note to play for a cue that comes at `now`, in seconds; `None` if those before it stand for it.
    pub(crate) fn admit(&mut self, cue: Cue, now: f64) -> Option<Note> {
        let mut note = Note::of(cue)?;
        let kind = note.sound.kind;
        let lane = &mut self.lanes[kind as usize];
        let (gap, patience) = pace(kind);
        let (wait, since) = ((lane.free_at - now).max(0.0) as f32, (now - lane.last_at) as f32);
        let weight = if kind == Kind::Merge { 1.0 + f32::from(note.sound.step) } else { note.gain };
        let refused = if weight > OUTWEIGHS * lane.last_weight {
            wait > patience + 2.5 * gap
        } else {
            wait > patience || (lane.last == Some(note.sound) && since < gap)
        };
        if refused {
            return None;
        }

        // The more notes, the softer each, so that their power together levels off.
        let crowd = lane.crowd * (-since / MEMORY_SECONDS).exp() + 1.0;
        note.gain *= (SMALL_CROWD / crowd).min(1.0).powf(0.7);
        let free_at = now + f64::from(wait + gap);
        *lane = Lane { last: Some(note.sound), last_at: now, last_weight: weight, free_at, crowd };
        match kind {
            // Merges that come together are spread into a run.
            Kind::Merge => note.delay = wait,
            Kind::Fanfare | Kind::End => {}
            Kind::Drop | Kind::Bump | Kind::Pop | Kind::Clink => {
                self.variation = (self.variation + 0.618_034).fract();
                note.speed += DETUNE * (2.0 * self.variation - 1.0);
            }
        }
        Some(note)
    }
}
