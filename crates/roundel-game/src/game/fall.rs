//! The guide: where the held fruit would fall.

use crate::board::{larger, smaller};
use crate::{Game, Held, Pose, TICK_SECONDS, TICKS_PER_SECOND, Vec2};

/// A longer fall takes several ticks to a segment.
const MAX_SEGMENTS: u32 = 240;

impl Game {
    /// Where the held fruit's centre would be when it first touched the floor or the pile: the end of the guide.
    pub fn landing(&self) -> Option<Vec2> {
        self.fall_path().last()
    }

    /// The way of the held fruit's centre to its [`landing`](Self::landing), as the corners of a line: two on a level
    /// board, and more under tilt, where it curves and may run down a wall. Empty once the game is lost.
    pub fn fall_path(&self) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let path = match self.held() {
            None => Vec::new(),
            Some(held) if self.tilt.is_level() => vec![held.position, self.pile.landing(held.position, held.radius)],
            Some(held) => self.cut_at_pile(self.flight(held), held.radius),
        };
        path.into_iter()
    }

    /// The way to the floor of an empty board, with the tilt easing on as it will.
    fn flight(&self, held: Held) -> Vec<Vec2> {
        let (left, right, floor) = (held.radius, self.board.width - held.radius, -held.radius);
        let (mut at, mut velocity, mut tilt) = (held.position, Vec2::new(0.0, self.rules.release_speed), self.tilt);
        let drop = larger(floor - at.y, 0.0);
        let last_speed = (velocity.y * velocity.y + 2.0 * self.rules.gravity * drop).sqrt();
        let seconds = 2.0 * drop / (velocity.y + last_speed);
        let stride = ((seconds / TICK_SECONDS) as u32 / MAX_SEGMENTS).saturating_add(1);
        let step = stride as f32 * TICK_SECONDS;

        let friction = (self.rules.friction * self.rules.wall_friction).sqrt();
        let (mut path, mut rim_speed) = (vec![at], 0.0);
        // Tilt and a wall slow the fall by a fraction, so twice the segments is ample.
        for _ in 0..2 * MAX_SEGMENTS {
            (0..stride.min(TICKS_PER_SECOND)).for_each(|_| _ = tilt.ease());
            let gain = tilt.gravity(&self.rules) * step;
            let mut next = at + (velocity + gain * 0.5) * step;
            velocity += gain;
            if next.x < left || next.x > right {
                next.x = smaller(larger(next.x, left), right);
                // The wall brakes the fruit and spins it up. A disc's rim gains twice what its centre loses.
                let push = velocity.x.abs() * (1.0 + self.rules.restitution);
                let braking = smaller(friction * push, (velocity.y - rim_speed) / 3.0);
                velocity = Vec2::new(-self.rules.restitution * velocity.x, velocity.y - braking);
                rim_speed += 2.0 * braking;
            }
            if next.y >= floor {
                let share = if at.y < floor { (floor - at.y) / (next.y - at.y) } else { 0.0 };
                path.push(at + (next - at) * share);
                break;
            }
            path.push(next);
            at = next;
        }
        path
    }

    fn cut_at_pile(&self, mut path: Vec<Vec2>, radius: f32) -> Vec<Vec2> {
        let (left, right) = path.iter().fold((f32::MAX, f32::MIN), |(l, r), at| (smaller(at.x, l), larger(at.x, r)));
        for pose in self.fruit().filter(|fruit| fruit.landed).map(|fruit| &fruit.pose) {
            let reach = radius + pose.radius;
            if pose.position.x + reach < left || pose.position.x - reach > right {
                continue;
            }
            // The path only descends, so few of its segments are level with this fruit.
            let first = path.partition_point(|at| at.y < pose.position.y - reach).max(1);
            let mut near = (first..path.len()).take_while(|&end| path[end - 1].y <= pose.position.y + reach);
            if let Some((end, touch)) = near.find_map(|end| Some((end, touch(path[end - 1], path[end], pose, reach)?)))
            {
                path.truncate(end);
                path.push(touch);
            }
        }
        path
    }
}

/// The first point from `from` to `to` that is within `reach` of the fruit's centre.
fn touch(from: Vec2, to: Vec2, fruit: &Pose, reach: f32) -> Option<Vec2> {
    let (way, offset) = (to - from, fruit.position - from);
    let (closing, outside) = (way.dot(offset), offset.length_squared() - reach * reach);
    if outside <= 0.0 {
        return Some(from);
    }
    let discriminant = closing * closing - way.length_squared() * outside;
    let share = (closing > 0.0 && discriminant > 0.0).then(|| outside / (closing + discriminant.sqrt()))?;
    (share <= 1.0).then(|| from + way * share)
}
