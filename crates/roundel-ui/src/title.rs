//! The window's title.

use eframe::egui::{Context, ViewportCommand};
use roundel_game::{Board, Game};

pub(crate) fn of_game(game: &Game) -> String {
    let (score, fruit, Board { width, height }) = (game.score(), game.fruit_count(), game.board());
    let points = if score == 1 { "point" } else { "points" };
    format!("Roundel · {score} {points} · {fruit} fruit · board {width:.0}×{height:.0}")
}

/// Remembers the title, since each change costs a frame.
#[derive(Default)]
pub(crate) struct Title(String);

impl Title {
    pub(crate) fn set(&mut self, context: &Context, title: String) {
        if title != self.0 {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.0 = title;
        }
    }
}
