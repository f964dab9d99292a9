//! Cuts egui's Latin font down to the letters of the game's English. The browser draws any other.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use font_subset::{Font, OpenTypeReader};

const BEYOND_ASCII: &str = "·×…›";
/// The font's licence asks that a changed font keep the notice, and be named like this. By their ids in a font file.
const NAMES: [(u16, &str); 3] = [
    (0, "Copyright 2011 Canonical Ltd. Licensed under the Ubuntu Font Licence 1.0"),
    (1, "Ubuntu Light derivative Roundel"),
    (14, "https://ubuntu.com/legal/font-licence"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let letters = (' '..='~').chain(BEYOND_ASCII.chars()).collect();
    let mut font = Font::opentype(epaint_default_fonts::UBUNTU_LIGHT)?.subset(&letters)?.to_opentype();
    rename(&mut font)?;
    Ok(fs::write(PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join("latin.ttf"), font)?)
}

/// Writes a shorter table of names over the font's own.
fn rename(font: &mut [u8]) -> Result<(), Box<dyn Error>> {
    let (mut words, mut text) = (vec![0, NAMES.len() as u16, 6 + 12 * NAMES.len() as u16], Vec::new());
    for (id, name) in NAMES {
        // Windows, Unicode and American English; then the name's length and place, in bytes.
        words.extend([3, 1, 0x409, id, 2 * name.len() as u16, 2 * text.len() as u16]);
        text.extend(name.encode_utf16());
    }
    let table: Vec<u8> = words.into_iter().chain(text).flat_map(u16::to_be_bytes).collect();
    let reader = OpenTypeReader::new(font)?;
    let (_, old) = reader.raw_tables().find(|(tag, _)| tag.to_string() == "name").ok_or("the font has no names")?;
    let start = old.as_ptr().addr() - font.as_ptr().addr();
    let place = start..start + old.len();
    font[place.clone()].fill(0);
    font[place].get_mut(..table.len()).ok_or("the new names do not fit")?.copy_from_slice(&table);
    Ok(())
}
