//! A picture of any physics world. Shapes are drawn from their distances, so they are sharp at every size.

use fastrand::Rng;
use roundel_physics::{Ball, Bounds, Vec2, World};

use super::Picture;
use crate::Rect;
use crate::colour::{BACKDROP, BOARD, Colour, DEEP, INK, PITH, RIND, WHITE};
use crate::sprite::direction;

const BALL_COLOURS: [u32; 7] = [0xf5445c, 0xff9618, 0xffcf24, 0x72c936, 0x2fb9b0, 0xa55cf0, 0xff8fa8];
/// The space around the box, as a share of the picture's longer side.
const MARGIN: f32 = 0.03;
/// In pixels of radius: a smaller ball is a plain dot.
const SMALLEST_MARKED_RADIUS: f32 = 2.5;

/// From a world's lengths to pixels, in `f64` so that no unit of length overflows.
struct Camera {
    middle: [f64; 2],
    scale: f64,
    centre: Vec2,
}

impl Camera {
    fn length(&self, length: f32) -> f32 {
        (f64::from(length) * self.scale) as f32
    }

    fn point(&self, point: Vec2) -> Vec2 {
        let along = |at: f32, middle: f64| ((f64::from(at) - middle) * self.scale) as f32;
        self.centre + Vec2::new(along(point.x, self.middle[0]), along(point.y, self.middle[1]))
    }
}

fn extent(Bounds { min, max, .. }: Bounds) -> [f64; 2] {
    [f64::from(max.x) - f64::from(min.x), f64::from(max.y) - f64::from(min.y)]
}

impl Picture {
    /// A size in pixels that suits the shape of `world`'s box, and is `longest_side` along its longer side.
    pub fn size_for_world(world: &World, longest_side: u32) -> [u32; 2] {
        let (longest, extent) = (f64::from(longest_side.clamp(1, Self::MAX_SIDE)), extent(world.bounds()));
        let margins = 2.0 * f64::from(MARGIN) * longest;
        extent
            .map(|side| ((side / extent[0].max(extent[1]) * (longest - margins) + margins).ceil().min(longest)) as u32)
    }

    /// `world`'s box, segments and balls, fitted into `size` pixels. A ball keeps its colour, and shows its angle.
    pub fn of_world(world: &World, size: [u32; 2]) -> Self {
        let mut picture = Self::filled(size, BACKDROP);
        let size = Vec2::new(picture.width as f32, picture.height as f32);
        let margin = (MARGIN * size.x.max(size.y)).min(0.49 * size.x.min(size.y));
        let (bounds, [width, height]) = (world.bounds(), extent(world.bounds()));
        let camera = Camera {
            middle: [f64::from(bounds.min.x) + width / 2.0, f64::from(bounds.min.y) + height / 2.0],
            scale: (f64::from(size.x - 2.0 * margin) / width).min(f64::from(size.y - 2.0 * margin) / height),
            centre: size / 2.0,
        };
        let inside = Rect { min: camera.point(bounds.min), max: camera.point(bounds.max) };
        let corner = camera.length(bounds.corner_radius).min(inside.size().x.min(inside.size().y) / 2.0);
        let core = inside.grown(-corner);
        let wall = move |point: Vec2| {
            let offset = point - core.centre();
            let out = Vec2::new(offset.x.abs(), offset.y.abs()) - core.size() / 2.0;
            Vec2::new(out.x.max(0.0), out.y.max(0.0)).length() + out.x.max(out.y).min(0.0) - corner
        };
        picture.shade(inside.grown(margin), |point| {
            let distance = wall(point);
            let bands = [(0.56, DEEP), (0.44, RIND), (0.16, PITH), (0.0, BOARD)];
            bands.iter().fold(BACKDROP, |under, &(reach, over)| layer(under, over, distance - reach * margin))
        });
        for (_, segment) in world.segments() {
            picture.segment(camera.point(segment.from), camera.point(segment.to), camera.length(segment.radius), wall);
        }
        for ball in world.balls() {
            picture.ball(&ball, &camera);
        }
        picture
    }

    /// Lays the colour that `shader` gives over each pixel in `area`.
    fn shade(&mut self, area: Rect, shader: impl Fn(Vec2) -> Colour) {
        let columns = Self::span(area.min.x - 1.0, area.max.x + 1.0, self.width);
        for y in Self::span(area.min.y - 1.0, area.max.y + 1.0, self.height) {
            for x in columns.clone() {
                shader(Vec2::new(x as f32 + 0.5, y as f32 + 0.5)).lay_over(&mut self.pixels[y * self.width + x]);
            }
        }
    }

    /// Draws the part of a segment or peg that lies inside the box, whose distance `wall` gives.
    fn segment(&mut self, from: Vec2, to: Vec2, radius: f32, wall: impl Fn(Vec2) -> f32) {
        let (along, radius) = (to - from, radius.max(1.0));
        let area = Rect::around((from + to) / 2.0, Vec2::new(along.x.abs(), along.y.abs())).grown(radius);
        self.shade(area, |point| {
            let share = ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let distance = (point - from - along * share).length() - radius;
            let wood = layer(INK, Colour::hex(0xa9713c), distance + rim(radius));
            layer(Colour([0; 4]), wood, distance.max(wall(point)))
        });
    }

    fn ball(&mut self, ball: &Ball, camera: &Camera) {
        let (centre, radius) = (camera.point(ball.position), camera.length(ball.radius));
        let skin = Colour::hex(BALL_COLOURS[Rng::with_seed(ball.id.index() as u64).usize(..BALL_COLOURS.len())]);
        if radius < SMALLEST_MARKED_RADIUS {
            // However small, a ball leaves a mark.
            let radius = radius.max(0.8);
            let dot = |point: Vec2| layer(Colour([0; 4]), skin, (point - centre).length() - radius);
            return self.shade(Rect::around(centre, Vec2::ZERO).grown(radius), dot);
        }
        let (dark, pale) = (skin.mixed(Colour::hex(0x2a0f14), 0.62), skin.mixed(WHITE, 0.8));
        let (flesh, facing) = (skin.mixed(WHITE, 0.18), direction(ball.angle));
        let spokes = [0.0, 1.0, 2.0].map(|third| direction(ball.angle + third * std::f32::consts::FRAC_PI_3));
        self.shade(Rect::around(centre, Vec2::ZERO).grown(radius), |point| {
            let offset = point - centre;
            let distance = offset.length();
            let mut colour = layer(dark, skin, distance - radius + rim(radius));
            let seed = (offset - facing * (0.46 * radius)).length();
            if radius < 4.0 * SMALLEST_MARKED_RADIUS {
                colour = layer(colour, pale, seed - 0.24 * radius);
            } else {
                let membrane = spokes.iter().map(|spoke| offset.dot(*spoke).abs()).fold(f32::MAX, f32::min);
                colour = layer(colour, pale, distance - 0.8 * radius);
                colour = layer(colour, flesh, (distance - 0.73 * radius).max(0.032 * radius - membrane));
                colour = layer(colour, dark, seed - 0.1 * radius);
            }
            layer(Colour([0; 4]), colour, distance - radius)
        });
    }
}

fn rim(radius: f32) -> f32 {
    (0.06 * radius).clamp(0.7, 4.0)
}

/// `over` where `distance` is negative and `under` where it is positive, blended across one pixel.
#[inline]
fn layer(under: Colour, over: Colour, distance: f32) -> Colour {
    match distance {
        ..-0.5 => over,
        -0.5..0.5 => under.mixed(over, 0.5 - distance),
        _ => under,
    }
}
