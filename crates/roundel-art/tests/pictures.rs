//! Pictures of games and worlds, and their files.

use std::io::{Cursor, ErrorKind};

use roundel_art::{GameView, GifWriter, Picture};
use roundel_game::{Game, RandomBot};
use roundel_physics::{BallDef, Bounds, Segment, World};

/// A ball and a ramp in a rounded box, whose lengths are multiples of `unit`.
fn world(unit: f32, angle: f32) -> World {
    let mut world = World::new(Bounds::sized(100.0 * unit, 100.0 * unit).rounded(30.0 * unit)).expect("a valid box");
    world.add_ball(BallDef::new([50.0 * unit, 50.0 * unit], 20.0 * unit).angle(angle)).expect("a valid ball");
    world.add_segment(Segment::new([0.0, 80.0 * unit], [60.0 * unit, 85.0 * unit], 2.0 * unit)).expect("a valid ramp");
    world
}

fn mean_difference(a: &[[u8; 3]], b: &[[u8; 3]]) -> f32 {
    assert_eq!(a.len(), b.len());
    let total: u32 = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    total as f32 / (3 * a.len()) as f32
}

#[test]
fn a_png_decodes_to_its_picture() {
    let game = Game::classic(1);
    let size = Picture::size_for_game(&game, 500);
    let (picture, mut file) = (Picture::of_game(&game, &GameView::new(), size), Vec::new());
    picture.write_png(&mut file).unwrap();
    let mut decoded = vec![0; picture.pixels().len() * 3];
    let frame = png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut decoded).unwrap();
    assert_eq!(([frame.width, frame.height], size[1]), (size, 500));
    assert_eq!(decoded, picture.pixels().as_flattened());
}

#[test]
fn a_gif_decodes_to_its_frames_and_keeps_time() {
    let (mut game, mut bot, size) = (Game::classic(1), RandomBot::new(1), [240, 260]);
    let (mut writer, mut pictures) = (GifWriter::new(Vec::new(), size).unwrap(), Vec::new());
    for ticks in [0, 0, 300, 1, 300, 1] {
        (0..ticks).for_each(|_| bot.tick(&mut game));
        let picture = Picture::of_game(&game, &GameView::new(), size);
        writer.push(&picture, 1.0 / 30.0).unwrap();
        pictures.push(picture);
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(writer.finish().unwrap())).unwrap();
    let (mut screen, mut hundredths) = (vec![[0; 3]; 240 * 260], 0);
    for picture in pictures {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        for (pixel, &[red, green, blue, alpha]) in screen.iter_mut().zip(frame.buffer.as_chunks().0) {
            *pixel = if alpha == 0 { *pixel } else { [red, green, blue] };
        }
        hundredths += frame.delay;
        assert!(mean_difference(&screen, picture.pixels()) < 1.5);
    }
    assert_eq!(hundredths, 20);
    assert!(decoder.read_next_frame().unwrap().is_none());
}

#[test]
fn a_gif_refuses_a_frame_of_another_size() {
    let mut writer = GifWriter::new(Vec::new(), [20, 20]).unwrap();
    let error = writer.push(&Picture::of_world(&world(1.0, 0.0), [20, 21]), 0.1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_full_disk_is_an_error() {
    let picture = Picture::of_world(&world(1.0, 0.0), [200, 200]);
    assert!(picture.write_png(&mut [0; 100][..]).is_err());
    assert!(GifWriter::new(&mut [0; 100][..], [200, 200]).and_then(|mut writer| writer.push(&picture, 0.1)).is_err());
}

#[test]
fn a_world_looks_the_same_in_any_unit_of_length() {
    let [metres, others @ ..] = [1.0, 1e-4, 1e4].map(|unit| Picture::of_world(&world(unit, 1.0), [200, 200]));
    assert!(others.iter().all(|other| mean_difference(other.pixels(), metres.pixels()) < 0.01));
}

#[test]
fn a_ball_shows_its_angle() {
    for side in [40, 300] {
        let [upright, turned] =
            [0.0, std::f32::consts::PI].map(|angle| Picture::of_world(&world(1.0, angle), [side; 2]));
        assert!(mean_difference(upright.pixels(), turned.pixels()) > 0.1);
    }
}

#[test]
fn degenerate_sizes_are_clamped() {
    let sliver = World::new(Bounds::sized(1e5, 1.0)).unwrap();
    for (asked, given) in [([0, 0], [1, 1]), ([1, 300], [1, 300]), ([u32::MAX, 2], [Picture::MAX_SIDE, 2])] {
        assert_eq!(Picture::of_world(&world(1.0, 0.0), asked).size(), given);
        assert_eq!(Picture::of_world(&sliver, asked).size(), given);
        assert_eq!(Picture::of_game(&Game::classic(1), &GameView::new(), asked).size(), given);
    }
    assert_eq!(Picture::size_for_world(&sliver, 0), [1, 1]);
    assert_eq!(Picture::size_for_world(&sliver, 1000)[0], 1000);
}
