//! Keeps games: undo, saves, replays and high scores.
//!
//! A [`Session`] is a game that remembers how it was played. It gives a save or a [`Replay`], which a [`Playback`]
//! shows. These and the [`Scores`] go to and from bytes; only [`DataFolder`] and [`files`] touch a disk.
//!
//! ```
//! use roundel_game::{Input, Rules};
//! use roundel_store::{BoardMode, Replay, Session};
//!
//! let rules = Rules::classic();
//! let mut session = Session::new(rules.clone(), rules.board, BoardMode::Fixed, 7)?;
//! session.apply(Input::Drop);
//! (0..100).for_each(|_| session.tick());
//!
//! let resumed = Session::from_bytes(&session.to_bytes())?;
//! let replay = Replay::from_bytes(&resumed.replay().to_bytes())?;
//! assert_eq!(replay.verify(|_| ())?.drops, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod envelope;
mod error;
pub mod files;
mod folder;
mod playback;
mod recording;
mod replay;
mod scores;
mod session;
mod undo;
mod verify;

pub use envelope::read_file;
pub use error::Error;
pub use folder::{DataFolder, Notice};
pub use playback::Playback;
pub use replay::Replay;
pub use scores::{Category, Score, Scores};
pub use session::{BoardMode, Marks, Session};
pub use verify::Difference;
