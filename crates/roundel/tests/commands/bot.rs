use roundel_physics::SimdLevel;

use crate::{Folder, keys};

#[test]
fn game_k_uses_seed_s_plus_k_at_any_simd_level() {
    let folder = Folder::new();
    let games = folder.json("bot --strategy random --seed 7 --games 2 --json");
    assert_eq!(keys(&games[0]), "drops hash lost score score_before_burst seed top_tier watermelons");
    assert_eq!(games.iter().map(|game| game["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [7, 8]);
    assert_ne!(games[0]["hash"], games[1]["hash"]);
    assert!(games[0]["lost"] == true && games[0]["score"].as_u64() > games[0]["score_before_burst"].as_u64());
    for level in SimdLevel::available() {
        assert_eq!(folder.json(&format!("bot --seed 8 --json --simd {}", level.name())), games[1..]);
    }
}

#[test]
fn the_table_agrees_with_the_json() {
    let folder = Folder::new();
    let (table, games) = (folder.text("bot --games 2"), folder.json("bot --games 2 --json"));
    let scores: Vec<f64> =
        table.lines().skip(1).map(|row| row.split_whitespace().nth(1).unwrap().parse().unwrap()).collect();
    let [first, second] = [0, 1].map(|game| games[game]["score"].as_f64().unwrap());
    assert_eq!(scores, [first, second, (first + second) / 2.0], "{table}");
}

#[test]
fn the_pace_changes_the_game() {
    let folder = Folder::new();
    assert_ne!(folder.json("bot --json --drop-every 1.07"), folder.json("bot --json"));
}

#[test]
fn bad_arguments_are_refused_before_any_output() {
    let folder = Folder::new();
    for seconds in ["-1", "NaN", "inf", "61"] {
        folder.assert_refused(&format!("bot --drop-every {seconds}"), "--drop-every: ");
    }
    folder.assert_refused("bot --games 0", "a whole number from 1");
    folder.assert_refused("bot --strategy clever", "random");
    folder.assert_refused("bot --seed 18446744073709551615 --games 2", "the largest seed");
    folder.assert_refused("--seed 3 bot", "roundel bot --seed");
}

#[test]
fn a_closed_pipe_ends_the_games_quietly() {
    Folder::new().run_into_closed_pipe("bot --games 999999999 --json");
}
