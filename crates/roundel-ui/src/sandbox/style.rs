//! Dresses egui's widgets in the game's colours.

use eframe::egui::{Context, FontId, Painter, Pos2, RichText, Stroke, TextStyle, Theme, Ui, vec2};
use roundel_art::Palette;

use super::simulation::Gravity;
pub(super) use crate::widgets::colour;

const PALETTE: Palette = Palette::GAME;

pub(super) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(5.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.slider_width = 150.0;
        style.spacing.interact_size = vec2(44.0, 22.0);
        style.text_styles.insert(TextStyle::Small, FontId::proportional(12.0));
        let visuals = &mut style.visuals;
        visuals.panel_fill = colour(PALETTE.panel);
        visuals.window_fill = colour(PALETTE.panel);
        visuals.extreme_bg_color = colour(PALETTE.control);
        visuals.selection.bg_fill = colour(PALETTE.accent);
        visuals.selection.stroke.color = colour(PALETTE.on_accent);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = colour(PALETTE.text);
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (widget.bg_fill, widget.weak_bg_fill) = (colour(PALETTE.control), colour(PALETTE.control));
            (widget.fg_stroke.color, widget.corner_radius) = (colour(PALETTE.text), 7.into());
            widget.bg_stroke.color = colour(PALETTE.accent);
        }
    });
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).size(14.0).color(colour(PALETTE.accent)));
}

/// A remark over the world, hanging from the middle of its top edge.
pub(super) fn banner(painter: &Painter, text: String) {
    let area = painter.clip_rect();
    let words =
        painter.layout(text, FontId::proportional(15.0), colour(PALETTE.on_accent), (area.width() - 140.0).max(150.0));
    let corner = area.center_top() + vec2(-words.size().x / 2.0, 14.0);
    painter.rect_filled(words.rect.translate(corner.to_vec2()).expand2(vec2(12.0, 6.0)), 10.0, colour(PALETTE.accent));
    painter.galley(corner, words, colour(PALETTE.on_accent));
}

/// A plumb line that shows where gravity pulls.
pub(super) fn plumb_line(painter: &Painter, centre: Pos2, gravity: Gravity) {
    let reach = gravity.direction() * (13.0 * gravity.strength.min(1.0));
    let bob = centre + vec2(reach.x, reach.y);
    painter.circle(centre, 21.0, colour(PALETTE.panel), Stroke::new(1.5, colour(PALETTE.control)));
    painter.line_segment([centre, bob], Stroke::new(2.0, colour(PALETTE.text)));
    painter.circle_filled(bob, 5.0, colour(PALETTE.accent));
}
