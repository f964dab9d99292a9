//! Hits are exact, at any size, speed and angle.

use roundel_physics::{Body, Bounds, Segment, Vec2, WallMaterial};

use crate::support::*;

#[test]
fn a_lossless_gas_keeps_its_energy_and_never_overlaps() {
    for rounding in [0.0, 90.0, 300.0] {
        let mut random = Random::new(1);
        let gas =
            lattice(400, 20, 400.0, 1).map(|def| def.restitution(1.0).friction(0.0).velocity(random.vector(300.0)));
        let mut world = world_in(Bounds::new([-100.0, -100.0], [500.0, 500.0]).rounded(rounding), WEIGHTLESS, gas);
        let start = energy(&world);
        for _ in 0..10 {
            assert_near(worst_overlap(&run(&mut world, 60)), 0.0, 0.01);
            assert_near((energy(&world) / start) as f32, 1.0, 1e-4);
        }
    }
}

#[test]
fn a_shallow_hit_on_a_wall_rebounds() {
    for drift in [5.0, 0.5] {
        let mut world = world([2000.0, 200.0], WEIGHTLESS, [lossless(50.0, 11.0, 10.0).velocity([300.0, -drift])]);
        assert_moves(&run(&mut world, 240)[0], [300.0, drift], 0.001);
    }
}

#[test]
fn a_rebound_reaches_the_square_of_the_restitution_in_any_unit() {
    for (unit, restitution) in
        [0.001, 1.0, 100.0].into_iter().flat_map(|unit| [0.1, 0.3, 0.5, 0.8, 0.95].map(|e| (unit, e)))
    {
        let dropped = ball(100.0 * unit, 190.0 * unit, 10.0 * unit).restitution(restitution);
        let top = peaks(&mut world([200.0 * unit, 600.0 * unit], [0.0, 1000.0 * unit], [dropped]), 120)[0];
        assert_near(590.0 - top / unit, 400.0 * restitution * restitution, 0.05);
    }
}

#[test]
fn a_lossless_ball_bounces_to_the_same_height_for_a_minute() {
    let tops = peaks(&mut world([200.0, 600.0], DOWN, [lossless(100.0, 190.0, 10.0)]), 3600);
    assert_eq!(tops.len(), 33);
    tops.into_iter().for_each(|top| assert_near(top, 190.0, 0.1));
}

#[test]
fn lossless_balls_under_gravity_keep_their_energy_among_pegs_and_curves() {
    let balls = (0..4).map(|index| lossless(130.0 + 47.0 * index as f32, 100.0, 8.0).velocity([90.0, 0.0]));
    let mut world = world_in(Bounds::sized(400.0, 400.0).rounded(120.0), DOWN, balls);
    world.add_segment(Segment::peg([200.0, 250.0], 20.0)).unwrap();
    world.add_segment(Segment::new([60.0, 220.0], [130.0, 260.0], 2.0)).unwrap();
    let start = energy(&world);
    run(&mut world, 1200);
    assert_near((energy(&world) / start) as f32, 1.0, 0.002);
}

#[test]
fn a_ball_bounces_off_a_resting_one_asleep_or_awake() {
    for (wait, height) in [0, 10, 120].into_iter().flat_map(|wait| [370.0, 372.5, 375.0, 377.5].map(|y| (wait, y))) {
        let mut world = world([200.0, 600.0], DOWN, [lossless(100.0, 590.0, 10.0)]);
        run(&mut world, wait);
        world.add_ball(lossless(100.0, height, 10.0)).unwrap();
        run(&mut world, 45);
        assert_near((0..55).map(|_| run(&mut world, 1)[1].position.y).fold(f32::MAX, f32::min), height, 0.5);
    }
}

#[test]
fn a_cradle_passes_the_blow_to_its_last_ball() {
    for (frame, gap) in Frame::all().flat_map(|frame| [0.0, 0.5].map(|gap| (frame, gap))) {
        let row = (0..12).map(|index| lossless(140.0 + (40.0 + gap) * index as f32, 0.0, 20.0));
        let mut world = frame.world(WEIGHTLESS, row.chain([lossless(0.0, 0.0, 20.0).velocity([200.0, 0.0])]));
        for (index, ball) in frame.run(&mut world, 60).iter().enumerate() {
            assert_moves(ball, [if index == 11 { 200.0 } else { 0.0 }, 0.0], 0.5);
        }
    }
}

#[test]
fn a_cradle_works_on_a_floor_and_from_sleep() {
    let mut world =
        world([4000.0, 200.0], DOWN, (0..50).map(|index| lossless(400.0 + 40.0 * index as f32, 180.0, 20.0)));
    settle(&mut world, 200);
    world.add_ball(lossless(260.0, 180.0, 20.0).velocity([200.0, 0.0])).unwrap();
    for (index, ball) in run(&mut world, 60).iter().enumerate() {
        assert_moves(ball, [if index == 49 { 200.0 } else { 0.0 }, 0.0], 0.5);
    }
}

#[test]
fn simultaneous_hits_split_evenly() {
    for frame in Frame::all() {
        let start =
            [lossless(-200.0, 0.0, 10.0).velocity([300.0, 0.0]), lossless(0.0, -10.0, 10.0), lossless(0.0, 10.0, 10.0)];
        let balls = frame.run(&mut frame.world(WEIGHTLESS, start), 60);
        assert_moves(&balls[0], [-60.0, 0.0], 0.1);
        assert_moves(&balls[1], [180.0, -103.92], 0.1);
        assert_moves(&balls[2], [180.0, 103.92], 0.1);
    }
}

