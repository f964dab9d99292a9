//! The board follows the size that the player wants, and never at the player's cost.

use roundel_game::{Board, Event, Game, Input, Phase, RandomBot, Rules};

use crate::{assert_inside, overfull_game, place, run, tiers};

/// A settled pile of `drops` random drops.
fn piled(board: Board, drops: u32, seed: u64) -> Game {
    let (mut game, mut bot) = (Game::on_board(Rules::classic(), board, seed).unwrap(), RandomBot::new(seed));
    while game.drops() < drops && game.phase() == Phase::Playing {
        bot.tick(&mut game);
    }
    run(&mut game, 5.0);
    assert_eq!(game.phase(), Phase::Playing);
    game
}

/// A merge keeps this sum, and nothing else may change it.
fn grapes_worth(game: &Game) -> u32 {
    game.fruit().map(|fruit| 1 << fruit.tier.index()).sum()
}

fn assert_full_size(game: &Game) {
    assert!(game.fruit().all(|fruit| fruit.pose.radius == game.rules().radius(fruit.tier)));
}

#[test]
fn the_board_grows_at_once_and_the_pile_spreads_with_every_fruit_at_its_size() {
    let mut game = piled(Board::new(720.0, 980.0), 70, 1);
    let (before, worth, height) = (game.fruit().copied().collect::<Vec<_>>(), grapes_worth(&game), game.pile_height());
    game.apply(Input::Resize(Board::new(2400.0, 1500.0)));
    assert_eq!(game.board(), Board::new(2400.0, 1500.0));
    assert!(game.fruit().eq(&before) && !game.is_still());

    run(&mut game, 8.0);
    assert_eq!(grapes_worth(&game), worth);
    assert_full_size(&game);
    assert!(game.pile_height() < 0.8 * height, "from {height} to {}", game.pile_height());
    assert!(game.fruit().any(|fruit| fruit.pose.position.x > 1000.0));
}

#[test]
fn sizes_are_kept_between_half_and_twenty_times_the_standard() {
    let mut game = Game::classic(1);
    game.apply(Input::Resize(Board::new(f32::INFINITY, 1e9)));
    assert_eq!(game.board(), Board::new(14_400.0, 19_600.0));
    game.apply(Input::Resize(Board::new(f32::NAN, -5.0)));
    game.tick();
    assert!(game.board().width > 10_000.0, "the wall should glide, not jump");
    run(&mut game, 3.5);
    assert_eq!(game.board(), Board::new(360.0, 490.0));
    assert!(game.is_still());
}

#[test]
fn shrinking_with_room_to_spare_reaches_the_wanted_board() {
    let mut game = piled(Board::new(1600.0, 1400.0), 30, 3);
    let worth = grapes_worth(&game);
    game.apply(Input::Resize(Board::new(720.0, 980.0)));
    run(&mut game, 15.0);
    assert_eq!((game.board(), grapes_worth(&game)), (Board::new(720.0, 980.0), worth));
}

#[test]
fn shrinking_stops_short_of_the_line_and_loses_no_fruit() {
    for (seed, board, drops) in [(1, (720.0, 980.0), 70), (2, (2500.0, 980.0), 200), (3, (1400.0, 3000.0), 200)] {
        let mut game = piled(Board::new(board.0, board.1), drops, seed);
        let worth = grapes_worth(&game);
        game.apply(Input::Resize(Board::new(0.0, 0.0)));
        for _ in 0..30 * 60 {
            game.tick();
            assert_inside(&game);
            assert!(game.pile_height() < game.board().height, "seed {seed}: the pile crossed the line");
        }
        assert_eq!((game.phase(), grapes_worth(&game)), (Phase::Playing, worth));
        assert_full_size(&game);
        assert!(drops < 100 || game.board().width < 0.8 * board.0, "seed {seed}: stuck at {:?}", game.board());
    }
}

#[test]
fn the_walls_stop_at_the_largest_fruit_and_make_way_for_a_larger_one() {
    let mut game = Game::on_board(Rules::classic(), Board::new(360.0, 3000.0), 1).unwrap();
    place(&mut game, 10, 180.0, 177.0);
    place(&mut game, 10, 180.0, 532.0);
    run(&mut game, 5.0);
    assert_eq!(tiers(&game), [11]);
    assert_full_size(&game);
    assert!((404.0..420.0).contains(&game.board().width) && game.is_still());
}

#[test]
fn a_taller_board_ends_the_countdown() {
    let mut game = overfull_game();
    run(&mut game, 1.5);
    assert!(game.countdown().is_some());
    game.apply(Input::Resize(Board::new(412.0, 1200.0)));
    assert!(!run(&mut game, 3.0).contains(&Event::Lost));
    assert_eq!(game.countdown(), None);
}

#[test]
fn a_fruit_in_flight_is_not_pushed_by_a_falling_line() {
    let mut game = Game::on_board(Rules::classic(), Board::new(720.0, 19_600.0), 1).unwrap();
    game.apply(Input::Drop);
    let mut undisturbed = game.clone();
    game.apply(Input::Resize(Board::new(720.0, 980.0)));
    for _ in 0..240 {
        game.tick();
        undisturbed.tick();
        assert!(game.fruit().map(|fruit| fruit.pose).eq(undisturbed.fruit().map(|fruit| fruit.pose)));
    }
    run(&mut game, 6.0);
    assert_eq!((game.board().height, game.phase()), (980.0, Phase::Playing));
}
