//! Reading the world between steps.

use crate::math::{max, scramble};
use crate::simd::dispatch;
use crate::{Ball, BallId, Contact, Error, Impact, Vec2, World};

/// Two things touch if their gap is under this share of the smaller radius.
const TOUCHING: f32 = 0.005;

impl World {
    /// A ball's state.
    ///
    /// # Errors
    /// If the ball has been removed.
    #[inline]
    pub fn ball(&self, id: BallId) -> Result<Ball, Error> {
        self.slot(id).map(|slot| self.ball_in(slot))
    }

    /// Every ball, in the order of [`BallId::index`].
    pub fn balls(&self) -> impl Iterator<Item = Ball> + '_ {
        self.balls.used().map(|slot| self.ball_in(slot))
    }

    /// How many balls there are.
    pub fn ball_count(&self) -> usize {
        self.balls.slots.len()
    }

    /// How many balls are awake.
    pub fn awake_count(&self) -> usize {
        self.balls.awake_count
    }

    /// Whether every ball sleeps, so that steps change nothing and cost next to nothing.
    pub fn is_at_rest(&self) -> bool {
        self.balls.awake_count == 0 && (self.before_next_step.is_none() || self.ball_count() == 0)
    }

    /// The ball under a point. Of several, it is the one whose centre is nearest.
    pub fn ball_at(&self, point: impl Into<Vec2>) -> Option<BallId> {
        let point = Some(point.into()).filter(|point| point.is_finite())?;
        let mut near = Vec::new();
        dispatch!(self.simd.token, simd => self.grid.search(simd, point, 0.0, &mut near));
        let distance = |slot: usize| (self.position_in(slot) - point).length();
        let under =
            near.into_iter().map(|slot| slot as usize).filter(|&slot| distance(slot) <= self.balls.shape[slot].radius);
        under.map(|slot| (distance(slot).to_bits(), self.balls.id(slot))).min().map(|(_, id)| id)
    }

    /// Everything that touches now, asleep or awake, each pair once.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + '_ {
        let geometry = self.geometry();
        self.pairs.iter().filter_map(move |pair| {
            let touch =
                geometry.touch_now(pair).filter(|touch| touch.gap <= TOUCHING * geometry.smaller_radius(pair))?;
            let (ball, other, sign) = geometry.names(pair);
            let (slot, normal) = (if sign > 0.0 { pair.a() } else { pair.b.slot_or_ground() }, touch.normal * sign);
            let point = self.position_in(slot) + normal * self.balls.shape[slot].radius;
            Some(Contact {
                ball,
                other,
                point,
                normal,
                overlap: max(-touch.gap, 0.0),
                force: self.solver.forces(pair).normal,
            })
        })
    }

    /// The hits of the last step.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts.reported
    }

    /// A digest of every ball's exact state. Two worlds that have had the same calls have the same digest, on any
    /// platform and at any SIMD level.
    pub fn state_hash(&self) -> u64 {
        self.balls.used().fold(scramble(self.ball_count() as u64), |hash, slot| {
            let (place, motion) = (self.balls.place[slot], self.balls.motion[slot]);
            let spinning = Vec2::new(motion.rim_speed, self.balls.angle[slot]);
            let bulk = Vec2::new(self.balls.shape[slot].radius, self.balls.traits[slot].mass);
            [place.home, place.offset, motion.velocity, spinning, bulk].into_iter().fold(hash, |hash, Vec2 { x, y }| {
                scramble(hash ^ (u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())))
            })
        })
    }

    /// A loaded ball is a hair into the wall that bears it, as into any spring. Callers never see it outside.
    #[inline]
    fn position_in(&self, slot: usize) -> Vec2 {
        self.scenery.bounds.confine(self.balls.place[slot].position(), self.balls.shape[slot].radius)
    }

    #[inline]
    fn ball_in(&self, slot: usize) -> Ball {
        let (motion, traits, radius) =
            (self.balls.motion[slot], self.balls.traits[slot], self.balls.shape[slot].radius);
        Ball {
            id: self.balls.id(slot),
            position: self.position_in(slot),
            velocity: motion.velocity,
            angle: self.balls.angle[slot],
            spin: motion.rim_speed / radius,
            radius,
            mass: traits.mass,
            material: traits.material,
            awake: self.balls.awake.contains(slot),
        }
    }
}
