//! Worlds that are legal but hard stay finite and closed, with contacts in proportion to their balls.

use roundel_physics::{BallDef, Bounds, World, limits};

use crate::support::*;

#[track_caller]
fn endure(world: &mut World, steps: u32) {
    let count = world.ball_count();
    for _ in 0..steps {
        world.step();
        assert_sound(world);
        assert!(world.impacts().len() <= 200 * count);
    }
    assert_eq!(world.ball_count(), count);
    assert!(world.contacts().count() <= 30 * count);
}

fn top_speed(world: &World) -> f32 {
    world.balls().map(|ball| ball.velocity.length()).fold(0.0, f32::max)
}

#[test]
fn ten_thousand_balls_on_one_point_spread_without_a_blast() {
    for (gravity, restitution) in [(WEIGHTLESS, 0.0), ([0.0, 10.0], 1.0)] {
        let mut world = world([400.0, 400.0], gravity, vec![ball(200.0, 398.0, 1.0).restitution(restitution); 10_000]);
        endure(&mut world, 30);
        assert!(world.balls().any(|ball| (ball.position.x - 200.0).abs() > 5.0));
        assert!(top_speed(&world) < 30.0, "{}", top_speed(&world));
    }
}

#[test]
fn an_overfull_box_opens_without_a_blast() {
    let mut random = Random::new(1);
    let crowd = (0..640).map(|_| BallDef::new([random.between(5.0, 155.0), random.between(5.0, 155.0)], 5.0));
    let mut world = world([160.0, 160.0], DOWN, crowd);
    endure(&mut world, 180);
    world.set_bounds(Bounds::new([-200.0, -400.0], [360.0, 160.0])).unwrap();
    for _ in 0..300 {
        endure(&mut world, 1);
        assert!(top_speed(&world) < 900.0, "{}", top_speed(&world));
    }
    assert_near(worst_overlap(&run(&mut world, 0)), 0.0, 0.4);
}

#[test]
fn a_giant_lands_on_twenty_thousand_small_balls() {
    let mut world = world([8000.0, 2500.0], DOWN, lattice(20_000, 400, 2500.0, 1));
    let giant = world.add_ball(BallDef::new([4000.0, 800.0], 650.0)).unwrap();
    endure(&mut world, 200);
    assert!(world.contacts().filter(|contact| contact.other == roundel_physics::Body::Ball(giant)).count() > 30);
}

#[test]
fn a_box_shrunk_to_nothing_gives_its_balls_back() {
    for size in [[0.0, 0.0], [1e-3, 400.0], [3.0, 3.0]] {
        let mut world = world([400.0, 400.0], DOWN, lattice(200, 20, 400.0, 1).map(|def| def.restitution(0.5)));
        run(&mut world, 30);
        world.set_bounds(Bounds::sized(size[0], size[1]).rounded(10.0)).unwrap();
        endure(&mut world, 60);
        world.set_bounds(Bounds::sized(400.0, 400.0)).unwrap();
        endure(&mut world, 600);
        assert_near(worst_overlap(&run(&mut world, 0)), 0.0, 0.4);
    }
}

#[test]
fn a_deep_lossless_pile_gains_no_energy() {
    let mut world = world([400.0, 2000.0], DOWN, lattice(1500, 20, 2000.0, 1).map(|def| def.restitution(1.0)));
    let start = energy(&world);
    for _ in 0..20 {
        endure(&mut world, 15);
        assert!(energy(&world) < 1.001 * start);
    }
}

#[test]
fn the_extremes_of_every_limit_stay_finite() {
    for (radius, seed) in [limits::MIN_RADIUS, 1.0, limits::MAX_RADIUS]
        .into_iter()
        .flat_map(|radius| (0..6).map(move |seed| (radius, seed)))
    {
        let mut random = Random::new(seed);
        let mut pick = |values: &[f32]| values[random.below(values.len())];
        let (side, speeds) = (12.0 * radius, [0.0, 1e-30, radius, limits::MAX_SPEED, -limits::MAX_SPEED]);
        let mut world =
            world_in(Bounds::sized(side, side).rounded(pick(&[0.0, side])), [pick(&speeds), pick(&speeds)], []);
        for _ in 0..20 {
            let def = BallDef::new([side * pick(&[0.0, 0.3, 0.5]), side * pick(&[0.2, 0.6, 1.0])], radius)
                .velocity([pick(&speeds), pick(&speeds)])
                .spin(pick(&speeds))
                .mass(pick(&[limits::MIN_MASS, 1.0, limits::MAX_MASS]))
                .restitution(pick(&[0.0, 1.0]))
                .friction(pick(&[0.0, limits::MAX_FRICTION]))
                .rolling_resistance(pick(&[0.0, limits::MAX_FRICTION]));
            world.add_ball(def).unwrap();
        }
        endure(&mut world, 60);
        assert!(world.contacts().all(|contact| contact.force.is_finite() && contact.normal.is_finite()));
    }
}
