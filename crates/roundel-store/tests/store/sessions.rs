//! Recording, undo, resuming and pouring.

use roundel_game::{Board, Game, Input, Phase, Rules};
use roundel_store::{BoardMode, Session};

use crate::{assert_verifies, finished, new_session, play, played, reloaded, run, under_other_physics};

#[test]
fn a_session_has_the_bits_of_a_bare_game() {
    let (mut session, mut game) = (new_session(3), Game::classic(3));
    for tick in 0..1500_u16 {
        let (x, board) = (f32::from(tick * 37 % 900), Board::new(f32::from(600 + tick / 100 * 90), 2000.0));
        let pour = Input::Pour(tick % 100 > 90);
        for input in [Input::Aim(1.0), Input::Aim(x), Input::Aim(f32::NAN), Input::Drop, Input::Resize(board), pour] {
            session.apply(input);
            game.apply(input);
        }
        session.tick();
        game.tick();
    }
    assert_eq!(session.game().summary(), game.summary());
    assert_verifies(&session);
}

#[test]
fn undo_goes_back_exactly_drop_by_drop_and_marks_the_game() {
    let mut session = played(1, 20);
    let (before, next) = (session.game().snapshot(), session.game().next_tier());
    session.apply(Input::Drop);
    run(&mut session, 400);
    play(&mut session, 1);
    assert!(!session.marks().any());
    assert!(session.undo() && session.undo());
    assert_eq!((session.game().snapshot(), session.game().next_tier()), (before, next));
    assert!(session.marks().undo && reloaded(&session).marks().undo);
    play(&mut session, 20);
    assert_verifies(&session);
}

#[test]
fn undo_reaches_twenty_drops_past_any_number_of_resumes_and_the_replay_verifies() {
    let mut session = played(1, 30);
    let mut original = session.clone();
    session = reloaded(&reloaded(&session));
    for count in 0..20 {
        assert!(session.undo() && original.undo());
        assert_eq!(session.game().snapshot(), original.game().snapshot());
        let mut onward = session.clone();
        play(&mut onward, 3);
        assert_verifies(&onward);
        if count % 3 == 2 {
            session = reloaded(&onward);
            assert!((0..3).all(|_| session.undo()));
        }
    }
    assert!(!session.can_undo() && session.marks().undo);
    assert_verifies(&session);
}

#[test]
fn equal_games_have_equal_replays_even_when_taken_from_a_save() {
    let from_save = roundel_store::Replay::from_bytes(&played(1, 5).to_bytes()).unwrap();
    assert!(from_save.to_bytes() == played(1, 5).replay().to_bytes());
}

#[test]
fn with_no_drop_there_is_nothing_to_undo_and_no_mark() {
    let mut session = new_session(1);
    session.apply(Input::Drop);
    assert!(!session.can_undo() && !session.undo() && !session.marks().any());
}

#[test]
fn undo_takes_back_a_loss() {
    let mut session = finished(2);
    assert!(session.undo());
    assert_eq!(session.game().phase(), Phase::Playing);
    assert_verifies(&session);
}

#[test]
fn undo_keeps_the_windows_size_and_the_largest_board() {
    let mut session = played(1, 3);
    for board in [Board::new(3000.0, 2000.0), Board::new(800.0, 1000.0)] {
        session.apply(Input::Resize(board));
    }
    session.undo();
    assert_eq!(session.game().wanted_board(), Board::new(800.0, 1000.0));
    assert_eq!(reloaded(&session).largest_board(), Board::new(3000.0, 2000.0));
}

#[test]
fn a_fixed_board_ignores_the_window() {
    let (mut session, board) = (new_session(1), Board::new(1000.0, 1000.0));
    session.set_board(board, BoardMode::Fixed);
    let mut session = reloaded(&session);
    session.apply(Input::Resize(Board::new(2000.0, 2000.0)));
    assert_eq!((session.board_mode(), session.game().board()), (BoardMode::Fixed, board));
}

