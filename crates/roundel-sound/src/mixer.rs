//! Cues in, stereo samples out.

use std::f32::consts::FRAC_PI_4;

use crate::gate::{Gate, MAX_VOICES};
use crate::level::{KNEE, VOLUME_SECONDS, gain_of_volume, soft_clip};
use crate::note::Note;
use crate::synth::Voice;
use crate::{Cue, recipes};

const BLOCK_FRAMES: usize = 128;
/// The time constants of the limiter's ducking and of its recovery.
const DUCK_SECONDS: f32 = 0.002;
const RECOVER_SECONDS: f32 = 0.15;

/// Turns cues into samples. It knows no device and no clock: time passes as samples are rendered.
///
/// ```
/// use roundel_sound::{Cue, Mixer};
///
/// let mut mixer = Mixer::new(48_000);
/// mixer.play(Cue::Fanfare);
/// let mut second = vec![[0.0; 2]; 48_000];
/// mixer.render(&mut second);
/// assert!(second.iter().any(|[left, _]| *left > 0.1));
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    rate: f32,
    frames: u64,
    gate: Gate,
    /// Each with its gain to the left and to the right.
    voices: Vec<(Voice, [f32; 2])>,
    gain: f32,
    wanted_gain: f32,
    recent_peak: f32,
    ducking: f32,
}

impl Mixer {
    /// A mixer at full volume. The sample rate is kept from 8,000 to 384,000.
    pub fn new(sample_rate: u32) -> Self {
        Self {
            rate: sample_rate.clamp(8_000, 384_000) as f32,
            frames: 0,
            gate: Gate::default(),
            voices: Vec::with_capacity(MAX_VOICES),
            gain: 1.0,
            wanted_gain: 1.0,
            recent_peak: KNEE,
            ducking: 1.0,
        }
    }

    /// Starts a cue. In a crowd of its kind it is softened, put off a little or left out.
    pub fn play(&mut self, cue: Cue) {
        if let Some(note) = self.gate.admit(cue, self.seconds()) {
            self.start(note);
        }
    }

    /// From 0 (mute) to 1. What is sounding fades to the new volume.
    pub fn set_volume(&mut self, volume: f32) {
        self.set_gain(gain_of_volume(volume));
    }

    /// Whether every cue has died away.
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Overwrites `frames` with the next samples, left and right. They stay within ±0.95.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.frames += frames.len() as u64;
        for block in frames.chunks_mut(BLOCK_FRAMES) {
            if self.is_silent() {
                (self.gain, self.recent_peak, self.ducking) = (self.wanted_gain, KNEE, 1.0);
                return;
            }
            self.voices.retain_mut(|(voice, [left, right])| {
                let mut mono = [0.0; BLOCK_FRAMES];
                voice.add_to(&mut mono[..block.len()]);
                for (frame, sample) in block.iter_mut().zip(mono) {
                    *frame = [frame[0] + *left * sample, frame[1] + *right * sample];
                }
                !voice.is_over()
            });
            self.limit(block);
        }
    }

    /// How much has been rendered.
    pub(crate) fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    pub(crate) fn set_gain(&mut self, gain: f32) {
        self.wanted_gain = gain;
        if self.is_silent() {
            self.gain = gain;
        }
    }

    pub(crate) fn start(&mut self, note: Note) {
        if self.voices.len() < MAX_VOICES {
            let (right, left) = ((1.0 + note.pan) * FRAC_PI_4).sin_cos();
            let voice = Voice::new(&recipes::tones(note.sound), self.rate / note.speed, note.delay);
            self.voices.push((voice, [note.gain * left, note.gain * right]));
        }
    }

    /// Ducks a loud passage, rounds off what is too quick for that, and applies the volume.
    fn limit(&mut self, block: &mut [[f32; 2]]) {
        let [duck, recover, ease] =
            [DUCK_SECONDS, RECOVER_SECONDS, VOLUME_SECONDS].map(|time| 1.0 / (time * self.rate));
        for frame in block {
            self.recent_peak = (self.recent_peak * (1.0 - recover)).max(frame[0].abs()).max(frame[1].abs()).max(KNEE);
            self.ducking += duck * (KNEE / self.recent_peak - self.ducking);
            let change = self.wanted_gain - self.gain;
            self.gain = if change.abs() < 1e-5 { self.wanted_gain } else { self.gain + ease * change };
            *frame = frame.map(|sample| self.gain * soft_clip(self.ducking * sample));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_that_skip_the_gate_are_capped_and_limited() {
        let mut mixer = Mixer::new(48_000);
        (0..1000).for_each(|_| mixer.start(Note::of(Cue::Merge { size: 1.0, pan: 0.0 }).unwrap()));
        assert_eq!(mixer.voices.len(), MAX_VOICES);
        let mut frames = vec![[0.0; 2]; 9600];
        mixer.render(&mut frames);
        let peak = |frames: &[[f32; 2]]| frames.iter().fold(0.0, |peak, frame| frame[0].abs().max(peak));
        assert!(peak(&frames) < 0.95);
        assert!((0.4..0.8).contains(&peak(&frames[4800..])), "it is turned down, and no longer bent");
    }
}
