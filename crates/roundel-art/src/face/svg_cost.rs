//! A small SVG file can ask for any amount of memory and time. These estimates refuse it before each stage begins.

use resvg::usvg::roxmltree::{self, Document};
use resvg::usvg::{Group, Node, Paint, Transform, Tree};

use super::FaceError;
use super::svg::MAX_DEPTH;
use super::svg_links::Links;

/// The file's length once its entities, links and markers are written out.
const MAX_EXPANDED_BYTES: usize = 40_000_000;
/// What an element counts for, beside its attributes.
const ELEMENT_BYTES: usize = 200;
/// A generous guess, which lets a large drawing have a few arrowheads.
const BYTES_A_MARKED_POINT: usize = 32;
/// Pixels painted, in all: a few seconds' work.
const MAX_WORK: f32 = 1e9;
/// Pixels in the layers that are open at one time.
const MAX_LAYER_PIXELS: f32 = 6e7;
/// The renderer cuts a filter's layer down to this many canvases.
const FILTER_CANVASES: f32 = 25.0;
/// What a pixel of a filter costs, against a pixel of a plain fill.
const FILTER_WORK: f32 = 10.0;
/// What any shape, and each of its points, costs.
const SHAPE_WORK: f32 = 200.0;
const DASH_WORK: f32 = 20_000.0;

fn require(holds: bool, limit: &str) -> Result<(), FaceError> {
    if holds { Ok(()) } else { Err(FaceError::TooLarge(limit.into())) }
}

fn require_shallow(depth: u32) -> Result<(), FaceError> {
    require(depth < MAX_DEPTH, "its elements nest over 100 deep, or refer to themselves")
}

fn require_short(bytes: usize) -> Result<(), FaceError> {
    require(bytes <= MAX_EXPANDED_BYTES, "its repeated parts come to over 40 MB")
}

pub(super) fn check_entities(text: &str) -> Result<(), FaceError> {
    let values = text.match_indices("<!ENTITY").take(1001).filter_map(|(at, _)| {
        let quoted = &text[at + text[at..].find(['"', '\''])?..];
        quoted[1..].split(&quoted[..1]).next()
    });
    let values: Vec<_> = values.collect();
    require(values.len() <= 1000, "it has over 1,000 entities")?;
    let nested = |value: &&str| value.split('&').skip(1).any(|name| !name.starts_with('#'));
    require(!values.iter().any(nested), "its entities hold other entities")?;
    require_short(values.iter().map(|value| value.len()).max().unwrap_or(0).saturating_mul(text.matches('&').count()))
}

pub(super) fn check_references(document: &Document) -> Result<(), FaceError> {
    let links = Links::new(document);
    let mut bytes = 0;
    expand(document.root_element(), &links, 0, &mut bytes)?;
    // Any point of any path may carry a marker.
    let mut all_markers = 0;
    for marker in document.descendants().filter(|node| node.has_tag_name("marker")) {
        let before = all_markers;
        expand(marker, &links, 0, &mut all_markers)?;
        require_short((all_markers - before).saturating_mul(bytes / BYTES_A_MARKED_POINT))?;
    }
    Ok(())
}

fn expand<'a>(
    node: roxmltree::Node<'a, 'a>,
    links: &Links<'a>,
    depth: u32,
    bytes: &mut usize,
) -> Result<(), FaceError> {
    *bytes += node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
    *bytes += if node.is_element() { ELEMENT_BYTES + links.rules.len() } else { node.text().map_or(1, str::len) };
    require_shallow(depth)?;
    require_short(*bytes)?;
    node.children().chain(links.of(node)).try_for_each(|inner| expand(inner, links, depth + 1, bytes))
}

/// For a canvas of this many pixels.
pub(super) fn check_drawing(tree: &Tree, transform: Transform, canvas: f32) -> Result<(), FaceError> {
    group_cost(tree.root(), Place { transform, canvas, layers: canvas, depth: 0 }, &mut 0.0)
}

/// What a group is drawn into.
#[derive(Clone, Copy)]
struct Place {
    transform: Transform,
    /// Pixels in the innermost layer, and in all that are open.
    canvas: f32,
    layers: f32,
    depth: u32,
}

impl Place {
    fn pixels(self, width: f32, height: f32) -> f32 {
        let (x, y) = self.transform.get_scale();
        (width * x + 1.0) * (height * y + 1.0)
    }

    fn in_layer(self, pixels: f32) -> Self {
        Self { canvas: pixels, layers: self.layers + pixels, ..self }
    }
}

fn spend(work: &mut f32, more: f32) -> Result<(), FaceError> {
    *work += more + SHAPE_WORK;
    require(*work <= MAX_WORK, "it would take too long to draw")
}

fn group_cost(group: &Group, outer: Place, work: &mut f32) -> Result<(), FaceError> {
    let mut place = Place { transform: outer.transform.pre_concat(group.transform()), depth: outer.depth + 1, ..outer };
    if let Some(area) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
        let most = if group.filters().is_empty() { place.canvas } else { FILTER_CANVASES * place.canvas };
        place = place.in_layer(place.pixels(area.width(), area.height()).min(most));
        spend(work, place.canvas)?;
    }
    let filtered = place.canvas * group.filters().iter().map(|filter| filter.nodes().len()).sum::<usize>() as f32;
    place.layers += filtered;
    spend(work, FILTER_WORK * filtered)?;
    require_shallow(place.depth)?;
    require(place.layers <= MAX_LAYER_PIXELS, "it would take too much memory to draw")?;
    group.children().iter().try_for_each(|node| node_cost(node, place, work))
}

fn node_cost(node: &Node, place: Place, work: &mut f32) -> Result<(), FaceError> {
    if let Node::Path(path) = node {
        let painted = path.bounding_box().map_or(0.0, |area| place.pixels(area.width(), area.height()));
        let painted = painted.min(place.canvas);
        spend(work, painted + SHAPE_WORK * path.data().len() as f32)?;
        if let Some(dashes) = path.stroke().and_then(|line| line.dasharray()) {
            let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            spend(work, DASH_WORK * dashes.len() as f32 / 2.0 * length / dashes.iter().sum::<f32>())?;
        }
        let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|line| line.paint()));
        for paint in paints {
            if let Paint::Pattern(pattern) = paint {
                let place = Place { transform: place.transform.pre_concat(pattern.transform()), ..place };
                let tile = place.pixels(pattern.rect().width(), pattern.rect().height());
                spend(work, tile)?;
                group_cost(pattern.root(), place.in_layer(tile), work)?;
            }
        }
        return Ok(());
    }
    spend(work, if let Node::Image(image) = node { image.size().width() * image.size().height() } else { 0.0 })?;
    let (mut outcome, mut inner) = (Ok(()), place);
    if let Node::Group(group) = node {
        outcome = group_cost(group, place, work);
        inner.transform = place.transform.pre_concat(group.transform());
    }
    // Clips, masks and the glyphs of text.
    node.subroots(|root| {
        outcome = outcome.clone().and_then(|()| group_cost(root, inner.in_layer(inner.canvas), work));
    });
    outcome
}
