//! The turn of gravity, in whole numbers so that it has the same bits everywhere.

use serde::{Deserialize, Serialize};

use crate::error::check_range;
use crate::{Error, Game, Rules, Vec2};

/// Full tilt, in the unit of [`Tilt`].
const FULL: i16 = 240;
/// The wanted tilt is a multiple of this: about two degrees.
const NOTCH: i16 = 30;
/// An input must be this many notches from the wanted tilt to change it, so that jitter between two does nothing.
const SLACK: f32 = 0.9;
/// A tick covers one part in this many of the way that is left, up to `MAX_TURN`.
const EASE: u16 = 5;
const MAX_TURN: u16 = 16;
/// The tangent of half the full tilt of 15 degrees.
const HALF_TANGENT: f32 = 0.131_652_5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tilt {
    now: i16,
    wanted: i16,
}

impl Tilt {
    pub(super) fn ask(&mut self, tilt: f32) {
        let notches = tilt.clamp(-1.0, 1.0) * f32::from(FULL / NOTCH);
        // False for NaN.
        if (notches - f32::from(self.wanted / NOTCH)).abs() > SLACK {
            self.wanted = notches.round() as i16 * NOTCH;
        }
    }

    /// Turns for one tick, and says whether it moved.
    pub(super) fn ease(&mut self) -> bool {
        let way = self.wanted - self.now;
        self.now += way.signum() * way.unsigned_abs().div_ceil(EASE).min(MAX_TURN) as i16;
        way != 0
    }

    pub(super) fn is_steady(self) -> bool {
        self.now == self.wanted
    }

    pub(super) fn is_level(&self) -> bool {
        *self == Self::default()
    }

    /// By the half-angle formulas, which keep the magnitude and need no trigonometry.
    pub(super) fn gravity(self, rules: &Rules) -> Vec2 {
        let t = HALF_TANGENT * share(self.now);
        Vec2::new(2.0 * t / (1.0 + t * t), (1.0 - t * t) / (1.0 + t * t)) * rules.gravity
    }

    pub(super) fn check(self) -> Result<(), Error> {
        check_range("the tilt", share(self.now), -1.0, 1.0)?;
        check_range("the wanted tilt", share(self.wanted), -1.0, 1.0)
    }

    /// Nothing while level, so that the hash of a game without tilt does not depend on this module.
    pub(super) fn state(self) -> Option<u64> {
        (!self.is_level()).then(|| u64::from(self.now.cast_unsigned()) << 16 | u64::from(self.wanted.cast_unsigned()))
    }
}

fn share(tilt: i16) -> f32 {
    f32::from(tilt) / f32::from(FULL)
}

impl Game {
    /// The present tilt, from -1 (left) to 1 (right).
    pub fn tilt(&self) -> f32 {
        share(self.tilt.now)
    }

    /// The tilt that it is easing to, a multiple of an eighth.
    pub fn wanted_tilt(&self) -> f32 {
        share(self.tilt.wanted)
    }

    /// The present acceleration of a falling fruit.
    pub fn gravity(&self) -> Vec2 {
        self.tilt.gravity(&self.rules)
    }
}
