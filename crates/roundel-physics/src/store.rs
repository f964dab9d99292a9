//! The balls' state, by slot. Slots follow position, so that neighbours are near in memory; ids map to them.

use bytemuck::{Pod, Zeroable};

use crate::approach::Records;
use crate::bitset::BitSet;
use crate::ids::Registry;
use crate::math::push_tight;
use crate::prefetch::prefetch;
use crate::{BallId, Material, Vec2, limits};

/// Slots are solved a block at a time, so that a block's velocities stay in the nearest cache. The first slot of each
/// block holds no ball: it is the immovable ground that stands in for scenery.
pub(crate) const BLOCK: usize = 2048;

/// A position in two parts, which together are far finer than one `f32`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Place {
    /// The centre of the ball's territory; see `broad`.
    pub home: Vec2,
    pub offset: Vec2,
}

impl Place {
    #[inline]
    pub(crate) fn position(&self) -> Vec2 {
        self.home + self.offset
    }

    #[inline]
    pub(crate) fn toward(&self, point: Vec2) -> Vec2 {
        point - self.home - self.offset
    }

    #[inline]
    pub(crate) fn toward_place(&self, other: &Self) -> Vec2 {
        (other.home - self.home) + (other.offset - self.offset)
    }
}

/// All that the contact solver knows of a ball.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Motion {
    pub velocity: Vec2,
    /// Spin × radius.
    pub rim_speed: f32,
    /// 0 while the ball sleeps.
    pub inverse_mass: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Shape {
    pub radius: f32,
    /// The time of the ball's last hit within this step. Its place and motion hold only from then on.
    pub clock: f32,
    /// 1 for a ball in free flight, 0 for one that a contact bore on when the last step ended.
    pub falls: f32,
    /// How far the centre may stray from home. Negative when the ball's neighbours must be found anew.
    pub leash: f32,
}

impl Shape {
    /// Larger than any ball, so that the smaller radius of a pair is always a ball's.
    const GROUND: Self = Self { radius: 2.0 * limits::MAX_RADIUS, clock: 0.0, falls: 0.0, leash: 0.0 };

    #[inline]
    pub(crate) fn is_loaded(&self) -> bool {
        self.falls == 0.0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    /// The index of the ball's id.
    pub index: u32,
    pub mass: f32,
    pub material: Material,
}

/// What the impact pass knows of a ball. All zero between steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flight {
    /// Predictions made before this tick are void.
    pub changed: u32,
    pub hits: u8,
    /// Territories outrun.
    pub hops: u8,
    /// The ball is left to the contact solver for the rest of the step.
    pub absorbed: bool,
    /// Its neighbours have been handed to the contact solver.
    pub braced: bool,
    /// The record is on the list of those to clear.
    pub listed: bool,
    /// Hits that it takes part in, in the wave being resolved.
    pub in_wave: u8,
}

/// What sleep knows of a ball.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Calm {
    /// The offset at the last check.
    pub mark: Vec2,
    /// How far the ball moved across gravity between the two last checks.
    pub sideways: f32,
    /// Checks in a row that found it still.
    pub still: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Balls {
    pub slots: Registry<u32>,
    pub vacant: Vec<u32>,
    pub place: Vec<Place>,
    pub motion: Vec<Motion>,
    pub shape: Vec<Shape>,
    pub angle: Vec<f32>,
    pub traits: Vec<Traits>,
    pub flight: Vec<Flight>,
    pub calm: Vec<Calm>,
    pub awake: BitSet,
    pub awake_count: usize,
    /// Balls whose next step may take them out of their territory.
    pub straying: BitSet,
    /// Balls that may have ended the step in a wall. Empty between steps.
    pub at_walls: BitSet,
}

