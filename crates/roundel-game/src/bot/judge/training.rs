//! Learns the weights from the bot's own games, by least-squares temporal differences.
//!
//! The value of a pile is the mean of how crowded the board will be, over about the next `1 / (1 - DISCOUNT)` drops.

use super::traits::{self, COUNT, OF_FRUIT, SIZES};
use crate::bot::settle::has_settled;
use crate::random::Random;
use crate::{Game, Phase, Rules, Tier, Vec2};

const ROUNDS: u64 = 16;
const DROPS_A_ROUND: usize = 2000;
const PLACES: u8 = 12;
const DISCOUNT: f64 = 0.975;
/// How far back a surprise is blamed.
const TRACE: f64 = 0.8;
/// The share of its evidence that a round hands on. Older games were played with worse weights.
const MEMORY: f64 = 0.95;
/// Pulls towards zero the weights that the games say little about.
const RIDGE: f64 = 2.0;
/// The share of drops made at random, which shows what bad piles come to.
const EXPLORATION: f32 = 0.04;
/// The crowding of a lost game, for ever after.
const LOST: f64 = 1.5;
/// Extra terms for the pile's bulk. No move changes it, so they only soak up what would be noise.
const BASELINES: usize = 33;
const TERMS: usize = COUNT + BASELINES;

type Terms = [f64; TERMS];

fn terms(game: &Game) -> Terms {
    let mut terms = [0.0; TERMS];
    terms[..COUNT].copy_from_slice(&traits::of(game));
    traits::blend(&mut terms[COUNT..], 16.0 * traits::bulk(game), 3.0);
    terms.map(f64::from)
}

fn crowding(game: &Game) -> f64 {
    f64::from(traits::fullness(game) + 0.3 * game.pile_height() / game.board().height)
}

/// The pile after a drop, unless it is over the line. The fall is skipped, which halves the work.
fn after_drop(game: &Game, tier: Tier, share: f32) -> Option<Game> {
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
    while !has_settled(&after, game.ticks()) {
        after.tick();
    }
    (after.phase() == Phase::Playing && after.pile_height() < after.board().height).then_some(after)
}

/// The equations that the weights must meet: each row is a term's factors, and then its right-hand side.
struct Evidence(Vec<[f64; TERMS + 1]>);

impl Evidence {
    fn add(&mut self, trace: &Terms, now: &Terms, then: &Terms, cost: f64) {
        for (row, blame) in self.0.iter_mut().zip(trace) {
            (0..TERMS).for_each(|term| row[term] += blame * (now[term] - DISCOUNT * then[term]));
            row[TERMS] += blame * cost;
        }
    }

    /// By Gauss-Jordan elimination.
    fn solve(&self) -> Terms {
        let mut rows = self.0.clone();
        (0..TERMS).for_each(|term| rows[term][term] += RIDGE);
        for term in 0..TERMS {
            let largest = (term..TERMS).max_by(|&a, &b| rows[a][term].abs().total_cmp(&rows[b][term].abs()));
            rows.swap(term, largest.unwrap_or(term));
            let pivot = rows[term].map(|factor| factor / rows[term][term]);
            for row in &mut rows {
                let factor = row[term];
                row.iter_mut().zip(pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
            }
            rows[term] = pivot;
        }
        std::array::from_fn(|term| rows[term][TERMS])
    }
}

/// Plays one game a drop deep, and gives its length.
fn play(weights: &Terms, random: &mut Random, evidence: &mut Evidence) -> usize {
    let mut game = Game::new(Rules::suika(), 0).expect("the rules are built in");
    let value = |terms: &Terms| terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f64>();
    let (mut trace, mut drops) = ([0.0; TERMS], 0);
    loop {
        let now = terms(&game);
        trace.iter_mut().zip(now).for_each(|(blame, term)| *blame = DISCOUNT * TRACE * *blame + term);
        let (tier, shift) = (Tier::new(1 + random.below(5)), random.unit() - 0.5);
        let shares = (0..PLACES).map(|place| ((f32::from(place) + shift) / f32::from(PLACES - 1)).clamp(0.0, 1.0));
        let outcomes = shares.filter_map(|share| after_drop(&game, tier, share));
        let mut outcomes: Vec<(Terms, Game)> = outcomes.map(|after| (terms(&after), after)).collect();
        outcomes.sort_by(|a, b| value(&a.0).total_cmp(&value(&b.0)));

        let cost = (1.0 - DISCOUNT) * crowding(&game);
        let Some((best, _)) = outcomes.first() else {
            evidence.add(&trace, &now, &[0.0; TERMS], cost + DISCOUNT * LOST);
            return drops;
        };
        evidence.add(&trace, &now, best, cost);
        let choice = if random.unit() < EXPLORATION { random.below(outcomes.len() as u8).into() } else { 0 };
        if choice > 0 {
            trace = [0.0; TERMS];
        }
        (game, drops) = (outcomes.swap_remove(choice).1, drops + 1);
    }
}

#[test]
#[ignore = "takes minutes, and prints the numbers of weights.rs"]
fn learn_the_weights() {
    let (mut evidence, mut random) = (Evidence(vec![[0.0; TERMS + 1]; TERMS]), Random(0));
    // At first only the board's fullness counts.
    let mut weights = [0.0; TERMS];
    weights[OF_FRUIT * SIZES] = 1.0;
    let mut lengths = Vec::new();
    for round in 0..ROUNDS {
        let (mut drops, mut games) = (0, 0);
        while drops < DROPS_A_ROUND {
            (drops, games) = (drops + play(&weights, &mut random, &mut evidence), games + 1);
        }
        weights = evidence.solve();
        evidence.0.as_flattened_mut().iter_mut().for_each(|factor| *factor *= MEMORY);
        lengths.push(drops / games);
        println!("round {round}: {} drops a game, and then {:.4?}", drops / games, &weights[..COUNT]);
    }
    assert!(lengths.last() > lengths.first(), "the bot learnt nothing");
}
