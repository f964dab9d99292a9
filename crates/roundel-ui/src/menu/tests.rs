use eframe::egui::{Event, Pos2, RawInput, Rect, vec2};
use roundel_game::Rules;

use super::*;
use crate::screen::Setup;
use crate::screen::tests::{Fixture, screen};

const PHONE: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(360.0, 640.0) };

struct Bench {
    context: Context,
    menu: Menu,
    screen: Fixture,
}

impl Bench {
    fn new() -> Self {
        let mut bench = Self { context: Context::default(), menu: Menu::default(), screen: screen() };
        widgets::apply_style(&bench.context);
        bench.menu.open();
        bench.send(Vec::new());
        bench
    }

    /// One frame with these events, and a few more for the layout to settle.
    fn send(&mut self, events: Vec<Event>) -> Option<Command> {
        let mut command = None;
        for events in [events, Vec::new(), Vec::new(), Vec::new()] {
            let input = RawInput { events, screen_rect: Some(PHONE), ..RawInput::default() };
            let mut output = self.context.run_ui(input, |ui| {
                command = command.take().or(self.menu.show(ui.ctx(), &self.screen));
            });
            output.textures_delta.clear();
        }
        command
    }

    fn press(&mut self, keys: &[Key]) -> Option<Command> {
        let event =
            |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        keys.iter().fold(None, |_, &key| self.send(vec![event(key, true), event(key, false)]))
    }

    fn assert_fits(&self) {
        let card = self.context.memory(|memory| memory.area_rect(Id::unique("menu"))).unwrap();
        assert!(PHONE.shrink2(vec2(4.0, 20.0)).contains_rect(card) && card.height() > 300.0, "{card:?}");
    }
}

#[test]
fn the_keyboard_alone_starts_a_game_of_a_chosen_board_rules_and_seed() {
    use Key::{ArrowDown, Enter, Tab};
    let mut bench = Bench::new();
    bench.press(&[ArrowDown, Enter]);
    bench.press(&[Tab, Tab, Tab, Enter, Tab, Key::ArrowRight, Tab, Tab, Tab, Enter, Tab]);
    bench.send(vec![Event::Text(" 42".into())]);
    bench.assert_fits();
    let board = Some(roundel_game::Board::new(7.0 * 720.0, 6.0 * 860.0));
    assert_eq!(
        bench.press(&[Tab, Tab, Enter]),
        Some(Command::Start(Setup { rules: Rules::suika(), board, seed: Some(42) }))
    );
    assert!(!bench.menu.is_open());
}

#[test]
fn the_pages_fit_a_phone_and_escape_goes_back_and_then_closes() {
    let mut bench = Bench::new();
    bench.assert_fits();
    bench.press(&[Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert!(matches!(bench.menu.page, Some(Page::Scores(_))));
    bench.assert_fits();
    bench.press(&[Key::Escape]);
    assert!(matches!(bench.menu.page, Some(Page::Main)));
    bench.press(&[Key::Escape]);
    assert!(!bench.menu.is_open());
}
