//! Animated GIFs, written a frame at a time.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;

use super::Picture;

/// A frame's commonest colours are kept exact, so that flat ground shows no trail where a ball has passed.
const EXACT_COLOURS: usize = 63;
const BLENDED_COLOURS: usize = 192;
/// No colour weighs more than this, or small details would get no entry.
const SAMPLES_A_COLOUR: usize = 8;
/// A pixel within this many levels of its colour is left as it is: the eye cannot tell, and the file is smaller.
const TOLERANCE: u8 = 4;
/// The palette entry that leaves a pixel as it was.
const UNCHANGED: u8 = 255;

/// Writes a looping GIF. It keeps one frame in memory, and stores only what changes from each frame to the next.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u32; 2],
    /// What a viewer shows after the last frame. A pixel that a palette served badly is mended in a later frame.
    shown: Vec<[u8; 3]>,
    /// Hundredths of a second that rounding has yet to give to a frame.
    owed: f32,
}

impl<W: Write> GifWriter<W> {
    /// Starts a file whose frames are `size` pixels, clamped as a [`Picture`]'s size is.
    pub fn new(writer: W, size: [u32; 2]) -> io::Result<Self> {
        let size = size.map(|side| side.clamp(1, Picture::MAX_SIDE));
        let mut encoder = gif::Encoder::new(writer, size[0] as u16, size[1] as u16, &[]).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, size, shown: Vec::new(), owed: 0.0 })
    }

    /// Adds a frame that shows for `seconds`, or for 0.02 s, the least that viewers honour.
    pub fn push(&mut self, picture: &Picture, seconds: f32) -> io::Result<()> {
        if picture.size() != self.size {
            let message = format!("a frame of {:?} pixels does not fit a GIF of {:?}", picture.size(), self.size);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let is_shown = |at: usize| {
            let close = |shown: &[u8; 3]| shown.iter().zip(picture.pixels[at]).all(|(a, b)| a.abs_diff(b) <= TOLERANCE);
            self.shown.get(at).is_some_and(close)
        };
        let changed: Vec<usize> = (0..picture.pixels.len()).filter(|&at| !is_shown(at)).collect();
        let (palette, entries) = choose_palette(changed.iter().map(|&at| picture.pixels[at]).collect());
        let mut buffer = vec![UNCHANGED; picture.pixels.len()];
        self.shown.resize(picture.pixels.len(), [0; 3]);
        for at in changed {
            buffer[at] = entries[&picture.pixels[at]];
            self.shown[at] = palette.as_chunks().0[usize::from(buffer[at])];
        }

        let hundredths = (self.owed + seconds * 100.0).max(2.0).min(u16::MAX.into());
        self.owed = hundredths - hundredths.round();
        let frame = gif::Frame {
            delay: hundredths.round() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: picture.width as u16,
            height: picture.height as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    /// Ends the file, flushes the writer and returns it.
    pub fn finish(self) -> io::Result<W> {
        let mut writer = self.encoder.into_inner().map_err(as_io)?;
        writer.flush()?;
        Ok(writer)
    }
}

/// A palette of 256 colours for `pixels`, and the entry that stands for each of them.
fn choose_palette(mut pixels: Vec<[u8; 3]>) -> (Vec<u8>, HashMap<[u8; 3], u8>) {
    pixels.sort_unstable_by_key(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    let mut colours: Vec<&[[u8; 3]]> = pixels.chunk_by(|a, b| a == b).collect();
    colours.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let exact = if colours.len() <= UNCHANGED.into() { colours.len() } else { EXACT_COLOURS };
    let (common, rare) = colours.split_at(exact);

    let mut palette: Vec<u8> = common.iter().flat_map(|run| run[0]).collect();
    let mut entries: HashMap<_, _> = common.iter().zip(0..UNCHANGED).map(|(run, entry)| (run[0], entry)).collect();
    if !rare.is_empty() {
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
        let samples: Vec<u8> = rare.iter().flat_map(|run| run.iter().take(SAMPLES_A_COLOUR).flat_map(opaque)).collect();
        // Learns from some 10,000 pixels, however many there are.
        let stride = (samples.len() / 40_000).clamp(1, 30) as i32;
        let quantiser = NeuQuant::new(stride, BLENDED_COLOURS, &samples);
        palette.extend(quantiser.color_map_rgb());
        entries.extend(rare.iter().map(|run| (run[0], (exact + quantiser.index_of(&opaque(&run[0]))) as u8)));
    }
    palette.resize(256 * 3, 0);
    (palette, entries)
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
