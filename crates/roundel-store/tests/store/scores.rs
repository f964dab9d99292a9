//! High scores.

use roundel_game::{Input, Rules};
use roundel_store::{BoardMode, Category, Scores, Session};

use crate::{new_session, play, played};

#[test]
fn a_table_keeps_the_ten_best_games_once_each() {
    let games: Vec<_> = (5..20).map(|drops| played(1, 2 * drops)).collect();
    let mut scores = Scores::default();
    for game in games.iter().chain(&games) {
        scores.record(game);
    }
    let mut best: Vec<_> = games.iter().rev().map(|session| session.game().score()).collect();
    best.truncate(10);
    let scores = Scores::from_bytes(&scores.to_bytes()).unwrap();
    assert_eq!(scores.table(&Category::of(&games[0])).iter().map(|entry| entry.score).collect::<Vec<_>>(), best);
    // Of equal scores, the earlier ranks higher.
    let winner = games.iter().position(|session| session.game().score() == best[0]).unwrap();
    assert_eq!([winner, 0].map(|index| scores.clone().record(&games[index])), [Some(0), None]);
}

#[test]
fn rules_the_largest_board_and_marks_each_rank_apart() {
    let plain = played(1, 20);
    let [mut hinted, mut helped, mut grown] = [(); 3].map(|()| plain.clone());
    hinted.mark_hint();
    helped.mark_autoplay();
    grown.apply(Input::Resize(Rules::classic().board.scaled(2.0)));
    grown.apply(Input::Resize(Rules::classic().board));
    let mut suika = Session::new(Rules::suika(), Rules::suika().board, BoardMode::Free, 1).unwrap();
    play(&mut suika, 20);

    let mut scores = Scores::default();
    let places = [&plain, &hinted, &helped, &grown, &suika].map(|session| scores.record(session));
    assert_eq!(places, [0, 0, 1, 0, 0].map(Some));
    assert_eq!(scores.tables().count(), 4);
}

#[test]
fn boards_rank_by_area_in_doublings() {
    let sizes = [0.5, 1.0, 1.02, 1.1, 2.0, 6.0, 20.0].map(|factor| {
        let mut session = new_session(1);
        session.apply(Input::Resize(Rules::classic().board.scaled(factor)));
        Category::of(&session).size
    });
    assert_eq!(sizes, [1, 1, 1, 2, 4, 64, 512]);
}
