//! The world and its step.

mod balls;
mod queries;
mod surroundings;

use crate::broad::{Grid, Order, Pairs, Search};
use crate::fence::Departure;
use crate::geometry::Geometry;
use crate::impacts::Impacts;
use crate::overlap::Overlap;
use crate::parallel::{Crew, Threads};
use crate::scenery::Scenery;
use crate::solver::Solver;
use crate::store::Balls;
use crate::{BallId, Bounds, Error, SimdLevel, Vec2, limits};

/// Balls in a closed box, with fixed segments and pegs.
///
/// The same calls give the same bits on every platform. A clone is a few flat copies, and continues exactly as the
/// original would.
#[derive(Clone)]
pub struct World {
    pub(crate) balls: Balls,
    pub(crate) scenery: Scenery,
    pub(crate) grid: Grid,
    pub(crate) pairs: Pairs,
    pub(crate) search: Search,
    pub(crate) order: Order,
    pub(crate) impacts: Impacts,
    pub(crate) solver: Solver,
    pub(crate) gravity: Vec2,
    pub(crate) gravity_strength: f32,
    /// Room in every territory for gravity to bend a step's path.
    pub(crate) fall_allowance: f32,
    pub(crate) topple: bool,
    pub(crate) sleep_allowed: bool,
    pub(crate) simd: SimdLevel,
    pub(crate) threads: Threads,
    pub(crate) crew: Crew,
    pub(crate) steps: u64,
    /// Work put off by a change of the segments. As a pointer, it is linked only into programs that have segments.
    before_next_step: Option<fn(&mut Self)>,
    /// Balls that were refused some neighbours, and will ask again.
    pub(crate) crowded: Vec<BallId>,
    // Lists that are empty between steps, kept for their memory.
    pub(crate) overlaps: Vec<Overlap>,
    pub(crate) departures: Vec<Departure>,
    pub(crate) wakeful: Vec<u32>,
}

impl World {
    /// An empty box without gravity.
    ///
    /// # Errors
    /// If the box is inside out or past the [`limits`].
    pub fn new(bounds: Bounds) -> Result<Self, Error> {
        limits::check_bounds(&bounds)?;
        let mut world = Self {
            balls: Balls::new(),
            scenery: Scenery::new(bounds),
            grid: Grid::default(),
            pairs: Pairs::default(),
            search: Search::default(),
            order: Order::default(),
            impacts: Impacts::default(),
            solver: Solver::default(),
            gravity: Vec2::ZERO,
            gravity_strength: 0.0,
            fall_allowance: 0.0,
            topple: false,
            sleep_allowed: true,
            simd: SimdLevel::best(),
            threads: Threads::default(),
            crew: Crew::default(),
            steps: 0,
            before_next_step: None,
            crowded: Vec::new(),
            overlaps: Vec::new(),
            departures: Vec::new(),
            wakeful: Vec::new(),
        };
        world.grow_tables();
        Ok(world)
    }

    /// Advances the world by [`STEP_SECONDS`](crate::STEP_SECONDS).
    pub fn step(&mut self) {
        self.steps += 1;
        self.impacts.reported.clear();
        if let Some(chore) = self.before_next_step.take() {
            chore(self);
        }
        if !self.is_at_rest() {
            Threads::run(self, Self::advance);
        }
    }

    fn advance(&mut self) {
        self.relieve_crowds();
        self.reorder_if_due();
        self.follow_strays();

        self.resolve_impacts();
        self.solve_contacts();
        self.finish_motion();
        self.forget_flights();
        self.finish_soft_hits();

        self.retire_contacts();
        self.part_overlaps();
        self.check_for_sleep();
        self.follow_strays();
    }

    /// Lets still balls sleep, which is the default. Sleepers cost nothing, and wake by themselves.
    pub fn set_sleep(&mut self, allowed: bool) {
        self.sleep_allowed = allowed;
        if !allowed {
            self.wake_all();
        }
    }

    /// Breaks exact symmetry, so that a ball dropped dead centre on another ball or on a peg rolls off. Off by default.
    pub fn set_topple(&mut self, topple: bool) {
        if std::mem::replace(&mut self.topple, topple) != topple {
            self.wake_all();
        }
    }

    /// Lets steps use up to this many threads; the default is 1. The results are the same for any number. Threads are
    /// started only once thousands of balls are awake, and never without the `threads` feature.
    pub fn set_threads(&mut self, count: usize) {
        self.threads = Threads::new(count);
    }

    /// Runs on this instruction set in place of the best. It is for tests and benchmarks: the results are the same.
    pub fn set_simd_level(&mut self, level: SimdLevel) {
        self.simd = level;
    }

    #[inline]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        let topple = (self.topple && self.gravity_strength > 0.0).then(|| self.gravity / self.gravity_strength);
        Geometry { balls: &self.balls, pairs: &self.pairs, scenery: &self.scenery, gravity: self.gravity, topple }
    }

    fn grow_tables(&mut self) {
        let slots = self.balls.slot_count();
        self.grid.grow(slots);
        self.pairs.grow(slots);
        self.search.grow(slots);
        self.solver.grow(slots);
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("bounds", &self.bounds())
            .field("gravity", &self.gravity)
            .field("balls", &self.ball_count())
            .field("awake", &self.awake_count())
            .finish_non_exhaustive()
    }
}
