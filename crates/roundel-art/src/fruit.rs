//! Which of our fruit stands for which tier.

use crate::atlas::{Cell, pieces};
use crate::colour::{Colour, JUICE};

const WATERMELON: usize = pieces::FRUIT.len() - 1;
/// For each lap: counts that can be told apart at a glance.
const PEARLS: [u8; 4] = [0, 3, 7, 14];

/// How a tier is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) copies: &'a [Cell],
    /// A long chain goes through our fruit more than once, and each lap sets more pearls round them.
    pub(crate) pearls: u8,
    pub(crate) juice: Colour,
}

impl Look<'_> {
    /// Our own fruit for place `index` in a chain of `tiers`.
    pub(crate) fn ours(index: usize, tiers: usize) -> Self {
        let (fruit, lap) = (fruit_at(index, tiers), if index + 1 < tiers { index / WATERMELON } else { 0 });
        Self { copies: pieces::FRUIT[fruit].copies(), pearls: PEARLS[lap % PEARLS.len()], juice: JUICE[fruit] }
    }
}

/// Our fruit at place `index` in a chain of `tiers`, both from 0. Every chain runs from the grape to the watermelon.
pub(crate) fn fruit_at(index: usize, tiers: usize) -> usize {
    match tiers.saturating_sub(1) {
        top if index >= top => WATERMELON,
        top if top < WATERMELON => index * WATERMELON / top,
        _ => index % WATERMELON,
    }
}

#[test]
fn no_two_tiers_of_any_chain_look_alike() {
    for tiers in 2..=32 {
        let look = |index| (fruit_at(index, tiers), Look::ours(index, tiers).pearls);
        assert_eq!((0..tiers).map(look).collect::<std::collections::HashSet<_>>().len(), tiers);
        assert_eq!([look(0), look(tiers - 1)], [(0, 0), (WATERMELON, 0)]);
    }
}
