use roundel_medals::{MedalId, Vec2};

use crate::support::*;

#[test]
fn no_drag_fling_or_shake_takes_a_medal_out() {
    let mut wall = pile_of(30);
    for far in [[1e9, 0.0], [-1e9, 1e9], [0.0, -1e9], [500.0, 500.0]] {
        wall.grab(1, FIRST, centre(&wall, FIRST)).unwrap();
        wall.drag(1, far).unwrap();
        for frame in 0..60 {
            if frame == 20 {
                wall.release(1);
                wall.shake(3.0).unwrap();
            }
            wall.advance(FRAME);
            assert_inside(&wall, 360.0, 400.0);
        }
    }
}

#[test]
fn each_pointer_holds_its_own_medal() {
    let mut wall = pile_of(2);
    let targets = [0, 1].map(|id| (MedalId(id), Vec2::new(centre(&wall, MedalId(id)).x, 100.0 + 100.0 * id as f32)));
    for (id, target) in targets {
        wall.grab(id.0.into(), id, centre(&wall, id)).unwrap();
        wall.drag(id.0.into(), target).unwrap();
    }
    run(&mut wall, 60);
    assert!(targets.iter().all(|&(id, target)| (centre(&wall, id) - target).length() < 0.5));
    wall.release(0);
    assert_eq!(wall.poses().map(|pose| pose.held).collect::<Vec<_>>(), [false, true]);
    wall.remove(MedalId(1)).unwrap();
    rest(&mut wall);
}

#[test]
fn a_medal_that_is_let_go_in_motion_flies_on() {
    for (frames_held, flies) in [(1, true), (60, false)] {
        let mut wall = pile_of(1);
        let from = centre(&wall, FIRST);
        wall.grab(1, FIRST, from).unwrap();
        wall.drag(1, from - Vec2::new(0.0, 100.0)).unwrap();
        run(&mut wall, frames_held);
        wall.release(1);
        run(&mut wall, 6);
        assert_eq!(centre(&wall, FIRST).y < from.y - 105.0, flies);
    }
}

#[test]
fn a_jolt_shakes_the_wall_and_walking_does_not() {
    for (reading, shakes) in
        [([2.0, 13.0, 3.0], false), ([25.0, 9.8, 0.0], true), ([-25.0, -9.8, 0.0], true), ([f32::NAN; 3], false)]
    {
        let mut wall = pile_of(12);
        wall.feel_motion(reading);
        assert_eq!(!wall.is_at_rest(), shakes, "{reading:?}");
    }
}
