//! The game on a page, for `roundel-web` alone. The browser is behind [`Host`], so this builds and is tested anywhere.

mod host;
mod link;
mod shelf;

use std::rc::Rc;

use eframe::egui::{self, Context, Event, RawInput, TouchPhase, Ui};
use roundel_art::{Face, Skin};
use roundel_game::Vec2;
use roundel_store::Replay;

use crate::app::{App, size_of};
use crate::preferences::{Place, System};
use crate::screen::{Command, Errand, GameScreen, Haul, Keeper};
use crate::viewer::Viewer;
use crate::widgets::{self, Listing};
use crate::words::{Language, Words, fill};
pub use host::{Host, Visit};
use shelf::Shelf;

type Phrase = fn(&Words) -> &'static str;

/// The game, and the replay viewer in its place. A call between frames asks for a frame only if it changes something.
pub struct PageApp {
    app: App,
    viewer: Option<Viewer>,
    host: Rc<dyn Host>,
    context: Context,
    /// The pictures of a skin that is being chosen, and those that could not be read.
    faces: Vec<(String, Face)>,
    skipped: Vec<(String, String)>,
    /// Notices that wait for a frame, since only there is it known which languages can be read.
    phrases: Vec<Phrase>,
    controls: Listing,
    /// The title and the language that the page has.
    shown: (String, Language),
    opened: bool,
    watches_tilt: bool,
    storage_has_failed: bool,
}

impl PageApp {
    /// Resumes the saved game, or starts the visit's challenge. `size` is the canvas's, in CSS pixels.
    ///
    /// # Errors
    ///
    /// If the rules fail their check.
    pub fn new(
        context: &Context,
        host: Rc<dyn Host>,
        visit: Visit,
        size: [f32; 2],
    ) -> Result<Self, roundel_game::Error> {
        let Visit { query, languages, reduced_motion, touch, entropy } = visit;
        let place = if touch { Place::Phone } else { Place::Browser };
        let system =
            System { language: Language::first_of(languages), reduced_motion, place, entropy, ..System::default() };
        let challenge = link::read(&query);
        let greeting: Option<Phrase> = match &challenge {
            Ok(Some(setup)) if setup.seed.is_some() => Some(|words| words.challenged),
            Ok(_) => None,
            Err(_) => Some(|words| words.bad_link),
        };
        let keeper = Keeper::new(Shelf::new(Rc::clone(&host)));
        let screen = GameScreen::new(challenge.unwrap_or(None), keeper, system, Vec2::from(size))?;
        Ok(Self {
            app: App::new(context, screen),
            viewer: None,
            host,
            context: context.clone(),
            faces: Vec::new(),
            skipped: Vec::new(),
            phrases: greeting.into_iter().collect(),
            controls: Listing::new(),
            shown: Default::default(),
            opened: false,
            watches_tilt: false,
            storage_has_failed: false,
        })
    }

    /// Call it inside every gesture, since a browser allows no sound before one.
    pub fn unlock_sound(&mut self) {
        self.app.outlets.speaker.unlock();
    }

    /// Pauses, and saves now.
    pub fn save(&mut self) {
        self.app.suspend();
        self.app.screen.quit();
        self.context.request_repaint();
    }

    /// A write has failed. The player hears of it once.
    pub fn storage_failed(&mut self) {
        if !std::mem::replace(&mut self.storage_has_failed, true) {
            self.tell(|words| words.cannot_keep);
        }
    }

    /// Takes a picture for the next skin, as RGBA with straight alpha.
    pub fn add_picture(&mut self, name: String, size: [u32; 2], rgba: Vec<u8>) {
        match Face::from_rgba(size, rgba, Skin::SIDE) {
            Ok(face) => self.faces.push((name, face)),
            Err(cause) => self.skipped.push((name, cause.to_string())),
        }
    }

    /// Notes a file that the browser could not decode.
    pub fn skip_picture(&mut self, name: String) {
        self.skipped.push((name, self.app.screen.words().cannot_decode.into()));
    }

    /// Makes a skin of the pictures added since the last one.
    pub fn wear_pictures(&mut self) {
        let (faces, skipped) = (std::mem::take(&mut self.faces), std::mem::take(&mut self.skipped));
        let tiers = self.app.screen.game().rules().tiers.len();
        self.app.screen.wear_pictures(Haul::new(faces, skipped, tiers));
        self.context.request_repaint();
    }

