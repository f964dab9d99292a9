//! What a ball's colour says.

use fastrand::Rng;
use roundel_physics::{Ball, Body, World};

use crate::colour::{Colour, MELON, WHITE};

const OWN_COLOURS: [u32; 7] = [0xf5445c, 0xff9618, 0xffcf24, 0x72c936, 0x2fb9b0, 0xa55cf0, 0xff8fa8];
/// From the least to the most.
const RAMP: [Colour; 5] =
    [Colour::hex(0x33418f), Colour::hex(0x2a9db5), Colour::hex(0x72c936), Colour::hex(0xffb81f), MELON];
/// The share of balls that may be past the top of a scale, so that one outlier does not wash out the rest.
const OUTLIERS: f32 = 0.02;
/// The speed scale's lowest top, in radii a second. Below it, the last tremor of a pile would look like a storm.
const LEAST_TOP_SPEED: f32 = 8.0;

/// What a ball's colour says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// Nothing: each ball keeps a colour of its own.
    #[default]
    Plain,
    /// Its speed.
    Speed,
    /// The sum of the forces that press on it.
    Load,
    /// Whether it sleeps, at the bottom of the scale, or is awake, at the top.
    Sleep,
}

impl Colouring {
    /// The colour at `share` of the way up a scale, as sRGB and alpha.
    pub fn scale_colour(share: f32) -> [u8; 4] {
        let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
        let below = (along as usize).min(RAMP.len() - 2);
        RAMP[below].mixed(RAMP[below + 1], along - below as f32).0
    }

    /// The colour of each of `balls`, and the value at the top of the scale.
    pub(super) fn paint(self, world: &World, balls: &[Ball]) -> (Vec<Colour>, f32) {
        let (values, least_top): (Vec<f32>, f32) = match self {
            Self::Plain => return (balls.iter().map(own_colour).collect(), 0.0),
            Self::Speed => {
                let radius = balls.iter().map(|ball| ball.radius).sum::<f32>() / balls.len().max(1) as f32;
                (balls.iter().map(|ball| ball.velocity.length()).collect(), LEAST_TOP_SPEED * radius)
            }
            Self::Load => (loads(world, balls), 0.0),
            Self::Sleep => (balls.iter().map(|ball| f32::from(ball.awake)).collect(), 1.0),
        };
        let top = top_of(&values).max(least_top);
        let colour = |value: &f32| Colour(Self::scale_colour(value / top.max(f32::MIN_POSITIVE)));
        (values.iter().map(colour).collect(), top)
    }
}

fn top_of(values: &[f32]) -> f32 {
    let mut values: Vec<f32> = values.iter().copied().filter(|&value| value > 0.0).collect();
    let outliers = (OUTLIERS * values.len() as f32) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(outliers, |a, b| b.total_cmp(a)).1 }
}

fn loads(world: &World, balls: &[Ball]) -> Vec<f32> {
    let mut by_index = vec![0.0; balls.last().map_or(0, |ball| ball.id.index() + 1)];
    for contact in world.contacts() {
        by_index[contact.ball.index()] += contact.force;
        if let Body::Ball(other) = contact.other {
            by_index[other.index()] += contact.force;
        }
    }
    balls.iter().map(|ball| by_index[ball.id.index()]).collect()
}

pub(crate) fn own_colour(ball: &Ball) -> Colour {
    Colour::hex(OWN_COLOURS[Rng::with_seed(ball.id.index() as u64).usize(..OWN_COLOURS.len())])
}

/// The dark and the pale that go with a ball's skin.
pub(crate) fn shades(skin: Colour) -> (Colour, Colour) {
    (skin.mixed(Colour::hex(0x2a0f14), 0.62), skin.mixed(WHITE, 0.8))
}
