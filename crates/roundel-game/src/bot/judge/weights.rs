//! What each trait of the tally costs: figures fitted to the bot's own games, blended with a few rules of thumb.
//! The network is trained to mend their errors, so a change here calls for a new one.

use super::tally::{OF_FRUIT, OF_PILE, SIZES};

/// In ten-thousandths of a full board.
pub(super) struct Weights {
    /// A row for each trait of a fruit, from the smallest fruit to the largest.
    of_fruit: [[i16; SIZES]; OF_FRUIT],
    /// Fullness, height, nearness to the line, and fullness squared.
    of_pile: [i16; OF_PILE],
}

impl Weights {
    const UNIT: f32 = 1e-4;

    /// In the order of the tally's sums.
    pub(super) fn iter(&self) -> impl Iterator<Item = f32> {
        self.of_fruit.as_flattened().iter().chain(&self.of_pile).map(|&weight| f32::from(weight) * Self::UNIT)
    }
}

/// Learnt under the classic rules, where a small fruit wedges between large ones for good.
#[rustfmt::skip]
pub(super) const HEAVY_FRUIT: Weights = Weights {
    of_fruit: [
        [   54,   54,   66,  108,  142,  289,  533,  859, 1562, 2585, 2011], // being there
        [   66,    8,   -1,    3,   29,  -30,  328, 1303, 2181, 2434, 2671], // lying high
        [  -50,   49,  124,  180,  146,  365,  358,  292, -714, -775, -863], // nearing the line
        [   66,   32,  -12,  -49,  -50,    0,  104,  183,  418,  544,  725], // lying far from a wall
        [    3,   50,   99,   73,  130,  386,  380,  232,   12,  -80, -189], // lying under larger fruit
        [   14,  122,  284,  406,  371,  104, -269, -557, -490, -330, -207], // the same, high up
        [  -65,  -45,  -44,  -27,  -14,  -48, -236, -516, -930, -656,  288], // lying under smaller fruit
        [   11,   39,   14,   -8,  -27,  -83, -164, -246,   39,    7,   31], // being hemmed in by larger fruit
        [  -77,   35,  109,  143,  162,  156, -174, -504, -473, -218,    6], // touching far larger fruit
        [   33,   11,   13,   26,   10,  -76,   22,   60,  167,  195,  -51], // being covered at all
        [   25,   15,  -17,  -12,   44,    9,  -68,  -66, -178,   34, -316], // having a twin
        [  -34,  -17,  -52,   -7,  -51,  -27,   44,   31, -100,  -74,   66], // the gap to it
        [   56,   26,   52,   19,   12,   47,   57,  174,  453,  570,  478], // any gap at all to it
        [   14,    6,    3,   -3,   -9,  -11,  -49, -128, -269, -197, -131], // lying far from it
        [  -35,   -3,    5,   -8,  -28,  -57,  -66,  -21,    1,   79,    2], // fruit in that gap
        [  -22,  -19,   16,   13,    4,   40,  119,   82,  130,  -32,   43], // lying higher or lower than it
        [  -30,    4,    8,   16,  -18,  -50,   21, -106,  173,   82,   11], // having a twin while buried
        [  -22,  -30,  -22,   -9,  -20,  -51, -158, -378, -473, -426, -263], // having an elder of the very next tier
        [   13,   -3,   21,   76,   31,   11, -183, -184, -216, -191, -100], // the gap to its elder
        [   18,   11,  -26,  -24,  -37,  -41,   36,   70, -119, -228, -228], // fruit in that gap
        [  -26,   -6,  -31,  -23,   28,  -35,    9,  125,  212,  267,  157], // lying below its elder
        [   19,   19,  -27,  -15,    7,   41,   76,  264,  277,   73,  -53], // the gap to an elder of the next tier
        [    4,   17,   13,  -14,   42,   87,  175,  223,  250,  -42,  -18], // a gap that growth would not close
        [   26,    8,   20,   11,    6,   35,  172,  352,  636,  241,  220], // the same, to one of the next tier
        [  -20,    2,   12,  -13,  -14,  -51,  -56,  145,  208,   73,   70], // fruit before one of the next tier
        [   -2,   -3,   -5,   -9,   88,  163,  301,  502,  648, 1254,  865], // being the largest, far from a wall
        [   -8,    1,   17,   18,   37,  -25,  -79, -112,  -63,  -51,  -34], // lying far from its elder
        [    1,   16,   11,   -1,   -3,    7,   20,  -53, -123,  -67,  -45], // a larger fruit between them
    ],
    of_pile: [1890, 1016, 63, 127],
};

