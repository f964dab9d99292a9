use roundel_physics::SimdLevel;
use roundel_store::{Playback, Replay};
use serde_json::Value;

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
        assert_eq!(folder.json(&format!("bot --strategy random --seed 8 --json --simd {}", level.name())), games[1..]);
    }
}

#[test]
fn the_table_agrees_with_the_json() {
    let folder = Folder::new();
    let (table, games) =
        (folder.text("bot --strategy random --games 2"), folder.json("bot --strategy random --games 2 --json"));
    let scores: Vec<f64> =
        table.lines().skip(1).map(|row| row.split_whitespace().nth(1).unwrap().parse().unwrap()).collect();
    let [first, second] = [0, 1].map(|game| games[game]["score"].as_f64().unwrap());
    assert_eq!(scores, [first, second, (first + second) / 2.0], "{table}");
}

#[test]
fn the_default_is_the_best_bot_and_any_threads_play_the_same_game() {
    let folder = Folder::new();
    let play = |words: &str| folder.json(&format!("bot --rules suika --board 360x430 --games 6 --json {words}"));
    let games = play("--threads 1");
    assert_eq!(games, play("--strategy best --threads 3"));
    assert!(games[0]["score"] == games[0]["score_before_burst"], "the suika burst scores nothing");
    let total = |games: &[Value]| games.iter().map(|game| game["score"].as_u64().unwrap()).sum::<u64>();
    assert!(total(&games) > total(&play("--strategy random")));
}

#[test]
fn a_game_stops_at_its_goal_and_its_record_verifies() {
    let folder = Folder::new();
    let game = &folder.json("bot --board 1500x2000 --until-watermelons 2 --record game.roundel --json")[0];
    let replay = Replay::from_bytes(&folder.read("game.roundel")).unwrap();
    assert_eq!(game["hash"], format!("{:016x}", replay.verify(|_| ()).unwrap().hash));

    // The pile may make more as it settles, so the goal shows in the drops.
    let mut playback = Playback::new(replay);
    while playback.game().watermelons() < 2 {
        assert!(!playback.is_finished(), "{game}");
        playback.tick();
    }
    assert!(game["drops"] == playback.game().drops() && game["lost"] == false, "{game}");
}

#[test]
fn the_pace_changes_the_game() {
    let folder = Folder::new();
    assert_ne!(
        folder.json("bot --strategy random --json --drop-every 1.07"),
        folder.json("bot --strategy random --json")
    );
}

#[test]
fn bad_arguments_are_refused_before_any_output() {
    let folder = Folder::new();
    for seconds in ["-1", "NaN", "inf", "61"] {
        folder.assert_refused(&format!("bot --drop-every {seconds}"), "--drop-every: ");
    }
    for size in ["720", "x", "720x", "axb", "720x980x1"] {
        folder.assert_refused(&format!("bot --board {size}"), "such as 720x980");
    }
    for size in ["0x0", "NaNx980", "720xinf", "359x980", "720x19601"] {
        folder.assert_refused(&format!("bot --board {size}"), "allow 360x490 to 14400x19600");
    }
    folder.assert_refused("bot --rules chess", "classic, suika");
    folder.assert_refused("bot --until-watermelons 0", "a whole number from 1");
    folder.assert_refused("bot --record absent/game.roundel", "there is no folder absent");
    folder.assert_refused("bot --record game.png --picture ./game.png", "the same file");
    folder.assert_refused("bot --games 0", "a whole number from 1");
    folder.assert_refused("bot --strategy clever", "random");
    folder.assert_refused("bot --seed 18446744073709551615 --games 2", "the largest seed");
    folder.assert_refused("--seed 3 bot", "roundel bot --seed");
}

#[test]
fn a_closed_pipe_ends_the_games_quietly() {
    Folder::new().run_into_closed_pipe("bot --strategy random --games 999999999 --json");
}
