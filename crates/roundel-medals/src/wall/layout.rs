//! Brings the world up to date with the wall's outline, medals and settings.

use roundel_physics::{BallDef, WallMaterial};

use super::{Wall, expect_accepted};
use crate::Vec2;
use crate::medal::Place;

/// Random places tried for a new medal, from the top of the wall downward.
const PLACES_TRIED: u8 = 48;

impl Wall {
    pub(super) fn lay_out(&mut self) {
        if self.frame.is_collapsed() || !std::mem::take(&mut self.needs_layout) {
            return;
        }
        let (frame, old_size) = (self.frame, std::mem::replace(&mut self.laid_out, self.frame).size);
        expect_accepted(self.world.set_bounds(frame.bounds()));
        expect_accepted(self.world.set_wall_material(WallMaterial::default().restitution(self.settings.wall_bounce)));

        let scale = frame.scale_to_fit(&self.medals);
        // New medals come last, so they find the others where those will be.
        for index in 0..self.medals.len() {
            let radius = frame.radius_of(&self.medals[index], scale);
            let Some(ball) = self.medals[index].ball.and_then(|ball| self.world.ball(ball).ok()) else {
                self.spawn(index, radius);
                continue;
            };
            let medal = &mut self.medals[index];
            if std::mem::replace(&mut medal.radius, radius) != radius {
                expect_accepted(self.world.set_radius(ball.id, radius));
                expect_accepted(self.world.set_mass(ball.id, mass_of(radius)));
            }
            let material = medal.material(self.settings);
            if ball.material != material {
                expect_accepted(self.world.set_material(ball.id, material));
            }
            // The pile stretches with the wall. A wall that jumped inward would flatten it into one line.
            let stretch = |at: Vec2| Vec2::new(at.x * (frame.size.x / old_size.x), at.y * (frame.size.y / old_size.y));
            for place in [&mut medal.previous, &mut medal.place] {
                place.position = frame.nearest_inside(stretch(place.position), radius);
            }
            if frame.size != old_size {
                expect_accepted(self.world.set_position(ball.id, medal.place.position));
            }
        }
        self.apply_gravity();
    }

    fn spawn(&mut self, index: usize, radius: f32) {
        let place = Place { position: self.free_place(index, radius), angle: 0.0 };
        let mut def = BallDef::new(place.position, radius).mass(mass_of(radius));
        def.material = self.medals[index].material(self.settings);
        let medal = &mut self.medals[index];
        (medal.ball, medal.radius, medal.previous, medal.place) = (self.world.add_ball(def).ok(), radius, place, place);
    }

    /// A place near the top that is clear of the first `placed` medals, or else the clearest that was tried.
    fn free_place(&mut self, placed: usize, radius: f32) -> Vec2 {
        let room = self.frame.size - Vec2::new(2.0 * radius, 2.0 * radius);
        let (mut best, mut best_gap) = (Vec2::ZERO, f32::MIN);
        for attempt in 1..=PLACES_TRIED {
            let depth = (2.0 * f32::from(attempt) / f32::from(PLACES_TRIED)).min(1.0);
            let (across, down) = (self.random.rand_float(), self.random.rand_float() * depth);
            let point = self.frame.nearest_inside(Vec2::new(radius + across * room.x, radius + down * room.y), radius);
            let gaps =
                self.medals.iter().take(placed).map(|other| (other.place.position - point).length() - other.radius);
            let gap = gaps.fold(f32::MAX, f32::min);
            if gap > best_gap {
                (best, best_gap) = (point, gap);
            }
            if gap >= radius {
                break;
            }
        }
        best
    }
}

fn mass_of(radius: f32) -> f32 {
    radius * radius
}
