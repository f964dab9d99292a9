//! The download holds one Latin font. The browser draws every other letter, for eframe.

use eframe::egui::{Color32, Context, FontId};

use crate::words::Language;

/// Unassigned, so it is always drawn as the missing letter.
const NO_LETTER: char = '\u{378}';

/// The browser chooses by the page's language.
pub(super) fn choose_for(_: &Context, _: Language) {}

/// `has_glyph` does not ask the browser. So this draws a few letters, and sees whether each gets a picture of its own.
pub(super) fn can_show(context: &Context, language: Language) -> bool {
    let picture_of = |letter: char| {
        let text = context.fonts_mut(|fonts| fonts.layout_no_wrap(letter.into(), FontId::default(), Color32::WHITE));
        text.rows.first().and_then(|row| row.glyphs.first()).map(|glyph| glyph.uv_rect)
    };
    let missing = picture_of(NO_LETTER);
    language.words().own_name.chars().all(|letter| picture_of(letter) != missing)
}
