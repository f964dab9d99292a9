//! Events in order of time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sort::sort_by_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Event {
    /// The bits of a time of 0 or more, which sort as the time does.
    pub time: u32,
    /// A pair, or [`Event::HOP`] and a slot.
    pub subject: u32,
    /// 0 for an event that was foreseen when the step began.
    pub tick: u32,
}

impl Event {
    pub(super) const HOP: u32 = 1 << 31;

    pub(super) fn time(self) -> f32 {
        f32::from_bits(self.time)
    }
}

/// Most events are foreseen. They are kept sorted, so that their balls can be fetched into the cache ahead of time.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// The next is last.
    foreseen: Vec<Event>,
    later: BinaryHeap<Reverse<Event>>,
}

impl Queue {
    #[inline]
    pub(super) fn push(&mut self, event: Event) {
        if event.tick == 0 { self.foreseen.push(event) } else { self.later.push(Reverse(event)) }
    }

    /// Call this once every foreseen event is in.
    pub(super) fn start(&mut self) {
        sort_by_key(&mut self.foreseen, |event| !(u64::from(event.time) << 32 | u64::from(event.subject)));
    }

    #[inline]
    pub(super) fn pop_if(&mut self, wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        match self.later.peek() {
            Some(Reverse(later)) if self.foreseen.last().is_none_or(|foreseen| later < foreseen) => {
                if wanted(later) {
                    self.later.pop().map(|event| event.0)
                } else {
                    None
                }
            }
            _ => self.foreseen.pop_if(|event| wanted(event)),
        }
    }

    /// The pair of the foreseen meeting that is this many events away.
    #[inline]
    pub(super) fn pair_ahead(&self, distance: usize) -> Option<u32> {
        let event = self.foreseen.get(self.foreseen.len().wrapping_sub(distance))?;
        (event.subject < Event::HOP).then_some(event.subject)
    }
}
