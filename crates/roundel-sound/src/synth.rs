//! The synthesiser. Every sound is a sum of tones that swell, glide and die away.

use std::f32::consts::TAU;

/// A tone ends, at exactly zero, when it has decayed to this share of its level.
const FLOOR: f32 = 0.003;
/// Scales every level. The loudest sound then peaks just under the limiter's knee.
const LOUDNESS: f32 = 1.5;

/// A sine wave, or a band of noise around one. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tone {
    hertz: f32,
    level: f32,
    decay: f32,
    start: f32,
    attack: f32,
    glide_from: f32,
    glide: f32,
    noise_hertz: f32,
}

impl Tone {
    /// `decay` is the time constant of its dying away.
    pub(crate) fn new(hertz: f32, level: f32, decay: f32) -> Self {
        Self { hertz, level, decay, start: 0.0, attack: 0.003, glide_from: 1.0, glide: 1.0, noise_hertz: 0.0 }
    }

    pub(crate) fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub(crate) fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Starts at `glide_from` times its pitch, and slides home with the time constant `glide`.
    pub(crate) fn gliding(self, glide_from: f32, glide: f32) -> Self {
        Self { glide_from, glide, ..self }
    }

    /// Smears it into noise, about this far to each side of its pitch.
    pub(crate) fn noisy(self, noise_hertz: f32) -> Self {
        Self { noise_hertz, ..self }
    }
}

/// A tone as it plays. Its rates are per sample.
#[derive(Clone, Debug)]
struct Oscillator {
    wait: usize,
    level: f32,
    phase: f32,
    pitch: f32,
    bend: f32,
    bend_rate: f32,
    swell: f32,
    swell_rate: f32,
    fade: f32,
    fade_rate: f32,
    noise: Option<Noise>,
}

impl Oscillator {
    fn new(tone: &Tone, rate: f32, delay: f32) -> Self {
        let shrink = |seconds: f32| (-1.0 / (seconds * rate)).exp();
        Self {
            wait: ((delay + tone.start) * rate) as usize,
            level: LOUDNESS * tone.level,
            phase: 0.0,
            pitch: tone.hertz / rate,
            bend: tone.glide_from - 1.0,
            bend_rate: shrink(tone.glide),
            swell: 0.0,
            swell_rate: 1.0 / (tone.attack * rate),
            fade: 1.0,
            fade_rate: shrink(tone.decay),
            noise: (tone.noise_hertz > 0.0).then(|| Noise::new(1.0 - shrink(1.0 / (TAU * tone.noise_hertz)))),
        }
    }

    fn add_to(&mut self, samples: &mut [f32]) {
        let skipped = self.wait.min(samples.len());
        self.wait -= skipped;
        for sample in &mut samples[skipped..] {
            if self.fade <= FLOOR {
                return;
            }
            let envelope = self.swell * self.swell * (3.0 - 2.0 * self.swell) * (self.fade - FLOOR);
            let grain = self.noise.as_mut().map_or(1.0, Noise::sample);
            *sample += self.level * envelope * grain * (TAU * self.phase).sin();
            self.phase += self.pitch * (1.0 + self.bend);
            if self.phase >= 1.0 {
                self.phase -= 1.0;
            }
            self.bend *= self.bend_rate;
            self.swell = (self.swell + self.swell_rate).min(1.0);
            self.fade *= self.fade_rate;
        }
    }
}

/// White noise through two low-pass filters, scaled so that its power hardly depends on their width.
#[derive(Clone, Debug)]
struct Noise {
    seed: u32,
    follow: f32,
    stages: [f32; 2],
}

impl Noise {
    fn new(follow: f32) -> Self {
        Self { seed: 1, follow, stages: [0.0; 2] }
    }

    fn sample(&mut self) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.seed.cast_signed() as f32 / i32::MAX as f32;
        self.stages[0] += self.follow * (white - self.stages[0]);
        self.stages[1] += self.follow * (self.stages[0] - self.stages[1]);
        2.0 * self.stages[1] / self.follow.sqrt()
    }
}

/// One playing of a sound, in mono.
#[derive(Clone, Debug)]
pub(crate) struct Voice(Vec<Oscillator>);

impl Voice {
    pub(crate) fn new(tones: &[Tone], rate: f32, delay: f32) -> Self {
        // What is too high for the sample rate would fold back as a wrong note.
        let fits = |tone: &&Tone| tone.hertz * tone.glide_from.max(1.0) < 0.45 * rate;
        Self(tones.iter().filter(fits).map(|tone| Oscillator::new(tone, rate, delay)).collect())
    }

    /// Adds its next samples to these.
    pub(crate) fn add_to(&mut self, samples: &mut [f32]) {
        self.0.retain_mut(|oscillator| {
            oscillator.add_to(samples);
            oscillator.fade > FLOOR
        });
    }

    pub(crate) fn is_over(&self) -> bool {
        self.0.is_empty()
    }
}