#[test]
fn a_break_is_symmetric_and_lossless() {
    let rack = (0..5).flat_map(|row| (0..=row).map(move |seat| (row as f32, (2 * seat - row) as f32)));
    let rack = rack.map(|(row, side)| lossless(300_f32.sqrt() * row, 10.0 * side, 10.0));
    let mut world =
        Frame::all().next().unwrap().world(WEIGHTLESS, rack.chain([lossless(-90.0, 0.0, 10.0).velocity([900.0, 0.0])]));
    let start = energy(&world);
    let balls = run(&mut world, 20);
    assert_near((energy(&world) / start) as f32, 1.0, 1e-4);
    for (left, right) in [(1, 2), (3, 5), (6, 9), (7, 8), (10, 14), (11, 13)] {
        assert_moves(&balls[left], [balls[right].velocity.x, -balls[right].velocity.y], 1.0);
    }
}

#[test]
fn a_fast_ball_stays_behind_a_thin_wall() {
    for velocity in [[30_000.0, 0.0], [21_000.0, 17_000.0], [400_000.0, 90_000.0]] {
        let mut world = world([400.0, 200.0], WEIGHTLESS, [lossless(50.0, 100.0, 2.0).velocity(velocity)]);
        world.add_segment(Segment::new([200.0, 0.0], [200.0, 200.0], 0.0)).unwrap();
        for _ in 0..60 {
            let ball = run(&mut world, 1)[0];
            assert_near(ball.position.x, 100.0, 98.01);
            assert_near(ball.velocity.length() / Vec2::from(velocity).length(), 1.0, 1e-4);
        }
    }
}

#[test]
fn no_speed_or_weight_forces_a_ball_through_a_thin_wall() {
    for (speed, restitution) in [1e3, 1e5, 1e7].into_iter().flat_map(|speed| [0.0, 0.5, 1.0].map(|e| (speed, e))) {
        let hammer = ball(40.0, 190.0, 10.0).mass(1000.0).velocity([speed, 0.0]).restitution(restitution);
        let mut world = world([400.0, 200.0], DOWN, [ball(190.0, 190.0, 10.0)]);
        world.add_segment(Segment::new([200.0, -50.0], [200.0, 250.0], 0.0)).unwrap();
        run(&mut world, 10);
        world.add_ball(hammer).unwrap();
        for _ in 0..60 {
            assert!(run(&mut world, 1).iter().all(|ball| ball.position.x < 200.0), "at {speed}, {restitution}");
        }
    }
}

#[test]
fn fast_balls_do_not_pass_through_each_other() {
    for frame in Frame::all() {
        let start = [1.0, -1.0].map(|side| lossless(-250.0 * side, 0.0, 5.0).velocity([12_000.0 * side, 0.0]));
        let balls = frame.run(&mut frame.world(WEIGHTLESS, start), 3);
        assert_moves(&balls[0], [-12_000.0, 0.0], 1.0);
        assert_moves(&balls[1], [12_000.0, 0.0], 1.0);
    }
}

#[test]
fn a_near_miss_is_a_miss_and_a_graze_is_a_hit() {
    for frame in Frame::all() {
        let past = |side: f32| {
            let mut world = frame.world(WEIGHTLESS, [lossless(0.0, 0.0, 10.0).velocity([0.0, 3000.0])]);
            world.add_segment(Segment::peg(frame.vector([side, 260.0]), 5.0 * frame.scale)).unwrap();
            frame.run(&mut world, 10)[0]
        };
        assert_moves(&past(15.01), [0.0, 3000.0], 0.01);
        assert_moves(&past(14.5), [-1485.0, 2606.7], 1.0);
    }
}

#[test]
fn every_hit_is_reported_once() {
    let mut world = world([200.0, 200.0], WEIGHTLESS, [lossless(100.0, 100.0, 10.0).velocity([1000.0, 0.0])]);
    let mut hits = Vec::new();
    for _ in 0..594 {
        world.step();
        hits.extend_from_slice(world.impacts());
    }
    assert_eq!(hits.len(), 55);
    for (hit, side) in hits.iter().zip([1.0, -1.0].into_iter().cycle()) {
        assert_eq!((hit.other, hit.normal), (Body::Wall, Vec2::new(side, 0.0)));
        assert_near(hit.impulse, 2000.0, 0.01);
        assert_near(hit.speed, 1000.0, 0.01);
        assert_near(hit.point.x, 100.0 + 100.0 * side, 0.01);
    }
}

#[test]
fn a_dull_ball_that_lands_on_another_is_reported_once() {
    let mut world = world([200.0, 600.0], DOWN, [ball(100.0, 590.0, 10.0), ball(100.0, 370.0, 10.0)]);
    let mut speeds = Vec::new();
    for _ in 0..120 {
        world.step();
        speeds.extend(world.impacts().iter().filter(|hit| hit.other != Body::Wall).map(|hit| hit.speed));
    }
    assert_eq!(speeds.len(), 1, "{speeds:?}");
    assert_near(speeds[0], 632.5, 1.0);
}

#[test]
fn the_walls_material_replaces_the_balls() {
    for (own, walls) in [(0.0, 0.8), (1.0, 0.5)] {
        let mut world = world([200.0, 600.0], DOWN, [ball(100.0, 190.0, 10.0).restitution(own)]);
        world.set_wall_material(WallMaterial::default().restitution(walls)).unwrap();
        assert_near(590.0 - peaks(&mut world, 120)[0], 400.0 * walls * walls, 0.05);
    }
}
