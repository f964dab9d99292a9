//! A Galton board: balls fall through rows of pegs into bins, and the counts are printed as bars.

use roundel_physics::{BallDef, Body, Bounds, Error, STEPS_PER_SECOND, Segment, World};

const BINS: u8 = 15;
const BIN_WIDTH: f32 = 40.0;
const WIDTH: f32 = BINS as f32 * BIN_WIDTH;
const HEIGHT: f32 = 800.0;
const BALLS: u16 = 200;

fn board() -> Result<World, Error> {
    let mut world = World::new(Bounds::sized(WIDTH, HEIGHT))?;
    world.set_gravity([0.0, 1000.0])?;
    world.set_topple(true); // No ball balances on a peg.
    for column in 1..BINS {
        let x = f32::from(column) * BIN_WIDTH;
        world.add_segment(Segment::new([x, 450.0], [x, HEIGHT], 1.0))?;
        for row in 0..10_u8 {
            let shift = f32::from(row % 2) * BIN_WIDTH / 2.0;
            world.add_segment(Segment::peg([x - shift, 80.0 + 35.0 * f32::from(row)], 9.0))?;
        }
    }
    Ok(world)
}

/// Runs some steps, and counts the hits on pegs and partitions.
fn run(world: &mut World, steps: u32) -> usize {
    let mut hits = 0;
    for _ in 0..steps {
        world.step();
        hits += world.impacts().iter().filter(|hit| matches!(hit.other, Body::Segment(_))).count();
    }
    hits
}

fn main() -> Result<(), Error> {
    let mut world = board()?;
    let mut hits = 0;
    for number in 0..BALLS {
        let x = WIDTH / 2.0 + (f32::from(number) / f32::from(BALLS) - 0.5) * BIN_WIDTH;
        world.add_ball(BallDef::new([x, 10.0], 5.0).restitution(0.3).rolling_resistance(0.01))?;
        hits += run(&mut world, 10);
    }
    hits += run(&mut world, 10 * STEPS_PER_SECOND);

    for bin in 0..BINS {
        let count = world.balls().filter(|ball| (ball.position.x / BIN_WIDTH) as u8 == bin).count();
        println!("{count:>3} {}", "o".repeat(count));
    }
    println!("{hits} hits; the state's hash is {:016x} on every platform", world.state_hash());
    Ok(())
}
