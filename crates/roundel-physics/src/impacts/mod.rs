//! Exact impacts: each meeting within a step is found, and resolved at its instant, in order of time.
//!
//! A hit at time t changes a ball's velocity by Δv and its place by −Δv·t, so that flying the whole step from the
//! new state ends where the real, bent path does. Meetings that should not bounce are handed to the contact solver.

mod bounce;
mod handover;
mod queue;
mod scan;

use crate::broad::{Pair, Seat};
use crate::geometry::Course;
use crate::math::{max, min};
use crate::obstacle::{Obstacle, Touch};
use crate::prefetch::{WORTH_PREFETCHING, prefetch};
use crate::store::Flight;
use crate::{Impact, STEP_SECONDS, Vec2, World};
use bounce::Hit;
use handover::{Brace, SoftHit};
use queue::{Event, Queue};

/// With a loaded ball, a restitution under this is left to the contact solver, which is far cheaper in a pile.
pub(crate) const BOUNCY: f32 = 0.2;
/// A meeting is gentle below the speed of a fall through this share of the smaller radius.
const GENTLE_FALL: f32 = 0.02;
/// A closing speed under this share of the balls' speeds is rounding error.
const SPEED_NOISE: f32 = 1e-6;
/// Balls this deep in each other, as a share of the smaller radius, were put there and do not bounce.
const BURIED: f32 = 0.25;
/// A ball's hits in one step, after which it is left to the contact solver. Collapse would otherwise never end.
const MAX_HITS_FREE: u8 = 200;
const MAX_HITS_CROWDED: u8 = 16;
/// Meetings are simultaneous if their gaps differ by less than this share of the smaller radius…
const SAME_GAP: f32 = 2e-4;
/// …and their times by less than this.
const SAME_TIME: f32 = 2e-3 * STEP_SECONDS;

/// What the pass works with. Only `reported` outlives a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Impacts {
    queue: Queue,
    tick: u32,
    /// Slots whose [`Flight`] is not blank.
    touched: Vec<u32>,
    flagged: Vec<u32>,
    flagged_shares: Vec<Vec<u32>>,
    wave: Vec<Hit>,
    /// For each slot, its change of velocity while simultaneous hits are solved.
    changes: Vec<Vec2>,
    braces: Vec<Brace>,
    soft_hits: Vec<SoftHit>,
    pub reported: Vec<Impact>,
    /// Whether any material has ever been [`BOUNCY`].
    pub any_bouncy: bool,
}

/// A pair at the moment it meets.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    pair: u32,
    time: f32,
    normal: Vec2,
    closing: f32,
    restitution: f32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Too slow to be a hit.
    Gentle,
    /// A hit for the contact solver to absorb.
    Soft,
    Bounce,
}

impl World {
    pub(crate) fn resolve_impacts(&mut self) {
        self.scan_for_meetings();
        let mut from = 0;
        while let Some(slot) = self.balls.straying.next_from(from) {
            from = slot + 1;
            self.schedule_hop(slot, 0.0);
        }
        self.impacts.queue.start();
        while let Some(event) = self.impacts.queue.pop_if(|_| true) {
            if event.tick == 0 && self.balls.slot_count() > WORTH_PREFETCHING {
                self.fetch_ahead();
            }
            if event.subject >= Event::HOP {
                self.hop(event);
            } else if let Some(first) = self.take_meeting(event) {
                let radius = self.geometry().smaller_radius(&self.pairs[first.pair]);
                self.add_to_wave(first);
                self.gather_wave(first.time + min(SAME_GAP * radius / first.closing, SAME_TIME));
                self.bounce_wave();
            }
        }
    }

    /// Clears what the balls remember of this step's impacts.
    pub(crate) fn forget_flights(&mut self) {
        for slot in self.impacts.touched.drain(..) {
            self.balls.flight[slot as usize] = Flight::default();
            self.balls.shape[slot as usize].clock = 0.0;
        }
        self.impacts.tick = 0;
    }

    /// Meetings come in order of time, so from all over the world. Each stage reads what the one before it fetched.
    fn fetch_ahead(&self) {
        let (queue, balls) = (&self.impacts.queue, &self.balls);
        let slots_ahead = |distance| queue.pair_ahead(distance).into_iter().flat_map(|id| self.pairs[id].slots());
        queue.pair_ahead(5).into_iter().for_each(|id| self.pairs.prefetch(id));
        for slot in slots_ahead(4) {
            balls.prefetch_flight(slot);
            prefetch(&balls.flight, slot);
            prefetch(&balls.traits, slot);
            prefetch(&balls.angle, slot);
            self.pairs.prefetch_list(slot);
        }
        for slot in slots_ahead(3) {
            balls.slots.prefetch(balls.traits[slot].index);
            self.pairs.cursor(slot).prefetch(&self.pairs);
        }
        for slot in slots_ahead(2) {
            self.pairs.of(slot).for_each(|(_, pair)| balls.prefetch_flight(pair.other(slot).slot_or_ground()));
        }
    }

    fn gather_wave(&mut self, until: f32) {
        while let Some(event) = self.impacts.queue.pop_if(|event| event.subject < Event::HOP && event.time() <= until) {
            if event.tick == 0 && self.balls.slot_count() > WORTH_PREFETCHING {
                self.fetch_ahead();
            }
            if let Some(meeting) = self.take_meeting(event) {
                self.add_to_wave(meeting);
            }
        }
    }

    /// Returns the meeting if it is a bounce, and hands any other to the contact solver.
    fn take_meeting(&mut self, event: Event) -> Option<Meeting> {
        let pair = self.pairs[event.subject];
        if pair.seat() == Seat::Vacant || pair.slots().any(|slot| self.balls.flight[slot].changed > event.tick) {
            return None;
        }
        let meeting = self.meeting_at(event.subject, &self.geometry().course(&pair), event.time())?;
        match meeting.kind {
            Kind::Gentle => self.lean(&meeting),
            Kind::Soft => self.absorb(&meeting),
            Kind::Bounce => return Some(meeting),
        }
        None
    }

