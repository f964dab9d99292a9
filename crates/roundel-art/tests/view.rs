//! What the sprite list shows of a game.

use roundel_art::{Captions, GameView, Hud, Layout, Picture, Sprite, Viewport};
use roundel_game::{Event, Game, Input, Phase, RandomBot, Rules, TICK_SECONDS, Tier, Vec2};

fn window() -> Viewport {
    Viewport::new([700.0, 760.0], 1.0, 0.6)
}

fn sprites(view: &GameView, game: &Game, viewport: Viewport, hud: &Hud) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    view.draw(game, &Layout::new(viewport, game), hud, &mut sprites);
    sprites
}

fn place(game: &mut Game, tier: u8, position: [f32; 2]) {
    game.place(Tier::new(tier), position, Vec2::ZERO).expect("the fruit fits");
}

#[test]
fn a_fruit_covers_exactly_its_collider() {
    let picture =
        |game: &Game| Picture::of_sprites(&sprites(&GameView::new(), game, window(), &Hud::default()), window());
    let empty = picture(&Game::classic(1));
    for tier in [1, 5, 9, 11] {
        let mut game = Game::classic(1);
        place(&mut game, tier, [300.0, -500.0]);
        let layout = Layout::new(window(), &game);
        let (centre, radius) = (layout.to_screen(Vec2::new(300.0, -500.0)), game.rules().radius(Tier::new(tier)) * 0.6);
        for (at, (with, without)) in picture(&game).pixels().iter().zip(empty.pixels()).enumerate() {
            let point = Vec2::new((at % 700) as f32 + 0.5, (at / 700) as f32 + 0.5);
            let outside = (point - centre).length() - radius;
            assert!(!(-1.5..-0.5).contains(&outside) || with != without, "tier {tier} falls short at {point:?}");
            assert!(
                outside < 1.5 || !layout.board.contains(point) || with == without,
                "tier {tier} spills at {point:?}"
            );
        }
    }
}

#[test]
fn a_fruit_is_drawn_between_its_last_two_ticks() {
    let mut game = Game::classic(1);
    game.place(Tier::new(4), [200.0, -600.0], [300.0, 600.0]).unwrap();
    game.tick();
    let fruit = game.fruit().next().unwrap();
    let midway = Layout::new(window(), &game).to_screen((fruit.previous.position + fruit.pose.position) / 2.0);
    let mut hud = Hud::default();
    hud.blend = 0.5;
    assert!(
        sprites(&GameView::new(), &game, window(), &hud).iter().any(|sprite| (sprite.centre - midway).length() < 0.01)
    );
}

#[test]
fn effects_start_with_a_merge_and_end_without_a_trace() {
    for tier in [1, 10] {
        let (game, mut view) = just_merged(tier);
        view.advance(0.2);
        let calm = sprites(&GameView::new(), &game, window(), &Hud::default());
        assert!(view.is_animating() && sprites(&view, &game, window(), &Hud::default()).len() > calm.len() + 25);
        view.advance(4.0);
        assert!(!view.is_animating());
        assert_eq!(sprites(&view, &game, window(), &Hud::default()), calm);
    }
}

#[test]
fn a_thousand_merges_at_once_add_a_bounded_number_of_sprites() {
    let rules = Rules::classic();
    let mut game = Game::on_board(rules.clone(), rules.board.scaled(12.0), 1).unwrap();
    for (column, row) in (0..25).flat_map(|column| (0..40).map(move |row| (column as f32, row as f32))) {
        [80.0, 231.0].into_iter().for_each(|x| place(&mut game, 5, [x + 330.0 * column, -80.0 - 200.0 * row]));
    }
    let mut view = GameView::new();
    game.tick();
    assert_eq!(game.events().iter().filter(|event| matches!(event, Event::Merged { .. })).count(), 1000);
    view.observe(&game);
    view.advance(0.05);
    let viewport = Viewport::new([3000.0, 3000.0], 1.0, 0.6);
    let [busy, calm] = [view, GameView::new()].map(|view| sprites(&view, &game, viewport, &Hud::default()).len());
    assert!((1..8000).contains(&(busy - calm)), "{busy} against {calm}");
}

#[test]
fn a_whole_game_draws_in_any_window_with_a_chain_of_any_length() {
    let mut short = Rules::classic();
    short.tiers.drain(1..10);
    (short.opening, short.largest_drop) = (Vec::new(), Tier::new(1));
    short.tiers[0].radius = 90.0;
    for rules in [Rules::classic(), short] {
        let (mut game, mut view, mut bot) = (Game::new(rules, 2).unwrap(), GameView::new(), RandomBot::new(2));
        let mut hud = Hud::default();
        while game.phase() != Phase::Over {
            bot.tick(&mut game);
            view.observe(&game);
            view.advance(TICK_SECONDS);
            (hud.paused, hud.best) = (game.ticks() % 3 == 0, Some(u64::MAX).filter(|_| game.ticks() % 2 == 0));
            let size =
                [[0.0, 0.0], [3.0, 900.0], [900.0, 3.0], [360.0, 640.0], [1600.0, 900.0]][game.ticks() as usize % 5];
            for sprite in sprites(&view, &game, Viewport::new(size, 1.5, 0.6), &hud) {
                let in_atlas = |uv: [f32; 2]| uv.iter().all(|at| (0.0..=1.0).contains(at));
                assert!(sprite.corners().iter().all(|&(point, uv)| point.is_finite() && in_atlas(uv)), "{sprite:?}");
            }
        }
    }
}

