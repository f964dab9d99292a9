//! What the player can ask of the game screen through the menu.

use roundel_store::Settings;

use super::Setup;

/// Each that goes on with the game also ends a pause.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Resume,
    Start(Setup),
    Undo,
    Hint,
    /// At this many times the speed, or off.
    Autoplay(Option<u32>),
    SaveReplay,
    Adjust(Settings),
    RemoveSkin,
    /// Swaps the game for one that is waiting.
    Earlier,
    Ask(Errand),
}

/// What only a page can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    Challenge,
    ChoosePictures,
    OpenReplay,
    MedalWall,
}
