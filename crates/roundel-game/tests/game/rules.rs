//! Dealing, scoring and the ending, under the classic rules and others.

use roundel_game::{Birthplace, Event, Game, Input, Phase, RandomBot, Rules, Tier, TierRules, Vec2};

use crate::{drop_at, overfull_game, place, run, tiers};

/// Two fruit of a tier, touching on the floor.
fn pair(rules: Rules, tier: u8) -> Game {
    let (radius, board) = (rules.radius(Tier::new(tier)), rules.board.scaled(2.0));
    let mut game = Game::on_board(rules, board, 1).unwrap();
    place(&mut game, tier, 400.0, radius);
    place(&mut game, tier, 399.0 + 2.0 * radius, radius);
    game
}

#[test]
fn the_opening_is_fixed_and_later_drops_are_tiers_one_to_five_with_equal_odds() {
    let mut rules = Rules::classic();
    rules.reload_ticks = 1;
    let mut game = Game::on_board(rules.clone(), rules.largest_board(), 5).unwrap();
    let mut dealt = Vec::new();
    for drop in 0..507 {
        let (held, next) = (game.held().unwrap().tier, game.next_tier());
        dealt.push(held.number());
        drop_at(&mut game, 100.0 + 160.0 * (drop % 80) as f32);
        game.tick();
        assert_eq!(game.held().unwrap().tier, next);
    }
    assert_eq!(dealt[..7], [1, 1, 1, 2, 3, 3, 4]);
    let counts = [1, 2, 3, 4, 5].map(|tier| dealt[7..].iter().filter(|&&dealt| dealt == tier).count());
    assert!(counts.iter().sum::<usize>() == 500 && counts.iter().all(|count| (70..=130).contains(count)), "{counts:?}");
}

#[test]
fn drops_are_half_a_second_apart() {
    let mut game = Game::classic(1);
    for _ in 0..91 {
        game.apply(Input::Drop);
        game.tick();
        assert_eq!(u64::from(game.drops()), game.ticks().div_ceil(30));
    }
}

#[test]
fn a_press_just_too_early_is_kept_but_a_double_click_drops_one_fruit() {
    for (wait, drops) in [(0.15, 1), (0.4, 2)] {
        let mut game = Game::classic(1);
        drop_at(&mut game, 100.0);
        run(&mut game, wait);
        drop_at(&mut game, 600.0);
        game.apply(Input::Aim(300.0));
        run(&mut game, 0.5);
        assert_eq!(game.drops(), drops);
        assert!(game.fruit().all(|fruit| fruit.pose.position.x != 300.0), "a drop goes where it was asked for");
    }
}

#[test]
fn merging_two_of_a_tier_scores_its_number_and_makes_the_next() {
    for tier in 1..=9 {
        let mut game = pair(Rules::classic(), tier);
        game.tick();
        assert_eq!((tiers(&game), game.score()), (vec![tier + 1], tier.into()));
    }
}

#[test]
fn a_merged_fruit_appears_where_the_lower_one_was_and_grows_in_a_fifth_of_a_second() {
    let mut game = Game::classic(1);
    place(&mut game, 5, 330.0, 224.0);
    place(&mut game, 5, 300.0, 76.0);
    game.tick();
    let born = game.fruit().next().unwrap().pose;
    assert!((born.position - Vec2::new(300.0, -76.0)).length() < 2.0 && born.radius == 76.0, "{born:?}");
    run(&mut game, 0.1);
    assert!((80.0..88.0).contains(&game.fruit().next().unwrap().pose.radius));
    run(&mut game, 0.12);
    assert_eq!(game.fruit().next().unwrap().pose.radius, 91.5);
}

#[test]
fn a_big_watermelon_adds_a_hundred_and_never_merges() {
    let mut game = pair(Rules::classic(), 10);
    let events = run(&mut game, 0.5);
    assert!(events.iter().any(|event| matches!(event, Event::Watermelon { points: 100, .. })));
    assert_eq!((game.score(), game.watermelons(), game.summary().top_tier), (110, 1, 11));

    let mut game = pair(Rules::classic(), 11);
    run(&mut game, 0.5);
    assert_eq!((tiers(&game), game.score()), (vec![11, 11], 0));
}

