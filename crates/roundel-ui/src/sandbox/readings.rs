//! The sandbox's figures, in words.

use eframe::egui::{Align, Layout, Rect, Sense, Ui, vec2};
use roundel_art::Colouring;

use super::simulation::Snapshot;
use super::style::colour;
pub(super) use crate::words::grouped;

/// Above this pace, the slowing is not worth a remark.
const FULL_PACE: f64 = 0.95;

/// At least four significant digits, in any unit.
pub(super) fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 0.01..1000.0 => format!("{value:.*}", (3.0 - size.log10().floor()) as usize),
        1000.0..1e12 if value > 0.0 => grouped(value.round() as u64),
        _ => format!("{value:.3e}"),
    }
}

/// What time is doing, unless it simply runs.
pub(super) fn state(shown: &Snapshot) -> Option<String> {
    if shown.paused {
        Some(format!("paused at step {}", grouped(shown.steps)))
    } else if shown.at_rest {
        Some("at rest".into())
    } else {
        (shown.pace < FULL_PACE).then(|| format!("time slowed to {:.0}%", (100.0 * shown.pace).max(1.0)))
    }
}

fn row(ui: &mut Ui, left: &str, right: &str) {
    ui.horizontal(|ui| {
        ui.label(left);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(right));
    });
}

pub(super) fn table(ui: &mut Ui, shown: &Snapshot) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    row(ui, "Balls", &grouped(shown.view.balls().len() as u64));
    row(ui, "Awake", &grouped(shown.awake as u64));
    row(ui, "Step", &grouped(shown.steps));
    row(
        ui,
        "Step time",
        &format!("{:.*} ms", if shown.step_seconds < 0.001 { 3 } else { 1 }, 1000.0 * shown.step_seconds),
    );
    row(ui, "Kinetic energy", &figure(shown.kinetic_energy));
    row(ui, "Total energy", &figure(shown.kinetic_energy + shown.potential_energy));
}

/// It keeps its room when there is no scale, so that the panel does not jump.
pub(super) fn legend(ui: &mut Ui, shown: &Snapshot) {
    let (bands, [least, most]): (u8, [String; 2]) = match shown.colouring {
        Colouring::Plain => (0, ["Each ball has its own colour.".into(), String::new()]),
        Colouring::Sleep => (2, ["Asleep".into(), "Awake".into()]),
        _ => (48, ["0".into(), figure(shown.view.top_of_scale().into())]),
    };
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    for band in (0..bands).map(f32::from) {
        let rest = Rect { min: bar.lerp_inside(vec2(band / f32::from(bands), 0.0)), ..bar };
        ui.painter().rect_filled(rest, 0.0, colour(Colouring::scale_colour(band / f32::from(bands - 1))));
    }
    row(ui, &least, &most);
}
