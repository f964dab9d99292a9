//! A bot of your own: it tries each drop on a clone, and keeps the one that leaves the fewest and lowest fruit.
//!
//! `cargo run --release -p roundel-game --example greedy`

use std::time::Instant;

use roundel_game::{Error, Game, Phase, Rules};

const PLACES: u32 = 8;

fn main() -> Result<(), Error> {
    let (started, mut settled_drops) = (Instant::now(), 0);
    for seed in 1..=3 {
        let mut game = Game::new(Rules::suika(), seed)?;
        while game.phase() == Phase::Playing {
            let outcomes = (0..PLACES).map(|place| {
                let mut clone = game.clone();
                clone.drop_and_settle(game.board().width * place as f32 / (PLACES - 1) as f32);
                clone
            });
            let Some(best) = outcomes.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { break };
            game = best;
            settled_drops += PLACES;
        }
        println!("seed {seed}: {} points in {} drops", game.score(), game.drops());
    }
    println!("{:.0} settled drops a second", f64::from(settled_drops) / started.elapsed().as_secs_f64());
    Ok(())
}

fn cost(game: &Game) -> f32 {
    match game.phase() {
        Phase::Playing => game.fruit().map(|fruit| 1.0 - fruit.pose.position.y / game.board().height).sum(),
        _ => f32::INFINITY,
    }
}
