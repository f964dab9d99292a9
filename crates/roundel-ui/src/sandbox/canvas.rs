//! Puts a world's sprites and specks on the screen.

use eframe::egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use roundel_art::{Atlas, Specks, Sprite, WorldCamera, WorldView};

use crate::sprites::SpritePainter;

pub(super) struct Canvas {
    atlas: SpritePainter,
    sprites: Vec<Sprite>,
    specks: Specks,
    layer: TextureHandle,
}

impl Canvas {
    pub(super) fn new(context: &Context) -> Self {
        let layer =
            context.load_texture("specks", ColorImage::filled([1, 1], Color32::TRANSPARENT), TextureOptions::NEAREST);
        Self {
            atlas: SpritePainter::new(context, Atlas::builtin()),
            sprites: Vec::new(),
            specks: Specks::default(),
            layer,
        }
    }

    pub(super) fn paint(&mut self, painter: &Painter, view: &WorldView, camera: &WorldCamera) {
        view.draw(camera, painter.pixels_per_point(), &mut self.sprites, &mut self.specks);
        self.atlas.paint(painter, &self.sprites);
        if !self.specks.pixels().is_empty() {
            self.layer.set(
                ColorImage::from_rgba_premultiplied(self.specks.size(), self.specks.pixels()),
                TextureOptions::NEAREST,
            );
            let area = Rect::from_min_size(Pos2::ZERO, self.layer.resolution_vec2() / painter.pixels_per_point());
            painter.image(self.layer.id(), area, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
    }
}
