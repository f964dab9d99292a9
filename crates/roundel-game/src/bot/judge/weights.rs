//! What each trait costs, as `training.rs` learnt it. To learn afresh:
//!
//! `cargo test --release -p roundel-game --lib learn_the_weights -- --ignored --nocapture`

use super::traits::{self, SIZES};

/// A row for each trait of a fruit, from the smallest fruit to the largest.
#[rustfmt::skip]
pub(super) const OF_FRUIT: [[f32; SIZES]; traits::OF_FRUIT] = [
    [ 0.0017,  0.0031,  0.0266,  0.0823,  0.3363], // being there
    [ 0.0143,  0.0054,  0.0004,  0.1239,  0.1795], // lying high
    [ 0.0014,  0.0102,  0.0494,  0.0676, -0.0111], // nearing the line
    [ 0.0242,  0.0033, -0.0114,  0.0118,  0.0617], // lying far from a wall
    [ 0.0013,  0.0006,  0.0185,  0.0403,  0.0212], // lying under larger fruit
    [-0.0296,  0.0437,  0.0054, -0.0658,  0.0002], // the same, high up
    [-0.0100, -0.0083, -0.0079, -0.0425, -0.0503], // lying under smaller fruit
    [ 0.0018, -0.0044, -0.0074,  0.0126,  0.0000], // being hemmed in by larger fruit
    [ 0.0049,  0.0083,  0.0240, -0.0499, -0.0120], // touching far larger fruit
    [ 0.0039,  0.0008,  0.0045, -0.0025, -0.0135], // having a twin
    [-0.0031, -0.0063, -0.0039,  0.0053,  0.0548], // the gap to it
    [ 0.0050,  0.0024, -0.0046,  0.0179,  0.0515], // fruit in that gap
    [-0.0112,  0.0033,  0.0044, -0.0047, -0.0828], // lying higher or lower than it
    [ 0.0089, -0.0048, -0.0038, -0.0143, -0.0118], // having a twin while buried
    [ 0.0002, -0.0004, -0.0090, -0.0231, -0.0572], // having an elder of the very next tier
    [-0.0042,  0.0046,  0.0025, -0.0033, -0.0448], // the gap to its elder
    [ 0.0015,  0.0030,  0.0024, -0.0299, -0.0546], // fruit in that gap
    [ 0.0014, -0.0001, -0.0010,  0.0129, -0.0579], // lying below its elder
    [ 0.0004, -0.0039,  0.0140,  0.0583, -0.0371], // the gap to an elder of the very next tier
];

/// Fullness, height, nearness to the line, and fullness squared.
pub(super) const OF_PILE: [f32; traits::OF_PILE] = [0.2334, 0.0576, -0.0179, 0.1163];
