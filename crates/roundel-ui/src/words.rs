//! Everything that the game's menu, its notices and the replay viewer say.

use roundel_game::{Rules, TICKS_PER_SECOND};

type MakeRules = fn() -> Rules;

pub(crate) const MENU: &str = "Menu";
pub(crate) const UNDO: &str = "Undo";
pub(crate) const HINT: &str = "Hint";
pub(crate) const AUTOPLAY: &str = "Autoplay";
pub(crate) const OFF: &str = "Off";
pub(crate) const MARKS: &str = "A game with undo, a hint or autoplay ranks apart.";
pub(crate) const NEW_GAME: &str = "New game";
pub(crate) const HIGH_SCORES: &str = "High scores";
pub(crate) const SAVE_REPLAY: &str = "Save as a replay";
pub(crate) const BACK_TO_GAME: &str = "Back to the game";
pub(crate) const BACK: &str = "Back";
pub(crate) const START: &str = "Start";

pub(crate) const BOARD: &str = "Board";
pub(crate) const FREE: &str = "Free";
pub(crate) const STANDARD: &str = "Standard";
pub(crate) const LARGE: &str = "Large";
pub(crate) const ABOUT_FREE: &str = "The board follows the window.";
pub(crate) const ABOUT_STANDARD: &str = "The board keeps its size in any window.";
pub(crate) const WIDTH: &str = "Width";
pub(crate) const HEIGHT: &str = "Height";
pub(crate) const RULES: &str = "Rules";
pub(crate) const RULE_SETS: [(MakeRules, &str); 2] = [(Rules::classic, "Classic"), (Rules::suika, "Suika")];
pub(crate) const SEED: &str = "Seed";
pub(crate) const RANDOM: &str = "random";
pub(crate) const BAD_SEED: &str = "A seed is a whole number, of up to 19 digits.";

pub(crate) const UNAIDED: &str = "Unaided";
pub(crate) const AIDED: &str = "With help";
pub(crate) const NO_SCORES: &str = "No games yet.";

pub(crate) const HOW_TO_POUR: &str = "Hold to pour. Scroll or pinch to zoom; pan with the right button or two fingers.";
pub(crate) const BOT_PLAYS: &str = "Press the board to take over.";
pub(crate) const YOUR_TURN: &str = "Your turn.";
pub(crate) const UNDO_BRINGS_BACK: &str = "Undo brings your last game back.";

pub(crate) const PLAY: &str = "Play";
pub(crate) const PAUSE: &str = "Pause";

pub(crate) fn times(factor: impl std::fmt::Display) -> String {
    format!("{factor}×")
}

pub(crate) fn seed_in_play(seed: u64) -> String {
    format!("This game has seed {seed}.")
}

/// Names a table of scores, which is number `place` of `count`. `size` is an area, in standard boards.
pub(crate) fn table(rules: &Rules, size: u32, place: usize, count: usize) -> String {
    let rules = RULE_SETS.iter().find(|(set, _)| set() == *rules).map_or("Other rules", |(_, name)| name);
    let board = if size == 1 { "standard board".into() } else { format!("up to {size}× the area") };
    if count == 1 { format!("{rules}, {board}") } else { format!("{rules}, {board}  ({place}/{count}) ›") }
}

pub(crate) fn about_score(watermelons: u32, seed: u64) -> String {
    match watermelons {
        0 => format!("seed {seed}"),
        1 => format!("1 melon · seed {seed}"),
        _ => format!("{watermelons} melons · seed {seed}"),
    }
}

/// How far a replay has come, of how long.
pub(crate) fn time_of(tick: u64, last: u64) -> String {
    let [now, end] = [tick, last].map(|tick| tick / u64::from(TICKS_PER_SECOND));
    format!("{}:{:02} / {}:{:02}", now / 60, now % 60, end / 60, end % 60)
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
