//! A skin as bytes.
//!
//! The signature, a byte of version and a byte that counts the pictures. Then for each, by rising tier: a byte of
//! tier from 0, four bytes of length with the lowest first, and a square 8-bit RGB PNG of that length.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use image::RgbImage;

use super::portrait::MAX_DIAMETER;
use super::{Portrait, Portraits, Skin};

const SIGNATURE: &[u8] = b"RoundelSkin\n";
const VERSION: u8 = 1;

/// Why bytes cannot be read as a [`Skin`]. Its `Display` is one line, to follow the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkinError {
    /// They are something else.
    NotASkin,
    /// A later release wrote them.
    TooNew,
    /// They are cut short, or changed.
    Damaged,
}

impl fmt::Display for SkinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotASkin => "it is not a Roundel skin",
            Self::TooNew => "it is a skin from a newer Roundel",
            Self::Damaged => "it is a damaged skin",
        })
    }
}

impl std::error::Error for SkinError {}

impl Skin {
    /// [`to_bytes`](Self::to_bytes) never gives more than this, so a longer file need not be read.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The skin, compressed without loss, in a form that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, &[VERSION, self.len() as u8]].concat();
        for (index, portrait) in self.portraits() {
            let png = encode(&portrait.square).expect("a square of RGB can be written to memory");
            bytes.push(index as u8);
            bytes.extend((png.len() as u32).to_le_bytes());
            bytes.extend(png);
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Whatever the bytes, the pictures take at most 35 MB.
    ///
    /// # Errors
    /// If the bytes are no skin, are from a later release, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SkinError> {
        match bytes.strip_prefix(SIGNATURE).ok_or(SkinError::NotASkin)? {
            [VERSION, count, rest @ ..] => read_portraits(*count, rest).map(Self::of).ok_or(SkinError::Damaged),
            [version, ..] if *version > VERSION => Err(SkinError::TooNew),
            _ => Err(SkinError::Damaged),
        }
    }
}

fn read_portraits(count: u8, mut bytes: &[u8]) -> Option<Portraits> {
    let mut portraits = Portraits::default();
    for _ in 0..count {
        let (&[index, length @ ..], rest) = bytes.split_first_chunk::<5>()?;
        let (png, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        let place = portraits.get_mut(usize::from(index)).filter(|place| place.is_none())?;
        *place = Some(Arc::new(Portrait::new(decode(png)?)));
        bytes = rest;
    }
    bytes.is_empty().then_some(portraits)
}

fn encode(square: &RgbImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, square.width(), square.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(square)?;
    writer.finish()?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Option<RgbImage> {
    let mut reader =
        png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 4 << 20 }).read_info().ok()?;
    let (width, height) = reader.info().size();
    let is_rgb = reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight);
    if !is_rgb || width != height || !(1..=MAX_DIAMETER).contains(&width) {
        return None;
    }
    let mut square = RgbImage::new(width, height);
    reader.next_frame(&mut square).ok()?;
    reader.finish().ok()?;
    Some(square)
}
