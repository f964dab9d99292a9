//! The browser's storage, which every tab shares.
//!
//! `game` holds the game that was played last. An unfinished one that it displaces, from before a challenge or from
//! another tab, goes to `game.waiting-1`, `game.waiting-2` and so on, newest last.

use std::fmt::Display;
use std::rc::Rc;

use roundel_art::Skin;
use roundel_game::Phase;
use roundel_store::{Error, Replay, Scores, Session, Settings};

use super::Host;
use crate::screen::{Storage, is_unfinished};
use crate::words::{Words, fill};

const GAME: &str = "game";
const SCORES: &str = "scores";
const SETTINGS: &str = "settings";
const SKIN: &str = "skin";

enum News {
    SetAside { name: String, cause: String },
    GameWaits,
}

pub(super) struct Shelf {
    host: Rc<dyn Host>,
    /// What this tab last had in `game`. Anything else there is not its own to replace.
    own_save: Option<Vec<u8>>,
    has_waiting: bool,
    scores: Scores,
    settings: Settings,
    news: Vec<News>,
}

impl Shelf {
    pub(super) fn new(host: Rc<dyn Host>) -> Self {
        let (has_waiting, scores, settings) =
            (host.read(&waiting(0)).is_some(), Scores::default(), Settings::default());
        let mut shelf = Self { host, own_save: None, has_waiting, scores, settings, news: Vec::new() };
        shelf.scores = shelf.load(SCORES, Scores::from_bytes).unwrap_or_default();
        shelf.settings = shelf.load(SETTINGS, Settings::from_bytes).unwrap_or_default();
        shelf
    }

    /// What cannot be read is set aside, which leaves the name free.
    fn load<T>(&mut self, name: &str, parse: fn(&[u8]) -> Result<T, Error>) -> Option<T> {
        let value = self.parse(name, &self.host.read(name)?, parse);
        if value.is_none() {
            self.host.write(name, None);
        }
        value
    }

    fn parse<T>(&mut self, name: &str, bytes: &[u8], parse: fn(&[u8]) -> Result<T, Error>) -> Option<T> {
        let why = |cause: &Error| if matches!(cause, Error::Newer(_)) { "newer" } else { "damaged" };
        parse(bytes).map_err(|cause| self.copy_aside(name, why(&cause), bytes, &cause)).ok()
    }

    fn copy_aside(&mut self, name: &str, why: &str, bytes: &[u8], cause: &dyn Display) {
        let mut names = (1..u32::MAX).map(|number| format!("{name}.{why}-{number}"));
        if let Some(name) = names.find(|name| self.host.read(name).is_none()) {
            self.host.write(&name, Some(bytes));
            self.news.push(News::SetAside { name, cause: cause.to_string() });
        }
    }

    /// Gives `change` the games that wait, each with its save, and keeps what it leaves.
    fn rearrange<T>(&mut self, change: impl FnOnce(&mut Vec<(Session, Vec<u8>)>) -> T) -> T {
        let before: Vec<_> = (0..usize::MAX).map_while(|place| self.host.read(&waiting(place))).collect();
        let read = |bytes: &Vec<u8>| Some((self.parse(GAME, bytes, Session::from_bytes)?, bytes.clone()));
        let mut games = before.iter().filter_map(read).collect();
        let outcome = change(&mut games);
        for place in 0..before.len().max(games.len()) {
            let bytes = games.get(place).map(|(_, bytes)| bytes);
            if bytes != before.get(place) {
                self.host.write(&waiting(place), bytes.map(Vec::as_slice));
            }
        }
        self.has_waiting = !games.is_empty();
        outcome
    }

    /// Before `session` replaces a save that is not this tab's own.
    fn make_way_for(&mut self, session: &Session) {
        let displaced = self.load(GAME, Session::from_bytes).zip(self.host.read(GAME));
        let displaced = displaced.filter(|(other, _)| other.id() != session.id() && is_unfinished(other.game()));
        self.news.extend(displaced.is_some().then_some(News::GameWaits));
        self.rearrange(|games| {
            let ids = [Some(session.id()), displaced.as_ref().map(|(other, _)| other.id())];
            games.retain(|(game, _)| !ids.contains(&Some(game.id())));
            games.extend(displaced);
        });
    }
}

impl Storage for Shelf {
    fn resume(&mut self) -> Option<Session> {
        let last = self.load(GAME, Session::from_bytes);
        self.own_save = self.host.read(GAME);
        match &last {
            Some(last) if is_unfinished(last.game()) => return Some(last.clone()),
            Some(last) if last.game().phase() == Phase::Over => self.record_score(last),
            _ => {}
        }
        let earlier = self.rearrange(Vec::pop).map(|(session, _)| session);
        earlier.inspect(|session| self.save(session)).or(last)
    }

    fn autosave(&mut self, session: &Session) -> bool {
        self.save(session);
        true
    }

    fn save(&mut self, session: &Session) {
        let bytes = Some(session.to_bytes());
        if bytes != self.own_save {
            if self.host.read(GAME) != self.own_save {
                self.make_way_for(session);
            }
            self.host.write(GAME, bytes.as_deref());
            self.own_save = bytes;
        }
    }

    fn has_waiting(&self) -> bool {
        self.has_waiting
    }

    fn swap(&mut self, in_play: &Session) -> Option<Session> {
        let earlier = self.rearrange(|games| {
            games.retain(|(game, _)| game.id() != in_play.id());
            let (earlier, _) = games.pop()?;
            // At the far end, so that swap after swap comes to every game.
            if is_unfinished(in_play.game()) {
                games.insert(0, (in_play.clone(), in_play.to_bytes()));
            }
            Some(earlier)
        });
        earlier.inspect(|session| self.save(session))
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn save_settings(&mut self, settings: &Settings) {
        self.load(SETTINGS, Settings::from_bytes);
        self.host.write(SETTINGS, Some(&settings.to_bytes()));
        self.settings = settings.clone();
    }

    fn skin(&mut self) -> Option<Skin> {
        self.load(SKIN, |bytes| Skin::from_bytes(bytes).map_err(|cause| Error::Damaged(cause.to_string())))
    }

    /// The one that it replaces becomes the spare, so that a slip loses nothing.
    fn save_skin(&mut self, skin: &Skin) {
        if let Some(old) = self.host.read(SKIN) {
            self.host.write("skin.spare", Some(&old));
        }
        self.host.write(SKIN, (!skin.is_empty()).then(|| skin.to_bytes()).as_deref());
    }

    fn scores(&self) -> &Scores {
        &self.scores
    }

    fn record_score(&mut self, session: &Session) {
        if let Some(stored) = self.load(SCORES, Scores::from_bytes) {
            self.scores.merge(&stored);
        }
        if self.scores.record(session).is_some() {
            self.host.write(SCORES, Some(&self.scores.to_bytes()));
        }
    }

    fn save_replay(&mut self, session: &Session) {
        let replay = session.replay();
        self.host.download(&format!("{}.{}", replay.file_stem(), Replay::EXTENSION), &replay.to_bytes());
    }

    fn take_notices(&mut self, words: &Words) -> Vec<String> {
        let say = |news| match news {
            News::SetAside { name, cause } => fill(words.data_set_aside, [&name, &cause]),
            News::GameWaits => words.game_waits.into(),
        };
        self.news.drain(..).map(say).collect()
    }
}

fn waiting(place: usize) -> String {
    format!("{GAME}.waiting-{}", place + 1)
}
