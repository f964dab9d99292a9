//! Verifying and showing replays.

use roundel_game::Phase;
use roundel_store::{Difference, Playback, Replay};
use serde_json::Value;

use crate::{edited, finished, play, played, reloaded, under_other_physics};

fn difference_after(edit: impl FnOnce(&mut Value)) -> Difference {
    let bytes = edited(&played(1, 30).replay().to_bytes(), edit);
    Replay::from_bytes(&bytes).unwrap().verify(|_| ()).unwrap_err()
}

/// The first part at this path in any step from this tick on.
fn part<'a>(body: &'a mut Value, from_tick: u64, path: &str) -> &'a mut Value {
    let steps = body["steps"].as_array_mut().unwrap().iter_mut();
    steps.filter(|step| step[0].as_u64() >= Some(from_tick)).find_map(|step| step[1].pointer_mut(path)).unwrap()
}

#[test]
fn verify_stops_at_the_first_difference() {
    let moved = difference_after(|body| *part(body, 350, "/input/aim") = 1.5.into());
    assert_eq!((moved.tick, moved.other_physics), (360, false));
    let richer = difference_after(|body| *part(body, 1000, "/keyframe/state/merge_score") = 999.into());
    assert!(richer.tick == 1050 && richer.cause.contains("score of 999"), "{richer}");
    assert_eq!(difference_after(|body| *part(body, 1, "/keyframe/state/watermelons") = 9.into()).tick, 300);
    assert_eq!(difference_after(|body| body["largest_board"]["width"] = 400.into()).tick, 0);
}

#[test]
fn verify_does_not_trust_the_first_keyframe() {
    assert_eq!(difference_after(|body| *part(body, 0, "/keyframe/state/hand/next") = 11.into()).tick, 0);
}

#[test]
fn playback_and_seeking_are_exact_across_a_resume() {
    let mut session = reloaded(&played(2, 20));
    let mut hashes = Vec::new();
    for _ in 0..20 {
        play(&mut session, 1);
        // Before the next drop's inputs, which playback has already taken at their tick.
        session.tick();
        hashes.push((session.game().ticks(), session.game().hash()));
        session.tick();
    }
    let mut playback = Playback::new(session.replay());
    for index in [19, 0, 7, 8, 3, 18, 18, 1] {
        playback.seek(hashes[index].0);
        assert_eq!((playback.current_tick(), playback.game().hash()), hashes[index]);
    }
    playback.seek(u64::MAX);
    playback.tick();
    assert!(playback.is_finished());
    assert_eq!(playback.game().summary(), session.game().summary());
    playback.seek(0);
    assert_eq!((playback.game().drops(), playback.is_finished()), (0, false));
}

#[test]
fn other_physics_cannot_verify_a_replay_but_shows_it_to_the_same_end() {
    let session = finished(3);
    let replay = Replay::from_bytes(&under_other_physics(&session.replay().to_bytes())).unwrap();
    let difference = replay.verify(|_| ()).unwrap_err();
    assert!(difference.other_physics && difference.to_string().contains("other physics"));

    let mut playback = Playback::new(replay.clone());
    while !playback.is_finished() {
        playback.tick();
        assert!(playback.game().phase() != Phase::Over || playback.current_tick() >= replay.losing_tick().unwrap());
    }
    assert_eq!(playback.game().snapshot(), session.game().snapshot());

    let mut exact = Playback::new(session.replay());
    for playback in [&mut playback, &mut exact] {
        playback.seek(1200);
    }
    assert_eq!(playback.game().snapshot(), exact.game().snapshot());
}
