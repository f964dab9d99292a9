//! What a game or a replay is shown and heard through.

use eframe::egui::Context;
use roundel_sound::{Cue, Speaker};

use crate::canvas::Canvas;
use crate::fonts::Fonts;
use crate::widgets;

pub(crate) struct Outlets {
    pub(crate) canvas: Canvas,
    pub(crate) fonts: Fonts,
    pub(crate) speaker: Speaker,
}

impl Outlets {
    pub(crate) fn new(context: &Context) -> Self {
        widgets::apply_style(context);
        Self { canvas: Canvas::default(), fonts: Fonts::default(), speaker: Speaker::new() }
    }

    pub(crate) fn sound(&mut self, volume: f32, cues: impl Iterator<Item = Cue>) {
        self.speaker.set_volume(volume);
        cues.for_each(|cue| self.speaker.play(cue));
    }
}
