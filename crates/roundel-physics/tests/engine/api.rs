//! Changing and reading a world at run time.

use roundel_physics::{BallDef, Body, Bounds, Error, Material, Segment, Vec2, World};

use crate::support::*;

#[test]
fn a_stale_id_never_names_the_ball_that_took_its_place() {
    let mut world = world([100.0, 100.0], WEIGHTLESS, [ball(50.0, 50.0, 5.0)]);
    let old = id(&world, 0);
    assert_eq!(world.remove_ball(old).unwrap().radius, 5.0);
    let new = world.add_ball(ball(20.0, 20.0, 7.0)).unwrap();
    assert_eq!(new.index(), old.index());
    assert_eq!(world.ball(old), Err(Error::StaleId));
    assert_eq!(world.ball(new).unwrap().radius, 7.0);
}

#[test]
fn an_impulse_is_momentum_and_the_default_mass_is_the_area() {
    let mut world = world([100.0, 100.0], WEIGHTLESS, [BallDef::new([50.0, 50.0], 2.0)]);
    settle(&mut world, 100);
    world.apply_impulse(id(&world, 0), [40.0 * std::f32::consts::PI, 0.0]).unwrap();
    assert_near(run(&mut world, 60)[0].position.x, 60.0, 0.001);
}

#[test]
fn growing_keeps_mass_and_spin() {
    let mut world = world([100.0, 100.0], WEIGHTLESS, [ball(50.0, 50.0, 5.0).spin(4.0)]);
    world.set_radius(id(&world, 0), 20.0).unwrap();
    let grown = run(&mut world, 60)[0];
    assert_eq!((grown.radius, grown.mass, grown.spin), (20.0, 1.0, 4.0));
    assert_near(grown.angle, 4.0 - std::f32::consts::TAU, 1e-4);
}

#[test]
fn contacts_bear_the_weight_above_them_through_changes_of_mass() {
    let mut world = world([100.0, 100.0], DOWN, [ball(50.0, 90.0, 10.0), ball(50.0, 70.0, 10.0)]);
    for mass in [1.0, 5.0, 0.2] {
        world.set_mass(id(&world, 1), mass).unwrap();
        settle(&mut world, 300);
        let contact = |other: Body| world.contacts().find(|contact| contact.other == other).unwrap();
        let (floor, between) = (contact(Body::Wall), contact(Body::Ball(id(&world, 1))));
        assert_eq!(
            (world.contacts().count(), floor.normal, between.normal),
            (2, Vec2::new(0.0, 1.0), Vec2::new(0.0, -1.0))
        );
        assert_near(floor.force, 1000.0 * (1.0 + mass), 5.0);
        assert_near(between.force, 1000.0 * mass, 5.0);
        assert_near(between.point.y, 80.0, 0.1);
    }
}

#[test]
fn a_new_material_acts_on_present_contacts() {
    let mut world = world([2000.0, 100.0], DOWN, [ball(50.0, 90.0, 10.0).velocity([300.0, 0.0])]);
    assert_moves(&run(&mut world, 30)[0], [300.0, 0.0], 0.01);
    world.set_material(id(&world, 0), Material::default()).unwrap();
    assert_moves(&run(&mut world, 120)[0], [200.0, 0.0], 0.1);
}

#[test]
fn a_hit_names_the_segment() {
    let mut world = world([100.0, 100.0], WEIGHTLESS, [lossless(50.0, 35.0, 5.0).velocity([0.0, 900.0])]);
    let shelf = world.add_segment(Segment::new([0.0, 50.0], [100.0, 50.0], 1.0)).unwrap();
    world.step();
    assert_eq!(world.impacts().iter().map(|hit| hit.other).collect::<Vec<_>>(), [Body::Segment(shelf)]);
    assert_eq!(world.segments().map(|(id, _)| id).collect::<Vec<_>>(), [shelf]);
}

#[test]
fn any_wall_can_move_and_takes_the_balls_with_it() {
    let mut world = world([100.0, 100.0], WEIGHTLESS, [ball(10.0, 10.0, 10.0), ball(90.0, 90.0, 10.0)]);
    world.set_bounds(Bounds::new([20.0, 30.0], [80.0, 70.0])).unwrap();
    let places: Vec<Vec2> = run(&mut world, 5).iter().map(|ball| ball.position).collect();
    assert_eq!(places, [Vec2::new(30.0, 40.0), Vec2::new(70.0, 60.0)]);
}

#[test]
fn a_ball_moves_to_another_world_as_it_is() {
    let material = Material::default().restitution(0.5).friction(0.25).rolling_resistance(0.125);
    let def = BallDef::new([40.0, 50.0], 5.0).velocity([1.0, 2.0]).angle(0.5).spin(4.0).mass(3.0);
    let mut first = world([100.0, 100.0], DOWN, [def.material(material)]);
    let taken = first.remove_ball(id(&first, 0)).unwrap();
    assert_eq!(BallDef::from(taken), def.restitution(0.5).friction(0.25).rolling_resistance(0.125));
    assert_eq!(world([100.0, 100.0], DOWN, [taken.into()]).balls().collect::<Vec<_>>(), [taken]);
}

#[test]
fn vectors_scale_and_sum() {
    let mut vector = 2.0 * Vec2::new(1.0, -2.0);
    vector *= 6.0;
    vector /= 4.0;
    assert_eq!(<(f32, f32)>::from([vector, Vec2::new(1.0, 1.0)].into_iter().sum::<Vec2>()), (4.0, -5.0));
}

#[test]
fn a_world_can_be_shared_with_and_sent_to_another_thread() {
    let original = world([100.0, 100.0], DOWN, [ball(50.0, 50.0, 5.0)]);
    let copy: World = std::thread::scope(|scope| scope.spawn(|| original.clone()).join().unwrap());
    assert_eq!(copy.state_hash(), original.state_hash());
}
