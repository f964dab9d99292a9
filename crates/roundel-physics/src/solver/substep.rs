//! The inner loops: blows, warm start and solve.

use super::Group;
use super::firmness::Springs;
use super::lanes::{Batch, RollingBatch};
use super::seating::SOLO;
use crate::gather::{gather, scatter};
use crate::simd::{Simd, Token, Wide, dispatch, greater, splat, within};
use crate::store::Motion;

/// Batches that go through each stage together. One alone is a long chain of waits, which a short loop overlaps.
const RUN: usize = 8;

/// Eight pairs' motions, as their fields: x, y, rim speed and inverse mass.
#[derive(Clone, Copy)]
struct Ends<S: Simd> {
    a: [Wide<S>; 4],
    b: [Wide<S>; 4],
}

impl<S: Simd> Ends<S> {
    #[inline(always)]
    fn load(simd: S, batch: &Batch, motion: &[Motion]) -> Self {
        Self { a: gather(simd, motion, &batch.a), b: gather(simd, motion, &batch.b) }
    }

    #[inline(always)]
    fn store(self, simd: S, batch: &Batch, motion: &mut [Motion]) {
        scatter(simd, self.a, motion, &batch.a);
        scatter(simd, self.b, motion, &batch.b);
    }

    /// How fast the two part, and how fast their rims slip.
    #[inline(always)]
    fn relative(&self, normal_x: Wide<S>, normal_y: Wide<S>) -> (Wide<S>, Wide<S>) {
        let (x, y) = (self.b[0] - self.a[0], self.b[1] - self.a[1]);
        (x * normal_x + y * normal_y, (y * normal_x - x * normal_y) - (self.a[2] + self.b[2]))
    }

    #[inline(always)]
    fn push(&mut self, normal_x: Wide<S>, normal_y: Wide<S>, normal: Wide<S>, tangent: Wide<S>) {
        let (x, y) = (normal * normal_x - tangent * normal_y, normal * normal_y + tangent * normal_x);
        // A disc's rim answers a tangent impulse twice as readily as its centre does.
        let rim = tangent + tangent;
        let ([a_x, a_y, a_rim, a_inverse], [b_x, b_y, b_rim, b_inverse]) = (self.a, self.b);
        self.a = [a_x - x * a_inverse, a_y - y * a_inverse, a_rim - rim * a_inverse, a_inverse];
        self.b = [b_x + x * b_inverse, b_y + y * b_inverse, b_rim - rim * b_inverse, b_inverse];
    }

    #[inline(always)]
    fn twist(&mut self, simd: S, rolling: &RollingBatch, impulse: Wide<S>) {
        let rim = impulse + impulse;
        self.a[2] -= rim * rolling.a_ratio.load(simd) * self.a[3];
        self.b[2] += rim * rolling.b_ratio.load(simd) * self.b[3];
    }

    /// For discs the normal and the tangent do not affect each other, so both are solved from one reading.
    #[inline(always)]
    fn solve(&mut self, simd: S, batch: &mut Batch, keep: f32, drift_scale: f32) {
        let (normal_x, normal_y, mass) = (batch.normal_x.load(simd), batch.normal_y.load(simd), batch.mass.load(simd));
        let (parting, slip) = self.relative(normal_x, normal_y);

        let parting = parting + (batch.bias.load(simd) + batch.drift.load(simd) * drift_scale);
        let old_normal = batch.normal_impulse.load(simd);
        let normal = greater((old_normal - mass * parting) * keep, splat(simd, 0.0));

        let old_tangent = batch.tangent_impulse.load(simd);
        let tangent = within(old_tangent - mass * (1.0 / 3.0) * slip, normal * batch.friction.load(simd));

        batch.normal_impulse.store(normal);
        batch.tangent_impulse.store(tangent);
        self.push(normal_x, normal_y, normal - old_normal, tangent - old_tangent);
    }

