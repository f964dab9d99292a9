//! Colours, and the palette.

/// Premultiplied sRGB and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 4]);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self([0; 4]).mixed(self, opacity)
    }

    /// Covers a pixel of red, green and blue, with or without a premultiplied alpha.
    #[inline]
    pub(crate) fn lay_over<const CHANNELS: usize>(self, pixel: &mut [u8; CHANNELS]) {
        if self.0[3] == 255 {
            return pixel.copy_from_slice(&self.0[..CHANNELS]);
        }
        for (under, over) in pixel.iter_mut().zip(self.0) {
            *under = over.saturating_add(multiply(*under, 255 - self.0[3]));
        }
    }

    #[inline]
    pub(crate) fn tinted(self, tint: Self) -> Self {
        if tint == WHITE { self } else { Self(std::array::from_fn(|at| multiply(self.0[at], tint.0[at]))) }
    }

    /// This colour at 0, `other` at 1.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |from: f32, to: f32| (from + (to - from) * share + 0.5) as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel].into(), other.0[channel].into())))
    }
}

#[inline]
fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub(crate) const WHITE: Colour = Colour::hex(0xffffff);
pub(crate) const BACKDROP: Colour = Colour::hex(0x17614b);
pub(crate) const BACKDROP_PATTERN: Colour = Colour::hex(0x1c6a51);
pub(crate) const WELL: Colour = Colour::hex(0x104a3a);
pub(crate) const DEEP: Colour = Colour::hex(0x0b3328);
pub(crate) const RIND: Colour = Colour::hex(0x5cbf4a);
pub(crate) const PITH: Colour = Colour::hex(0xc9f09a);
pub(crate) const BOARD: Colour = Colour::hex(0xffefc2);
pub(crate) const BOARD_PATTERN: Colour = Colour::hex(0xfde6b0);
pub(crate) const CREAM: Colour = Colour::hex(0xfff9e6);
pub(crate) const CRUST: Colour = Colour::hex(0xe2bd7c);
pub(crate) const INK: Colour = Colour::hex(0x5a2d16);
pub(crate) const SOFT_INK: Colour = Colour::hex(0x9c6a36);
pub(crate) const MELON: Colour = Colour::hex(0xf5384f);
pub(crate) const GOLD: Colour = Colour::hex(0xffcb2e);

/// Colours for controls that a window draws by itself, as sRGB and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind the controls.
    pub panel: [u8; 4],
    /// A button's face.
    pub control: [u8; 4],
    /// Words on either.
    pub text: [u8; 4],
    /// What is chosen, or calls for notice.
    pub accent: [u8; 4],
    /// Words on that.
    pub on_accent: [u8; 4],
}

impl Palette {
    /// The game's.
    pub const GAME: Self =
        Self { panel: DEEP.0, control: BACKDROP_PATTERN.0, text: CREAM.0, accent: GOLD.0, on_accent: INK.0 };
    /// For a card that lies over the game, like its pause screen.
    pub const CARD: Self =
        Self { panel: CREAM.0, control: BOARD_PATTERN.0, text: INK.0, accent: MELON.0, on_accent: WHITE.0 };
}

/// The juice of each of the eleven fruits.
pub(crate) const JUICE: [Colour; 11] = [
    Colour::hex(0xa55cf0),
    Colour::hex(0xec2454),
    Colour::hex(0xff9618),
    Colour::hex(0xfbd815),
    Colour::hex(0x7fce2e),
    Colour::hex(0xff573b),
    Colour::hex(0xff9c94),
    Colour::hex(0xffc21f),
    Colour::hex(0x9fdeee),
    Colour::hex(0xff4c5e),
    Colour::hex(0x3cb84a),
];
