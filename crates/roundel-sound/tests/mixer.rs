//! What cues sound like, alone and in crowds.

use roundel_game::{Game, Input, Phase, RandomBot, Rules, TICKS_PER_SECOND, Tier, TierRules};
use roundel_medals::Wall;
use roundel_sound::{Cue, Mixer};

const RATE: usize = 48_000;
type Frames = Vec<[f32; 2]>;

fn mixer() -> Mixer {
    Mixer::new(RATE as u32)
}

fn render(mixer: &mut Mixer, count: usize) -> Frames {
    let mut frames = vec![[0.0; 2]; count];
    mixer.render(&mut frames);
    frames
}

/// Cues that come at once, until they have died away.
fn record(cues: impl IntoIterator<Item = Cue>) -> Frames {
    let (mut mixer, mut frames) = (mixer(), Vec::new());
    cues.into_iter().for_each(|cue| mixer.play(cue));
    while !mixer.is_silent() {
        frames.extend(render(&mut mixer, 480));
        assert!(frames.len() < 3 * RATE, "it never ends");
    }
    frames
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn energy(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().map(|sample| sample * sample).sum()
}

fn slopes(frames: &[[f32; 2]]) -> Frames {
    frames.windows(2).map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]).collect()
}

/// Grows with the mean frequency.
fn brightness(cue: Cue) -> f32 {
    let frames = record([cue]);
    energy(&slopes(&frames)) / energy(&frames)
}

fn every_cue(size: f32, strength: f32, pan: f32) -> [Cue; 7] {
    [
        Cue::Drop { size, pan },
        Cue::Bump { size, strength, pan },
        Cue::Merge { size, pan },
        Cue::Fanfare,
        Cue::End,
        Cue::Pop { size, pan },
        Cue::Clink { size, strength, pan },
    ]
}

#[test]
fn every_cue_is_audible_under_full_scale_and_free_of_clicks_and_offset() {
    for cue in [0.0, 0.3, 0.6, 1.0].into_iter().flat_map(|size| every_cue(size, 1.0, 0.0)) {
        let frames = record([cue]);
        assert!((0.04..0.6).contains(&peak(&frames)), "{cue:?} peaks at {}", peak(&frames));
        let last = frames.iter().rposition(|frame| frame[0] != 0.0).unwrap();
        assert!(peak(&frames[..2]) < 1e-3 && peak(&frames[last - 1..]) < 1e-4, "{cue:?} clicks");
        let offset = frames.iter().map(|frame| frame[0]).sum::<f32>() / frames.len() as f32;
        assert!(offset.abs() < 1e-3, "{cue:?} is offset by {offset}");
    }
}

#[test]
fn stronger_hits_are_louder_and_brighter_and_larger_ones_lower() {
    let hits: [fn(f32, f32) -> Cue; 2] = [
        |size, strength| Cue::Bump { size, strength, pan: 0.0 },
        |size, strength| Cue::Clink { size, strength, pan: 0.0 },
    ];
    for hit in hits {
        let rising = [0.0, 0.1, 0.2, 0.4, 0.7, 1.0];
        assert!(rising.map(|strength| energy(&record([hit(0.5, strength)]))).is_sorted_by(|a, b| a < b));
        assert!([0.1, 0.4, 0.7, 1.0].map(|strength| brightness(hit(0.5, strength))).is_sorted_by(|a, b| a < b));
        assert!([0.0, 0.5, 1.0].map(|size| brightness(hit(size, 0.5))).is_sorted_by(|a, b| a > b));
    }
}

#[test]
fn a_sound_leans_gently_to_its_side() {
    let frames = record([Cue::Merge { size: 0.5, pan: -1.0 }]);
    let [left, right] = [0, 1].map(|side| frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>());
    assert!((2.0..6.0).contains(&(left / right)));
}

#[test]
fn a_thousand_merges_at_once_are_like_a_few_and_leave_room_for_the_fanfare() {
    let merges = (0..1000).map(|number| Cue::Merge { size: (number % 11) as f32 / 10.0, pan: 0.0 });
    let (crowd, one) = (record(merges.clone()), record([Cue::Merge { size: 0.5, pan: 0.0 }]));
    assert!(peak(&crowd) < 0.7);
    assert!((1.0..5.0).contains(&(energy(&crowd) / energy(&one))));
    assert!(crowd.len() < 2 * RATE);
    assert!(energy(&record(merges.chain([Cue::Fanfare]))) > energy(&crowd) + 0.5 * energy(&record([Cue::Fanfare])));
}

#[test]
fn a_hard_hit_is_heard_after_soft_ones() {
    let bump = |strength| Cue::Bump { size: 0.5, strength, pan: 0.0 };
    assert!(energy(&record([0.1, 0.1, 0.12, 0.1, 1.0].map(bump))) > 0.7 * energy(&record([bump(1.0)])));
}

