//! A last resort that keeps the contact solver from forcing a ball through a thin segment, whatever the speed or weight.

use crate::bitset::ones;
use crate::math::min;
use crate::store::Place;
use crate::{Vec2, World};

/// This share of a ball's radius never enters a segment.
const CORE: f32 = 0.4;

/// Where a ball was when it came into the solver's hands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    slot: usize,
    offset: Vec2,
}

impl World {
    pub(crate) fn note_departures(&mut self) {
        if self.scenery.segments.len() == 0 {
            return;
        }
        for (index, (held, awake)) in self.solver.held.words().iter().zip(self.balls.awake.words()).enumerate() {
            for slot in ones(held & awake).map(|bit| 64 * index + bit) {
                let flown = self.balls.motion[slot].velocity * self.balls.shape[slot].clock;
                self.departures.push(Departure { slot, offset: self.balls.place[slot].offset + flown });
            }
        }
    }

    /// Stops each ball where its core would first have entered a segment.
    pub(crate) fn enforce_fences(&mut self) {
        for Departure { slot, offset } in self.departures.drain(..) {
            let (place, core) = (&mut self.balls.place[slot], CORE * self.balls.shape[slot].radius);
            let (start, path) = (Place { offset, ..*place }, place.offset - offset);
            let mut stop = (1.0, Vec2::ZERO);
            self.scenery.segments_near(start.position() + path * 0.5, core + 0.5 * path.length(), |fixture| {
                let obstacle = self.scenery.obstacle(fixture, &start, core);
                if let Some(share) = obstacle.sweep(Vec2::ZERO, path).filter(|&share| share < stop.0) {
                    stop = (share, obstacle.touch(path * share).map_or(Vec2::ZERO, |touch| touch.normal));
                }
            });
            if let (share @ ..1.0, normal) = stop {
                place.offset = offset + path * share;
                let velocity = &mut self.balls.motion[slot].velocity;
                *velocity += normal * min(-velocity.dot(normal), 0.0);
            }
        }
    }
}
