//! A physics world as sprites.
#![cfg(test)]

use roundel_art::{Colouring, Specks, WorldCamera, WorldView};
use roundel_physics::{BallDef, Bounds, Vec2, World};

const SCREEN: [f32; 2] = [200.0, 200.0];

/// The tint of each ball. They must be small enough on the screen to be one sprite each.
fn tints(world: &World, colouring: Colouring) -> Vec<[u8; 4]> {
    let mut sprites = Vec::new();
    WorldView::new(world, colouring).draw(
        &WorldCamera::fitting(world.bounds(), SCREEN),
        1.0,
        &mut sprites,
        &mut Specks::default(),
    );
    sprites[sprites.len() - world.ball_count()..].iter().map(|sprite| sprite.tint).collect()
}

#[test]
fn colours_follow_speed_load_and_sleep() {
    let mut world = World::new(Bounds::sized(100.0, 100.0)).unwrap();
    world.set_gravity([0.0, 10.0]).unwrap();
    for y in [99.0, 97.0] {
        world.add_ball(BallDef::new([10.0, y], 1.0)).unwrap();
    }
    (0..200).for_each(|_| world.step());
    world.add_ball(BallDef::new([50.0, 50.0], 1.0).velocity([30.0, 40.0])).unwrap();
    let [least, most] = [0.0, 1.0].map(Colouring::scale_colour);
    assert_eq!(tints(&world, Colouring::Speed), [least, least, most]);
    assert_eq!(tints(&world, Colouring::Sleep), [least, least, most]);
    let loads = tints(&world, Colouring::Load);
    assert_eq!([loads[0], loads[2]], [most, least]);

    // The lower ball has one weight above it, and the floor bears two.
    let weight = 10.0 * std::f32::consts::PI;
    assert!((WorldView::new(&world, Colouring::Load).top_of_scale() / weight - 3.0).abs() < 0.05);
    assert_eq!(WorldView::new(&world, Colouring::Speed).top_of_scale(), 50.0);
}

#[test]
fn zooming_keeps_the_place_under_the_pointer_and_drops_what_is_off_the_screen() {
    let mut world = World::new(Bounds::sized(200.0, 200.0)).unwrap();
    for index in 0..2500u16 {
        world.add_ball(BallDef::new([index % 50, index / 50].map(|cell| 2.0 + 4.0 * f32::from(cell)), 0.5)).unwrap();
    }
    let (whole, anchor) = (WorldCamera::fitting(world.bounds(), SCREEN), Vec2::new(60.0, 150.0));
    let close = whole.moved(5.0, anchor, Vec2::ZERO, world.bounds());
    assert!((close.point(whole.place(anchor)) - anchor).length() < 0.01);
    let [all, few] = [whole, close].map(|camera| {
        let mut sprites = Vec::new();
        WorldView::new(&world, Colouring::Plain).draw(&camera, 1.0, &mut sprites, &mut Specks::default());
        sprites.len()
    });
    assert!(all > 2500 && (100..200).contains(&few), "{all}, {few}");
}

#[test]
fn each_of_a_crowd_of_tiny_balls_marks_its_pixel_and_takes_no_sprite() {
    let mut world = World::new(Bounds::sized(200.0, 200.0)).unwrap();
    for index in 0..20_000u16 {
        world.add_ball(BallDef::new([index % 200, index / 200].map(|cell| 0.5 + f32::from(cell)), 0.1)).unwrap();
    }
    let (camera, mut sprites, mut specks) =
        (WorldCamera::fitting(world.bounds(), SCREEN), Vec::new(), Specks::default());
    WorldView::new(&world, Colouring::Plain).draw(&camera, 2.0, &mut sprites, &mut specks);
    assert!(specks.size() == [400, 400] && sprites.len() < 100);
    let alpha = |at: Vec2| specks.pixels()[4 * (400 * (2.0 * at.y) as usize + (2.0 * at.x) as usize) + 3];
    assert!(world.balls().all(|ball| alpha(camera.point(ball.position)) > 127));
    assert_eq!(alpha(Vec2::new(100.0, 150.0)), 0);
}
