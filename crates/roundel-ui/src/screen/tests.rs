use eframe::egui::pos2;

use super::*;

const WINDOWS: [[f32; 2]; 5] = [[360.0, 640.0], [600.0, 900.0], [1600.0, 900.0], [844.0, 390.0], [200.0, 240.0]];

fn screen() -> GameScreen {
    GameScreen::new(1, Vec2::new(674.0, 746.0))
}

fn wait(screen: &mut GameScreen, seconds: f64) {
    (0..(seconds * 50.0) as u32).for_each(|_| screen.advance(0.02));
}

fn click(screen: &mut GameScreen, at: Vec2) {
    screen.act(Action::Click { from: pos2(at.x, at.y), to: pos2(at.x, at.y) });
}

fn click_on(screen: &mut GameScreen, area: fn(Layout) -> Rect) {
    click(screen, area(screen.layout()).centre());
}

/// Plays by `press` on the smallest board, until the end screen first shows.
fn played_out(press: fn(&mut GameScreen)) -> GameScreen {
    let mut screen = screen();
    screen.set_window(Vec2::new(200.0, 300.0), 1.0);
    while screen.round.game.phase() != Phase::Over {
        press(&mut screen);
        screen.advance(0.02);
        assert!(screen.round.game.drops() < 500);
    }
    screen
}

#[test]
fn a_click_drops_the_fruit_under_the_pointer_but_not_on_the_rail() {
    let mut screen = screen();
    click_on(&mut screen, |layout| layout.rail);
    wait(&mut screen, 0.1);
    assert_eq!(screen.round.game.drops(), 0);

    let at = screen.layout().to_screen(Vec2::new(123.0, -400.0));
    click(&mut screen, at);
    wait(&mut screen, 0.1);
    assert!((screen.round.game.fruit().next().unwrap().pose.position.x - 123.0).abs() < 0.01);
}

#[test]
fn the_keys_steer_from_where_the_fruit_is_and_stop_at_the_wall() {
    let mut screen = screen();
    screen.act(Action::Point(pos2(-500.0, 0.0)));
    screen.act(Action::Steer(-300.0));
    screen.act(Action::Steer(10.0 * screen.layout().scale));
    wait(&mut screen, 0.1);
    assert!((screen.round.game.held().unwrap().position.x - 36.0).abs() < 0.01);
}

#[test]
fn a_pause_stops_everything_and_the_press_that_ends_it_drops_nothing() {
    let ways: [[fn(&mut GameScreen); 2]; 3] = [
        [|screen| screen.act(Action::TogglePause), |screen| screen.act(Action::Confirm)],
        [|screen| screen.act(Action::Pause), |screen| click_on(screen, |layout| layout.board)],
        [|screen| click_on(screen, |layout| layout.pause); 2],
    ];
    for [pause, resume] in ways {
        let mut screen = screen();
        screen.act(Action::Confirm);
        wait(&mut screen, 0.7);
        pause(&mut screen);
        let hash = screen.round.game.hash();
        [Action::Drop, Action::Steer(50.0), Action::Point(pos2(9.0, 9.0))].into_iter().for_each(|it| screen.act(it));
        wait(&mut screen, 1.0);
        assert!(screen.title().ends_with("paused") && !screen.is_moving() && screen.round.game.hash() == hash);
        resume(&mut screen);
        wait(&mut screen, 0.1);
        assert!(screen.is_moving() && screen.round.game.drops() == 1);
    }
}

#[test]
fn one_press_restarts_and_keeps_nothing_but_the_best_score() {
    let presses: [fn(&mut GameScreen); 2] =
        [|screen| screen.act(Action::Confirm), |screen| click(screen, screen.layout().board.min)];
    for press in presses {
        let mut screen = played_out(press);
        press(&mut screen);
        assert!(screen.title().ends_with("game over"), "the end screen was dismissed unseen");
        wait(&mut screen, 0.5);
        let (score, board) = (screen.round.game.score(), screen.wanted_board());
        press(&mut screen);
        assert_eq!(screen.round.game.hash(), Game::on_board(Rules::classic(), board, 2).unwrap().hash());
        assert!(screen.best == score && score > 0 && !screen.round.view.is_animating());
    }
}

#[test]
fn the_restart_button_and_key_work_in_mid_game_and_in_a_pause() {
    let mut screen = screen();
    screen.act(Action::Confirm);
    wait(&mut screen, 0.2);
    click_on(&mut screen, |layout| layout.restart);
    assert_eq!(screen.round.game.hash(), Game::classic(2).hash());
    screen.act(Action::Pause);
    screen.act(Action::Restart);
    assert!(screen.round.game.seed() == 3 && !screen.round.paused);
}

#[test]
fn nothing_covers_the_board_or_the_held_fruit() {
    for window in WINDOWS {
        let mut screen = screen();
        screen.set_window(window.into(), 1.0);
        let (layout, held) = (screen.layout(), screen.round.game.held().unwrap());
        for Rect { min, max } in [layout.rail, layout.pause, layout.restart] {
            assert!(min.x > layout.board.max.x || max.y < layout.board.min.y, "{window:?}");
        }
        assert!(layout.board.contains(layout.to_screen(held.position - Vec2::new(0.0, held.radius))));
    }
}

#[test]
fn a_larger_window_or_a_wider_zoom_grows_the_board_and_keeps_the_fruit() {
    let mut screen = screen();
    screen.act(Action::Confirm);
    wait(&mut screen, 2.0);
    let (fruit, scale) = (*screen.round.game.fruit().next().unwrap(), screen.layout().scale);

    screen.set_window(Vec2::new(1600.0, 900.0), 1.0);
    let board = screen.round.game.board();
    assert!(board.width > 2000.0 && board.height > 1200.0 && (screen.layout().scale / scale - 1.0).abs() < 0.002);
    screen.act(Action::Zoom(0.5));
    assert!((screen.round.game.board().width - 2.0 * board.width).abs() < 2.0);
    screen.act(Action::Zoom(1e-9));
    assert_eq!(screen.round.game.board(), screen.rules().largest_board());
    assert!(screen.round.game.fruit().eq([&fruit]));

    screen.act(Action::ResetZoom);
    wait(&mut screen, 5.0);
    assert_eq!((screen.round.game.board(), screen.round.game.fruit_count()), (board, 1));
}

#[test]
fn no_frames_are_needed_once_nothing_moves() {
    let mut screen = screen();
    screen.act(Action::Confirm);
    assert!(screen.is_moving());
    wait(&mut screen, 4.0);
    assert!(!screen.is_moving());

    let mut screen = played_out(|screen| screen.act(Action::Drop));
    wait(&mut screen, 3.0);
    assert!(!screen.is_moving());
}
