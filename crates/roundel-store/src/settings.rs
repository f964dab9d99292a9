//! What the player has chosen, apart from any one game.

use serde::{Deserialize, Serialize};

use crate::{Error, envelope};

const KIND: &str = "settings";

/// The player's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// From 0 to 1.
    pub volume: f32,
    /// Whether sound is off. The volume is kept for when it is on again.
    pub muted: bool,
    /// A BCP 47 tag, such as `zh-Hans`. `None` follows the system.
    pub language: Option<String>,
    /// Whether to leave out motion that is only for show. `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// Whether keys or a sensor may tilt the board.
    pub tilt: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 0.7, muted: false, language: None, reduced_motion: None, tilt: false }
    }
}

impl Settings {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote. A missing key has its default, and the volume is clamped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        envelope::open(&[KIND], bytes).map(Self::in_range)
    }

    /// The file of the settings.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(KIND, &self.clone().in_range())
    }

    pub(crate) fn in_range(self) -> Self {
        let volume = if self.volume.is_nan() { Self::default().volume } else { self.volume.clamp(0.0, 1.0) };
        Self { volume, ..self }
    }
}
