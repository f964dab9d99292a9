//! What each sound is made of. All that has a tune is in C major pentatonic, where no two notes clash.

use crate::note::{Kind, Sound, TOP_HARDNESS, TOP_STEP};
use crate::synth::Tone;

const MIDDLE_C: f32 = 261.63;

pub(crate) fn tones(sound: Sound) -> Vec<Tone> {
    let size = f32::from(sound.step) / f32::from(TOP_STEP);
    let hardness = f32::from(sound.hardness) / f32::from(TOP_HARDNESS);
    match sound.kind {
        Kind::Drop => drop(size),
        Kind::Bump => bump(size, hardness),
        Kind::Merge => merge(sound.step, size),
        Kind::Fanfare => fanfare(),
        Kind::End => end(),
        Kind::Pop => pop(size),
        Kind::Clink => clink(size, hardness),
    }
}

/// The pitch this many steps up the scale from middle C.
fn scale(step: u8) -> f32 {
    let semitones = 12 * (step / 5) + [0, 2, 4, 7, 9][usize::from(step % 5)];
    MIDDLE_C * (f32::from(semitones) / 12.0).exp2()
}

/// From `small` to `large` in even musical steps.
fn between(small: f32, large: f32, size: f32) -> f32 {
    small * (large / small).powf(size)
}

/// A wooden bar under a soft mallet.
fn mallet(hertz: f32, level: f32, decay: f32, start: f32) -> [Tone; 3] {
    [(1.0, 1.0, 1.0), (2.0, 0.25, 0.6), (4.0, 0.12, 0.25)]
        .map(|(ratio, share, ring)| Tone::new(hertz * ratio, level * share, decay * ring).at(start))
}

/// A small falling breath.
fn drop(size: f32) -> Vec<Tone> {
    let hertz = between(480.0, 260.0, size);
    vec![
        Tone::new(hertz, 0.13, 0.03).gliding(1.7, 0.03).attack(0.012),
        Tone::new(2.5 * hertz, 0.025, 0.035).gliding(1.6, 0.05).attack(0.025).noisy(400.0),
    ]
}

/// A thud, with overtones that a phone's speaker can carry, and a slap when it is hard.
fn bump(size: f32, hardness: f32) -> Vec<Tone> {
    let (hertz, decay) = (between(290.0, 105.0, size), between(0.024, 0.05, size));
    let attack = between(0.007, 0.002, hardness);
    vec![
        Tone::new(hertz, 0.24, decay).gliding(1.4, 0.012).attack(attack),
        Tone::new(2.3 * hertz, 0.05 + 0.07 * hardness, 0.6 * decay).attack(attack),
        Tone::new(4.1 * hertz, 0.01 + 0.06 * hardness, 0.35 * decay).attack(attack),
        Tone::new(between(1700.0, 1000.0, size), 0.06 * hardness, 0.007).attack(attack).noisy(700.0),
    ]
}

/// A gulp that deepens with size, a splash with droplets, and a note that climbs, so that a cascade is a rising run.
fn merge(step: u8, size: f32) -> Vec<Tone> {
    let (note, gulp) = (scale(step + 2), between(620.0, 170.0, size));
    let mut tones = vec![
        Tone::new(gulp, between(0.2, 0.28, size), between(0.028, 0.07, size)).gliding(0.45, 0.022).attack(0.005),
        Tone::new(between(2400.0, 1300.0, size), 0.055, between(0.018, 0.05, size)).gliding(0.6, 0.03).noisy(700.0),
    ];
    tones.extend(mallet(note, 0.19, between(0.085, 0.17, size), 0.025));
    let droplets = [(0.06, 12), (0.105, 14), (0.14, 11), (0.19, 15), (0.25, 13)];
    for (start, pitch) in droplets.into_iter().take(2 + usize::from(step) / 3) {
        let hertz = scale(pitch + step % 3);
        tones.push(Tone::new(hertz, 0.06 - 0.15 * start, 0.012).gliding(0.6, 0.01).at(start));
    }
    if size >= 0.5 {
        tones.push(Tone::new(0.5 * note, 0.09 * size, 0.17).attack(0.015).at(0.025));
    }
    tones
}

/// A run up the chord, which then rings. It leaves room for the merge that it follows.
fn fanfare() -> Vec<Tone> {
    let run = [(3, 0.16), (5, 0.26), (7, 0.36), (8, 0.46), (7, 0.62)];
    let mut tones: Vec<Tone> = run.iter().flat_map(|&(step, start)| mallet(scale(step), 0.22, 0.11, start)).collect();
    for (step, level, start) in [(0, 0.1, 0.72), (5, 0.09, 0.73), (7, 0.08, 0.74), (8, 0.08, 0.75), (10, 0.16, 0.76)] {
        tones.extend(mallet(scale(step), level, 0.36, start));
    }
    tones
        .extend([(13, 0.92), (15, 1.02), (17, 1.12)].map(|(step, start)| Tone::new(scale(step), 0.035, 0.1).at(start)));
    tones
}

/// Three steps down to a soft minor chord.
fn end() -> Vec<Tone> {
    let fall = [(7, 0.0), (5, 0.2), (4, 0.4)];
    let mut tones: Vec<Tone> = fall.iter().flat_map(|&(step, start)| mallet(scale(step), 0.2, 0.15, start)).collect();
    for hertz in [0.5 * scale(4), scale(0), scale(2)] {
        tones.extend(mallet(hertz, 0.09, 0.36, 0.68).map(|tone| tone.attack(0.03)));
    }
    tones
}

/// A bubble.
fn pop(size: f32) -> Vec<Tone> {
    let hertz = between(1100.0, 380.0, size);
    vec![
        Tone::new(hertz, 0.13, between(0.014, 0.028, size)).gliding(0.5, 0.012),
        Tone::new(2.0 * hertz, 0.025, 0.006).noisy(800.0),
    ]
}

/// A struck disc. Its modes are not harmonic, and the lowest is split in two, which makes it shimmer.
fn clink(size: f32, hardness: f32) -> Vec<Tone> {
    let (hertz, decay) = (between(2900.0, 1150.0, size), between(0.04, 0.085, size));
    let bright = 0.3 + 0.7 * hardness;
    let modes = [
        (1.0, 0.11, 1.0),
        (1.007, 0.05, 1.0),
        (1.73, 0.07 * bright, 0.7),
        (2.33, 0.06 * bright, 0.5),
        (3.91, 0.04 * hardness, 0.3),
    ];
    let ring = modes.map(|(ratio, level, ring)| Tone::new(hertz * ratio, level, decay * ring));
    let knock = [Tone::new(0.3 * hertz, 0.05, 0.008), Tone::new(4500.0, 0.04 * bright, 0.003).noisy(1800.0)];
    ring.into_iter().chain(knock).map(|tone| tone.attack(0.001)).collect()
}
