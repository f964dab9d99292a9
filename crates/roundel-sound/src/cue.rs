//! What there is to hear, and how games and walls give rise to it.

use roundel_game::{Event, Game, Tier, Vec2};
use roundel_medals::{Impact, Wall};

/// The radii, in pixels, of the medals that clink highest and lowest.
const MEDAL_RADII: [f32; 2] = [12.0, 96.0];

/// Something to hear.
///
/// `size` runs from 0 (the smallest) to 1, `strength` from 0 (silent) to 1, and `pan` from -1 (left) to 1. A number out
/// of range counts as the nearest in range, and NaN as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Cue {
    /// A fruit is let go.
    Drop { size: f32, pan: f32 },
    /// A fruit hits something.
    Bump { size: f32, strength: f32, pan: f32 },
    /// Two fruit of this size merge.
    Merge { size: f32, pan: f32 },
    /// The top fruit is made.
    Fanfare,
    /// The game is lost.
    End,
    /// A fruit bursts after the end.
    Pop { size: f32, pan: f32 },
    /// A medal hits something.
    Clink { size: f32, strength: f32, pan: f32 },
}

impl Cue {
    /// The cues of the game's last tick. Ask once after each tick.
    pub fn of_game(game: &Game) -> impl Iterator<Item = Self> {
        let rules = game.rules();
        let size = |tier: Tier| tier.index() as f32 / rules.top_tier().index().max(1) as f32;
        let pan = |position: Vec2| pan_at(position.x, game.board().width);
        game.events().iter().filter_map(move |event| match *event {
            Event::Dropped { tier, position, .. } => Some(Self::Drop { size: size(tier), pan: pan(position) }),
            Event::Bump { tier, position, speed, .. } => {
                // That of a drop to the floor of the standard board.
                let full_speed = (rules.release_speed.powi(2) + 2.0 * rules.gravity * rules.board.height).sqrt();
                Some(Self::Bump { size: size(tier), strength: (speed / full_speed).min(1.0), pan: pan(position) })
            }
            Event::Merged { tier, position, .. } => Some(Self::Merge { size: size(tier), pan: pan(position) }),
            Event::Watermelon { .. } => Some(Self::Fanfare),
            Event::Lost => Some(Self::End),
            Event::Burst { tier, position, .. } => Some(Self::Pop { size: size(tier), pan: pan(position) }),
            _ => None,
        })
    }

    /// The clink of one of [`Wall::impacts`], on a wall that is `width` pixels wide.
    pub fn of_impact(wall: &Wall, impact: &Impact, width: f32) -> Self {
        let [smallest, largest] = MEDAL_RADII;
        let radius = wall.pose(impact.medal).map_or(smallest, |pose| pose.radius).clamp(smallest, largest);
        let size = (radius / smallest).ln() / (largest / smallest).ln();
        Self::Clink { size, strength: impact.strength, pan: pan_at(impact.point.x, width) }
    }
}

fn pan_at(x: f32, width: f32) -> f32 {
    2.0 * x / width - 1.0
}
