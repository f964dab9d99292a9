//! Draws an SVG file from its own bytes and the system's fonts alone.

use std::sync::{Arc, LazyLock, Mutex};

use image::{ImageDecoder, ImageFormat, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};

use super::decode::{open, raster_format, unreadable};
use super::{Face, FaceError, svg_cost};

const MAX_BYTES: usize = 8_000_000;
/// Far deeper than drawing programs nest, and shallow enough for a thread's stack.
pub(super) const MAX_DEPTH: u32 = 100;
const MAX_EMBEDDED_PIXELS: u64 = 40_000_000;
/// The longer side is drawn at no more than this many times the face's.
const LONGEST: f32 = 3.0;
/// Markers within markers would multiply without limit.
const NO_NESTED_MARKERS: &str = "marker * { marker: none !important }";

/// Read only when a picture has text.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(system_fonts));

fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Text whose font is missing falls back on the serif family, and would vanish if that were missing too.
    if fonts.query(&Query { families: &[Family::Serif], ..Query::default() }).is_none() {
        let names = fonts.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
        if let Some(plainest) = names.min_by_key(|name| (!name.contains("Sans"), name.len())) {
            fonts.set_serif_family(plainest);
        }
    }
    fonts
}

/// Whether the first element is `svg`. A web page that only holds one is no picture.
pub(super) fn is_svg(file: &[u8]) -> bool {
    let head = text_of(&file[..file.len().min(Face::HEAD_BYTES)]);
    let mut rest = head.as_str();
    while let Some(tag) = rest.strip_prefix('<') {
        let end = if tag.starts_with("!--") { "-->" } else { ">" };
        if !tag.starts_with(['!', '?']) {
            let name = tag.split(|letter: char| letter.is_whitespace() || "/>".contains(letter)).next();
            return name.and_then(|name| name.rsplit(':').next()) == Some("svg");
        }
        rest = tag.split_once(end).and_then(|(_, after)| Some(&after[after.find('<')?..])).unwrap_or_default();
    }
    false
}

/// UTF-8 or UTF-16, with or without a byte-order mark. Anything else is taken as Latin-1.
fn text_of(file: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&file.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match (file, str::from_utf8(file)) {
        ([0xff, 0xfe, ..] | [_, 0, ..], _) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..] | [0, ..], _) => utf16(u16::from_be_bytes),
        ([0xef, 0xbb, 0xbf, ..], _) | (_, Ok(_)) => String::from_utf8_lossy(file).into_owned(),
        _ => file.iter().map(|&byte| char::from(byte)).collect(),
    };
    text.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a}\0".contains(letter)).to_owned()
}

/// Premultiplied, with its shorter side `side` pixels long if its shape allows.
pub(super) fn render(file: &[u8], side: u32) -> Result<RgbaImage, FaceError> {
    let tree = parse(file)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = side as f32 / width.min(height).max(width.max(height) / LONGEST);
    let [columns, rows] = [width, height].map(|length| ((length * scale).round() as u32).clamp(1, 4 * side));
    let transform = Transform::from_scale(columns as f32 / width, rows as f32 / height);
    svg_cost::check_drawing(&tree, transform, (columns * rows) as f32)?;
    let mut pixmap = Pixmap::new(columns, rows).ok_or(FaceError::Blank)?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    RgbaImage::from_raw(columns, rows, pixmap.take()).ok_or(FaceError::Blank)
}

fn parse(file: &[u8]) -> Result<Tree, FaceError> {
    if !is_svg(file) {
        return Err(FaceError::UnknownFormat);
    }
    if file.len() > MAX_BYTES {
        return Err(FaceError::TooLarge("an SVG file may be at most 8 MB".into()));
    }
    let text = text_of(file);
    svg_cost::check_entities(&text)?;
    let xml = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 500_000, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, xml).map_err(unreadable)?;
    svg_cost::check_references(&document)?;

    let embedded = Mutex::new(Ok(0));
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| embed(data, &mut *embedded.lock().ok()?)),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = Options { max_depth: MAX_DEPTH, style_sheet: Some(NO_NESTED_MARKERS.into()), ..Options::default() };
    let tree = Tree::from_xmltree(&document, &options, &Resolvers { image_href, font: &*FONTS });
    embedded.into_inner().map_err(unreadable)??;
    tree.map_err(unreadable)
}

/// Admits a raster picture that is held in the file itself, and adds it to the count of such `pixels`.
fn embed(data: Arc<Vec<u8>>, pixels: &mut Result<u64, FaceError>) -> Option<ImageKind> {
    let format = raster_format(&data)?;
    *pixels = pixels.clone().and_then(|before| {
        let (width, height) = open(&data, format)?.dimensions();
        let total = Some(before + u64::from(width) * u64::from(height)).filter(|&total| total <= MAX_EMBEDDED_PIXELS);
        total.ok_or_else(|| FaceError::TooLarge("the pictures inside it are over 40 megapixels".into()))
    });
    pixels.is_ok().then(|| match format {
        ImageFormat::Png => ImageKind::PNG(data),
        ImageFormat::Jpeg => ImageKind::JPEG(data),
        ImageFormat::Gif => ImageKind::GIF(data),
        _ => ImageKind::WEBP(data),
    })
}
