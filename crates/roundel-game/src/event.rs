//! What goes into a game, and what comes out.

use serde::{Deserialize, Serialize};

use crate::{Board, Tier, Vec2};

/// Something a player does. A game is its rules, its seed, its first board and the inputs before each tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Moves the held fruit to this x, or as near as the walls allow.
    Aim(f32),
    /// Lets go of the held fruit on the next tick. A drop up to 0.2 s early is kept until the fruit is ready; an
    /// earlier one is ignored.
    Drop,
    /// Asks for a board of this size, within the rules' limits. The board grows at once and shrinks gently.
    Resize(Board),
    /// Starts or stops a stream of fruit around the aim. It flows only while [`Game::can_pour`](crate::Game::can_pour),
    /// at up to ten fruit a second for each standard width of the board.
    Pour(bool),
    /// Turns gravity, from -1 (15 degrees to the left) to 1 (as far to the right), within half a second. The value is
    /// clamped and rounded to an eighth. One that is less than about an eighth from the last is jitter, and ignored.
    Tilt(f32),
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The held fruit was let go.
    #[non_exhaustive]
    Dropped {
        /// Its tier.
        tier: Tier,
        /// Its centre.
        position: Vec2,
    },
    /// Two equal fruit merged.
    #[non_exhaustive]
    Merged {
        /// The tier of the two.
        tier: Tier,
        /// The tier of the new fruit; `None` if the two vanished.
        into: Option<Tier>,
        /// The centres of the two, the lower first.
        from: [Vec2; 2],
        /// The centre of the new fruit.
        position: Vec2,
        /// The points scored.
        points: u32,
    },
    /// The merge just reported made a fruit of the top tier.
    #[non_exhaustive]
    Watermelon {
        /// Its centre.
        position: Vec2,
        /// The bonus scored.
        points: u32,
    },
    /// A fruit hit a wall or another fruit hard enough to notice.
    #[non_exhaustive]
    Bump {
        /// Its tier.
        tier: Tier,
        /// The point of contact.
        position: Vec2,
        /// The closing speed.
        speed: f32,
    },
    /// A fruit stayed over the line, and the final burst begins.
    Lost,
    /// A fruit burst at the end of the game.
    #[non_exhaustive]
    Burst {
        /// Its tier.
        tier: Tier,
        /// Its centre.
        position: Vec2,
        /// The points scored.
        points: u32,
    },
    /// The last fruit has burst.
    #[non_exhaustive]
    Over {
        /// The final score.
        score: u64,
    },
}
