//! Chinese comes from the system's fonts. This finds whether it has any, and asks for the right script's.

#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

use eframe::egui::Context;

use crate::preferences::Preferences;
use crate::words::Language;
use platform::{can_show, choose_for};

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
