//! A cue with its numbers made safe, and rounded to one of a small set of sounds.

use crate::Cue;
use crate::level::within;

/// Sizes are rounded to this many steps above the smallest: two octaves of a pentatonic scale.
pub(crate) const TOP_STEP: u8 = 10;
/// Strengths are rounded to this many degrees of brightness above the dullest. Loudness is not rounded.
pub(crate) const TOP_HARDNESS: u8 = 3;
/// How far to the side the edge of the board sounds.
const WIDTH: f32 = 0.45;
/// A hit that is weaker than this makes no sound.
const LEAST_STRENGTH: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Drop,
    Bump,
    Merge,
    Fanfare,
    End,
    Pop,
    Clink,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Clink as usize + 1;
}

/// All that decides a waveform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sound {
    pub kind: Kind,
    pub step: u8,
    pub hardness: u8,
}

/// A sound, and how to play it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    pub sound: Sound,
    pub gain: f32,
    pub pan: f32,
    /// In seconds.
    pub delay: f32,
    /// Playing speed, near 1, so that no two hits in a row are quite alike.
    pub speed: f32,
}

impl Note {
    /// `None` if the cue is too weak to hear.
    pub(crate) fn of(cue: Cue) -> Option<Self> {
        let (kind, size, strength, pan) = match cue {
            Cue::Drop { size, pan } => (Kind::Drop, size, 1.0, pan),
            Cue::Bump { size, strength, pan } => (Kind::Bump, size, strength, pan),
            Cue::Merge { size, pan } => (Kind::Merge, size, 1.0, pan),
            Cue::Fanfare => (Kind::Fanfare, 0.0, 1.0, 0.0),
            Cue::End => (Kind::End, 0.0, 1.0, 0.0),
            Cue::Pop { size, pan } => (Kind::Pop, size, 1.0, pan),
            Cue::Clink { size, strength, pan } => (Kind::Clink, size, strength, pan),
        };
        let gain = within(strength, 0.0, 1.0);
        let round = |share: f32, top: u8| (within(share, 0.0, 1.0) * f32::from(top)).round() as u8;
        let sound = Sound { kind, step: round(size, TOP_STEP), hardness: round(gain, TOP_HARDNESS) };
        let pan = WIDTH * within(pan, -1.0, 1.0);
        (gain >= LEAST_STRENGTH).then_some(Self { sound, gain, pan, delay: 0.0, speed: 1.0 })
    }
}