    fn meeting_at(&self, id: u32, course: &Course, time: f32) -> Option<Meeting> {
        let (geometry, pair) = (self.geometry(), &self.pairs[id]);
        let point = course.point(time);
        // Rounding can leave the point of meeting just short of a corner's quadrant.
        let ahead = || geometry.touch(pair, &course.obstacle, course.point(time + SAME_TIME));
        let Touch { normal, gap } = geometry.touch(pair, &course.obstacle, point).or_else(ahead)?;
        let closing = course.velocity_at(time).dot(normal);
        let restitution = geometry.material(pair).restitution;
        let mut meeting = Meeting { pair: id, time, normal, closing, restitution, kind: Kind::Gentle };
        meeting.kind = self.classify(&meeting, course, gap)?;
        Some(meeting)
    }

    fn classify(&self, meeting: &Meeting, course: &Course, gap: f32) -> Option<Kind> {
        let pair = &self.pairs[meeting.pair];
        let radius = self.geometry().smaller_radius(pair);
        let loaded = self.has_loaded_ball(pair);
        let crowded = loaded || pair.slots().any(|slot| self.solver.holds(slot));

        // Only a pull that presses the two together can end their bouncing; free balls fall alike.
        let loss = 1.0 - meeting.restitution;
        let centrifugal = match course.obstacle {
            Obstacle::Bowl { radius, .. } => course.velocity.length_squared() / radius,
            _ => 0.0,
        };
        let pressing = (self.gravity_strength + centrifugal) * if crowded { 1.0 } else { loss * loss };
        let pull = max(course.acceleration.dot(meeting.normal), pressing);
        let noise = SPEED_NOISE * self.faster_speed(pair);
        if meeting.closing <= max((2.0 * GENTLE_FALL * radius * pull).sqrt(), noise) {
            return (pull > 0.0 || centrifugal > 0.0).then_some(Kind::Gentle);
        }
        let max_hits = if crowded || loss > 1.0 - BOUNCY { MAX_HITS_CROWDED } else { MAX_HITS_FREE };
        let spent =
            pair.slots().any(|slot| self.balls.flight[slot].absorbed || self.balls.flight[slot].hits >= max_hits);
        let buried = gap < -BURIED * radius && meeting.time == self.geometry().clock(pair);
        Some(if spent || buried || loaded && meeting.restitution < BOUNCY { Kind::Soft } else { Kind::Bounce })
    }

    fn has_loaded_ball(&self, pair: &Pair) -> bool {
        pair.slots().any(|slot| self.balls.shape[slot].is_loaded())
    }

    fn faster_speed(&self, pair: &Pair) -> f32 {
        pair.slots().fold(0.0, |fastest, slot| max(fastest, self.balls.motion[slot].velocity.length_squared())).sqrt()
    }

    /// Queues the pair's next meeting in this step, if it has one that matters.
    #[inline]
    fn predict(&mut self, id: u32, pair: &Pair, now: f32) {
        let geometry = self.geometry();
        let course = geometry.course(pair);
        let Some(time) = course.meeting(max(now, geometry.clock(pair))) else { return };
        if !pair.is_solved() || self.meeting_at(id, &course, time).is_some_and(|meeting| meeting.kind != Kind::Gentle) {
            self.schedule(id, time);
        }
    }

    fn schedule(&mut self, subject: u32, time: f32) {
        // Adding zero turns −0 into 0.
        self.impacts.queue.push(Event { time: (time + 0.0).to_bits(), subject, tick: self.impacts.tick });
    }

    fn schedule_hop(&mut self, slot: usize, now: f32) {
        if let Some(time) = self.time_of_straying(slot, now) {
            self.schedule(Event::HOP | slot as u32, time);
        }
    }

    fn hop(&mut self, event: Event) {
        let slot = (event.subject - Event::HOP) as usize;
        let Flight { changed, hops, .. } = self.balls.flight[slot];
        if changed <= event.tick && hops < u8::MAX {
            self.void_predictions(slot);
            self.balls.flight[slot].hops += 1;
            self.renew_territory(slot, event.time());
            self.predict_all(slot, event.time());
        }
    }

    /// The ball's flight record, to be cleared when the step ends.
    fn flight_mut(&mut self, slot: usize) -> &mut Flight {
        let flight = &mut self.balls.flight[slot];
        if !std::mem::replace(&mut flight.listed, true) {
            self.impacts.touched.push(slot as u32);
        }
        flight
    }

    fn void_predictions(&mut self, slot: usize) {
        self.impacts.tick += 1;
        self.flight_mut(slot).changed = self.impacts.tick;
    }

    fn predict_all(&mut self, slot: usize, now: f32) {
        let mut cursor = self.pairs.cursor(slot);
        while let Some((id, pair)) = cursor.next(&self.pairs) {
            self.predict(id, &pair, now);
        }
        self.schedule_hop(slot, now);
    }

    fn describe(&self, meeting: &Meeting, impulse: f32) -> Impact {
        let pair = &self.pairs[meeting.pair];
        let (a, time) = (pair.a(), meeting.time);
        let shape = &self.balls.shape[a];
        let travel = (self.balls.motion[a].velocity + self.gravity * (0.5 * time * shape.falls)) * time;
        let point = self.balls.place[a].position() + travel + meeting.normal * shape.radius;
        let (ball, other, sign) = self.geometry().names(pair);
        Impact { ball, other, point, normal: meeting.normal * sign, speed: meeting.closing, impulse }
    }
}
