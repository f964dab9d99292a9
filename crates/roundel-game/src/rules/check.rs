//! The limits of the rules. Each fault comes with its key in a rules file, so that the reader can name the line.

use super::{Rules, TierRules};
use crate::error::check_range;
use crate::{Error, TICKS_PER_SECOND};

/// Longer waits are surely mistakes.
pub(super) const MAX_WAIT_SECONDS: u32 = 60;
/// The most for the board's sides and the headroom.
pub(super) const MAX_LENGTH: f32 = 10_000.0;
pub(super) const MAX_TIERS: usize = 32;
const MAX_NAME_CHARACTERS: usize = 64;
const MAX_OPENING: f32 = 1000.0;

/// Where a rules file holds a rule.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "toml"), allow(dead_code))]
pub(super) enum Place {
    Key(&'static str),
    /// An item of a list, from 0.
    Item(&'static str, usize),
    /// A key of a tier, from 0.
    InTier(usize, &'static str),
}

pub(super) fn rules(rules: &Rules) -> Result<(), (Place, Error)> {
    let at = |place| move |error| (place, error);
    let range = |key, quantity, value, min, max| check_range(quantity, value, min, max).map_err(at(Place::Key(key)));

    tier_count(rules.tiers.len())?;
    range("width", "the board's width", rules.board.width, 10.0, MAX_LENGTH)?;
    range("height", "the board's height", rules.board.height, 10.0, MAX_LENGTH)?;
    for (index, tier) in rules.tiers.iter().enumerate() {
        name(tier, index + 1).map_err(at(Place::InTier(index, "name")))?;
        radius(rules, index).map_err(at(Place::InTier(index, "radius")))?;
        check_range(&format!("the mass of tier {}", index + 1), tier.mass.unwrap_or(1.0), 1e-3, 1e9)
            .map_err(at(Place::InTier(index, "mass")))?;
    }

    rules.check_tier("a dropped tier", rules.largest_drop).map_err(at(Place::Key("largest_drop")))?;
    range("opening", "the number of opening drops", rules.opening.len() as f32, 0.0, MAX_OPENING)?;
    for (index, &tier) in rules.opening.iter().enumerate() {
        rules.check_tier("a dropped tier", tier).map_err(at(Place::Item("opening", index)))?;
    }
    let diameter = 2.0 * largest_held_radius(rules);
    range("headroom", "the headroom, which holds the largest drop,", rules.headroom, diameter, MAX_LENGTH)?;

    let longest = (MAX_WAIT_SECONDS * TICKS_PER_SECOND) as f32;
    range("gravity", "gravity", rules.gravity, 1.0, 100_000.0)?;
    range("release_speed", "the release speed", rules.release_speed, 0.0, 100_000.0)?;
    range("restitution", "restitution", rules.restitution, 0.0, 1.0)?;
    range("friction", "friction", rules.friction, 0.0, 10.0)?;
    range("wall_friction", "wall friction", rules.wall_friction, 0.0, 10.0)?;
    range("rolling_resistance", "rolling resistance", rules.rolling_resistance, 0.0, 1.0)?;
    range("reload_seconds", "the reload time in ticks", rules.reload_ticks as f32, 1.0, longest)?;
    range("growth_seconds", "the growth time in ticks", rules.growth_ticks as f32, 1.0, longest)?;
    range("danger_seconds", "the danger time in ticks", rules.danger_ticks as f32, 1.0, longest)
}

pub(super) fn tier_count(count: usize) -> Result<(), (Place, Error)> {
    let odd_one = Place::Item("tier", count.saturating_sub(1).min(MAX_TIERS));
    check_range("the number of tiers", count as f32, 2.0, MAX_TIERS as f32).map_err(|error| (odd_one, error))
}

pub(super) fn largest_held_radius(rules: &Rules) -> f32 {
    rules.radius(rules.opening.iter().copied().fold(rules.largest_drop, Ord::max))
}

fn name(tier: &TierRules, number: usize) -> Result<(), Error> {
    let length = tier.name.chars().count();
    let fault = if length > MAX_NAME_CHARACTERS {
        format!("must have at most {MAX_NAME_CHARACTERS} characters, but has {length}")
    } else if tier.name.contains(char::REPLACEMENT_CHARACTER) {
        "has a broken character; save the file as UTF-8".into()
    } else {
        return Ok(());
    };
    Err(Error::Impossible { cause: format!("the name of tier {number} {fault}") })
}

fn radius(rules: &Rules, index: usize) -> Result<(), Error> {
    let (quantity, radius) = (format!("the radius of tier {}", index + 1), rules.tiers[index].radius);
    check_range(&quantity, radius, 1.0, MAX_LENGTH / 2.0)?;
    let bound = match rules.tiers[..index].last() {
        Some(last) if radius <= last.radius => format!("larger than that of tier {index} ({})", last.radius),
        _ if radius > rules.board.width / 2.0 => {
            format!("at most half the board's width ({})", rules.board.width / 2.0)
        }
        _ => return Ok(()),
    };
    Err(Error::Impossible { cause: format!("{quantity} must be {bound}, but is {radius}") })
}
