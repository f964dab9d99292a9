//! What every file shares: gzip, whose checksum shows damage, around a line of JSON for the header and one for the body.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Goes up whenever an older release would misread a file, or lose part of it by saving it again.
pub(crate) const VERSION: u64 = 1;
/// For a file, packed or unpacked.
pub(crate) const MAX_BYTES: u64 = 128_000_000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Serialize, Deserialize)]
struct Header {
    roundel: String,
    version: u64,
}

pub(crate) fn seal(kind: &str, body: &impl Serialize) -> Vec<u8> {
    let pack = || -> io::Result<Vec<u8>> {
        let mut text = serde_json::to_vec(&Header { roundel: kind.to_owned(), version: VERSION })?;
        text.push(b'\n');
        serde_json::to_writer(&mut text, body)?;
        text.push(b'\n');
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
        packer.write_all(&text)?;
        packer.finish()
    };
    pack().expect("plain data can always be written to memory")
}

/// Reads a file of one of these kinds, even if it has been unpacked and saved by an editor. An error names the first.
pub(crate) fn open<T: DeserializeOwned>(kinds: &[&'static str], bytes: &[u8]) -> Result<T, Error> {
    if bytes.is_empty() {
        return Err(Error::damaged("it is empty"));
    }
    let unpacked;
    let bytes = if bytes.starts_with(&GZIP_MAGIC) {
        unpacked = read_within_limit(GzDecoder::new(bytes), Error::damaged)?;
        &unpacked
    } else if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::TooLarge);
    } else {
        bytes
    };
    let (text, is_garbled) = decode(bytes);
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Header>();
    let header = match values.next() {
        Some(Err(cause)) if text.split('"').nth(1) == Some("roundel") => return Err(Error::damaged(cause)),
        header => header.and_then(Result::ok).filter(|header| kinds.contains(&header.roundel.as_str())),
    };
    match header.ok_or(Error::WrongKind(kinds[0]))?.version {
        version if version > VERSION => Err(Error::Newer(version)),
        _ if is_garbled => Err(Error::damaged("its text is neither UTF-8 nor UTF-16")),
        _ => serde_json::from_str(&text[values.byte_offset()..]).map_err(Error::damaged),
    }
}

/// The text, and whether any of it made no sense. It is UTF-8 unless a byte-order mark says UTF-16.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (wide, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, wide @ ..] => (wide, u16::from_le_bytes),
        [0xfe, 0xff, wide @ ..] => (wide, u16::from_be_bytes),
        _ => {
            let text = String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
            let is_garbled = matches!(text, Cow::Owned(_));
            return (text, is_garbled);
        }
    };
    let (pairs, odd_byte) = wide.as_chunks();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    let is_garbled = !odd_byte.is_empty() || chars.clone().any(|char| char.is_err());
    (chars.map(|char| char.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(), is_garbled)
}

/// The bytes of a file, or a refusal if it is larger than any that Roundel writes.
#[cfg(not(target_family = "wasm"))]
pub fn read_file(path: &std::path::Path) -> Result<Vec<u8>, Error> {
    read_within_limit(std::fs::File::open(path).map_err(Error::Unreadable)?, Error::Unreadable)
}

fn read_within_limit(source: impl Read, failure: fn(io::Error) -> Error) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let count = source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failure)?;
    if count as u64 > MAX_BYTES { Err(Error::TooLarge) } else { Ok(bytes) }
}
