//! Rules as a commented file to start from.

use std::fmt;

use super::VERSION;
use super::text::printable;
use crate::{Birthplace, Rules, TICKS_PER_SECOND};

pub(super) struct RulesFile<'a>(pub &'a Rules);

const TITLE: &str = "\
# Rules for Roundel. Play by them with: roundel --rules FILE
# Only the tiers' radii are required: any other line may be left out.";

const TIERS: &str = "\
# The fruit, smallest first: 2 to 32 tiers. All the keys above must stay above them.
#   radius        larger than the last tier's, from 1 to half the width
#   mass          without it, a fruit weighs as much as its area
#   merge_points  for merging two of these
#   burst_points  for each one left when the game is lost";

impl fmt::Display for RulesFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.0;
        let opening: Vec<_> = rules.opening.iter().map(|tier| tier.number().to_string()).collect();
        let birthplace = match rules.birthplace {
            Birthplace::Lower => "\"lower\"",
            Birthplace::Midway => "\"midway\"",
        };

        writeln!(f, "{TITLE}\nversion = {VERSION}\n\n# The standard board, in the same unit as the radii")?;
        key(f, "width", rules.board.width, "from wall to wall, 10 to 10000")?;
        key(f, "height", rules.board.height, "from the floor to the line, 10 to 10000")?;
        key(f, "headroom", rules.headroom, "above the line; the largest drop must fit in it")?;
        writeln!(f, "\n# Drops. Tiers count from 1, and times are 0 to 60 seconds")?;
        key(f, "opening", format_args!("[{}]", opening.join(", ")), "the first drops of every game")?;
        key(f, "largest_drop", rules.largest_drop.number(), "then tiers up to this one come with equal odds")?;
        key(f, "reload_seconds", seconds(rules.reload_ticks), "from one drop to the next")?;
        writeln!(f, "\n# Merging and losing")?;
        key(f, "birthplace", birthplace, "of a merged fruit: at the \"lower\" of the two, or \"midway\"")?;
        key(f, "growth_seconds", seconds(rules.growth_ticks), "for a merged fruit to reach full size")?;
        key(f, "top_bonus", rules.top_bonus, "extra points for making the last tier")?;
        key(f, "top_pair_vanishes", rules.top_pair_vanishes, "whether two of the last tier vanish when they touch")?;
        key(f, "danger_seconds", seconds(rules.danger_ticks), "a fruit over the line this long ends the game")?;
        writeln!(f, "\n# Physics")?;
        key(f, "gravity", rules.gravity, "1 to 100000")?;
        key(f, "release_speed", rules.release_speed, "downward, as a fruit is let go; 0 to 100000")?;
        key(f, "restitution", rules.restitution, "bounce, from 0 (none) to 1 (no loss)")?;
        key(f, "friction", rules.friction, "between fruit, 0 to 10")?;
        key(f, "wall_friction", rules.wall_friction, "on the walls and the floor, 0 to 10")?;
        key(f, "rolling_resistance", rules.rolling_resistance, "0 to 1; at 0 a lone fruit rolls for ever")?;

        writeln!(f, "\n{TIERS}")?;
        for tier in &rules.tiers {
            let name = printable(&tier.name.replace('\\', "\\\\").replace('"', "\\\""));
            writeln!(f, "\n[[tier]]\nname = \"{name}\"\nradius = {}", tier.radius)?;
            if let Some(mass) = tier.mass {
                writeln!(f, "mass = {mass}")?;
            }
            writeln!(f, "merge_points = {}\nburst_points = {}", tier.merge_points, tier.burst_points)?;
        }
        Ok(())
    }
}

fn key(f: &mut fmt::Formatter<'_>, key: &str, value: impl fmt::Display, comment: &str) -> fmt::Result {
    writeln!(f, "{:<31}  # {comment}", format!("{key} = {value}"))
}

/// To a thousandth, which is enough to tell every tick from the next.
fn seconds(ticks: u32) -> f64 {
    (f64::from(ticks) * 1000.0 / f64::from(TICKS_PER_SECOND)).round() / 1000.0
}
