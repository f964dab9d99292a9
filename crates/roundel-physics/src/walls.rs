//! Walls win: whatever the step did, each ball ends it inside the box.

use crate::math::{clamp, max, min};
use crate::obstacle::{Obstacle, Touch};
use crate::{STEP_SECONDS, Vec2, World};

/// Walls are springs like any contact, but no load presses a ball into one by more than this share of its radius.
const WALL_GIVE: f32 = 0.25;

impl World {
    pub(crate) fn stop_at_walls(&mut self) {
        let mut from = 0;
        while let Some(slot) = self.balls.at_walls.next_from(from) {
            from = slot + 1;
            self.balls.at_walls.remove(slot);
            self.balls.straying.insert(slot);
            if !self.solver.holds(slot) {
                // A free ball is only outside by rounding. It keeps its velocity, and will bounce in the next step.
                self.confine(slot, 0.0);
                continue;
            }
            if self.scenery.bounds.corner_radius > 0.0 {
                self.follow_curve(slot);
            }
            let shift = self.confine(slot, WALL_GIVE);
            let (length, velocity) = (shift.length(), &mut self.balls.motion[slot].velocity);
            if length > 0.0 {
                let inward = shift / length;
                *velocity += inward * max(-velocity.dot(inward), 0.0);
            }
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
