//! The rules, as plain data.

mod check;
#[cfg(feature = "toml")]
pub(crate) mod file;

use crate::error::check_range;
use crate::{Board, Error};

/// A rung of the chain of fruit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tier(u8);

impl Tier {
    /// The tier with this number, counting from 1 as players do. 0 is taken as 1.
    pub const fn new(number: u8) -> Self {
        Self(number.saturating_sub(1))
    }

    /// The number, from 1.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The place in [`Rules::tiers`], from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the rules say of one tier.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TierRules {
    /// The fruit's name: up to 64 characters. It may be a user's text, so escape it before it reaches a terminal.
    pub name: String,
    /// The full-grown radius, larger than the last tier's.
    pub radius: f32,
    /// The mass. `None` means the full-grown area.
    pub mass: Option<f32>,
    /// Points for merging two of these.
    pub merge_points: u32,
    /// Points for each one left at the end.
    pub burst_points: u32,
}

impl TierRules {
    /// A tier as heavy as its area, whose merge and burst are each worth `points`.
    pub fn new(name: impl Into<String>, radius: f32, points: u32) -> Self {
        Self { name: name.into(), radius, mass: None, merge_points: points, burst_points: points }
    }
}

/// Where a merged fruit appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Birthplace {
    /// Where the lower of the two was.
    Lower,
    /// Midway between the two.
    Midway,
}

/// A set of rules. Start from [`Rules::classic`] and change what you like; a new game checks the result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The chain of fruit, smallest first: 2 to 32 tiers.
    pub tiers: Vec<TierRules>,
    /// The first drops of every game: up to 1,000.
    pub opening: Vec<Tier>,
    /// After the opening, every tier up to this one is dealt with equal odds.
    pub largest_drop: Tier,
    /// Extra points for making a fruit of the top tier.
    pub top_bonus: u32,
    /// Whether two fruit of the top tier vanish when they touch. Otherwise they stay.
    pub top_pair_vanishes: bool,
    /// Where a merged fruit appears.
    pub birthplace: Birthplace,
    /// The standard board.
    pub board: Board,
    /// The room above the line, in the middle of which the held fruit hangs.
    pub headroom: f32,
    /// Downward acceleration.
    pub gravity: f32,
    /// The downward speed of a fruit as it is let go.
    pub release_speed: f32,
    /// The share of the closing speed that a hit gives back.
    pub restitution: f32,
    /// Friction between fruit.
    pub friction: f32,
    /// Friction on the walls and the floor.
    pub wall_friction: f32,
    /// The torque against rolling, as a share of load × radius. Without it a lone fruit never comes to rest.
    pub rolling_resistance: f32,
    /// Ticks from one drop until the next is allowed.
    pub reload_ticks: u32,
    /// Ticks that a merged fruit takes to reach full size.
    pub growth_ticks: u32,
    /// Ticks on end that a fruit must stay over the line to end the game.
    pub danger_ticks: u32,
}

impl Rules {
    /// The names of the built-in sets, the default first.
    pub const NAMES: &[&str] = &["classic", "suika"];

    /// The built-in set with one of the [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "classic" => Some(Self::classic()),
            "suika" => Some(Self::suika()),
            _ => None,
        }
    }

    /// The name of the built-in set that these rules equal, if any does.
    pub fn name(&self) -> Option<&'static str> {
        Self::NAMES.iter().copied().find(|name| Self::named(name).as_ref() == Some(self))
    }

    /// The rules of 合成大西瓜 (2021).
    pub fn classic() -> Self {
        let chain = [
            ("grape", 26.0),
            ("cherry", 39.0),
            ("orange", 54.0),
            ("lemon", 59.5),
            ("kiwi", 76.0),
            ("tomato", 91.5),
            ("peach", 102.0),
            ("pineapple", 129.0),
            ("coconut", 154.0),
            ("half watermelon", 177.0),
            ("big watermelon", 202.0),
        ];
        Self {
            tiers: (1..).zip(chain).map(|(number, (name, radius))| TierRules::new(name, radius, number)).collect(),
            opening: [1, 1, 1, 2, 3, 3, 4].map(Tier::new).to_vec(),
            largest_drop: Tier::new(5),
            top_bonus: 100,
            top_pair_vanishes: false,
            birthplace: Birthplace::Lower,
            board: Board::new(720.0, 980.0),
            headroom: 190.0,
            gravity: 900.0,
            release_speed: 800.0,
            restitution: 0.1,
            friction: 1.0,
            wall_friction: 0.2,
            rolling_resistance: 0.01,
            reload_ticks: 30,
            growth_ticks: 12,
            danger_ticks: 120,
        }
    }

    /// Rules after the console game of 2021: all fruit weigh the same, and two of the largest vanish.
    pub fn suika() -> Self {
        let classic = Self::classic();
        let radii = [27.0, 34.0, 47.0, 56.0, 72.0, 90.0, 104.0, 125.0, 140.0, 175.0, 201.0];
        let tiers = (1..).zip(classic.tiers).zip(radii).map(|((number, TierRules { name, .. }), radius)| TierRules {
            name,
            radius,
            mass: Some(1.0),
            merge_points: number * (number + 1) / 2,
            burst_points: 0,
        });
        Self {
            tiers: tiers.collect(),
            opening: Vec::new(),
            top_bonus: 0,
            top_pair_vanishes: true,
            birthplace: Birthplace::Midway,
            board: Board::new(720.0, 860.0),
            gravity: 1000.0,
            release_speed: 0.0,
            friction: 0.4,
            wall_friction: 0.4,
            ..classic
        }
    }

    /// Every tier, smallest first.
    pub fn chain(&self) -> impl DoubleEndedIterator<Item = Tier> + ExactSizeIterator + use<> {
        (0..u8::try_from(self.tiers.len()).unwrap_or(u8::MAX)).map(Tier)
    }

    /// The last tier of the chain: the big watermelon.
    pub fn top_tier(&self) -> Tier {
        self.chain().next_back().unwrap_or(Tier(0))
    }

    /// The tier that two of `tier` make, if there is one.
    pub fn after(&self, tier: Tier) -> Option<Tier> {
        (tier < self.top_tier()).then(|| Tier(tier.0 + 1))
    }

    /// The full-grown radius of a tier, or 0 for one beyond the chain.
    pub fn radius(&self, tier: Tier) -> f32 {
        self.tiers.get(tier.index()).map_or(0.0, |rules| rules.radius)
    }

    /// The smallest board: half the standard one each way.
    pub fn smallest_board(&self) -> Board {
        self.board.scaled(0.5)
    }

    /// The largest board: 20 times the standard one each way.
    pub fn largest_board(&self) -> Board {
        self.board.scaled(20.0)
    }

    /// Finds the first rule that no game could be played by.
    pub fn check(&self) -> Result<(), Error> {
        check::rules(self).map_err(|(_, error)| error)
    }

    pub(crate) fn check_tier(&self, quantity: &str, tier: Tier) -> Result<(), Error> {
        check_range(quantity, tier.number().into(), 1.0, self.top_tier().number().into())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::classic()
    }
}
