use std::hash::{DefaultHasher, Hasher};

use roundel_game::{Game, RandomBot, Rules};

use crate::{read, read_in_bounded_memory};

/// The same numbers in every run.
#[derive(Default)]
struct Dice(DefaultHasher);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.write_u8(0);
        self.0.finish() as usize % bound
    }

    fn pick<'a>(&mut self, words: &'a str) -> &'a str {
        let words: Vec<_> = words.split(' ').collect();
        words[self.below(words.len())]
    }
}

fn assert_plays(rules: Rules, ticks: u32) {
    let (mut game, mut bot) = (Game::new(rules, 1).unwrap(), RandomBot::new(1));
    (0..ticks).for_each(|_| bot.tick(&mut game));
    let text = game.rules().to_toml();
    assert!(game.drops() > 0 && game.fruit().count() <= game.drops() as usize, "{text}");
    if let Err(error) = Game::restore(game.rules().clone(), &game.snapshot()) {
        panic!("{error}\n{text}");
    }
}

#[test]
fn a_mutated_file_plays_or_is_refused_in_one_short_line() {
    let pieces = "[ ]] { = \" ' \\ \n # . - 0 99999999999 e38 inf nan “ ， \u{1b} \0 [[tier]] 2021-01-01";
    let (original, mut dice, mut loaded) = (Rules::suika().to_toml().into_bytes(), Dice::default(), 0);
    for _ in 0..4000 {
        let mut bytes = original.clone();
        for _ in 0..=dice.below(3) {
            let at = dice.below(bytes.len());
            match dice.below(4) {
                0 => bytes[at] = dice.below(256) as u8,
                1 => drop(bytes.drain(at..(at + dice.below(40)).min(bytes.len()))),
                2 => bytes.extend_from_within(at..),
                _ => drop(bytes.splice(at..at, dice.pick(pieces).bytes())),
            }
        }
        match read_in_bounded_memory(&bytes) {
            Ok(rules) => {
                assert_eq!(read(&rules.to_toml()), rules);
                assert_plays(rules, 5);
                loaded += 1;
            }
            Err(error) => {
                assert!(error.cause.len() < 500 && !error.cause.contains(char::is_control), "{error}");
                assert!(error.line.is_some() || error.cause.contains("no tiers"), "{error}");
            }
        }
    }
    assert!((100..3900).contains(&loaded), "{loaded}");
}

#[test]
fn rules_at_their_limits_play_and_save() {
    let limits = [
        ("width", "10 720 10000"),
        ("height", "10 980 10000"),
        ("largest_drop", "1 2"),
        ("reload_seconds", "0 0.1 60"),
        ("growth_seconds", "0 60"),
        ("danger_seconds", "0 60"),
        ("top_pair_vanishes", "true false"),
        ("top_bonus", "0 4294967295"),
        ("gravity", "1 900 100000"),
        ("release_speed", "0 100000"),
        ("restitution", "0 1"),
        ("friction", "0 10"),
        ("wall_friction", "0 10"),
        ("rolling_resistance", "0 1"),
    ];
    let mut dice = Dice::default();
    for _ in 0..100 {
        let keys: String = limits.iter().map(|(key, values)| format!("{key} = {}\n", dice.pick(values))).collect();
        let mut rules = read(&format!("{keys}tier = [{{radius = 1}}, {{radius = 1.001}}]"));
        if dice.below(2) == 0 {
            (rules.tiers[1].radius, rules.headroom) = (rules.board.width / 2.0, rules.board.width);
        }
        rules.tiers.iter_mut().for_each(|tier| tier.mass = dice.pick("0.001 1e9 area").parse().ok());
        assert_plays(rules, 120);
    }
}
