//! Turning gravity.

use roundel_game::{Game, Input, Phase, RandomBot, Rules, SimdLevel, TICK_SECONDS, Vec2};

use crate::{assert_inside, drop_at, place, run};

fn tilted(rules: Rules, tilt: f32) -> Game {
    let mut game = Game::new(rules, 1).unwrap();
    game.apply(Input::Tilt(tilt));
    run(&mut game, 0.5);
    game
}

#[test]
fn full_tilt_turns_gravity_fifteen_degrees_within_half_a_second_and_keeps_its_strength() {
    for (asked, degrees) in [(1.0, 15.0), (-1.0, -15.0), (0.5, 7.5), (9.0, 15.0), (f32::NEG_INFINITY, -15.0)] {
        let game = tilted(Rules::classic(), asked);
        assert_eq!(game.tilt(), asked.clamp(-1.0, 1.0));
        let sine = |degrees: f32| degrees.to_radians() - degrees.to_radians().powi(3) / 6.0;
        assert!((game.gravity().x / 900.0 - sine(degrees)).abs() < 0.001, "{:?}", game.gravity());
        assert!((game.gravity().length() - 900.0).abs() < 0.001);
    }
}

#[test]
fn gravity_turns_by_at_most_a_degree_a_tick_and_comes_back_exactly() {
    let mut game = tilted(Rules::classic(), -1.0);
    for goal in [1.0, 0.0] {
        game.apply(Input::Tilt(goal));
        for _ in 0..60 {
            let before = game.tilt();
            game.tick();
            assert!((game.tilt() - before).abs() * 15.0 < 1.001);
        }
        assert_eq!(game.tilt(), goal);
    }
    assert_eq!(game.gravity(), Vec2::new(0.0, 900.0));
}

#[test]
fn a_tilt_wakes_a_still_pile_and_jitter_does_not() {
    let mut game = Game::classic(1);
    place(&mut game, 3, 360.0, 54.0);
    run(&mut game, 3.0);
    // The second is midway between two steps, where rounding alone would flicker.
    for (middle, x) in [(0.0, 360.0), (0.5625, 720.0 - 54.0), (-1.0, 54.0)] {
        game.apply(Input::Tilt(middle));
        assert_eq!(game.is_still(), middle == 0.0);
        run(&mut game, 10.0);
        assert!((game.fruit().next().unwrap().pose.position.x - x).abs() < 1.0);
        for jitter in [0.04, -0.04, f32::NAN, 0.02] {
            let hash = game.hash();
            game.apply(Input::Tilt(middle + jitter));
            assert_eq!(game.hash(), hash);
            game.tick();
            assert!(game.is_still());
        }
    }
}

#[test]
fn a_snapshot_and_the_hash_hold_a_tilt_that_is_under_way() {
    let mut game = Game::classic(1);
    place(&mut game, 3, 360.0, 54.0);
    let level = game.hash();
    game.apply(Input::Tilt(-1.0));
    assert_ne!(game.hash(), level);
    for seconds in [0.1, 0.5] {
        run(&mut game, seconds);
        let [mut original, mut restored] = [game.clone(), Game::restore(Rules::classic(), &game.snapshot()).unwrap()];
        assert_eq!((restored.gravity(), restored.wanted_tilt()), (game.gravity(), -1.0));
        let [a, b] = [&mut original, &mut restored].map(|game| {
            run(game, 0.5);
            game.fruit().next().unwrap().pose.position.x
        });
        assert!(a < 350.0 && (a - b).abs() < 1.0, "{a} and {b}");
    }
}

/// How far from the guide's end the held fruit passes, in the tick in which it lands.
fn miss(mut game: Game, x: f32) -> f32 {
    drop_at(&mut game, x);
    let (held, path): (_, Vec<Vec2>) = (game.held().unwrap(), game.fall_path().collect());
    let landing = game.landing().unwrap();
    assert_eq!((path[0], path[path.len() - 1]), (held.position, landing));
    assert!(path.iter().all(|at| (held.radius..=game.board().width - held.radius).contains(&at.x)));
    let mut before = (held.position, Vec2::ZERO);
    for _ in 0..300 {
        game.tick();
        let fruit = game.fruit().max_by_key(|fruit| fruit.serial).unwrap();
        if fruit.landed {
            let (offset, way) = (landing - before.0, before.1 * TICK_SECONDS);
            return (offset - way * (offset.dot(way) / way.length_squared()).clamp(0.0, 1.1)).length();
        }
        before = (fruit.pose.position, fruit.velocity);
    }
    panic!("the fruit never landed");
}

#[test]
fn the_guide_ends_where_the_fruit_lands_on_the_floor_on_the_pile_and_down_a_wall() {
    for rules in [Rules::classic(), Rules::suika()] {
        for tilt in [-1.0, 0.25, 1.0] {
            let steady = tilted(rules.clone(), tilt);
            let (mut turning, mut piled) = (steady.clone(), steady.clone());
            turning.apply(Input::Tilt(-tilt));
            place(&mut piled, 9, rules.board.width / 2.0, 200.0);
            run(&mut piled, 15.0);
            for game in [steady, turning, piled] {
                for x in (0..=12).map(|step| step as f32 / 12.0 * rules.board.width) {
                    let miss = miss(game.clone(), x);
                    assert!(miss < 0.1 * rules.tiers[0].radius, "{miss} off from {x} at a tilt of {tilt}");
                }
            }
        }
    }
}

#[test]
fn the_guide_is_short_and_reaches_the_floor_under_any_gravity() {
    for (gravity, release_speed) in [(1.0, 0.0), (1.0, 100_000.0), (100_000.0, 0.0)] {
        let mut rules = Rules::classic();
        (rules.gravity, rules.release_speed) = (gravity, release_speed);
        let game = tilted(rules, 1.0);
        assert!(game.fall_path().count() < 500 && (game.landing().unwrap().y + 26.0).abs() < 0.01);
    }
    assert_eq!(Game::classic(1).fall_path().count(), 2);
}

#[test]
fn rocking_flings_no_fruit_out_and_gives_the_same_bits_at_every_simd_level() {
    let play = |level| {
        let (mut game, mut bot) = (Game::classic(3), RandomBot::new(3));
        game.set_simd_level(level);
        while game.phase() != Phase::Over {
            game.apply(Input::Tilt(if (game.ticks() / 70).is_multiple_of(2) { 1.0 } else { -1.0 }));
            bot.tick(&mut game);
            assert_inside(&game);
        }
        assert_eq!(game.fall_path().count(), 0);
        game.hash()
    };
    let hashes: Vec<u64> = SimdLevel::available().into_iter().map(play).collect();
    assert!(hashes.iter().all(|&hash| hash == hashes[0]));
}
