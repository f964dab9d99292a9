//! The scenes, and which of their steps are timed.

use std::ops::Range;

use clap::ValueEnum;
use roundel_physics::{BallDef, Vec2};
use roundel_scene::{Benchmark, Scene};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum Kind {
    Pile,
    Fruit,
    Tilt,
    Gas,
    Rain,
    /// The gas, with radii from 0.4 to 77
    Mixed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Workload {
    pub kind: Kind,
    pub balls: u32,
}

impl Workload {
    pub fn name(self) -> String {
        format!("{:?} {}", self.kind, self.balls).to_lowercase()
    }

    pub fn scene(self, seed: u64) -> Scene {
        let make = |benchmark: Benchmark| benchmark.scene(self.balls as usize, seed);
        match self.kind {
            Kind::Pile => make(Benchmark::Pile),
            Kind::Fruit => make(Benchmark::Fruit),
            Kind::Tilt => make(Benchmark::Tilt),
            Kind::Gas => make(Benchmark::Gas),
            Kind::Rain => make(Benchmark::Rain),
            Kind::Mixed => mixed(&make(Benchmark::Gas).balls, seed),
        }
    }

    /// Rain is timed once its pile has settled.
    pub fn timed_steps(self) -> Range<u64> {
        if self.sleeps() { 900..1800 } else { 0..600 }
    }

    pub fn sleeps(self) -> bool {
        self.kind == Kind::Rain
    }

    /// Whether the peers' firm settings are the ones to beat. A gas needs no firmness, and in rain it is sleep that counts.
    pub fn needs_firmness(self) -> bool {
        matches!(self.kind, Kind::Pile | Kind::Fruit | Kind::Tilt)
    }
}

/// Scales a gas's balls to the cells of a row of quadtrees, so that each octave of size has about a tenth of the area.
fn mixed(gas: &[BallDef], seed: u64) -> Scene {
    const LARGEST_CELL: f32 = 256.0;
    let mut random = oorandom::Rand32::new(seed);
    let (mut cells, mut tiles, mut balls) = (Vec::new(), 0_u16, Vec::new());
    while let Some(&model) = gas.get(balls.len()) {
        let (corner, side) = cells.pop().unwrap_or_else(|| {
            tiles += 1;
            (Vec2::new(LARGEST_CELL * f32::from(tiles - 1), 0.0), LARGEST_CELL)
        });
        let half = 0.5 * side;
        if side == 2.0 || balls.is_empty() || random.rand_range(0..10) == 0 {
            let mut ball = model.velocity(model.velocity / half);
            (ball.position, ball.radius) = (corner + Vec2::new(half, half), model.radius * half);
            balls.push(ball);
        } else {
            cells.extend(
                [(0.0, 0.0), (half, 0.0), (0.0, half), (half, half)].map(|shift| (corner + shift.into(), half)),
            );
        }
    }
    let mut scene = Scene::new(LARGEST_CELL * f32::from(tiles), LARGEST_CELL);
    scene.balls = balls;
    scene
}