    /// Stops what is closing, with friction, and remembers nothing.
    #[inline(always)]
    fn absorb(&mut self, simd: S, batch: &Batch) {
        let (normal_x, normal_y, mass) = (batch.normal_x.load(simd), batch.normal_y.load(simd), batch.mass.load(simd));
        let (parting, slip) = self.relative(normal_x, normal_y);
        let normal = greater(-mass * (parting + batch.drift.load(simd)), splat(simd, 0.0));
        self.push(normal_x, normal_y, normal, within(mass * (-1.0 / 3.0) * slip, normal * batch.friction.load(simd)));
    }

    #[inline(always)]
    fn resist_rolling(&mut self, simd: S, batch: &Batch, rolling: &mut RollingBatch) {
        let roll = self.b[2] * rolling.b_ratio.load(simd) - self.a[2] * rolling.a_ratio.load(simd);
        let (old, limit) =
            (rolling.impulse.load(simd), batch.normal_impulse.load(simd) * rolling.resistance.load(simd));
        let impulse = within(old - rolling.mass.load(simd) * roll, limit);
        rolling.impulse.store(impulse);
        self.twist(simd, rolling, impulse - old);
    }
}

impl Group {
    /// Spreads blows by one sweep.
    #[inline(never)]
    pub(super) fn absorb(&self, token: Token, motion: &mut [Motion]) {
        dispatch!(token, simd => self.absorb_on(simd, motion));
    }

    /// Applies the impulses that the last step ended with.
    #[inline(never)]
    pub(super) fn warm_start(&self, token: Token, motion: &mut [Motion]) {
        dispatch!(token, simd => self.warm_start_on(simd, motion));
    }

    #[inline(never)]
    pub(super) fn substep(&mut self, token: Token, motion: &mut [Motion], springs: &Springs, substep: u32) {
        dispatch!(token, simd => self.substep_on(simd, motion, springs, substep));
    }

    #[inline(always)]
    fn absorb_on<S: Simd>(&self, simd: S, motion: &mut [Motion]) {
        for colour in &self.colours {
            for batch in &colour.batches {
                let mut ends = Ends::load(simd, batch, motion);
                ends.absorb(simd, batch);
                ends.store(simd, batch, motion);
            }
        }
    }

    #[inline(always)]
    fn warm_start_on<S: Simd>(&self, simd: S, motion: &mut [Motion]) {
        for colour in &self.colours {
            for (index, batch) in colour.batches.iter().enumerate() {
                let mut ends = Ends::load(simd, batch, motion);
                let (normal, tangent) = (batch.normal_impulse.load(simd), batch.tangent_impulse.load(simd));
                ends.push(batch.normal_x.load(simd), batch.normal_y.load(simd), normal, tangent);
                if let Some(rolling) = colour.rolling.get(index) {
                    ends.twist(simd, rolling, rolling.impulse.load(simd));
                }
                ends.store(simd, batch, motion);
            }
        }
    }

    #[inline(always)]
    fn substep_on<S: Simd>(&mut self, simd: S, motion: &mut [Motion], springs: &Springs, substep: u32) {
        if substep > 0 {
            self.tracks.advance(simd, motion, springs);
        }
        // A gap that closes at its drift speed adds to the motion through the distance moved, too.
        let drift_scale = 1.0 + springs.rate * springs.seconds * substep as f32;
        let (keep, mut ends) = (springs.keep, [Ends { a: [splat(simd, 0.0); 4], b: [splat(simd, 0.0); 4] }; RUN]);
        for (index, colour) in self.colours.iter_mut().enumerate() {
            let length = if index == usize::from(SOLO) { 1 } else { RUN };
            let mut rolling = colour.rolling.chunks_mut(length);
            for run in colour.batches.chunks_mut(length) {
                for (ends, batch) in ends.iter_mut().zip(&*run) {
                    *ends = Ends::load(simd, batch, motion);
                }
                for (ends, batch) in ends.iter_mut().zip(&mut *run) {
                    ends.solve(simd, batch, keep, drift_scale);
                }
                for ((ends, batch), rolling) in ends.iter_mut().zip(&*run).zip(rolling.next().unwrap_or_default()) {
                    ends.resist_rolling(simd, batch, rolling);
                }
                for (ends, batch) in ends.iter().zip(&*run) {
                    ends.store(simd, batch, motion);
                }
            }
        }
    }
}
