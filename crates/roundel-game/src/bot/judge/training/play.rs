//! The games that the network learns from, played a drop deep.

use super::super::network::Network;
use super::super::sketch::Sketch;
use crate::bot::settle::has_settled;
use crate::random::Random;
use crate::{Board, Game, Phase, Rules, Tier, Vec2};

const PLACES: u8 = 24;
/// The share of drops made at random, which shows what bad piles come to.
const EXPLORATION: f32 = 0.004;
/// Most games stop this many drops after a trophy, since the way to the first one matters most.
const DROPS_AFTER_TROPHY: usize = 15;

pub(super) const FATES: usize = 2;
/// How long a fruit will lie unmerged, from 0 to 1, on a short view and on a long one.
pub(super) type Fate = [f32; FATES];

pub(super) struct Turn {
    /// The pile after the drop.
    pub sketch: Sketch,
    /// Which fruit each disc is.
    pub serials: Vec<u64>,
    /// The best pile, if the drop was made at random.
    pub forgone: Option<Sketch>,
}

pub(super) struct Record {
    pub turns: Vec<Turn>,
    pub lost: bool,
}

pub(super) fn play(board: Board, mut most_drops: usize, network: &Network, random: &mut Random) -> Record {
    let mut game = Game::on_board(Rules::classic(), board, 0).expect("the rules are built in");
    let (mut turns, plays_on) = (Vec::new(), random.below(4) == 0);
    while turns.len() < most_drops {
        let (tier, shift) = (Tier::new(1 + random.below(5)), random.unit() - 0.5);
        let shares = (0..PLACES).map(|place| ((f32::from(place) + shift) / f32::from(PLACES - 1)).clamp(0.0, 1.0));
        let outcomes = shares.filter_map(|share| after_drop(&game, tier, share));
        let mut outcomes: Vec<(f32, Game)> = outcomes.map(|game| (network.outlook(&Sketch::of(&game)), game)).collect();
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, best)) = outcomes.first() else { return Record { turns, lost: true } };

        let choice = if random.unit() < EXPLORATION { random.below(outcomes.len() as u8).into() } else { 0 };
        let forgone = (choice > 0).then(|| Sketch::of(best));
        game = outcomes.swap_remove(choice).1;
        let sketch = Sketch::of(&game);
        if sketch.trophies() > 0.0 && !plays_on {
            most_drops = most_drops.min(turns.len() + DROPS_AFTER_TROPHY);
        }
        turns.push(Turn { sketch, serials: game.fruit().map(|fruit| fruit.serial).collect(), forgone });
    }
    Record { turns, lost: false }
}

/// The pile after a drop, unless it is over the line.
fn after_drop(game: &Game, tier: Tier, share: f32) -> Option<Game> {
    let mut after = landing(game, tier, share)?;
    while !has_settled(&after, game.ticks()) {
        after.tick();
    }
    (after.phase() == Phase::Playing && after.pile_height() < after.board().height).then_some(after)
}

/// The game as a dropped fruit is about to land. Skipping the fall halves the work.
fn landing(game: &Game, tier: Tier, share: f32) -> Option<Game> {
    let (rules, mut after) = (game.rules(), game.clone());
    let radius = rules.radius(tier);
    let start = Vec2::new(radius + share * (game.board().width - 2.0 * radius), game.held()?.position.y);
    let y = game.fruit().fold(-radius, |y, fruit| {
        let (reach, across) = (radius + fruit.pose.radius, fruit.pose.position.x - start.x);
        let touch = fruit.pose.position.y - (reach * reach - across * across).sqrt();
        if touch < y { touch } else { y }
    });
    let speed = (rules.release_speed * rules.release_speed + 2.0 * rules.gravity * (y - start.y).abs()).sqrt();
    after.place(tier, [start.x, y - 1.0], [0.0, speed]).ok()?;
    Some(after)
}
