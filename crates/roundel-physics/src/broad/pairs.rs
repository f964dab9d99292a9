//! Pairs of neighbours, each linked into the lists of both of its balls.

use super::NONE;
use crate::math::push_tight;
use crate::prefetch::prefetch;
use crate::scenery::Fixture;
use crate::sort::sort_by_key;

/// The second member of a pair: a ball's slot or a fixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Partner(u32);

impl Partner {
    const FIXTURE: u32 = 1 << 31;

    #[inline]
    pub(crate) fn ball(slot: usize) -> Self {
        Self(slot as u32)
    }

    pub(crate) fn fixture(fixture: Fixture) -> Self {
        Self(fixture.0 | Self::FIXTURE)
    }

    #[inline]
    pub(crate) fn slot(self) -> Option<usize> {
        (self.0 < Self::FIXTURE).then_some(self.0 as usize)
    }

    #[inline]
    pub(crate) fn as_fixture(self) -> Option<Fixture> {
        self.0.checked_sub(Self::FIXTURE).map(Fixture)
    }

    /// The slot, or a ground slot for a fixture.
    #[inline]
    pub(crate) fn slot_or_ground(self) -> usize {
        self.slot().unwrap_or(0)
    }
}

/// Who looks after a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// The record is free.
    Vacant,
    /// Nobody: its balls sleep.
    Parked,
    /// The scan for meetings, at this place in its list.
    Watched(u32),
    /// The contact solver, in this lane of this colour.
    Solved { colour: u8, lane: u32 },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forces {
    pub normal: f32,
    pub tangent: f32,
    pub rolling: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    a: u32,
    pub b: Partner,
    /// The next pair of `a`, and of `b`.
    next: [u32; 2],
    /// A [`Seat`] in four bytes: a tag above an index.
    seat: u32,
    /// As they were when one of the balls last fell asleep. The solver holds the live values.
    pub forces: Forces,
}

/// Bits of a lane's index: twice what the most balls can fill in one colour.
const INDEX_BITS: u32 = 26;
/// Tags above the solver's colours.
const PARKED: u32 = 61;
const VACANT: u32 = 62;
/// The watched pairs, which are the longest list, have all the tags from this one to those.
const WATCHED: u32 = 40;

impl Pair {
    #[inline]
    pub(crate) fn seat(&self) -> Seat {
        match self.seat >> INDEX_BITS {
            PARKED => Seat::Parked,
            VACANT => Seat::Vacant,
            colour @ ..WATCHED => Seat::Solved { colour: colour as u8, lane: self.seat & ((1 << INDEX_BITS) - 1) },
            _ => Seat::Watched(self.seat - (WATCHED << INDEX_BITS)),
        }
    }

    #[inline]
    pub(crate) fn set_seat(&mut self, seat: Seat) {
        self.seat = match seat {
            Seat::Parked => PARKED << INDEX_BITS,
            Seat::Vacant => VACANT << INDEX_BITS,
            Seat::Solved { colour, lane } => u32::from(colour) << INDEX_BITS | lane,
            Seat::Watched(index) => (WATCHED << INDEX_BITS) + index,
        };
    }
    #[inline]
    pub(crate) fn a(&self) -> usize {
        self.a as usize
    }

    /// One ball or two.
    #[inline]
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.a()).chain(self.b.slot())
    }

    #[inline]
    pub(crate) fn other(&self, slot: usize) -> Partner {
        if self.a() == slot { self.b } else { Partner(self.a) }
    }

    #[inline]
    pub(crate) fn is_solved(&self) -> bool {
        self.seat < WATCHED << INDEX_BITS
    }

    #[inline]
    fn side(&self, slot: usize) -> usize {
        usize::from(self.a() != slot)
    }
}

/// A watched pair, with its slots at hand for the scan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    pub pair: u32,
    pub a: u32,
    pub b: u32,
}

/// Walks one ball's pairs without borrowing them. The pair last returned may be removed meanwhile.
pub(crate) struct Cursor {
    slot: usize,
    next: u32,
}

