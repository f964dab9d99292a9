//! Draws a sprite list in software, by the same rules as a graphics card.

use std::sync::LazyLock;

use roundel_physics::Vec2;

use super::Picture;
use crate::colour::{BACKDROP, Colour};
use crate::sprite::direction;
use crate::{Atlas, Face, ShowcaseFrame, Sprite, Viewport};

/// The atlas at mip levels 0 to 2; it holds smaller copies of its own for the rest.
static ATLAS_MIPS: LazyLock<Vec<Texture>> =
    LazyLock::new(|| mips(Atlas::builtin().size()[0], Atlas::builtin().pixels(), 3));

fn mips(side: usize, pixels: &[u8], levels: usize) -> Vec<Texture> {
    let mut mips = vec![Texture { side, texels: pixels.as_chunks().0.to_vec() }];
    (1..levels).for_each(|level| mips.push(mips[level - 1].halved()));
    mips
}

struct Texture {
    side: usize,
    texels: Vec<[u8; 4]>,
}

impl Texture {
    fn halved(&self) -> Self {
        let side = self.side / 2;
        let middle = |index: usize| (2 * index + 1) as f32;
        let texels = (0..side * side).map(|at| self.sample(middle(at % side), middle(at / side))).collect();
        Self { side, texels }
    }

    /// The bilinear blend of the four texels around a point, given in texels.
    #[inline]
    fn sample(&self, x: f32, y: f32) -> [u8; 4] {
        let [x, y] = [x, y].map(|at| (((at - 0.5) * 256.0) as u32).min((self.side as u32 - 1) * 256 - 1));
        let at = (y >> 8) as usize * self.side + (x >> 8) as usize;
        let [a, b, c, d] = [at, at + 1, at + self.side, at + self.side + 1].map(|at| self.texels[at]);
        if a == b && a == c && a == d {
            return a;
        }
        let mix = |from: u32, to: u32, share: u32| from * (256 - share) + to * share;
        std::array::from_fn(|channel| {
            let upper = mix(a[channel].into(), b[channel].into(), x & 255);
            let lower = mix(c[channel].into(), d[channel].into(), x & 255);
            ((mix(upper, lower, y & 255) + (1 << 15)) >> 16) as u8
        })
    }
}

impl Picture {
    /// What a window of `viewport` shows of `sprites`.
    pub fn of_sprites(sprites: &[Sprite], viewport: Viewport) -> Self {
        let (size, scale) = (viewport.size(), viewport.pixels_per_point());
        let mut picture = Self::filled([size.x, size.y].map(|side| (side * scale).round() as u32), BACKDROP);
        sprites.iter().for_each(|sprite| picture.draw(sprite, scale, &ATLAS_MIPS));
        picture
    }

    /// What a window of `viewport` shows of a medal wall. A medal that has no face is left out.
    pub fn of_showcase(frame: &ShowcaseFrame, faces: &[Face], viewport: Viewport) -> Self {
        let (mut picture, scale) = (Self::of_sprites(&frame.behind, viewport), viewport.pixels_per_point());
        for (face, sprite) in frame.medals.iter().filter_map(|(number, sprite)| Some((faces.get(*number)?, sprite))) {
            let shrinkage = face.side() as f32 / (2.0 * sprite.half_size.x * scale);
            picture.draw(sprite, scale, &mips(face.side(), face.pixels(), mip_level(shrinkage).min(4) + 1));
        }
        frame.in_front.iter().for_each(|sprite| picture.draw(sprite, scale, &ATLAS_MIPS));
        picture
    }

    fn draw(&mut self, sprite: &Sprite, pixels_per_point: f32, mips: &[Texture]) {
        let (centre, half) = (sprite.centre * pixels_per_point, sprite.half_size * pixels_per_point);
        let Sprite { uv: [left, top, right, bottom], tint, .. } = *sprite;
        let along = direction(sprite.angle);
        let uv_per_pixel = Vec2::new((right - left) / (2.0 * half.x), (bottom - top) / (2.0 * half.y));
        let shrinkage = uv_per_pixel.x.max(uv_per_pixel.y) * mips[0].side as f32;
        let texture = &mips[mip_level(shrinkage).min(mips.len() - 1)];
        let step = uv_per_pixel * texture.side as f32;
        let middle = Vec2::new(left + right, top + bottom) * (texture.side as f32 / 2.0);
        let tinted = |texel: [u8; 4]| Colour(texel).tinted(Colour(tint));
        let flat = (step == Vec2::ZERO).then(|| tinted(texture.sample(middle.x, middle.y)));

        let reach = half.x * along.y.abs() + half.y * along.x.abs();
        for y in Self::span(centre.y - reach, centre.y + reach, self.height) {
            let down = y as f32 + 0.5 - centre.y;
            let (wide, tall) = (between(along.x, down * along.y, half.x), between(-along.y, down * along.x, half.y));
            let span = Self::span(centre.x + wide.0.max(tall.0), centre.x + wide.1.min(tall.1), self.width);
            let row = &mut self.pixels[y * self.width..][span.clone()];
            match flat {
                Some(Colour([red, green, blue, 255])) => row.fill([red, green, blue]),
                Some(colour) => row.iter_mut().for_each(|pixel| colour.lay_over(pixel)),
                None => {
                    for (x, pixel) in span.zip(row) {
                        let offset = Vec2::new(x as f32 + 0.5 - centre.x, down);
                        let (u, v) = (offset.dot(along) * step.x, offset.dot(along.perp()) * step.y);
                        let texel = texture.sample(middle.x + u, middle.y + v);
                        if texel[3] > 0 {
                            tinted(texel).lay_over(pixel);
                        }
                    }
                }
            }
        }
    }
}

fn mip_level(shrinkage: f32) -> usize {
    (shrinkage as u32).max(1).ilog2() as usize
}

/// The range of x for which `slope` × x + `offset` lies within `limit` of zero. With no slope, the rows see to it.
fn between(slope: f32, offset: f32, limit: f32) -> (f32, f32) {
    if slope.abs() < 1e-6 {
        return (f32::MIN, f32::MAX);
    }
    let (a, b) = ((-limit - offset) / slope, (limit - offset) / slope);
    (a.min(b), a.max(b))
}
