//! Turns SVG into a list of filled outlines, as Rust source.
//!
//! The art may use any shape, stroke, transform and `use`, in flat colours. A radial gradient is taken as its first
//! colour fading away from the piece's centre. Clips, masks, filters, group opacity and images are refused.

use usvg::tiny_skia_path::{Path, PathSegment, Point, Transform};
use usvg::{Node, Opacity, Paint};

use crate::Result;

/// Strokes become outlines that are smooth at this many pixels to the unit.
const STROKE_RESOLUTION: f32 = 4.0;

/// The fills of `node` from back to front, with `centre` moved to the origin.
pub(crate) fn fills(node: &Node, centre: [f32; 2]) -> Result<String> {
    match node {
        Node::Group(group) if !group.should_isolate() => {
            group.children().iter().map(|child| fills(child, centre)).collect()
        }
        Node::Path(path) => {
            let place = path.abs_transform().post_translate(-centre[0], -centre[1]);
            let mut source = String::new();
            if let Some(inside) = path.fill() {
                source += &fill(path.data(), place, inside.paint(), inside.opacity())?;
            }
            if let Some(stroke) = path.stroke() {
                let outline = path.data().stroke(&stroke.to_tiny_skia(), STROKE_RESOLUTION).ok_or("an empty stroke")?;
                source += &fill(&outline, place, stroke.paint(), stroke.opacity())?;
            }
            Ok(source)
        }
        _ => Err("the art may hold only paths and plain groups".into()),
    }
}

fn fill(outline: &Path, place: Transform, paint: &Paint, opacity: Opacity) -> Result<String> {
    let (colour, fade) = match paint {
        Paint::Color(colour) => (*colour, None),
        Paint::RadialGradient(gradient) => {
            let (first, reach) = (gradient.stops()[0], gradient.r().get() * gradient.transform().sx);
            (first.color(), Some([first.offset().get() * reach, reach]))
        }
        _ => return Err("the art may hold only flat colours and radial fades".into()),
    };
    let colour =
        [colour.red, colour.green, colour.blue, 255].map(|level| (f32::from(level) * opacity.get()).round() as u8);
    let Transform { sx, ky, kx, sy, tx, ty } = place;
    let matrix = [sx, ky, kx, sy, tx, ty].map(|term| (term * 1e4).round() / 1e4);
    let outline: String = outline.segments().map(command).collect();
    Ok(format!("Fill {{ outline: {outline:?}, matrix: {matrix:?}, colour: Colour({colour:?}), fade: {fade:?} }},\n"))
}

fn command(segment: PathSegment) -> String {
    let (letter, points): (char, &[Point]) = match segment {
        PathSegment::MoveTo(to) => ('M', &[to]),
        PathSegment::LineTo(to) => ('L', &[to]),
        PathSegment::QuadTo(via, to) => ('Q', &[via, to]),
        PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
        PathSegment::Close => ('Z', &[]),
    };
    let numbers = points.iter().flat_map(|point| [point.x, point.y]).map(|at| ((at * 20.0).round() / 20.0).to_string());
    format!("{letter}{}", numbers.collect::<Vec<_>>().join(" "))
}
