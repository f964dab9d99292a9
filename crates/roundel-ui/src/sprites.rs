//! Draws a list of sprites as one mesh.

use eframe::egui::epaint::Vertex;
use eframe::egui::{Color32, ColorImage, Context, Mesh, Painter, TextureFilter, TextureHandle, TextureOptions, pos2};
use roundel_art::{Atlas, Sprite};

pub(crate) struct SpritePainter {
    texture: TextureHandle,
}

impl SpritePainter {
    pub(crate) fn new(context: &Context, atlas: &Atlas) -> Self {
        Self::with_texture(context, atlas.size(), atlas.pixels())
    }

    pub(crate) fn with_texture(context: &Context, size: [usize; 2], premultiplied: &[u8]) -> Self {
        let image = ColorImage::from_rgba_premultiplied(size, premultiplied);
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        Self { texture: context.load_texture("sprites", image, options) }
    }

    pub(crate) fn paint(&self, painter: &Painter, sprites: &[Sprite]) {
        let mut mesh = Mesh::with_texture(self.texture.id());
        mesh.reserve_vertices(4 * sprites.len());
        mesh.reserve_triangles(2 * sprites.len());
        for sprite in sprites {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            let [red, green, blue, alpha] = sprite.tint;
            let color = Color32::from_rgba_premultiplied(red, green, blue, alpha);
            let corners = sprite.corners();
            mesh.vertices.extend(corners.map(|(at, uv)| Vertex { pos: pos2(at.x, at.y), uv: uv.into(), color }));
        }
        painter.add(mesh);
    }
}