#[test]
fn at_the_end_each_fruit_bursts_in_turn_from_the_top_and_adds_its_tier() {
    let mut game = overfull_game();
    let mut events = run(&mut game, 4.0);
    events.retain(|event| !matches!(event, Event::Bump { .. }));
    use Event::{Burst, Lost, Over};
    assert!(matches!(events[..], [Lost, Burst { points: 10, .. }, Burst { points: 11, .. }, Over { score: 21, .. }]));
    let summary = game.summary();
    assert_eq!((summary.score, summary.score_before_burst, summary.lost), (21, 0, true));

    drop_at(&mut game, 100.0);
    assert_eq!(run(&mut game, 1.0), []);
    assert_eq!((game.phase(), game.fruit_count(), game.held(), game.summary()), (Phase::Over, 0, None, summary));
}

#[test]
fn a_settled_game_is_still_until_the_next_drop() {
    let (mut game, mut bot) = (Game::classic(2), RandomBot::new(2));
    while game.drops() < 40 {
        bot.tick(&mut game);
        assert!(!game.is_still());
    }
    run(&mut game, 20.0);
    assert!(game.is_still());
    game.apply(Input::Drop);
    assert!(!game.is_still());
}

#[test]
fn other_rules_can_merge_midway_and_clear_a_top_pair() {
    let mut rules = Rules::classic();
    (rules.birthplace, rules.top_pair_vanishes) = (Birthplace::Midway, true);
    let mut game = pair(rules.clone(), 3);
    game.tick();
    assert!((game.fruit().next().unwrap().pose.position.x - 453.5).abs() < 0.1);

    let mut game = pair(rules, 11);
    game.tick();
    assert_eq!((game.fruit_count(), game.score()), (0, 11));
}

#[test]
fn a_chain_of_two_tiers_plays_to_the_end() {
    let mut rules = Rules::classic();
    rules.tiers = vec![TierRules::new("small", 70.0, 1), TierRules::new("large", 110.0, 2)];
    (rules.opening, rules.largest_drop) = (vec![], Tier::new(1));
    let summary = RandomBot::new(1).finish(&mut Game::new(rules, 1).unwrap());
    assert!(summary.lost && summary.watermelons > 5 && summary.top_tier == 2, "{summary:?}");
}

#[test]
fn impossible_rules_and_requests_are_refused_with_their_cause() {
    let refusal = |change: fn(&mut Rules)| {
        let mut rules = Rules::classic();
        change(&mut rules);
        Game::new(rules, 1).unwrap_err().to_string()
    };
    assert_eq!(refusal(|rules| rules.tiers.clear()), "the number of tiers must be from 2 to 32, but is 0");
    assert_eq!(refusal(|rules| rules.gravity = f32::NAN), "gravity must be from 1 to 100000, but is NaN");
    assert_eq!(refusal(|rules| rules.tiers.truncate(4)), "a dropped tier must be from 1 to 4, but is 5");
    assert!(refusal(|rules| rules.tiers[3].radius = 54.0).starts_with("the radius of tier 4 must be"));
    assert!(refusal(|rules| rules.tiers[10].radius = 400.0).starts_with("the radius of tier 11 must be"));
    assert!(refusal(|rules| rules.growth_ticks = 0).starts_with("the growth time"));

    let mut game = Game::classic(1);
    let hash = game.hash();
    assert!(game.place(Tier::new(12), [100.0, -100.0], Vec2::ZERO).is_err());
    assert!(game.place(Tier::new(1), [f32::NAN, -100.0], Vec2::ZERO).is_err());
    assert_eq!(game.hash(), hash);
    assert!(RandomBot::new(1).drop_every(f32::NAN).is_err() && RandomBot::new(1).drop_every(-1.0).is_err());
}
