//! Turns a file as people save it into strict UTF-8 JSON, with every character on its old line and column.

use crate::Error;

/// No-break space, ideographic space, zero-width space and byte-order mark: they arrive by pasting.
const INVISIBLES: [&str; 4] = ["\u{a0}", "\u{3000}", "\u{200b}", "\u{feff}"];

pub(super) fn strict_json(bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
    let mut text = to_utf8(bytes);
    if text.starts_with("\u{feff}".as_bytes()) {
        text.drain(..3);
    }
    let mut cleaner = Cleaner { text, read: 0, written: 0 };
    cleaner.clean()?;
    cleaner.text.truncate(cleaner.written);
    Ok(cleaner.text)
}

/// A scene starts with a byte-order mark or with ASCII, so its first bytes tell the encoding.
fn to_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [_, 0, 0, 0, ..] => from_utf32(&bytes, u32::from_le_bytes),
        [0, 0, ..] => from_utf32(&bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [_, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => bytes,
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    encode(char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).map(Result::ok))
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Vec<u8> {
    encode(bytes.as_chunks().0.iter().copied().map(unit).map(char::from_u32))
}

/// A broken character is harmless in a comment, and anywhere else the parser names its place.
fn encode(characters: impl Iterator<Item = Option<char>>) -> Vec<u8> {
    characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into_bytes()
}

/// Blanks comments and trailing commas in place. Writing never overtakes reading.
struct Cleaner {
    text: Vec<u8>,
    read: usize,
    written: usize,
}

impl Cleaner {
    fn clean(&mut self) -> Result<(), Error> {
        // A comma is trailing only between a value and a closing bracket.
        let (mut previous, mut comma_after_value) = (b',', None);
        while let Some(&byte) = self.text.get(self.read) {
            match byte {
                b' ' | b'\t' | b'\n' | b'\r' => self.blank(),
                b'/' if self.ahead("//") => self.blank_line(),
                b'#' => self.blank_line(),
                b'/' if self.ahead("/*") => self.blank_block()?,
                0x80.. if INVISIBLES.iter().any(|invisible| self.ahead(invisible)) => {
                    self.blank();
                    self.read += if byte == 0xc2 { 1 } else { 2 };
                }
                _ => {
                    if let (b']' | b'}', Some(comma)) = (byte, comma_after_value) {
                        self.text[comma] = b' ';
                    }
                    comma_after_value = (byte == b',' && !b",:[{".contains(&previous)).then_some(self.written);
                    previous = byte;
                    self.copy();
                    if byte == b'"' {
                        self.copy_rest_of_string();
                    }
                }
            }
        }
        Ok(())
    }

    fn ahead(&self, start: &str) -> bool {
        self.text[self.read..].starts_with(start.as_bytes())
    }

    fn take(&mut self) -> Option<u8> {
        let byte = *self.text.get(self.read)?;
        self.read += 1;
        Some(byte)
    }

    fn put(&mut self, byte: u8) {
        self.text[self.written] = byte;
        self.written += 1;
    }

    fn copy(&mut self) -> Option<u8> {
        self.take().inspect(|&byte| self.put(byte))
    }

    /// Keeps line ends, and leaves one space for any other character, however many bytes it has.
    fn blank(&mut self) {
        match self.take() {
            Some(b'\r') if self.ahead("\n") => {}
            Some(b'\r' | b'\n') => self.put(b'\n'),
            Some(0x80..0xc0) | None => {}
            Some(_) => self.put(b' '),
        }
    }

    fn copy_rest_of_string(&mut self) {
        while let Some(byte) = self.copy().filter(|&byte| byte != b'"') {
            if byte == b'\\' {
                self.copy();
            }
        }
    }

    fn blank_line(&mut self) {
        while !matches!(self.text.get(self.read), None | Some(b'\n' | b'\r')) {
            self.blank();
        }
    }

    fn blank_block(&mut self) -> Result<(), Error> {
        let Some(inside) = self.text[self.read + 2..].windows(2).position(|pair| pair == b"*/") else {
            let mut lines = self.text[..self.written].rsplit(|&byte| byte == b'\n');
            let column = lines.next().map_or(0, <[u8]>::len) + 1;
            let line = lines.count() + 1;
            return Err(Error { line: Some(line), column: Some(column), ..Error::new("this comment has no */") });
        };
        let end = self.read + inside + "/**/".len();
        while self.read < end {
            self.blank();
        }
        Ok(())
    }
}
