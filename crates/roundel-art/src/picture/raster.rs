//! Draws a sprite list in software, by the same rules as a graphics card.

use std::sync::LazyLock;

use roundel_physics::Vec2;

use super::Picture;
use crate::colour::{BACKDROP, Colour};
use crate::sprite::direction;
use crate::{Atlas, Face, ShowcaseFrame, Skin, Sprite, Viewport};

static ATLAS_MIPS: LazyLock<Vec<Texture>> = LazyLock::new(|| atlas_mips(Atlas::builtin()));

/// An atlas at mip levels 0 to 2; it holds smaller copies of its own for the rest.
fn atlas_mips(atlas: &Atlas) -> Vec<Texture> {
    mips(atlas.size(), atlas.pixels(), 3)
}

fn mips([width, height]: [usize; 2], pixels: &[u8], levels: usize) -> Vec<Texture> {
    let mut mips = vec![Texture { width, height, texels: pixels.as_chunks().0.to_vec() }];
    (1..levels).for_each(|level| mips.push(mips[level - 1].halved()));
    mips
}

pub(crate) struct Texture {
    width: usize,
    height: usize,
    texels: Vec<[u8; 4]>,
}

impl Texture {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let middle = |index: usize| (2 * index + 1) as f32;
        let texels = (0..width * height).map(|at| self.sample(middle(at % width), middle(at / width))).collect();
        Self { width, height, texels }
    }

    /// Texture coordinates as texels.
    fn scaled(&self, uv: Vec2) -> Vec2 {
        Vec2::new(uv.x * self.width as f32, uv.y * self.height as f32)
    }

    /// The bilinear blend of the four texels around a point, given in texels.
    #[inline]
    fn sample(&self, x: f32, y: f32) -> [u8; 4] {
        let fixed = |at: f32, side: usize| (((at - 0.5) * 256.0) as u32).min((side as u32 - 1) * 256 - 1);
        let (x, y) = (fixed(x, self.width), fixed(y, self.height));
        let at = (y >> 8) as usize * self.width + (x >> 8) as usize;
        let [a, b, c, d] = [at, at + 1, at + self.width, at + self.width + 1].map(|at| self.texels[at]);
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
        Self::of_sprites_from(&ATLAS_MIPS, sprites, viewport)
    }

    /// What a window of `viewport` shows of the `sprites` of a view that has `skin`.
    pub fn of_skinned_sprites(sprites: &[Sprite], skin: &Skin, viewport: Viewport) -> Self {
        if skin.is_empty() {
            return Self::of_sprites(sprites, viewport);
        }
        Self::of_sprites_from(skin.mips().get_or_init(|| atlas_mips(&Atlas::with_skin(skin))), sprites, viewport)
    }

    fn of_sprites_from(mips: &[Texture], sprites: &[Sprite], viewport: Viewport) -> Self {
        let (size, scale) = (viewport.size(), viewport.pixels_per_point());
        let mut picture = Self::filled([size.x, size.y].map(|side| (side * scale).round() as u32), BACKDROP);
        sprites.iter().for_each(|sprite| picture.draw(sprite, scale, mips));
        picture
    }

    /// What a window of `viewport` shows of a medal wall. A medal that has no face is left out.
    pub fn of_showcase(frame: &ShowcaseFrame, faces: &[Face], viewport: Viewport) -> Self {
        let (mut picture, scale) = (Self::of_sprites(&frame.behind, viewport), viewport.pixels_per_point());
        for (face, sprite) in frame.medals.iter().filter_map(|(number, sprite)| Some((faces.get(*number)?, sprite))) {
            let shrinkage = face.side() as f32 / (2.0 * sprite.half_size.x * scale);
            picture.draw(sprite, scale, &mips([face.side(); 2], face.pixels(), mip_level(shrinkage).min(4) + 1));
        }
        frame.in_front.iter().for_each(|sprite| picture.draw(sprite, scale, &ATLAS_MIPS));
        picture
    }

    fn draw(&mut self, sprite: &Sprite, pixels_per_point: f32, mips: &[Texture]) {
        let (centre, half) = (sprite.centre * pixels_per_point, sprite.half_size * pixels_per_point);
        let Sprite { uv: [left, top, right, bottom], tint, .. } = *sprite;
        let along = direction(sprite.angle);
        let uv_per_pixel = Vec2::new((right - left) / (2.0 * half.x), (bottom - top) / (2.0 * half.y));
        let shrinkage = mips[0].scaled(uv_per_pixel);
        let texture = &mips[mip_level(shrinkage.x.max(shrinkage.y)).min(mips.len() - 1)];
        let step = texture.scaled(uv_per_pixel);
        let middle = texture.scaled(Vec2::new(left + right, top + bottom) / 2.0);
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
