//! One engine on one scene, in a process of its own so that its memory can be measured.
//!
//! Each line of input asks for a number of steps, and is answered with the seconds that they took. The end of the
//! input is answered with the [`Outcome`].

use std::time::Instant;

use roundel_scene::Quality;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::engines::Engine;
use crate::workload::Workload;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub workload: Workload,
    pub engine: Engine,
    pub threads: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub overlap_p99: f64,
    pub packing: f64,
    pub energy_ratio: Option<f64>,
    /// How far the resident memory rose. Only Linux tells.
    pub peak_bytes: Option<f64>,
}

pub fn serve(entry: &Entry) -> Result<()> {
    // On the pool's own thread, one thread really is one, with no hand-offs.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(entry.threads as usize).use_current_thread();
    pool.build_global()?;
    let scene = entry.workload.scene(entry.seed);
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| status_bytes("VmRSS:"));
    let mut simulation = entry.engine.load(&scene, entry.workload.sleeps(), entry.threads)?;
    for line in std::io::stdin().lines() {
        let (steps, start) = (line?.parse::<u64>()?, Instant::now());
        (0..steps).try_for_each(|_| simulation.step())?;
        println!("{}", start.elapsed().as_secs_f64());
    }
    let peak_bytes = status_bytes("VmHWM:").zip(before).map(|(peak, before)| peak - before);
    let Quality { overlap_p99, packing, energy_ratio, .. } = Quality::measure(&scene, simulation.discs());
    println!("{}", serde_json::to_string(&Outcome { overlap_p99, packing, energy_ratio, peak_bytes })?);
    Ok(())
}

fn status_bytes(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(1024.0 * kilobytes.parse::<f64>().ok()?)
}
