//! `roundel simulate`: runs a scene file and prints its frames.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use roundel_art::Picture;
use roundel_physics::SimdLevel;
use roundel_scene::{Runner, Scene};

use crate::args::SimulateArgs;
use crate::failure::Failure;
use crate::frame::{Frame, HitLine};
use crate::output::Output;
use crate::picture::{Camera, Format, PictureFile};
use crate::progress::Progress;

const GIF_FRAME_RATE: u32 = 30;

pub(crate) fn run(args: &SimulateArgs, simd: Option<SimdLevel>) -> Result<(), Failure> {
    let file = args.picture.as_deref().map(|path| picture_file(path, &args.scene)).transpose()?;
    let (name, mut runner) = load(&args.scene)?;
    runner.world_mut().set_sleep(!args.no_sleep);
    runner.world_mut().set_threads(args.threads.count());
    if let Some(level) = simd {
        runner.world_mut().set_simd_level(level);
    }
    let mut camera = file.as_ref().map(|file| Camera::new(file.format, args.steps, GIF_FRAME_RATE));
    let longest_side = if file.as_ref().is_some_and(|file| file.format == Format::Gif) { 640 } else { 1600 };
    let starting_size = Picture::size_for_world(runner.world(), longest_side);

    let (mut output, mut progress) = (Output::new(file.is_some()), Progress::new("step", args.steps));
    let (mut busy, mut hits) = (Duration::ZERO, args.hits.then(Vec::new));
    while runner.steps() < args.steps {
        if let Some(camera) = &mut camera {
            camera.film(runner.steps(), || Picture::of_world(runner.world(), starting_size))?;
        }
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
    output.json(&Frame::new(&runner, busy, hits))?;

    let Some((file, camera)) = file.zip(camera) else { return Ok(()) };
    let size = match file.format {
        Format::Png => Picture::size_for_world(runner.world(), longest_side),
        Format::Gif => starting_size,
    };
    file.save(&camera.finish(&Picture::of_world(runner.world(), size))?)
}

fn picture_file(path: &Path, scene: &Path) -> Result<PictureFile, Failure> {
    if fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(scene).is_ok_and(|scene| scene == path)) {
        return Err(Failure::in_file(path, "the picture would replace the scene"));
    }
    PictureFile::check(path)
}

/// What to call the file in a message, and its scene before the first step.
pub(crate) fn load(path: &Path) -> Result<(&Path, Runner), Failure> {
    let (name, scene) = if path == "-" {
        (Path::new("standard input"), Scene::read(io::stdin().lock()))
    } else {
        let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        (path, Scene::check_file_size(length).and_then(|()| Scene::read(file)))
    };
    scene.and_then(|scene| Ok((name, Runner::new(&scene)?))).map_err(|error| Failure::in_file(name, error))
}
