use roundel_medals::{Error, Tilt, Vec2};

use crate::support::*;

#[test]
fn every_pose_gives_its_gravity_from_either_sensor() {
    let poses = [
        ("flat", [0.0, 0.0], [0.0, 0.0], 90.0, [0.0, 0.0]),
        ("upright", [90.0, 0.0], [0.0, 9.8], 0.0, [0.0, 1.0]),
        ("leaning back", [45.0, 0.0], [0.0, 6.9], 0.0, [0.0, 0.707]),
        ("right edge down", [0.0, 30.0], [-4.9, 0.0], 0.0, [0.5, 0.0]),
        ("turned 5° clockwise", [95.0, -90.0], [-0.9, 9.8], 0.0, [0.087, 0.996]),
        ("top to the left", [0.0, -90.0], [9.8, 0.0], 90.0, [0.0, 1.0]),
        ("the same, page locked", [0.0, -90.0], [9.8, 0.0], 0.0, [-1.0, 0.0]),
        ("top to the right", [-180.0, -90.0], [-9.8, 0.0], 270.0, [0.0, 1.0]),
        ("the same, as iOS counts", [-180.0, -90.0], [-9.8, 0.0], -90.0, [0.0, 1.0]),
        ("upside down", [-90.0, 0.0], [0.0, -9.8], 0.0, [0.0, -1.0]),
    ];
    for (name, [beta, gamma], [x, y], screen, gravity) in poses {
        for tilt in [Tilt::from_orientation(beta, gamma, screen), Tilt::from_acceleration(x, y, screen)] {
            let mut wall = wall_of(1, 0);
            wall.set_tilt(tilt.unwrap());
            rest(&mut wall);
            assert!((wall.tilt() - gravity.into()).length() < 0.006, "{name}: {:?}", wall.tilt());
        }
    }
}

#[test]
fn without_a_good_reading_gravity_points_down() {
    assert!(matches!(Tilt::from_orientation(f32::NAN, 0.0, 0.0), Err(Error::OutOfRange { quantity: "tilt", .. })));
    assert!(matches!(
        Tilt::from_acceleration(0.0, f32::INFINITY, 0.0),
        Err(Error::OutOfRange { quantity: "tilt", .. })
    ));
    assert_eq!(pile_of(1).tilt(), Vec2::new(0.0, 1.0));
}

#[test]
fn a_trembling_hand_lets_the_pile_rest_and_stay() {
    let mut wall = wall_of(30, 0);
    for frame in 0..600 {
        let time = frame as f32;
        wall.set_tilt(Tilt::from_orientation(60.0 + 0.8 * time.sin(), 0.8 * (1.7 * time).cos(), 0.0).unwrap());
        assert!(frame < 240 || wall.is_at_rest(), "awake in frame {frame}");
        wall.advance(FRAME);
    }
}

#[test]
fn sleeping_medals_follow_new_gravity() {
    let mut wall = pile_of(12);
    wall.set_tilt(Tilt::new([0.0, -1.0]).unwrap());
    rest(&mut wall);
    assert!(wall.poses().all(|pose| pose.position.y < 150.0));
}

#[test]
fn medals_stop_on_a_flat_or_nearly_flat_phone() {
    for slope in [0.0, 0.04, 0.1] {
        let mut wall = wall_of(12, 0);
        wall.set_tilt(Tilt::new([0.0, slope]).unwrap());
        wall.shake(1.0).unwrap();
        assert!(rest(&mut wall) < 15.0);
    }
}
