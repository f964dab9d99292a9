//! Files written by earlier releases. They must open under any physics, so they are never regenerated.

use roundel_game::{Board, Phase, Tier};
use roundel_store::{BoardMode, Playback, Replay, Scores, Session};

use crate::{play, reloaded};

#[test]
fn the_save_of_version_one_resumes_and_plays_on() {
    let mut session = Session::from_bytes(include_bytes!("../samples/version-1.save")).unwrap();
    let game = session.game();
    assert_eq!((game.seed(), game.ticks(), game.score(), game.drops()), (7, 1425, 125, 59));
    assert_eq!((game.fruit_count(), game.next(), game.top_tier()), (25, Tier::new(2), Some(Tier::new(8))));
    assert_eq!((session.mode(), session.largest_board()), (BoardMode::Free, Board::new(1440.0, 1960.0)));
    assert!(session.marks().undo && !session.marks().hint);
    play(&mut session, 3);
    assert_eq!(reloaded(&session).game().drops(), 62);
}

#[test]
fn the_replay_of_version_one_shows_to_its_end_and_verifies_under_its_own_physics() {
    let replay = Replay::from_bytes(include_bytes!("../samples/version-1.roundel")).unwrap();
    match replay.verify(|_| ()) {
        Ok(summary) => assert_eq!(summary.score, 399),
        Err(difference) => assert!(difference.other_physics, "{difference}"),
    }
    let mut playback = Playback::new(replay);
    while !playback.is_finished() {
        playback.tick();
    }
    let game = playback.game();
    assert_eq!((game.phase(), game.ticks(), game.score(), game.drops()), (Phase::Over, 3433, 399, 111));
}

#[test]
fn the_scores_of_version_one_open() {
    let scores = Scores::from_bytes(include_bytes!("../samples/version-1.scores")).unwrap();
    let tables = scores.tables().map(|(category, scores)| (category.size, category.marked, scores[0].score));
    assert_eq!(tables.collect::<Vec<_>>(), [(4, true, 399)]);
}
