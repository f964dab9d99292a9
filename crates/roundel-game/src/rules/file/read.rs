//! The keys of a rules file, and the values of those that are left out. Both are promised never to change.

use toml::de::DeTable;

use super::table::{Table, Value};
use super::{Fault, VERSION};
use crate::rules::check::{self, MAX_LENGTH, MAX_WAIT_SECONDS, Place};
use crate::{Birthplace, Board, Error, Rules, TICKS_PER_SECOND, Tier, TierRules};

const KEYS: &[&str] = &[
    "version",
    "width",
    "height",
    "headroom",
    "largest_drop",
    "opening",
    "reload_seconds",
    "birthplace",
    "growth_seconds",
    "top_bonus",
    "top_pair_vanishes",
    "danger_seconds",
    "gravity",
    "release_speed",
    "restitution",
    "friction",
    "wall_friction",
    "rolling_resistance",
    "tier",
];
const TIER_KEYS: &[&str] = &["name", "radius", "mass", "merge_points", "burst_points"];
const TIER_TABLES: &str = "tables that each start with [[tier]], in double brackets";

/// The classic board suits a largest radius in this range.
const USUAL_TOP_RADIUS: (f32, f32) = (50.0, 202.0);
/// The classic headroom, in radii of the largest drop.
const HEADROOM_RADII: f32 = 2.5;

pub(super) fn rules(root: &DeTable<'_>) -> Result<Rules, Fault> {
    let file = Table(root);
    // First, since a newer file may well have keys that are unknown here.
    file.read("version", version)?;
    file.allow(KEYS, TIER_KEYS, "under a [[tier]]")?;
    let tiers = tiers(file)?;

    let classic = Rules::classic();
    let count = tiers.len() as u32;
    let tier = |value: Value<'_>| value.whole(1..=count, "a tier's number").map(|number| Tier::new(number as u8));
    let middle = Tier::new(count.div_ceil(2) as u8);
    let largest_drop = file.read("largest_drop", tier)?.unwrap_or(middle.min(classic.largest_drop));
    let opening =
        file.read("opening", |list| list.items("a list, such as [1, 1, 2]")?.into_iter().map(tier).collect())?;

    let scale = if file.get("width").is_some() { 1.0 } else { scale_for(&tiers) };
    let scaled = |classic: f32| (classic * scale).ceil();
    let number = |key, default| file.read(key, Value::number).map(|number| number.unwrap_or(default));
    let length = |key, default: f32| number(key, default.min(MAX_LENGTH));
    let mut rules = Rules {
        tiers,
        opening: opening.unwrap_or_else(|| classic.opening.iter().map(|&tier| tier.min(largest_drop)).collect()),
        largest_drop,
        top_bonus: file.read("top_bonus", points)?.unwrap_or(classic.top_bonus),
        top_pair_vanishes: file.read("top_pair_vanishes", Value::flag)?.unwrap_or(classic.top_pair_vanishes),
        birthplace: file.read("birthplace", birthplace)?.unwrap_or(classic.birthplace),
        board: Board::new(
            length("width", scaled(classic.board.width))?,
            length("height", scaled(classic.board.height))?,
        ),
        headroom: scaled(classic.headroom),
        gravity: number("gravity", scaled(classic.gravity))?,
        release_speed: number("release_speed", scaled(classic.release_speed))?,
        restitution: number("restitution", classic.restitution)?,
        friction: number("friction", classic.friction)?,
        wall_friction: number("wall_friction", classic.wall_friction)?,
        rolling_resistance: number("rolling_resistance", classic.rolling_resistance)?,
        reload_ticks: file.read("reload_seconds", ticks)?.unwrap_or(classic.reload_ticks),
        growth_ticks: file.read("growth_seconds", ticks)?.unwrap_or(classic.growth_ticks),
        danger_ticks: file.read("danger_seconds", ticks)?.unwrap_or(classic.danger_ticks),
    };
    rules.headroom = length("headroom", rules.headroom.max(HEADROOM_RADII * check::largest_held_radius(&rules)))?;
    check::rules(&rules).map_err(|fault| locate(file, fault))?;
    Ok(rules)
}

fn version(value: Value<'_>) -> Result<(), Fault> {
    match value.whole(1..=u32::MAX, "").map_err(|_| value.must_be(&VERSION.to_string()))? {
        ..=VERSION => Ok(()),
        newer => Err(value.fault(format!("version {newer} needs a newer Roundel; this one reads version {VERSION}"))),
    }
}

fn tiers(file: Table<'_>) -> Result<Vec<TierRules>, Fault> {
    let Some(list) = file.read("tier", |list| list.items(TIER_TABLES))? else {
        let cause = "there are no tiers; a game needs at least two [[tier]] tables, each with a radius".into();
        return Err(Fault { offset: None, cause });
    };
    let tiers = (1..).zip(list).map(|(number, item)| tier(number, item)).collect::<Result<Vec<_>, _>>()?;
    check::tier_count(tiers.len()).map_err(|fault| locate(file, fault))?;
    Ok(tiers)
}

fn tier(number: u32, item: Value<'_>) -> Result<TierRules, Fault> {
    let table = item.table(TIER_TABLES)?;
    table.allow(TIER_KEYS, KEYS, "above the first [[tier]]")?;
    let radius = table.read("radius", Value::number)?;
    Ok(TierRules {
        name: table.read("name", Value::text)?.map_or_else(|| format!("tier {number}"), str::to_owned),
        radius: radius.ok_or_else(|| item.fault(format!("tier {number} needs a `radius`")))?,
        mass: table.read("mass", Value::number)?,
        merge_points: table.read("merge_points", points)?.unwrap_or(number),
        burst_points: table.read("burst_points", points)?.unwrap_or(number),
    })
}

/// How much larger than the classic ones the board and its speeds must be to suit these fruit.
fn scale_for(tiers: &[TierRules]) -> f32 {
    // Held to the limits, so that a wild radius is blamed itself, and not the board that it led to.
    let top = tiers.iter().map(|tier| tier.radius).fold(1.0, f32::max).min(MAX_LENGTH);
    top / top.clamp(USUAL_TOP_RADIUS.0, USUAL_TOP_RADIUS.1)
}

fn points(value: Value<'_>) -> Result<u32, Fault> {
    value.whole(0..=u32::MAX, "a whole number")
}

/// The nearest tick, and at least one.
fn ticks(value: Value<'_>) -> Result<u32, Fault> {
    match value.number() {
        Ok(seconds) if (0.0..=MAX_WAIT_SECONDS as f32).contains(&seconds) => {
            Ok(((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1))
        }
        _ => Err(value.must_be(&format!("a number from 0 to {MAX_WAIT_SECONDS}"))),
    }
}

fn birthplace(value: Value<'_>) -> Result<Birthplace, Fault> {
    match value.text() {
        Ok("lower") => Ok(Birthplace::Lower),
        Ok("midway") => Ok(Birthplace::Midway),
        _ => Err(value.must_be("\"lower\" or \"midway\"")),
    }
}

fn locate(file: Table<'_>, (place, error): (Place, Error)) -> Fault {
    let item = |key, index: usize| file.get(key)?.items("").ok()?.get(index).copied();
    let value = match place {
        Place::Key(key) => file.get(key),
        Place::Item(key, index) => item(key, index).or(file.get(key)),
        Place::InTier(index, key) => item("tier", index).and_then(|tier| tier.table("").ok()?.get(key)),
    };
    Fault { offset: value.map(Value::offset), cause: error.to_string() }
}
