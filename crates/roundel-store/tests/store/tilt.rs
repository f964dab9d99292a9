//! Tilted games: how they rank, resume and verify.

use roundel_game::{Input, Phase};
use roundel_store::{Category, Replay, Scores, Session};

use crate::{Dice, assert_verifies, edited, new_session, play, played, reloaded, run, unpacked};

fn leaning(tilt: f32) -> Session {
    let mut session = played(1, 10);
    session.apply(Input::Tilt(tilt));
    play(&mut session, 2);
    session
}

#[test]
fn a_tilted_game_ranks_apart_for_good_and_is_not_marked() {
    let (level, mut session) = (leaning(0.05), leaning(1.0));
    let category = Category::of(&session);
    assert!(category.tilted && !category.marked && !Category::of(&level).tilted);
    let mut scores = Scores::default();
    assert_eq!([&level, &session].map(|session| scores.record(session)), [Some(0); 2]);
    assert_eq!(Scores::from_bytes(&scores.to_bytes()).unwrap().best(&category), session.game().score());

    session.apply(Input::Tilt(0.0));
    assert!((0..5).all(|_| session.undo()) && session.game().tilt() == 0.0);
    assert!(Category::of(&reloaded(&session)).tilted && session.replay().was_tilted());
    assert_verifies(&session);
}

#[test]
fn a_resumed_game_levels_out_even_after_an_undo() {
    let mut session = reloaded(&leaning(-1.0));
    for _ in 0..2 {
        assert_eq!(session.game().tilt(), -1.0);
        run(&mut session, 30);
        assert_eq!(session.game().tilt(), 0.0);
        assert_verifies(&session);
        session.undo();
    }
}

#[test]
fn an_undo_goes_on_with_the_tilt_last_asked_for_even_of_a_lost_game() {
    let mut session = leaning(1.0);
    while session.game().phase() == Phase::Playing {
        play(&mut session, 1);
    }
    [-0.5, f32::NAN].into_iter().for_each(|tilt| session.apply(Input::Tilt(tilt)));
    assert!(session.undo());
    assert_eq!(session.game().wanted_tilt(), -0.5);
    assert_verifies(&session);
}

#[test]
fn a_noisy_sensor_records_only_real_moves() {
    let (mut session, mut dice) = (new_session(1), Dice(1));
    // For a minute, four values a tick: one slow sweep from left to right, in an unsteady hand.
    for tick in 0..3600 {
        (0..4).for_each(|_| session.apply(Input::Tilt(tick as f32 / 1800.0 - 1.0 + dice.between(-0.04, 0.04))));
        session.tick();
    }
    assert_eq!(unpacked(&session.to_bytes()).matches(r#"{"input":{"tilt""#).count(), 17);
    (0..100).for_each(|_| session.apply(Input::Tilt(dice.between(-1.0, 1.0))));
    assert_eq!(unpacked(&session.to_bytes()).matches(r#"{"input":{"tilt""#).count(), 18);
    assert_verifies(&session);
}

#[test]
fn a_replay_that_hides_its_tilt_fails_and_an_impossible_tilt_is_refused() {
    let bytes = leaning(1.0).replay().to_bytes();
    let hidden = Replay::from_bytes(&edited(&bytes, |body| body["tilted"] = false.into())).unwrap();
    assert!(hidden.verify(|_| ()).unwrap_err().cause.contains("tilted"));
    let steep = edited(&bytes, |body| {
        body["steps"][0][1]["keyframe"]["state"]["tilt"] = serde_json::json!({"now": -32768, "wanted": 0});
    });
    assert!(Replay::from_bytes(&steep).unwrap_err().to_string().contains("tilt"));
}
