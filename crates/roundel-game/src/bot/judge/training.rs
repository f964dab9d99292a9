//! Teaches a new network by its own games, and writes what should replace `weights.bin`. It takes hours of one core:
//!
//! `cargo test --release -p roundel-game --lib learn_a_network -- --ignored --nocapture`

mod gradient;
mod learner;
mod play;

use super::network::{HEIGHTS, Network, ROWS, UNIT, WIDTHS};
use crate::random::{Random, mix};
use crate::{Board, Rules};
use learner::Learner;
use play::{Record, play};

const ROUNDS: u64 = 280;
/// Each has a thread, and plays one game a round.
const PLAYERS: u64 = 16;
/// Games studied after each round, picked from all so far. A study costs little beside a game.
const STUDIED: usize = 250;
/// The size of a step falls from the first of these to the second.
const RATES: [f32; 2] = [1e-3, 3e-4];
/// The share of games on a board of another size than the standard.
const OTHER_BOARDS: f32 = 0.1;
const MOST_DROPS: usize = 450;

fn play_a_game(network: &Network, seed: u64) -> Record {
    let (rules, mut random) = (Rules::classic(), Random(mix(seed)));
    let mut board = rules.board;
    if random.unit() < OTHER_BOARDS {
        // Small boards come more often, since their games are quick.
        let [width, height] = [WIDTHS, HEIGHTS].map(|range| {
            rules.radius(rules.top_tier()) * (range.start + (range.end - range.start) * random.unit() * random.unit())
        });
        board = Board::new(width, height);
    }
    play(board, MOST_DROPS, network, &mut random)
}

fn stored(network: &Network) -> Vec<u8> {
    let weights = network.rows[..ROWS].as_flattened().iter();
    weights.flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes()).collect()
}

#[test]
fn the_network_is_stored_as_it_is_read() {
    assert_eq!(stored(Network::learnt()), include_bytes!("weights.bin"));
}

#[test]
fn study_lowers_the_loss() {
    let mut learner = Learner::new();
    let record = play(Rules::classic().board, 16, &learner.steady, &mut Random(1));
    let [first, .., last] = [(); 12].map(|()| learner.study(&[&record; 8], 3e-3));
    assert!(last < 0.7 * first, "from {first} to {last}");
}

#[test]
#[ignore = "takes hours"]
fn learn_a_network() {
    let (mut learner, mut records, mut random) = (Learner::new(), Vec::new(), Random(0));
    let file = std::env::temp_dir().join("roundel-weights.bin");
    for round in 0..ROUNDS {
        let network = &learner.steady;
        let played: Vec<Record> = std::thread::scope(|scope| {
            let seeds = round * PLAYERS..(round + 1) * PLAYERS;
            let players: Vec<_> = seeds.map(|seed| scope.spawn(move || play_a_game(network, seed))).collect();
            players.into_iter().map(|player| player.join().unwrap()).collect()
        });
        let wins = played.iter().filter(|game| game.turns.iter().any(|turn| turn.sketch.trophies() > 0.0)).count();
        records.extend(played);

        let picks = (0..STUDIED).map(|_| &records[(random.unit() * records.len() as f32) as usize]);
        let rate = RATES[0] + (RATES[1] - RATES[0]) * round as f32 / ROUNDS as f32;
        let loss = learner.study(&picks.collect::<Vec<_>>(), rate);
        assert!(loss.is_finite(), "the weights have run away");
        std::fs::write(&file, stored(&learner.steady)).unwrap();
        println!("round {round}: {wins} of {PLAYERS} made a watermelon; loss {loss:.4}; wrote {}", file.display());
    }
}
