//! The page that chooses a new game's board, rules and seed.

use eframe::egui::{TextEdit, Ui, vec2};
use roundel_game::Board;

use super::{Command, Step};
use crate::screen::Setup;
use crate::widgets::{self, Look};
use crate::words::{self, RULE_SETS};

/// The most that a fixed board is of the standard one, each way.
const MOST_TIMES: u32 = 20;
/// Room for a hundred watermelons.
const FIRST_TIMES: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Free,
    Standard,
    Large,
}

pub(super) struct Form {
    kind: Kind,
    /// A large board's width and height, as multiples of the standard ones.
    times: [u32; 2],
    rule_set: usize,
    seed: String,
    seed_in_play: u64,
}

impl Form {
    /// Filled in like the game in play, but for its seed.
    pub(super) fn like(setup: &Setup) -> Self {
        let standard = setup.rules.board;
        let (kind, times) = match setup.board {
            None => (Kind::Free, [FIRST_TIMES; 2]),
            Some(board) if board == standard => (Kind::Standard, [FIRST_TIMES; 2]),
            Some(board) => {
                let times = [board.width / standard.width, board.height / standard.height];
                (Kind::Large, times.map(|times| (times.round() as u32).clamp(1, MOST_TIMES)))
            }
        };
        let rule_set = RULE_SETS.iter().position(|(rules, _)| rules() == setup.rules).unwrap_or(0);
        Self { kind, times, rule_set, seed: String::new(), seed_in_play: setup.seed.unwrap_or(0) }
    }

    /// `None` while the seed is no number.
    fn setup(&self) -> Option<Setup> {
        let rules = RULE_SETS[self.rule_set].0();
        let [across, up] = self.times.map(|times| times as f32);
        let board = match self.kind {
            Kind::Free => None,
            Kind::Standard => Some(rules.board),
            Kind::Large => Some(Board::new(rules.board.width * across, rules.board.height * up)),
        };
        let seed = if self.seed.trim().is_empty() { None } else { Some(self.seed.trim().parse().ok()?) };
        Some(Setup { rules, board, seed })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Step> {
        widgets::heading(ui, words::NEW_GAME);
        widgets::caption(ui, words::BOARD);
        let kinds = [(Kind::Free, words::FREE), (Kind::Standard, words::STANDARD), (Kind::Large, words::LARGE)];
        widgets::choice(ui, &mut self.kind, &kinds);
        // As high for every kind, so that no button moves from under the pointer.
        ui.scope(|ui| {
            ui.set_min_height(2.0 * ui.spacing().interact_size.y + widgets::GAP);
            match self.kind {
                Kind::Free => widgets::caption(ui, words::ABOUT_FREE),
                Kind::Standard => widgets::caption(ui, words::ABOUT_STANDARD),
                Kind::Large => self.sides(ui),
            }
        });
        widgets::caption(ui, words::RULES);
        let rule_sets: Vec<_> = RULE_SETS.iter().map(|&(_, name)| name).enumerate().collect();
        widgets::choice(ui, &mut self.rule_set, &rule_sets);
        widgets::caption(ui, words::SEED);
        let field = TextEdit::singleline(&mut self.seed).hint_text(words::RANDOM).char_limit(24);
        ui.add(field.margin(vec2(10.0, 10.0)).desired_width(f32::INFINITY));
        let setup = self.setup();
        let about_seed = words::seed_in_play(self.seed_in_play);
        widgets::caption(ui, if setup.is_some() { &about_seed } else { words::BAD_SEED });
        widgets::row(ui, 2, |ui, width| {
            let back = widgets::slab(ui, width, words::BACK, Look::Plain).clicked();
            let start = widgets::slab_if(ui, setup.is_some(), width, words::START, Look::Main);
            setup.filter(|_| start).map(|setup| Step::Do(Command::Start(setup))).or(back.then_some(Step::Back))
        })
    }

    fn sides(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = (ui.available_width() - 104.0).max(30.0);
        for (times, name) in self.times.iter_mut().zip([words::WIDTH, words::HEIGHT]) {
            ui.horizontal(|ui| {
                widgets::slider(ui, times, 1..=MOST_TIMES);
                ui.label(format!("{name} {}", words::times(*times)));
            });
        }
    }
}
