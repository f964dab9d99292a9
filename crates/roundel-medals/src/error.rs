//! What a call can refuse.

use std::fmt;

use crate::MAX_MEDALS;

/// Why a call was refused. The wall is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range, or is not finite.
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for, such as "diameter".
        quantity: &'static str,
    },
    /// The medal is not on this wall.
    NoSuchMedal,
    /// The wall already holds [`MAX_MEDALS`].
    TooManyMedals,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { quantity } => write!(f, "the {quantity} is not a number within its range"),
            Self::NoSuchMedal => f.write_str("that medal is not on the wall"),
            Self::TooManyMedals => write!(f, "a wall holds at most {MAX_MEDALS} medals"),
        }
    }
}

impl std::error::Error for Error {}

/// Accepts a value from 0 to `most`.
pub(crate) fn check(quantity: &'static str, value: f32, most: f32) -> Result<(), Error> {
    if (0.0..=most).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { quantity }) }
}
