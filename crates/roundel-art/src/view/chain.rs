//! Where the fruit of the chain lie on the rail, in points of the rail at full size.

use std::f32::consts::TAU;

use roundel_game::Vec2;

use crate::Rect;
use crate::sprite::direction;

/// A longer chain takes two rows, or two rings.
const LONGEST_SINGLE: usize = 14;
/// A chain no longer than this has room for an arrow after each fruit.
const LONGEST_WITH_ARROWS: usize = 4;
/// The share of a ring that fruit take. In the rest is an arrow.
const SWEEP: f32 = 0.93;

#[derive(Default)]
pub(super) struct Chain {
    /// Each tier's centre and radius.
    pub(super) links: Vec<(Vec2, f32)>,
    /// Each arrow's centre and angle.
    pub(super) arrows: Vec<(Vec2, f32)>,
}

/// The radius and the middle of each of `count` places along a length of 1. The last is larger by twice `growth`.
fn places(count: usize, growth: f32) -> impl Iterator<Item = (f32, f32)> {
    (0..count).scan(0.0, move |start, index| {
        let width = (1.0 + growth * (2.0 * index as f32 / (count as f32 - 1.0) - 1.0)) / count as f32;
        *start += width;
        Some((0.46 * width, *start - width / 2.0))
    })
}

/// The places midway between the fruit of a short chain.
fn gaps(tiers: usize, growth: f32) -> Vec<f32> {
    let middles = || places(tiers, growth).map(|(_, middle)| middle).filter(|_| tiers <= LONGEST_WITH_ARROWS);
    middles().zip(middles().skip(1)).map(|(before, after)| (before + after) / 2.0).collect()
}

impl Chain {
    /// From left to right in `area`.
    pub(super) fn row(tiers: usize, area: Rect) -> Self {
        let (mut chain, width) = (Self::default(), area.size().x);
        if tiers > LONGEST_SINGLE {
            for down in [0.22, 0.78] {
                let link = |(size, place): (f32, f32)| (area.at(place, down), (size * width).min(8.0));
                chain.links.extend(places(tiers.div_ceil(2), 0.0).map(link));
            }
            chain.links.truncate(tiers);
        } else {
            let growth = if tiers > LONGEST_WITH_ARROWS { 0.3 } else { 0.1 };
            let link = |(size, place): (f32, f32)| (area.at(place, 0.5), (size * width).min(11.0 + 5.5 * place));
            chain.links.extend(places(tiers, growth).map(link));
            chain.arrows.extend(gaps(tiers, growth).into_iter().map(|place| (area.at(place, 0.5), 0.0)));
        }
        chain
    }

    /// Clockwise from the top, inside a circle, and clear of its middle.
    pub(super) fn ring(tiers: usize, centre: Vec2, radius: f32) -> Self {
        let mut chain = Self::default();
        if tiers > LONGEST_SINGLE {
            let inner = 2 * tiers / 5;
            chain.add_ring(tiers - inner, 0.0, centre, radius - 15.0, 11.5);
            chain.add_ring(inner, 0.0, centre, radius - 40.0, 12.0);
        } else {
            chain.add_ring(tiers, 0.3, centre, radius - 26.0, 21.0);
        }
        chain
    }

    fn add_ring(&mut self, count: usize, growth: f32, centre: Vec2, track: f32, largest: f32) {
        let angle = |place: f32| TAU * (SWEEP * place - 0.25 + (1.0 - SWEEP));
        let at = |place: f32| centre + direction(angle(place)) * track;
        let link = |(size, place): (f32, f32)| (at(place), (size * SWEEP * TAU * track).min(largest));
        self.links.extend(places(count, growth).map(link));
        let start = (count > LONGEST_WITH_ARROWS).then_some((SWEEP - 1.0) / 2.0 / SWEEP);
        let arrows = gaps(count, growth).into_iter().chain(start);
        self.arrows.extend(arrows.map(|place| (at(place), angle(place) + TAU / 4.0)));
    }
}

#[test]
fn a_chain_of_any_length_fits_a_phone_and_its_fruit_keep_apart() {
    let row = Rect::new(0.0, 0.0, 199.0, 30.0);
    for tiers in 2..=32 {
        let (across, round) = (Chain::row(tiers, row).links, Chain::ring(tiers, Vec2::ZERO, 92.0).links);
        assert!(across.iter().all(|&(centre, radius)| row.grown(5.0 - radius).contains(centre)));
        assert!(round.iter().all(|&(centre, radius)| (36.0 + radius..92.0 - radius).contains(&centre.length())));
        for links in [across, round] {
            assert_eq!(links.len(), tiers);
            for (index, &(centre, radius)) in links.iter().enumerate() {
                assert!(
                    radius > 4.5 && links[..index].iter().all(|&(at, other)| (at - centre).length() > radius + other)
                );
            }
        }
    }
}
