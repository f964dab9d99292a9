//! Runs every benchmark scene, and prints its speed and quality. Arguments: the ball count and the seed.

use std::error::Error;
use std::time::Instant;

use roundel_scene::{Benchmark, Quality, Runner};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let count = args.next().map_or(Ok(10_000), |count| count.parse())?;
    let seed = args.next().map_or(Ok(1), |seed| seed.parse())?;
    println!("scene  ms/step  overlap_p99  overlap_max  speed_p99  packing  escaped  energy_ratio");
    for kind in Benchmark::ALL {
        let scene = kind.scene(count, seed);
        let mut runner = Runner::new(&scene)?;
        let start = Instant::now();
        while runner.steps() < kind.steps() {
            runner.step()?;
        }
        let (name, ms) = (kind.name(), 1000.0 * start.elapsed().as_secs_f64() / kind.steps() as f64);
        let Quality { overlap_p99, overlap_max, speed_p99, packing, escaped, energy_ratio, .. } =
            Quality::measure(&scene, runner.world().balls());
        let energy = energy_ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.6}"));
        print!("{name:5} {ms:8.3} {overlap_p99:12.4} {overlap_max:12.4} {speed_p99:10.4} ");
        println!("{packing:8.3} {escaped:8} {energy:>13}");
    }
    Ok(())
}
