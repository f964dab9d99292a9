//! Finding neighbours.
//!
//! Each ball has a territory: a circle somewhat larger than the ball, stretched ahead of its motion. Two balls form a
//! pair while their territories overlap. Only a ball that is about to leave its territory gets a new one and asks the
//! grid who is near, so a quiet pile does no searching at all.

mod crowding;
mod grid;
mod pairs;
mod reorder;
mod segment_tree;
mod survey;
mod territory;

pub(crate) use grid::Grid;
pub(crate) use pairs::{Forces, Pair, Pairs, Partner, Seat, Watch};
pub(crate) use reorder::Order;
pub(crate) use segment_tree::SegmentTree;
pub(crate) use territory::Search;

/// The end of a linked list.
const NONE: u32 = u32::MAX;
