//! Chinese comes from the system's fonts. This finds whether it has any, and asks for the right script's.

use eframe::egui::{Context, FontId};

use crate::preferences::Preferences;
use crate::words::Language;

#[derive(Default)]
pub(crate) struct Fonts {
    /// The language that the system's fonts are chosen for.
    chosen_for: Language,
    surveyed: bool,
}

impl Fonts {
    /// Call it before a frame has any text. Looking through the system's fonts takes a moment, so it waits until
    /// Chinese is wanted or `offered`.
    pub(crate) fn prepare(&mut self, context: &Context, preferences: &mut Preferences, offered: bool) {
        let wanted = preferences.wanted_language();
        if wanted != Language::English && std::mem::replace(&mut self.chosen_for, wanted) != wanted {
            choose_for(context, wanted);
        }
        if (offered || wanted != Language::English) && !std::mem::replace(&mut self.surveyed, true) {
            let chinese = [Language::Simplified, Language::Traditional].into_iter();
            preferences.system.unreadable = chinese.filter(|&language| !can_show(context, language)).collect();
        }
    }
}

/// The two scripts share many characters, and draw some of them differently.
fn choose_for(context: &Context, language: Language) {
    // Font lookups know regions better than scripts.
    let locale = if language == Language::Traditional { "zh-TW" } else { "zh-CN" };
    let provider = egui_system_font_provider::SystemFontProvider::new().with_locale(Some(locale));
    context.set_font_providers(vec![std::sync::Arc::new(provider)]);
}

fn can_show(context: &Context, language: Language) -> bool {
    let mut letters = language.words().phrases().flat_map(str::chars).filter(|letter| !letter.is_ascii());
    context.fonts_mut(|fonts| letters.all(|letter| fonts.has_glyph(&FontId::default(), letter)))
}
