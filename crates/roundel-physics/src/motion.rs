//! The end of each awake ball's step: free flight, the limits, and the walls as a last resort.

use crate::bitset::ones;
use crate::broad::keeps_to_territory;
use crate::limits::MAX_SPEED;
use crate::math::{clamp, max, min, wrap_angle};
use crate::obstacle::{Obstacle, Touch};
use crate::store::Motion;
use crate::{STEP_SECONDS, Vec2, World};

/// Walls are springs like any contact, but no load presses a ball into one by more than this share of its radius.
const WALL_GIVE: f32 = 0.25;
/// Speeds under this many radii a second become 0, before they decay into slow subnormal numbers.
const NO_SPEED: f32 = 1e-10;

impl World {
    pub(crate) fn finish_motion(&mut self) {
        let (gain, overshoot) = (self.gravity * STEP_SECONDS, self.solver.overshoot(self.gravity));
        let (bounds, rounding) = (self.scenery.bounds, self.scenery.bounds.rounding());
        for index in 0..self.balls.awake.words().len() {
            let (held, mut straying) = (self.solver.held.words()[index], 0);
            for bit in ones(self.balls.awake.words()[index]) {
                let (slot, held) = (64 * index + bit, held >> bit & 1 == 1);
                let (place, motion) = (&mut self.balls.place[slot], &mut self.balls.motion[slot]);
                let (shape, angle) = (&mut self.balls.shape[slot], &mut self.balls.angle[slot]);
                if !held {
                    place.offset += (motion.velocity + gain * 0.5) * STEP_SECONDS;
                    motion.velocity += gain;
                    *angle += motion.rim_speed * STEP_SECONDS / shape.radius;
                    shape.falls = 1.0;
                } else if std::mem::take(&mut self.solver.ties[slot].loaded) {
                    shape.falls = 0.0;
                } else {
                    place.offset -= overshoot * shape.falls;
                    shape.falls = 1.0;
                }
                *angle = wrap_angle(*angle);
                hold_to_limits(motion, shape.radius);

                let walls = bounds.relative_to(place.home);
                let (low, high) = (walls.min - place.offset, place.offset - walls.max);
                let room = -max(max(low.x, low.y), max(high.x, high.y));
                if room < max(shape.radius, rounding) {
                    self.stop_at_walls(slot, held);
                }
                let balls = &self.balls;
                straying |=
                    u64::from(!keeps_to_territory(&balls.place[slot], &balls.shape[slot], balls.motion[slot].velocity))
                        << bit;
            }
            self.balls.straying.words_mut()[index] |= straying;
        }
    }

    /// A free ball keeps its velocity: it is only outside by rounding, and will bounce in the next step.
    fn stop_at_walls(&mut self, slot: usize, held: bool) {
        if held && self.scenery.bounds.corner_radius > 0.0 {
            self.follow_curve(slot);
        }
        let shift = self.confine(slot, if held { WALL_GIVE } else { 0.0 });
        let (length, velocity) = (shift.length(), &mut self.balls.motion[slot].velocity);
        if held && length > 0.0 {
            let inward = shift / length;
            *velocity += inward * max(-velocity.dot(inward), 0.0);
        }
    }

    /// The solver takes a rounded corner as flat for a step, so a ball that runs along one ends a little outside it.
    /// This bends that step's path onto the curve, with no loss but friction's.
    fn follow_curve(&mut self, slot: usize) {
        let geometry = self.geometry();
        let pressed = self.pairs.of(slot).find_map(|(_, pair)| {
            let obstacle @ Obstacle::Bowl { radius, .. } = geometry.obstacle(&pair) else { return None };
            let touch = obstacle.touch(Vec2::ZERO).filter(|touch| pair.is_solved() && touch.gap < 0.0)?;
            Some((touch, radius, geometry.material(&pair).friction))
        });
        let Some((Touch { normal, gap }, radius, friction)) = pressed else { return };
        let (motion, tangent) = (&mut self.balls.motion[slot], normal.perp());
        let (outward, along) = (motion.velocity.dot(normal), motion.velocity.dot(tangent));
        let turned = clamp(outward, 0.0, along * along * STEP_SECONDS / radius);
        let shift = normal * -min(-gap, 0.5 * turned * STEP_SECONDS);
        let along = max(along * along + turned * turned + 2.0 * self.gravity.dot(shift), 0.0).sqrt().copysign(along);
        let rubbed = clamp((along + motion.rim_speed) / 3.0, -friction * turned, friction * turned);
        motion.velocity = normal * (outward - turned) + tangent * (along - rubbed);
        motion.rim_speed -= 2.0 * rubbed;
        self.balls.place[slot].offset += shift;
    }

    /// Moves the ball to where it pokes out of the box by at most `give` of its radius. Returns the move.
    pub(crate) fn confine(&mut self, slot: usize, give: f32) -> Vec2 {
        let (place, radius) = (&mut self.balls.place[slot], self.balls.shape[slot].radius);
        let give = if self.scenery.bounds.shorter_side() < 2.0 * radius { 0.0 } else { give };
        let inside = self.scenery.bounds.relative_to(place.home).confine(place.offset, radius * (1.0 - give));
        inside - std::mem::replace(&mut place.offset, inside)
    }
}

#[inline]
pub(crate) fn hold_to_limits(motion: &mut Motion, radius: f32) {
    let size = motion.velocity.x.abs() + motion.velocity.y.abs() + motion.rim_speed.abs();
    if !(NO_SPEED * radius..=MAX_SPEED).contains(&size) {
        let hold = |speed: f32| if speed.abs() < NO_SPEED * radius { 0.0 } else { clamp(speed, -MAX_SPEED, MAX_SPEED) };
        motion.velocity = Vec2::new(hold(motion.velocity.x), hold(motion.velocity.y));
        motion.rim_speed = hold(motion.rim_speed);
    }
}