    /// Shows a replay while the game waits, or says why it cannot.
    pub fn open_replay(&mut self, name: &str, bytes: &[u8]) {
        self.save();
        self.viewer = match Replay::from_bytes(bytes) {
            Ok(replay) => Some(Viewer::new(replay, self.app.screen.preferences.system.place)),
            Err(cause) => {
                self.app.screen.tell(fill(self.app.screen.words().cannot_open, [&name, &cause]));
                None
            }
        };
    }

    /// Says that a challenge's link is on the clipboard, or else shows it.
    pub fn shared(&mut self, copied: bool, link: String) {
        if copied {
            return self.tell(|words| words.link_copied);
        }
        self.app.menu.show_link(link);
        self.context.request_repaint();
    }

    /// The sensor's reading, from -1 (left) to 1 (right).
    pub fn tilt(&mut self, tilt: f32) {
        if self.watches_tilt && self.viewer.is_none() && self.app.sense_tilt(tilt) {
            self.context.request_repaint();
        }
    }

    /// There is no sensor to be had. Where there are keys, they still tilt.
    pub fn tilt_unavailable(&mut self) {
        let preferences = &mut self.app.screen.preferences;
        if preferences.system.place == Place::Phone && preferences.settings.tilt {
            preferences.system.lacks_sensor = true;
            let mut settings = preferences.settings.clone();
            settings.tilt = false;
            self.app.screen.obey(Command::Adjust(settings));
            self.tell(|words| words.no_sensor);
        }
    }

    /// The last frame's controls, by name.
    pub fn controls(&self) -> &[(String, egui::Rect)] {
        &self.controls
    }

    /// What the player is being told.
    pub fn notices(&self) -> Vec<String> {
        match &self.viewer {
            Some(viewer) => viewer.verdict(self.app.screen.words()).into_iter().collect(),
            None => self.app.notices.lines().chain(self.app.menu.link()).map(Into::into).collect(),
        }
    }

    fn tell(&mut self, phrase: Phrase) {
        self.phrases.push(phrase);
        self.context.request_repaint();
    }

    fn show(&mut self, ui: &mut Ui) {
        let context = self.context.clone();
        if !std::mem::replace(&mut self.opened, true) {
            self.app.screen.open_in(size_of(ui), size_of(ui));
            self.app.outlets.fonts.prepare(&context, &mut self.app.screen.preferences, false);
        }
        let words = self.app.screen.words();
        self.phrases.drain(..).for_each(|phrase| self.app.screen.tell(phrase(words)));
        self.controls = widgets::listed(&context, || match &mut self.viewer {
            Some(viewer) => viewer.show(ui, &mut self.app.outlets, &mut self.app.screen.preferences),
            None => self.app.show(ui, None),
        });
        if self.viewer.take_if(|viewer| viewer.wants_back).is_some() {
            context.request_repaint();
        } else if self.viewer.is_none() && !self.app.menu.is_open() {
            let areas = self.app.screen.buttons().chain([("board", self.app.screen.layout().board)]);
            let corner = |at: Vec2| egui::pos2(at.x, at.y);
            self.controls = areas.map(|(name, area)| (name.into(), [area.min, area.max].map(corner).into())).collect();
        }
        // In the frame of the press, since a browser allows a picker, a share sheet or a sensor only then.
        self.run_errand();
        self.update_page();
    }

    fn run_errand(&mut self) {
        match self.app.screen.errand.take() {
            Some(Errand::Challenge) => link::write(&self.app.screen.setup()).iter().for_each(|it| self.host.share(it)),
            Some(Errand::ChoosePictures) => self.host.pick_pictures(),
            Some(Errand::OpenReplay) => self.host.pick_replay(),
            Some(Errand::MedalWall) => {
                self.app.screen.quit();
                self.host.open_medal_wall();
            }
            None => {}
        }
    }

    fn update_page(&mut self) {
        let preferences = &self.app.screen.preferences;
        let title = self.viewer.as_ref().map_or_else(|| self.app.title(), |viewer| viewer.title(preferences.words()));
        let (shown, tilts) = ((title, preferences.language()), preferences.settings.tilt);
        if shown != self.shown {
            self.host.show(&shown.0, shown.1.tag());
            self.shown = shown;
        }
        if std::mem::replace(&mut self.watches_tilt, tilts) != tilts {
            self.app.sense_tilt(0.0);
            self.app.screen.preferences.system.lacks_sensor &= !tilts;
            self.host.watch_tilt(tilts);
        }
    }
}

impl eframe::App for PageApp {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    /// When the system takes a touch away, eframe leaves the pointer where it was, and with it a highlight.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if matches!(input.events.last(), Some(Event::Touch { phase: TouchPhase::Cancel, .. })) {
            input.events.push(Event::PointerGone);
        }
    }
}

#[cfg(test)]
mod tests;
