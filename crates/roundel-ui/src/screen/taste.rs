//! The side of the screen that is a matter of taste: words, sounds and the skin.

use roundel_art::{Face, Skin};
use roundel_sound::Cue;
use roundel_store::Settings;

use super::GameScreen;
use crate::words::{Words, fill};

/// Files that are named one by one when they are skipped. The rest are counted.
const SKIPS_NAMED: usize = 1;

/// What came of reading some files.
#[derive(Default)]
pub(crate) struct Haul {
    skin: Skin,
    /// Pictures that found no place on the chain.
    left_over: usize,
    /// The name of each file that could not be read, and the cause.
    skipped: Vec<(String, String)>,
}

impl Haul {
    /// For a chain of this many tiers.
    pub(crate) fn new(faces: Vec<(String, Face)>, skipped: Vec<(String, String)>, tiers: usize) -> Self {
        let (skin, left_over) = Skin::from_named(faces, tiers);
        Self { skin, left_over: left_over.len(), skipped }
    }
}

impl GameScreen {
    pub(crate) fn words(&self) -> &'static Words {
        self.preferences.words()
    }

    pub(crate) fn tell(&mut self, notice: impl Into<String>) {
        self.notices.push(notice.into());
    }

    pub(crate) fn take_cues(&mut self) -> impl Iterator<Item = Cue> {
        self.round.cues.drain(..)
    }

    pub(crate) fn has_skin(&self) -> bool {
        !self.skin.is_empty()
    }

    /// The skin, once after each change.
    pub(crate) fn take_new_skin(&mut self) -> Option<Skin> {
        std::mem::take(&mut self.skin_is_new).then(|| self.skin.clone())
    }

    pub(crate) fn wear(&mut self, skin: Skin) {
        self.keeper.storage.save_skin(&skin);
        (self.skin, self.skin_is_new) = (skin, true);
    }

    /// With no picture to use, the present skin stays.
    pub(crate) fn wear_pictures(&mut self, Haul { skin, left_over, skipped }: Haul) {
        let words = self.words();
        for (name, cause) in skipped.iter().take(SKIPS_NAMED) {
            self.tell(fill(words.skipped, [name, cause]));
        }
        if skipped.len() > SKIPS_NAMED {
            self.tell(fill(words.more_skipped, [&(skipped.len() - SKIPS_NAMED)]));
        }
        if skin.is_empty() {
            return self.tell(words.no_pictures);
        }

        self.tell(if left_over == 0 { words.skin_worn.into() } else { fill(words.left_over, [&left_over]) });
        self.wear(skin);
    }

    pub(super) fn adjust(&mut self, settings: Settings) {
        self.keeper.storage.save_settings(&settings);
        self.preferences.settings = settings;
    }

    pub(super) fn toggle_sound(&mut self) {
        let mut settings = self.preferences.settings.clone();
        settings.muted = !settings.muted;
        self.tell(if settings.muted { self.words().sound_off } else { self.words().sound_on });
        self.adjust(settings);
    }
}
