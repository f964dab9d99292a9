//! Rasterises the SVG files under `art/` into one atlas, and writes a table of where each piece lies.
//!
//! Doing so here keeps the SVG renderer out of the binary. Each piece is stored again at a quarter of its size, and
//! so on down, so no sprite is ever shrunk past mip level 2 and a margin of four pixels keeps its neighbours out.

mod packer;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use packer::Packer;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The largest texture that every WebGL 2 device takes.
const SIDE: u32 = 2048;
const MARGIN: u32 = 4;
/// Copies stop above this many pixels, which mip level 2 brings down to one or two.
const SMALLEST_COPY: f32 = 5.0;
/// Pixels across each fruit: enough for the standard board on a screen of three pixels to the point.
const FRUIT_PIXELS: [f32; 11] = [192.0, 192.0, 224.0, 240.0, 304.0, 352.0, 384.0, 480.0, 576.0, 664.0, 760.0];
const GLYPH_CELL: f32 = 100.0;

/// A part of an SVG file, to be drawn `scale` pixels to the unit.
struct Piece {
    tree: Tree,
    centre: [f32; 2],
    size: [f32; 2],
    scale: f32,
}

/// One rendering of a piece.
struct Copy {
    piece: usize,
    scale: f32,
    pixels: Pixmap,
    place: [u32; 2],
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=art");
    let mut pieces = Vec::new();
    let mut fruit = Vec::new();
    for (path, pixels) in files_in("art/fruit")?.iter().zip(FRUIT_PIXELS) {
        fruit.push(format!("P{}", pieces.len()));
        pieces.push(whole(path, pixels)?);
    }
    let mut table = format!("pub(crate) const FRUIT: [Piece; 11] = [{}];\n", fruit.join(", "));
    for path in files_in("art/shapes")?.into_iter().chain([PathBuf::from("art/title.svg")]) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
        writeln!(table, "pub(crate) const {name}: Piece = P{};", pieces.len())?;
        pieces.push(whole(&path, shape_pixels(&name))?);
    }
    add_glyphs(&mut pieces, &mut table)?;

    let mut copies = render(&pieces)?;
    let atlas = pack(&mut copies)?;
    for index in 0..pieces.len() {
        write!(table, "const P{index}: Piece = Piece(&[")?;
        for Copy { scale, pixels, place: [x, y], .. } in copies.iter().filter(|copy| copy.piece == index) {
            let (width, height) = (pixels.width(), pixels.height());
            write!(table, "Cell {{ pixels: [{x}, {y}, {width}, {height}], scale: {scale:?} }}, ")?;
        }
        writeln!(table, "]);")?;
    }
    writeln!(table, "pub(crate) const SIDE: usize = {SIDE};")?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("pieces.rs"), table)?;
    let mut encoder = png::Encoder::new(std::io::BufWriter::new(fs::File::create(out.join("atlas.png"))?), SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    // Flat colours deflate best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&atlas)?;
    Ok(writer.finish()?)
}

fn shape_pixels(name: &str) -> f32 {
    match name {
        "TITLE" => 640.0,
        "GLOSS" => 448.0,
        "SPLASH" | "RAYS" | "GHOST" => 256.0,
        "RING" | "DISC" | "SLICE" => 192.0,
        _ => 80.0,
    }
}

fn files_in(folder: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "svg"));
    paths.sort();
    Ok(paths)
}

fn load(path: &Path) -> Result<Tree> {
    Ok(Tree::from_data(&fs::read(path)?, &Options::default(), &Resolvers::default())
        .map_err(|error| format!("{}: {error}", path.display()))?)
}

fn whole(path: &Path, pixels_across: f32) -> Result<Piece> {
    let tree = load(path)?;
    let size = [tree.size().width(), tree.size().height()];
    Ok(Piece { tree, centre: size.map(|side| side / 2.0), size, scale: pixels_across / size[0] })
}

fn add_glyphs(pieces: &mut Vec<Piece>, table: &mut String) -> Result<()> {
    let tree = load(Path::new("art/letters.svg"))?;
    writeln!(table, "pub(crate) const GLYPHS: &[(char, f32, Piece)] = &[")?;
    for letter in '!'..='~' {
        let Some(node) = tree.node_by_id(&format!("u{:x}", u32::from(letter))) else { continue };
        let ink = node.abs_stroke_bounding_box().ok_or("a glyph has no ink")?;
        let row = ((ink.top() + ink.bottom()) / 2.0 / GLYPH_CELL).floor();
        writeln!(table, "({letter:?}, {:.1}, P{}),", ink.width(), pieces.len())?;
        pieces.push(Piece {
            tree: tree.clone(),
            centre: [(ink.left() + ink.right()) / 2.0, (row + 0.5) * GLYPH_CELL],
            size: [ink.width(), 82.0],
            scale: if letter.is_ascii_digit() { 1.6 } else { 1.0 },
        });
    }
    Ok(writeln!(table, "];")?)
}

/// Every copy of every piece; a piece's copies come largest first.
fn render(pieces: &[Piece]) -> Result<Vec<Copy>> {
    let mut copies = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let mut scale = piece.scale;
        while scale * piece.size[1] >= SMALLEST_COPY {
            let [width, height] =
                piece.size.map(|side| ((side * scale).ceil() as u32).next_multiple_of(4) + 2 * MARGIN);
            let mut pixels = Pixmap::new(width, height).ok_or("a piece has no size")?;
            let transform = Transform::from_translate(-piece.centre[0], -piece.centre[1])
                .post_scale(scale, scale)
                .post_translate(width as f32 / 2.0, height as f32 / 2.0);
            resvg::render(&piece.tree, transform, &mut pixels.as_mut());
            copies.push(Copy { piece: index, scale, pixels, place: [0, 0] });
            scale /= 4.0;
        }
    }
    Ok(copies)
}

/// Gives each copy its place, and returns the atlas as premultiplied RGBA.
fn pack(copies: &mut [Copy]) -> Result<Vec<u8>> {
    copies.sort_by_key(|copy| std::cmp::Reverse((copy.pixels.width() + copy.pixels.height(), copy.scale.to_bits())));
    let mut packer = Packer::new(SIDE);
    let mut atlas = vec![0; (SIDE * SIDE * 4) as usize];
    for copy in copies {
        let (width, height) = (copy.pixels.width(), copy.pixels.height());
        copy.place = packer.place(width, height).ok_or("the art does not fit in the atlas")?;
        let [x, top] = copy.place;
        for (y, row) in (top..).zip(copy.pixels.data().chunks(width as usize * 4)) {
            let (start, margin) = (((y * SIDE + x) * 4) as usize, MARGIN as usize * 4);
            // The margin stays clear, even where a neighbouring glyph of the sheet reaches into it.
            if (MARGIN..height - MARGIN).contains(&(y - top)) {
                atlas[start + margin..start + row.len() - margin].copy_from_slice(&row[margin..row.len() - margin]);
            }
        }
    }
    Ok(atlas)
}
