//! A collision acts along the line of centres and keeps momentum.

use crate::support::*;

#[test]
fn a_glancing_hit_acts_along_the_line_of_centres() {
    for frame in Frame::all() {
        let light = ball(0.0, 0.0, 10.0).velocity([100.0, 0.0]).restitution(0.5);
        let balls = frame.run(&mut frame.world(WEIGHTLESS, [light, ball(112.0, 16.0, 10.0).mass(3.0)]), 90);
        assert_moves(&balls[0], [59.5, -54.0], 0.02);
        assert_moves(&balls[1], [13.5, 18.0], 0.02);
    }
}

#[test]
fn equal_masses_swap_speeds_whatever_their_sizes() {
    for frame in Frame::all() {
        let start =
            [lossless(0.0, 0.0, 10.0).velocity([0.0, 100.0]), lossless(0.0, 103.0, 20.0).velocity([0.0, -40.0])];
        let balls = frame.run(&mut frame.world(WEIGHTLESS, start), 60);
        assert_moves(&balls[0], [0.0, -40.0], 0.01);
        assert_moves(&balls[1], [0.0, 100.0], 0.01);
    }
}

#[test]
fn a_hit_from_behind_speeds_up_the_ball_ahead() {
    for frame in Frame::all() {
        let start =
            [(0.0, 200.0), (71.0, 100.0)].map(|(x, vx)| ball(x, 0.0, 10.0).velocity([vx, 0.0]).restitution(0.5));
        let balls = frame.run(&mut frame.world(WEIGHTLESS, start), 60);
        assert_moves(&balls[0], [125.0, 0.0], 0.01);
        assert_moves(&balls[1], [175.0, 0.0], 0.01);
    }
}

#[test]
fn touching_balls_that_part_or_run_parallel_are_left_alone() {
    let start = [(0.0, 0.0, 20.0), (20.0, 0.0, 90.0), (0.0, 70.0, 70.0), (0.0, 90.0, 70.0)];
    for frame in Frame::all() {
        let mut world = frame.world(WEIGHTLESS, start.map(|(x, y, vx)| lossless(x, y, 10.0).velocity([vx, 0.0])));
        for (ball, (.., vx)) in frame.run(&mut world, 60).iter().zip(start) {
            assert_moves(ball, [vx, 0.0], 0.001);
        }
    }
}

#[test]
fn friction_in_a_hit_turns_slip_into_spin() {
    let spinning = lossless(0.0, 0.0, 10.0).velocity([100.0, 0.0]).spin(6.0).friction(1.0);
    for frame in Frame::all() {
        let balls = frame.run(&mut frame.world(WEIGHTLESS, [spinning, lossless(50.0, 0.0, 10.0).friction(1.0)]), 30);
        // A slip of 60 between two discs of mass 1 is stopped by an impulse of 10.
        assert_moves(&balls[0], [0.0, -10.0], 0.01);
        assert_moves(&balls[1], [100.0, 10.0], 0.01);
        assert_near(balls[0].spin, 4.0, 0.001);
        assert_near(balls[1].spin, -2.0, 0.001);
    }
}
