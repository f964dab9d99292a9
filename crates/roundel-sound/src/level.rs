//! Loudness: the volume's curve, and the ceiling that no sample passes.

/// Samples under this are left as they are.
pub(crate) const KNEE: f32 = 0.7;
const CEILING: f32 = 0.95;
/// The time constant of a change of volume.
pub(crate) const VOLUME_SECONDS: f32 = 0.015;

/// `clamp`, with 0 for NaN.
pub(crate) fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(least, most) }
}

/// Squared, so that a slider's steps sound about even.
pub(crate) fn gain_of_volume(volume: f32) -> f32 {
    within(volume, 0.0, 1.0).powi(2)
}

/// Bends what is over the knee smoothly towards the ceiling.
pub(crate) fn soft_clip(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - KNEE, CEILING - KNEE);
    if over > 0.0 { (KNEE + room * over / (room + over)).copysign(sample) } else { sample }
}