#[test]
fn an_endless_flood_is_no_roar() {
    let (mut mixer, mut frames) = (mixer(), Vec::new());
    for tick in 0..240 {
        for number in 0..20 {
            let size = ((7 * tick + number) % 11) as f32 / 10.0;
            every_cue(size, 1.0, 1.0).into_iter().for_each(|cue| mixer.play(cue));
        }
        frames.extend(render(&mut mixer, RATE / 60));
    }
    assert!(peak(&frames) < 0.95);
    let rms = (energy(&frames[3 * RATE..]) / (2 * RATE) as f32).sqrt();
    assert!((0.02..0.15).contains(&rms), "{rms}");
}

#[test]
fn muting_fades_without_a_click() {
    let mut mixer = mixer();
    mixer.play(Cue::End);
    let mut frames = render(&mut mixer, RATE);
    let steepest = peak(&slopes(&frames[RATE - 2000..]));
    for volume in [0.0, 1.0, 0.0] {
        mixer.set_volume(volume);
        frames.extend(render(&mut mixer, RATE / 4));
    }
    assert!(peak(&slopes(&frames[RATE - 1..])) < 1.2 * steepest);
    assert!(!mixer.is_silent());
    assert_eq!(peak(&render(&mut mixer, 100)), 0.0);
}

#[test]
fn bad_numbers_are_harmless() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -3.0, f32::MAX] {
        for rate in [0, 44_100, u32::MAX] {
            let mut mixer = Mixer::new(rate);
            every_cue(bad, bad, bad).into_iter().for_each(|cue| mixer.play(cue));
            mixer.set_volume(bad);
            assert!(peak(&render(&mut mixer, 1000)) < 0.95);
            mixer.set_volume(1.0);
            assert!((0.01..0.95).contains(&peak(&render(&mut mixer, 4000))));
        }
    }
}

#[test]
fn a_game_sounds_from_the_first_drop_to_the_last_pop() {
    let (mut game, mut bot, mut cues) = (Game::classic(1), RandomBot::new(1), Vec::new());
    while game.phase() != Phase::Over {
        bot.tick(&mut game);
        cues.extend(Cue::of_game(&game));
    }
    let count = |kind: fn(&&Cue) -> bool| cues.iter().filter(kind).count();
    assert_eq!(count(|cue| matches!(cue, Cue::Drop { .. })), game.drops() as usize);
    assert_eq!(count(|cue| matches!(cue, Cue::End)), 1);
    assert!(count(|cue| matches!(cue, Cue::Merge { .. })) > 10);
    assert!(count(|cue| matches!(cue, Cue::Pop { .. })) > 10);
}

#[test]
fn a_drop_to_the_floor_is_a_full_bump_on_its_side() {
    let (mut game, mut cues) = (Game::classic(1), Vec::new());
    game.apply(Input::Aim(0.0));
    game.apply(Input::Drop);
    for _ in 0..2 * TICKS_PER_SECOND {
        game.tick();
        cues.extend(Cue::of_game(&game));
    }
    assert!(matches!(cues[..], [Cue::Drop { .. }, Cue::Bump { strength: 0.9..=1.0, pan: -1.0..-0.8, .. }, ..]));
}

#[test]
fn the_last_merge_of_any_chain_brings_the_fanfare() {
    for tiers in [2, 11, 32] {
        let mut rules = Rules::classic();
        rules.tiers = (0..tiers).map(|tier| TierRules::new("fruit", 26.0 + 4.0 * f32::from(tier), 1)).collect();
        (rules.opening, rules.largest_drop) = (Vec::new(), Tier::new(1));
        let tier = Tier::new(tiers - 1);
        let (radius, mut game) = (rules.radius(tier), Game::new(rules, 1).unwrap());
        for x in [radius, 2.9 * radius] {
            game.place(tier, [x, -radius], [0.0, 0.0]).unwrap();
        }
        game.tick();
        let size = f32::from(tiers - 2) / f32::from(tiers - 1);
        let cues: Vec<_> = Cue::of_game(&game).collect();
        assert!(matches!(cues[..], [.., Cue::Merge { size: heard, .. }, Cue::Fanfare] if heard == size), "{cues:?}");
    }
}

#[test]
fn a_falling_medal_clinks() {
    let (mut wall, mut cues) = (Wall::new(1), Vec::new());
    wall.resize(400.0, 400.0, 0.0).unwrap();
    wall.add(60.0).unwrap();
    for _ in 0..120 {
        wall.advance(1.0 / 60.0);
        cues.extend(wall.impacts().iter().map(|impact| Cue::of_impact(&wall, impact, 400.0)));
    }
    assert!(matches!(cues[0], Cue::Clink { size: 0.3..0.6, strength: 0.1..=1.0, pan: -1.0..=1.0 }), "{cues:?}");
}
