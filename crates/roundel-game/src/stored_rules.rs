//! The rules as files hold them. A new rule needs a `#[serde(default)]` here that plays as older releases did.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Birthplace, Board, Rules, Tier, TierRules};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rules")]
struct StoredRules {
    tiers: Vec<TierRules>,
    opening: Vec<Tier>,
    largest_drop: Tier,
    top_bonus: u32,
    top_pair_vanishes: bool,
    birthplace: Birthplace,
    board: Board,
    headroom: f32,
    gravity: f32,
    release_speed: f32,
    restitution: f32,
    friction: f32,
    wall_friction: f32,
    rolling_resistance: f32,
    reload_ticks: u32,
    growth_ticks: u32,
    danger_ticks: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TierRules")]
struct StoredTierRules {
    name: String,
    radius: f32,
    mass: Option<f32>,
    merge_points: u32,
    burst_points: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Birthplace", rename_all = "snake_case")]
enum StoredBirthplace {
    Lower,
    Midway,
}

/// Counts from 1, as players do.
struct StoredTier;

impl StoredTier {
    fn serialize<S: Serializer>(tier: &Tier, serializer: S) -> Result<S::Ok, S::Error> {
        tier.number().serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Tier, D::Error> {
        std::num::NonZeroU8::deserialize(deserializer).map(|number| Tier::new(number.get()))
    }
}

macro_rules! stored_as {
    ($($public:ty => $stored:ty),*) => {$(
        impl Serialize for $public {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $public {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(deserializer)
            }
        }
    )*};
}

stored_as!(Rules => StoredRules, TierRules => StoredTierRules, Birthplace => StoredBirthplace, Tier => StoredTier);