impl Balls {
    pub(crate) fn new() -> Self {
        let mut balls = Self {
            slots: Registry::new(),
            vacant: Vec::new(),
            place: Vec::new(),
            motion: Vec::new(),
            shape: Vec::new(),
            angle: Vec::new(),
            traits: Vec::new(),
            flight: Vec::new(),
            calm: Vec::new(),
            awake: BitSet::default(),
            awake_count: 0,
            straying: BitSet::default(),
            at_walls: BitSet::default(),
        };
        balls.push_slot();
        balls
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.place.len()
    }

    #[inline]
    pub(crate) fn id(&self, slot: usize) -> BallId {
        BallId(self.slots.key(self.traits[slot].index))
    }

    #[inline]
    pub(crate) fn records(&self) -> Records<'_> {
        Records { place: &self.place, motion: &self.motion, shape: &self.shape }
    }

    #[inline]
    pub(crate) fn prefetch_flight(&self, slot: usize) {
        prefetch(&self.place, slot);
        prefetch(&self.motion, slot);
        prefetch(&self.shape, slot);
    }

    /// The slots in use, in the order of their ids.
    pub(crate) fn used(&self) -> impl Iterator<Item = usize> + '_ {
        self.slots.iter().map(|(_, slot)| slot as usize)
    }

    /// A slot with a new id, asleep and otherwise to be filled in.
    pub(crate) fn allocate(&mut self) -> usize {
        let slot = self.vacant.pop().map(|slot| slot as usize).unwrap_or_else(|| {
            if self.slot_count().is_multiple_of(BLOCK) {
                self.push_slot();
            }
            self.push_slot()
        });
        self.traits[slot].index = self.slots.insert(slot as u32).index;
        slot
    }

    pub(crate) fn release(&mut self, slot: usize) {
        if self.slots.remove(self.id(slot).0).is_ok() {
            self.set_asleep(slot);
            self.straying.remove(slot);
            self.vacant.push(slot as u32);
        }
    }

    pub(crate) fn set_awake(&mut self, slot: usize) {
        self.awake_count += usize::from(!self.awake.contains(slot));
        self.awake.insert(slot);
        self.motion[slot].inverse_mass = 1.0 / self.traits[slot].mass;
        self.calm[slot] = Calm { mark: self.place[slot].offset, ..Calm::default() };
    }

    pub(crate) fn set_asleep(&mut self, slot: usize) {
        self.awake_count -= usize::from(self.awake.contains(slot));
        self.awake.remove(slot);
        self.motion[slot] = Motion::default();
    }

    /// Ids still name the old slots until [`Self::compact`].
    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.place.swap(a, b);
        self.motion.swap(a, b);
        self.shape.swap(a, b);
        self.angle.swap(a, b);
        self.traits.swap(a, b);
        self.calm.swap(a, b);
        self.awake.swap(a, b);
        self.straying.swap(a, b);
    }

    /// After swaps that put every ball in the first `slots`, drops the rest and brings the ids up to date.
    pub(crate) fn compact(&mut self, slots: usize) {
        self.place.truncate(slots);
        self.motion.truncate(slots);
        self.shape.truncate(slots);
        self.angle.truncate(slots);
        self.traits.truncate(slots);
        self.flight.truncate(slots);
        self.calm.truncate(slots);
        self.vacant.clear();
        self.grow_sets();
        for slot in (0..slots).filter(|slot| !slot.is_multiple_of(BLOCK)) {
            self.slots.set(self.traits[slot].index, slot as u32);
        }
    }

    fn grow_sets(&mut self) {
        [&mut self.awake, &mut self.straying, &mut self.at_walls]
            .into_iter()
            .for_each(|set| set.grow(self.place.len()));
    }

    fn push_slot(&mut self) -> usize {
        push_tight(&mut self.place, Place::default());
        push_tight(&mut self.motion, Motion::default());
        push_tight(&mut self.shape, Shape::GROUND);
        push_tight(&mut self.angle, 0.0);
        push_tight(&mut self.traits, Traits::default());
        push_tight(&mut self.flight, Flight::default());
        push_tight(&mut self.calm, Calm::default());
        self.grow_sets();
        self.place.len() - 1
    }
}
