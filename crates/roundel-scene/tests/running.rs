//! Events, ids and hits.

use roundel_scene::{Error, Runner, Scene};

fn start(keys: &str) -> Result<Runner, Error> {
    Runner::new(&Scene::read(format!(r#"{{"width": 400, "height": 100, {keys}}}"#).as_bytes())?)
}

#[test]
fn an_event_follows_its_step_and_ties_keep_file_order() {
    let events = r#""events": [{"step": 2, "gravity": [3, 0]}, {"step": 0, "gravity": [1, 0]},
                               {"step": 2, "gravity": [2, 0]}]"#;
    let mut runner = start(events).unwrap();
    for expected in [0.0, 1.0, 1.0, 2.0] {
        assert_eq!(runner.world().gravity().x, expected, "after {} steps", runner.steps());
        runner.step().unwrap();
    }
}

#[test]
fn no_id_is_reused_and_hits_carry_the_scenes_ids() {
    let mut runner = start(
        r#""balls": [{"x": 20, "y": 20, "radius": 5}, {"x": 300, "y": 50, "radius": 10, "mass": 1}],
           "events": [{"step": 0, "remove": 0},
                      {"step": 0, "add": {"x": 200, "y": 50, "radius": 10, "mass": 1, "vx": 300, "restitution": 1}}]"#,
    )
    .unwrap();
    let mut hits = Vec::new();
    for _ in 0..45 {
        runner.step().unwrap();
        hits.extend(runner.hits().map(|hit| (hit.a, hit.b, hit.impulse.round())));
    }
    assert_eq!(runner.balls().map(|(id, _)| id).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(hits, [(1, Some(2), 300.0), (1, None, 300.0)]);
}

#[test]
fn a_box_shrunk_to_nothing_gets_its_corners_back() {
    let mut runner = start(
        r#""corner_radius": 30, "balls": [{"x": 50, "y": 50, "radius": 5}],
           "events": [{"step": 0, "resize": [0, 0]}, {"step": 1, "resize": [200, 200]}]"#,
    )
    .unwrap();
    runner.step().unwrap();
    runner.step().unwrap();
    assert_eq!((runner.world().bounds().corner_radius, runner.balls().count()), (30.0, 1));
}

#[test]
fn the_engines_refusals_name_their_place() {
    let (small, huge) = (r#"{"x": 9, "y": 9, "radius": 1}"#, r#"{"x": 9, "y": 9, "radius": 500}"#);
    assert_eq!(start(&format!(r#""balls": [{small}, {huge}]"#)).unwrap_err().path, "balls[1]");
    let events = format!(r#""events": [{{"step": 9, "add": {small}}}, {{"step": 0, "add": {huge}}}]"#);
    assert_eq!(start(&events).unwrap().step().unwrap_err().path, "events[1]");
}

#[test]
fn a_ball_added_to_the_world_is_no_part_of_the_scene() {
    let mut runner = Runner::new(&Scene::new(10.0, 10.0)).unwrap();
    runner.world_mut().add_ball(roundel_physics::BallDef::new([8.0, 5.0], 1.0).velocity([100.0, 0.0])).unwrap();
    runner.step().unwrap();
    assert_eq!((runner.world().impacts().len(), runner.hits().count(), runner.balls().count()), (1, 0, 0));
}
