//! The one font in the download, which the build script cuts to size.

use eframe::egui::{Context, FontData, FontDefinitions, FontFamily};

const LATIN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/latin.ttf"));

pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("latin".into(), FontData::from_static(LATIN).into());
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["latin".into()]);
    }
    context.set_fonts(fonts);
}