impl Cursor {
    #[inline]
    pub(crate) fn prefetch(&self, pairs: &Pairs) {
        pairs.prefetch(self.next);
    }
    #[inline]
    pub(crate) fn next(&mut self, pairs: &Pairs) -> Option<(u32, Pair)> {
        let (id, pair) = (self.next, *pairs.records.get(self.next as usize)?);
        self.next = pair.next[pair.side(self.slot)];
        Some((id, pair))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    records: Vec<Pair>,
    /// The first free record, which links to the next.
    vacant: Option<u32>,
    first: Vec<u32>,
    /// Pairs of two balls, then pairs of a ball and a fixture.
    pub watched: [Vec<Watch>; 2],
}

impl std::ops::Index<u32> for Pairs {
    type Output = Pair;
    #[inline]
    fn index(&self, id: u32) -> &Pair {
        &self.records[id as usize]
    }
}

impl std::ops::IndexMut<u32> for Pairs {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Pair {
        &mut self.records[id as usize]
    }
}

impl Pairs {
    pub(crate) fn grow(&mut self, slots: usize) {
        while self.first.len() < slots {
            push_tight(&mut self.first, NONE);
        }
    }

    /// One more than the largest id.
    pub(crate) fn id_limit(&self) -> u32 {
        self.records.len() as u32
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Pair> {
        self.records.iter().filter(|pair| pair.seat() != Seat::Vacant)
    }

    #[inline]
    pub(crate) fn cursor(&self, slot: usize) -> Cursor {
        Cursor { slot, next: self.first[slot] }
    }

    #[inline]
    pub(crate) fn of(&self, slot: usize) -> impl Iterator<Item = (u32, Pair)> + '_ {
        let mut cursor = self.cursor(slot);
        std::iter::from_fn(move || cursor.next(self))
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: u32) {
        prefetch(&self.records, id as usize);
    }

    #[inline]
    pub(crate) fn prefetch_list(&self, slot: usize) {
        prefetch(&self.first, slot);
    }

    /// A new pair, parked.
    #[inline]
    pub(crate) fn insert(&mut self, a: usize, b: Partner) -> u32 {
        let pair = Pair { a: a as u32, b, next: [NONE; 2], seat: PARKED << INDEX_BITS, forces: Forces::default() };
        let id = self.vacant.unwrap_or_else(|| {
            push_tight(&mut self.records, pair);
            self.id_limit() - 1
        });
        self.vacant = Some(std::mem::replace(&mut self[id], pair).next[0]).filter(|&next| next != NONE);
        self.link(id);
        id
    }

    /// Removes a pair that the solver does not hold.
    #[inline]
    pub(crate) fn remove(&mut self, id: u32) {
        self.unwatch(id);
        let pair = self[id];
        for slot in pair.slots() {
            let mut link = &mut self.first[slot];
            while *link != id {
                let before = *link as usize;
                let before = &mut self.records[before];
                link = &mut before.next[before.side(slot)];
            }
            *link = pair.next[pair.side(slot)];
        }
        self[id].set_seat(Seat::Vacant);
        self[id].next[0] = self.vacant.replace(id).unwrap_or(NONE);
    }

    #[inline]
    pub(crate) fn watch(&mut self, id: u32) {
        let pair = &mut self.records[id as usize];
        let list = &mut self.watched[usize::from(pair.b.slot().is_none())];
        pair.set_seat(Seat::Watched(list.len() as u32));
        push_tight(list, Watch { pair: id, a: pair.a, b: pair.b.slot_or_ground() as u32 });
    }

    /// Parks the pair, if it is watched.
    #[inline]
    pub(crate) fn unwatch(&mut self, id: u32) {
        let (seat @ Seat::Watched(index), b) = (self[id].seat(), self[id].b) else { return };
        let list = &mut self.watched[usize::from(b.slot().is_none())];
        list.swap_remove(index as usize);
        if let Some(moved) = list.get(index as usize) {
            self.records[moved.pair as usize].set_seat(seat);
        }
        self[id].set_seat(Seat::Parked);
    }

    /// Follows the balls to their new slots, and sorts the pairs likewise. All must be parked.
    pub(crate) fn rearrange(&mut self, destinations: &[u32], slots: usize) {
        self.records.retain(|pair| pair.seat() != Seat::Vacant);
        for pair in &mut self.records {
            pair.a = destinations[pair.a()];
            pair.b = pair.b.slot().map_or(pair.b, |slot| Partner(destinations[slot]));
        }
        sort_by_key(&mut self.records, |pair| u64::from(pair.a) << 32 | u64::from(pair.b.0));
        self.vacant = None;
        self.first.clear();
        self.first.resize(slots, NONE);
        (0..self.id_limit()).for_each(|id| self.link(id));
    }

    #[inline]
    fn link(&mut self, id: u32) {
        let pair = &mut self.records[id as usize];
        for (side, slot) in pair.slots().enumerate() {
            pair.next[side] = std::mem::replace(&mut self.first[slot], id);
        }
    }
}