#[test]
fn a_save_resumes_the_same_state_at_every_stage_and_ends_with_the_same_score() {
    let mut session = played(4, 60);
    while session.game().phase() == Phase::Playing {
        assert_eq!(reloaded(&session).game().snapshot(), session.game().snapshot());
        play(&mut session, 1);
    }
    let mut interrupted = session.clone();
    while session.game().phase() != Phase::Over {
        interrupted = reloaded(&interrupted);
        run(&mut interrupted, 17);
        run(&mut session, 17);
        assert_eq!(interrupted.game().snapshot(), session.game().snapshot());
    }
    assert_verifies(&reloaded(&interrupted));
}

#[test]
fn a_resumed_pile_stays_where_it_lay() {
    for seed in 0..5 {
        let mut session = played(seed, 70);
        run(&mut session, 1200);
        let mut resumed = reloaded(&session);
        run(&mut resumed, 300);
        assert_eq!(resumed.game().score(), session.game().score());
        for (before, after) in session.game().fruit().zip(resumed.game().fruit()) {
            let moved = (before.pose.position - after.pose.position).length();
            assert!(moved < 2.6, "seed {seed}: a fruit moved {moved}, over a tenth of a grape's radius");
        }
    }
}

#[test]
fn a_save_from_other_physics_plays_on_and_its_replay_says_so() {
    let session = played(5, 30);
    let mut resumed = Session::from_bytes(&under_other_physics(&session.to_bytes())).unwrap();
    assert_eq!(resumed.game().snapshot(), session.game().snapshot());
    play(&mut resumed, 5);
    assert_eq!(resumed.game().drops(), 35);
    assert!(!reloaded(&resumed).replay().has_this_physics());
}

#[test]
fn saves_carry_their_rules() {
    let mut rules = Rules::suika();
    rules.tiers.truncate(6);
    (rules.tiers[0].name, rules.tiers[1].mass) = ("葡萄 \"\n".into(), Some(3.5));
    let mut session = Session::new(rules.clone(), rules.board, BoardMode::Fixed, u64::MAX).unwrap();
    play(&mut session, 20);
    assert_eq!(reloaded(&session).game().rules(), &rules);
    assert_verifies(&session);
}

#[test]
fn a_large_board_pours_sixty_fruit_a_second_and_a_standard_one_none() {
    let mut session = new_session(1);
    session.apply(Input::Pour(true));
    run(&mut session, 60);
    assert_eq!(session.game().drops(), 0);

    session.apply(Input::Resize(Rules::classic().board.scaled(6.0)));
    session.apply(Input::Pour(true));
    run(&mut session, 600);
    let drops = session.game().drops();
    assert!((450..=600).contains(&drops), "{drops} drops in ten seconds");
    assert!(!session.game().is_still() && !reloaded(&session).game().is_pouring());
    assert_verifies(&session);

    assert!(session.undo());
    run(&mut session, 10);
    assert_eq!(session.game().drops(), 0);
}

#[test]
#[ignore = "pours for minutes of game time"]
fn sixteen_thousand_fruit_pour_within_four_minutes_and_verify() {
    let board = Rules::classic().board.scaled(10.0);
    let mut session = Session::new(Rules::classic(), board, BoardMode::Fixed, 1).unwrap();
    session.apply(Input::Pour(true));
    while session.game().drops() < 16_500 && session.game().phase() == Phase::Playing {
        session.apply(Input::Aim(board.width * (session.game().ticks() / 300 % 2) as f32));
        session.tick();
    }
    let game = session.game();
    let bytes = session.to_bytes().len();
    println!("{} ticks, {} drops, {} fruit, a save of {bytes} bytes", game.ticks(), game.drops(), game.fruit_count());
    assert!(game.drops() >= 16_500 && game.ticks() < 4 * 3600);
    assert_verifies(&session);
}
