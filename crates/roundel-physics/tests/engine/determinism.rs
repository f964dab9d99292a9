//! The same calls give the same bits.

use roundel_physics::{Bounds, SimdLevel};

use crate::properties::random_call;
use crate::support::*;

#[test]
fn every_simd_level_gives_the_same_bits() {
    let hash_at = |level: SimdLevel| {
        let mut random = Random::new(7);
        let mut world = world([1000.0, 1000.0], DOWN, lattice(2400, 50, 1000.0, 7).map(|def| def.restitution(0.1)));
        world.set_simd_level(level);
        run(&mut world, 60);
        for _ in 0..30 {
            random_call(&mut world, &mut random);
            world.step();
        }
        world.state_hash()
    };
    let levels = SimdLevel::available();
    let best = hash_at(levels[0]);
    levels[1..].iter().for_each(|&level| assert_eq!(hash_at(level), best, "{}", level.name()));
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let hash_with = |threads: usize| {
        let mut world = world([4000.0, 1000.0], DOWN, lattice(9000, 200, 1000.0, 7).map(|def| def.restitution(0.1)));
        world.set_threads(threads);
        run(&mut world, 90);
        world.state_hash()
    };
    assert_eq!([hash_with(2), hash_with(5)], [hash_with(1); 2]);
}

#[test]
fn a_clone_continues_bit_for_bit_with_the_same_events() {
    let mut world = world_in(Bounds::new([-300.0; 2], [300.0; 2]), DOWN, lattice(150, 15, 300.0, 1));
    for seed in 0..10 {
        run(&mut world, 37);
        let mut clone = world.clone();
        let (mut calls, mut same_calls) = (Random::new(seed), Random::new(seed));
        for _ in 0..20 {
            assert_eq!(clone.impacts(), world.impacts());
            assert!(clone.contacts().eq(world.contacts()));
            random_call(&mut world, &mut calls);
            random_call(&mut clone, &mut same_calls);
            assert_eq!(run(&mut clone, 2), run(&mut world, 2));
        }
        assert_eq!(clone.state_hash(), world.state_hash());
    }
}

#[test]
fn the_hash_notices_the_last_bit() {
    let hash = |x: f32| world([100.0, 100.0], DOWN, [ball(x, 50.0, 5.0)]).state_hash();
    assert_ne!(hash(50.0), hash(50_f32.next_up()));
}
