//! Learns the weights from the bot's own games, by least-squares temporal differences.
//!
//! The value of a pile is the mean of how crowded the board will be, over about the next `1 / (1 - DISCOUNT)` drops.

use super::traits::{self, COUNT, OF_FRUIT, SIZES};
use super::weights::Weights;
use crate::bot::settle::has_settled;
use crate::random::Random;
use crate::{Game, Phase, Rules, Tier, Vec2};

const ROUNDS: u64 = 40;
/// Each has a thread.
const PLAYERS: u64 = 2;
const DROPS_A_PLAYER: usize = 1500;
const PLACES: u8 = 26;
const DISCOUNT: f64 = 0.985;
/// How far back a surprise is blamed.
const TRACE: f64 = 0.85;
/// The share of its evidence that a round hands on. Older games were played with worse weights.
const MEMORY: f64 = 0.98;
/// How firmly a weight of each size is held in place, and to its neighbour's change. Small fruit matter little, and
/// a search would prey on any noise in their weights.
const HOLD: [f64; SIZES] = [800.0, 600.0, 400.0, 250.0, 150.0, 90.0, 50.0, 28.0, 16.0, 10.0, 10.0];
/// What a fruit of the top tier is worth where it stays on the board, in crowding.
const TROPHY: f32 = 0.4;
/// The share of drops made at random, which shows what bad piles come to.
const EXPLORATION: f32 = 0.01;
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
    let trophies = if game.rules().top_pair_vanishes { 0.0 } else { TROPHY * game.watermelons() as f32 };
    f64::from(traits::fullness(game) + 0.3 * game.pile_height() / game.board().height - trophies)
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
    fn none() -> Self {
        Self(vec![[0.0; TERMS + 1]; TERMS])
    }

    fn factors(&mut self) -> impl Iterator<Item = &mut f64> {
        self.0.as_flattened_mut().iter_mut()
    }
    fn add(&mut self, trace: &Terms, now: &Terms, then: &Terms, cost: f64) {
        for (row, blame) in self.0.iter_mut().zip(trace) {
            (0..TERMS).for_each(|term| row[term] += blame * (now[term] - DISCOUNT * then[term]));
            row[TERMS] += blame * cost;
        }
    }

    /// Finds the change from the `start` by Gauss-Jordan elimination.
    fn solve(&self, start: &Terms) -> Terms {
        let mut rows = self.0.clone();
        for row in &mut rows {
            row[TERMS] -= row.iter().zip(start).map(|(factor, weight)| factor * weight).sum::<f64>();
        }
        for (term, row) in rows.iter_mut().enumerate() {
            let of_fruit = term < OF_FRUIT * SIZES;
            row[term] += if of_fruit {
                HOLD[term % SIZES]
            } else if term < COUNT {
                HOLD[SIZES - 1]
            } else {
                0.01
            };
        }
        for term in (0..OF_FRUIT * SIZES).filter(|term| term % SIZES > 0) {
            for (one, other) in [(term, term - 1), (term - 1, term)] {
                rows[one][one] += 2.0 * HOLD[term % SIZES];
                rows[one][other] -= 2.0 * HOLD[term % SIZES];
            }
        }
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
        std::array::from_fn(|term| start[term] + rows[term][TERMS])
    }
}

/// Plays one game a drop deep, and gives its length and its watermelons.
fn play(rules: &Rules, weights: &Terms, random: &mut Random, evidence: &mut Evidence) -> (usize, u32) {
    let mut game = Game::new(rules.clone(), 0).expect("the rules are built in");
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
            return (drops, game.watermelons());
        };
        evidence.add(&trace, &now, best, cost);
        let choice = if random.unit() < EXPLORATION { random.below(outcomes.len() as u8).into() } else { 0 };
        if choice > 0 {
            trace = [0.0; TERMS];
        }
        (game, drops) = (outcomes.swap_remove(choice).1, drops + 1);
    }
}

/// One player's round: its evidence, and each game's length and watermelons.
fn play_a_round(rules: &Rules, weights: &Terms, seed: u64) -> (Evidence, Vec<(usize, u32)>) {
    let (mut evidence, mut random, mut games) = (Evidence::none(), Random(seed), Vec::<(usize, u32)>::new());
    while games.iter().map(|game| game.0).sum::<usize>() < DROPS_A_PLAYER {
        games.push(play(rules, weights, &mut random, &mut evidence));
    }
    (evidence, games)
}

fn learn(rules: &Rules) {
    let (mut evidence, mut weights) = (Evidence::none(), [0.0; TERMS]);
    weights.iter_mut().zip(super::weights_for(rules).iter()).for_each(|(weight, start)| *weight = start.into());
    // A vanishing pair must look as good as the search finds it.
    weights[COUNT..].iter_mut().zip(0..).for_each(|(weight, step)| *weight = f64::from(step) / 48.0);
    let start = weights;
    for round in 0..ROUNDS {
        let rounds: Vec<_> = std::thread::scope(|scope| {
            let seeds = (0..PLAYERS).map(|player| round * PLAYERS + player + 1);
            let players: Vec<_> = seeds.map(|seed| scope.spawn(move || play_a_round(rules, &weights, seed))).collect();
            players.into_iter().map(|player| player.join().expect("a game ends")).collect()
        });
        evidence.factors().for_each(|factor| *factor *= MEMORY);
        let mut games = Vec::new();
        for (mut found, played) in rounds {
            evidence.factors().zip(found.factors()).for_each(|(factor, more)| *factor += *more);
            games.extend(played);
        }
        weights = evidence.solve(&start);
        assert!(weights.iter().all(|weight| weight.is_finite()), "the equations have no solution");
        let (drops, watermelons) = games.iter().fold((0, 0), |sum, game| (sum.0 + game.0, sum.1 + game.1));
        let whole: Vec<f64> = weights[..COUNT].iter().map(|weight| weight / f64::from(Weights::UNIT)).collect();
        println!("round {round}: {} games, {drops} drops, {watermelons} watermelons: {whole:.0?}", games.len());
    }
}

#[test]
#[ignore = "takes minutes, and prints the numbers of weights.rs"]
fn learn_the_weights_for_heavy_fruit() {
    learn(&Rules::classic());
}

#[test]
#[ignore = "takes minutes, and prints the numbers of weights.rs"]
fn learn_the_weights_for_equal_masses() {
    learn(&Rules::suika());
}
