//! `roundel simulate`: runs a scene file and prints its frames.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use roundel_physics::{Ball, SimdLevel};
use roundel_scene::{Hit, Runner, Scene};
use serde::{Serialize, Serializer};

use crate::args::SimulateArgs;
use crate::failure::Failure;
use crate::output::Output;
use crate::progress::Progress;

pub(crate) fn run(args: &SimulateArgs, simd: Option<SimdLevel>) -> Result<(), Failure> {
    let (name, scene) = load(&args.scene)?;
    let mut runner = Runner::new(&scene).map_err(|error| Failure::in_file(name, error))?;
    drop(scene);
    if let Some(level) = simd {
        runner.set_simd_level(level);
    }
    let (mut output, mut progress) = (Output::new(), Progress::new("step", args.steps));
    let (mut busy, mut hits) = (Duration::ZERO, args.hits.then(Vec::new));
    while runner.steps() < args.steps {
        let start = Instant::now();
        runner.step().map_err(|error| Failure::in_file(name, error))?;
        busy += start.elapsed();
        if let Some(hits) = &mut hits {
            hits.extend(runner.hits().map(HitLine::from));
        }
        let step = runner.steps();
        if step < args.steps && args.every.is_some_and(|every| step.is_multiple_of(every)) {
            progress.clear();
            output.json(&Frame::new(&runner, busy, hits.as_mut().map(std::mem::take)))?;
        }
        progress.update(step);
    }
    progress.clear();
    output.json(&Frame::new(&runner, busy, hits))
}

/// The scene, and what to call its file in a message.
fn load(path: &Path) -> Result<(&Path, Scene), Failure> {
    let (name, scene) = if path == "-" {
        (Path::new("standard input"), Scene::read(io::stdin().lock()))
    } else {
        let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        (path, Scene::check_file_size(length).and_then(|()| Scene::read(file)))
    };
    scene.map(|scene| (name, scene)).map_err(|error| Failure::in_file(name, error))
}

#[derive(Serialize)]
struct Frame<'a> {
    step: u64,
    seconds: f64,
    awake: usize,
    hash: String,
    #[serde(serialize_with = "stream_balls")]
    balls: &'a Runner,
    #[serde(skip_serializing_if = "Option::is_none")]
    hits: Option<Vec<HitLine>>,
}

impl<'a> Frame<'a> {
    fn new(runner: &'a Runner, busy: Duration, hits: Option<Vec<HitLine>>) -> Self {
        let world = runner.world();
        let hash = format!("{:016x}", world.state_hash());
        Self { step: runner.steps(), seconds: busy.as_secs_f64(), awake: world.ball_count(), hash, balls: runner, hits }
    }
}

#[derive(Serialize)]
struct BallLine {
    id: usize,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    angle: f32,
    spin: f32,
    radius: f32,
}

fn stream_balls<S: Serializer>(runner: &&Runner, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(runner.balls().map(|(id, Ball { position, velocity, angle, spin, radius, .. })| BallLine {
        id,
        x: position.x,
        y: position.y,
        vx: velocity.x,
        vy: velocity.y,
        angle,
        spin,
        radius,
    }))
}

#[derive(Serialize)]
struct HitLine {
    step: u64,
    a: usize,
    b: Option<usize>,
    impulse: f32,
}

impl From<Hit> for HitLine {
    fn from(Hit { step, a, b, impulse, .. }: Hit) -> Self {
        Self { step, a, b, impulse }
    }
}
