//! On a desktop, egui reads the system's font files.

use eframe::egui::{Context, FontId};

use crate::words::Language;

/// The two scripts share many characters, and draw some of them differently.
pub(super) fn choose_for(context: &Context, language: Language) {
    // Font lookups know regions better than scripts.
    let locale = if language == Language::Traditional { "zh-TW" } else { "zh-CN" };
    let provider = egui_system_font_provider::SystemFontProvider::new().with_locale(Some(locale));
    context.set_font_providers(vec![std::sync::Arc::new(provider)]);
}

pub(super) fn can_show(context: &Context, language: Language) -> bool {
    let mut letters = language.words().phrases().flat_map(str::chars).filter(|letter| !letter.is_ascii());
    context.fonts_mut(|fonts| letters.all(|letter| fonts.has_glyph(&FontId::default(), letter)))
}