/// Learnt under the suika rules, where a small fruit can shove a large one.
#[rustfmt::skip]
pub(super) const EQUAL_MASSES: Weights = Weights {
    of_fruit: [
        [   20,   32,   37,   62,  108,  228,  402,  669, 1215, 2048, 3024], // being there
        [  100,   63,   48,   44,   21,  -16,  373, 1040, 1607, 1773, 2300], // lying high
        [  -52,    5,   49,  131,  179,  368,  383,  292, -188, -387, -523], // nearing the line
        [  194,  108,   37,    0,   16,  -18,   98,  220,  333,  910,  711], // lying far from a wall
        [   -3,    6,   19,   33,  175,  334,  421,  398,  189,  191,  156], // lying under larger fruit
        [ -172,   41,  283,  390,  304,   83, -233, -511, -500, -284,  -78], // the same, high up
        [  -52,  -18,  -20,  -24,  -38,  -37, -202, -416, -603, -409, -198], // lying under smaller fruit
        [   41,   19,  -15,   -5,  -51,  -95,   33,  -57,   82,   51,   39], // being hemmed in by larger fruit
        [   23,   66,   98,  101,  176,  187, -116, -255, -417, -221,  -35], // touching far larger fruit
        [   15,   -1,    7,   38,   39,  -35,  -19,   40,  121,   33,  -37], // being covered at all
        [   26,   19,   -5,   13,   33,   14,  -31, -141, -305, -159, -286], // having a twin
        [  -24,  -18,  -23,  -20,  -41,  -36,  -16,   73,  237,  349,  561], // the gap to it
        [    8,   -1,    5,  -10,  -11,   41,  101,  138,  284,  244,  201], // any gap at all to it
        [   -4,  -12,   -5,   -1,  -20,  -50, -153, -134, -117,  -95,  -63], // lying far from it
        [   30,   38,   33,   16,  -13,  -26,   23,   78,  408,  439,  476], // fruit in that gap
        [  -72,  -57,   -6,   21,   36,   52,   34,  -88, -138, -456, -569], // lying higher or lower than it
        [   44,   15,  -36,  -81,  -65,  -49,  -47, -125, -134, -110, -110], // having a twin while buried
        [    1,  -10,  -29,  -26,  -40,  -49, -159, -188, -309, -112, -235], // having an elder of the very next tier
        [  -28,   -8,   36,   62,   49,   49,  -51,  -76,   16, -101, -165], // the gap to its elder
        [   -1,   14,    7,   11,   -1,   25,  -16, -116, -216, -301, -347], // fruit in that gap
        [    9,    5,   18,   39,   64,  -21,   94,  126,  -62, -149, -323], // lying below its elder
        [    0,  -10,  -27,   -5,   45,   97,  200,  325,  406,   68, -222], // the gap to an elder of the next tier
        [   -7,   -6,   22,  -22,   -2,    5,   23,   30,   15,  -63,  -38], // a gap that growth would not close
        [    8,   -5,   34,   12,    8,   -5,   18,   79,  137,   32,   45], // the same, to one of the next tier
        [  -22,   -2,    8,    4,  -10,  -21,  -47,  -57,   16,   -7,    4], // fruit before one of the next tier
        [   -1,   -1,   -3,   -6,   28,   48,   72,  206,  425,  752,  406], // being the largest, far from a wall
        [    3,    3,   -5,  -22,    6,  -13,  -60, -116,  -33,  -24,  -17], // lying far from its elder
        [   25,   14,  -13,    1,   -8,  -26,   58,  -53,  -67,  -37,  -24], // a larger fruit between them
    ],
    of_pile: [1872, 509, -82, 369],
};