/// A game one tick after two fruit of `tier` merged, and the view that saw it.
fn just_merged(tier: u8) -> (Game, GameView) {
    let (mut game, mut view) = (Game::classic(1), GameView::new());
    let radius = game.rules().radius(Tier::new(tier));
    [360.5 - radius, 359.5 + radius].into_iter().for_each(|x| place(&mut game, tier, [x, -radius]));
    assert!(!view.is_animating());
    game.tick();
    view.observe(&game);
    (game, view)
}

#[test]
fn with_reduced_motion_a_merge_has_a_sign_that_neither_moves_nor_grows() {
    let mut hud = Hud::default();
    hud.reduced_motion = true;
    for tier in [1, 10] {
        let (game, mut view) = just_merged(tier);
        let shapes = |view: &GameView| {
            let sprites = sprites(view, &game, window(), &hud);
            sprites.iter().map(|sprite| (sprite.centre, sprite.half_size, sprite.angle)).collect::<Vec<_>>()
        };
        view.advance(0.02);
        let first = shapes(&view);
        assert!(first.len() > shapes(&GameView::new()).len());
        while view.is_animating() {
            view.advance(0.07);
            assert!(shapes(&view).iter().all(|shape| first.contains(shape)));
        }
    }
}

#[test]
fn chinese_comes_out_as_legible_labels_on_a_phone_and_numbers_stay_ours() {
    let (mut hud, (game, mut view)) = (Hud::default(), just_merged(10));
    let words = &mut hud.captions;
    (words.next, words.best, words.watermelon) = ("下一个", "最高 {}", "合成大西瓜！");
    (words.paused, words.rule, words.resume) = ("已暂停", "两个相同的水果会合成", "继续");
    (hud.best, hud.paused) = (Some(123_456), true);
    view.advance(1.0);
    let phone = Viewport::new([360.0, 640.0], 2.0, 0.45);
    let (mut drawn, mut labels) = (Vec::new(), Vec::new());
    view.draw_with_labels(&game, &Layout::new(phone, &game), &hud, &mut drawn, &mut labels);
    let texts: Vec<&str> = labels.iter().map(|label| label.text.as_str()).collect();
    assert_eq!(texts, ["合成大西瓜！", "下一个", "最高", "已暂停", "继续", "两个相同的水果会合成"]);
    assert!(labels.is_sorted_by_key(|label| label.after_sprite));
    for label in &labels {
        let width = label.height * label.text.chars().count() as f32;
        assert!(label.height >= 12.0 && width <= label.max_width && label.after_sprite <= drawn.len(), "{label:?}");
        assert!((label.centre.x - 180.0).abs() + width / 2.0 < 180.0, "{label:?}");
    }

    let without_labels = sprites(&view, &game, phone, &hud);
    hud.captions = Captions::ENGLISH;
    assert_eq!(without_labels, sprites(&view, &game, phone, &hud));
}

fn tilted(tilt: f32) -> Game {
    let mut game = Game::classic(1);
    game.apply(Input::Tilt(tilt));
    (0..60).for_each(|_| game.tick());
    game
}

#[test]
fn the_guide_follows_the_fall_of_a_tilted_game() {
    let game = tilted(1.0);
    let layout = Layout::new(window(), &game);
    let path: Vec<Vec2> = game.fall_path().map(|point| layout.to_screen(point)).collect();
    let drawn = sprites(&GameView::new(), &game, window(), &Hud::default());
    let is_small_and_round = |half_size: Vec2| half_size.x < 8.0 && half_size.x == half_size.y;
    let dots =
        drawn.iter().filter(|sprite| is_small_and_round(sprite.half_size) && layout.board.contains(sprite.centre));
    assert!(dots.clone().count() > 20 && path[path.len() - 1].x > path[0].x + 20.0);
    for dot in dots {
        let (from, to) = path.iter().zip(&path[1..]).find(|(_, to)| to.y >= dot.centre.y).unwrap();
        assert!((from.x - 0.01..to.x + 0.01).contains(&dot.centre.x), "{dot:?}");
    }
}

#[test]
fn the_spirit_level_shows_when_asked_or_tilted_and_keeps_off_the_board() {
    let mut asked = Hud::default();
    asked.tilt_gauge = true;
    for size in [[360.0, 640.0], [640.0, 360.0]] {
        let viewport = Viewport::new(size, 1.0, 0.6);
        let both = |game: &Game| [Hud::default(), asked].map(|hud| sprites(&GameView::new(), game, viewport, &hud));
        let ([without, with], board) = (both(&tilted(0.0)), Layout::new(viewport, &tilted(0.0)).board);
        assert!(with.len() > without.len());
        for sprite in with.iter().filter(|sprite| !without.contains(sprite)) {
            assert!(sprite.centre.y > board.max.y + 4.0 && sprite.centre.y < size[1] - 4.0);
        }
        let [unasked, asked] = both(&tilted(-0.5));
        assert_eq!(unasked, asked);
    }
}
