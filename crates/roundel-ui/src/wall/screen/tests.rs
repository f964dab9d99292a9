use eframe::egui::{Modifiers, TouchDeviceId, TouchId, pos2};

use super::*;

fn settled(medals: usize) -> WallScreen {
    let mut screen = WallScreen::new(medals, 1).unwrap();
    screen.showcase.wall.settle();
    screen
}

fn run(screen: &mut WallScreen, frames: u32) {
    (0..frames).for_each(|_| screen.showcase.wall.advance(1.0 / 60.0));
}

fn medal(screen: &WallScreen, number: usize) -> Vec2 {
    screen.showcase.draw(None).medals[number].1.centre
}

fn button(at: Vec2, pressed: bool) -> Event {
    Event::PointerButton { pos: pos2(at.x, at.y), button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn held(screen: &WallScreen) -> usize {
    screen.showcase.wall.poses().filter(|pose| pose.held).count()
}

#[track_caller]
fn assert_tilt(screen: &mut WallScreen, expected: [f32; 2]) {
    run(screen, 60);
    let tilt = screen.showcase.wall.tilt();
    assert!((tilt - expected.into()).length() < 0.05, "{tilt:?}");
}

#[test]
fn an_arrow_lowers_an_edge_and_two_lower_a_corner() {
    let screen = &mut settled(3);
    screen.handle(&key(Key::ArrowLeft, true));
    assert_tilt(screen, [-1.0, 0.0]);
    screen.handle(&key(Key::ArrowUp, true));
    screen.handle(&key(Key::ArrowLeft, false));
    screen.handle(&key(Key::ArrowUp, false));
    assert_tilt(screen, [-0.71, -0.71]);
    screen.handle(&key(Key::ArrowDown, true));
    assert_tilt(screen, [0.0, 1.0]);
}

#[test]
fn the_dial_follows_a_drag_beyond_its_edge_until_the_release() {
    let screen = &mut settled(3);
    let centre = screen.showcase.dial().centre();
    screen.handle(&button(centre, true));
    assert_tilt(screen, [0.0, 0.0]);
    screen.handle(&Event::PointerMoved(pos2(centre.x + 300.0, centre.y)));
    screen.handle(&button(centre + Vec2::new(300.0, 0.0), false));
    screen.handle(&Event::PointerMoved(pos2(0.0, 0.0)));
    assert_tilt(screen, [1.0, 0.0]);
}

#[test]
fn a_medal_follows_the_mouse_and_drops_when_the_window_loses_the_focus() {
    let screen = &mut settled(1);
    screen.handle(&button(medal(screen, 0), true));
    screen.handle(&Event::PointerMoved(pos2(280.0, 200.0)));
    run(screen, 60);
    assert!((medal(screen, 0) - Vec2::new(280.0, 200.0)).length() < 5.0, "{:?}", medal(screen, 0));
    screen.handle(&Event::WindowFocused(false));
    assert_eq!(held(screen), 0);
}

#[test]
fn each_finger_holds_a_medal_and_the_first_keeps_its_own_when_it_acts_as_the_mouse() {
    let screen = &mut settled(4);
    for finger in 0..2 {
        let (at, id) = (medal(screen, finger), TouchId(finger as u64));
        let (device_id, phase) = (TouchDeviceId(0), TouchPhase::Start);
        screen.handle(&Event::Touch { device_id, id, phase, pos: pos2(at.x, at.y), force: None });
        screen.handle(&button(at, true));
        screen.handle(&button(at, false));
    }
    assert_eq!(held(screen), 2);
}

#[test]
fn the_button_shakes_only_when_released_over_it() {
    let screen = &mut settled(12);
    let centre = screen.showcase.shake_button().centre();
    for (release, shaken) in [(Vec2::ZERO, false), (centre, true)] {
        screen.handle(&button(centre, true));
        screen.handle(&button(release, false));
        assert_eq!(screen.showcase.wall.is_at_rest(), !shaken);
    }
}

#[test]
fn the_medals_stay_in_the_case_and_come_to_rest_in_any_window() {
    let screen = &mut settled(12);
    for size in [[1500.0, 300.0], [200.0, 240.0], [0.0, 0.0], [900.0, 1400.0]] {
        screen.showcase.set_viewport(Viewport::new(size, 1.0, 1.0));
        screen.showcase.wall.settle();
        assert!(screen.showcase.wall.is_at_rest(), "{size:?}");
        let (case, frame) = (screen.showcase.case(), screen.showcase.draw(None));
        assert!(frame.medals.iter().all(|(_, sprite)| case.contains(sprite.centre)), "{size:?}");
        assert!(frame.medals.len() == 12 || size[0] == 0.0);
    }
}
