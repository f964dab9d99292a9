//! Memory follows the balls, and a steady step asks for none.

use allocation_counter::measure;
use roundel_physics::{BallDef, World};

use crate::support::*;

const BALLS: usize = 10_000;

fn gas() -> World {
    let mut random = Random::new(1);
    let balls =
        lattice(BALLS, 100, 2000.0, 1).map(|def| def.restitution(1.0).friction(0.0).velocity(random.vector(90.0)));
    world([2000.0, 2000.0], WEIGHTLESS, balls)
}

fn pile() -> World {
    let mut world =
        world([4000.0, 1000.0], [0.0, 130.0], lattice(BALLS, 200, 1000.0, 1).map(|def| def.restitution(0.1)));
    world.set_sleep(false);
    world
}

#[test]
fn a_ball_costs_at_most_500_bytes_and_a_steady_step_allocates_nothing() {
    for make in [gas, pile] {
        let mut world = None;
        let warming = measure(|| {
            let world = world.insert(make());
            (0..900).for_each(|_| world.step());
        });
        // No list ever gives memory back, so what the world holds now is the most that it has held between steps.
        assert!(warming.bytes_current <= 500 * BALLS as i64, "{} bytes a ball", warming.bytes_current / BALLS as i64);
        let mut world = world.unwrap();
        assert_eq!(measure(|| (0..500).for_each(|_| world.step())).count_total, 0);
    }
}

#[test]
fn a_huge_empty_box_costs_no_memory() {
    let corners = [[1.0, 1.0], [999_999.0, 1.0], [500_000.0, 999_999.0]];
    let balls = corners.map(|at| BallDef::new(at, 1.0).velocity([40_000.0, 9000.0]).restitution(1.0));
    let used = measure(|| assert_eq!(run(&mut world([1e6, 1e6], DOWN, balls), 100).len(), 3));
    assert!(used.bytes_max < 20_000, "{} bytes", used.bytes_max);
}
