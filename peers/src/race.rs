//! Runs the contenders in turns of a few steps, so that whatever else the machine does slows them all alike.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Result;
use crate::contender::{Entry, Outcome};
use crate::engines::Engine;
use crate::workload::Workload;

/// Balls × steps in a turn: long enough that warming the cache is no part of it.
const TURN_WORK: u64 = 600_000;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub entry: Entry,
    pub seconds_per_step: f64,
    pub outcome: Outcome,
}

struct Runner {
    entry: Entry,
    child: Child,
    answers: BufReader<ChildStdout>,
    seconds: f64,
}

impl Runner {
    fn start(entry: Entry) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--contender").arg(serde_json::to_string(&entry)?);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("no pipe from a contender")?);
        let mut runner = Self { entry, child, answers, seconds: 0.0 };
        runner.run(0)?;
        Ok(runner)
    }

    fn run(&mut self, steps: u64) -> Result<f64> {
        writeln!(self.child.stdin.as_ref().ok_or("no pipe to a contender")?, "{steps}")?;
        self.answer()
    }

    fn answer<T: serde::de::DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line).map_err(|_| format!("{} stopped early", self.entry.engine.name()))?)
    }

    fn finish(mut self, steps: u64) -> Result<Row> {
        drop(self.child.stdin.take());
        let outcome = self.answer()?;
        self.child.wait()?;
        Ok(Row { entry: self.entry, seconds_per_step: self.seconds / steps as f64, outcome })
    }
}

fn race(workload: Workload, entries: impl Iterator<Item = Entry>) -> Result<Vec<Row>> {
    let mut runners = entries.map(Runner::start).collect::<Result<Vec<_>>>()?;
    let (timed, turn) = (workload.timed_steps(), (TURN_WORK / u64::from(workload.balls)).max(10));
    runners.iter_mut().try_for_each(|runner| runner.run(timed.start).map(drop))?;
    for start in timed.clone().step_by(turn as usize) {
        for runner in &mut runners {
            runner.seconds += runner.run(turn.min(timed.end - start))?;
        }
    }
    runners.into_iter().map(|runner| runner.finish(timed.end - timed.start)).collect()
}

/// A row for each engine and thread count, with the median of each figure.
pub fn medians(workload: Workload, engines: &[Engine], threads: &[u32], runs: u32) -> Result<Vec<Row>> {
    let entries = |seed| {
        threads
            .iter()
            .flat_map(move |&threads| engines.iter().map(move |&engine| Entry { workload, engine, threads, seed }))
    };
    let races = (1..=runs).map(|seed| race(workload, entries(seed.into()))).collect::<Result<Vec<_>>>()?;
    let row = |(index, first): (usize, &Row)| {
        let median = |figure: fn(&Row) -> Option<f64>| {
            let mut figures: Vec<f64> = races.iter().filter_map(|rows| figure(&rows[index])).collect();
            figures.sort_by(f64::total_cmp);
            figures.get(figures.len() / 2).copied()
        };
        let outcome = Outcome {
            overlap_p99: median(|row| Some(row.outcome.overlap_p99)).unwrap_or(f64::NAN),
            packing: median(|row| Some(row.outcome.packing)).unwrap_or(f64::NAN),
            energy_ratio: median(|row| row.outcome.energy_ratio),
            peak_bytes: median(|row| row.outcome.peak_bytes),
        };
        Row {
            entry: first.entry,
            seconds_per_step: median(|row| Some(row.seconds_per_step)).unwrap_or(f64::NAN),
            outcome,
        }
    };
    Ok(races[0].iter().enumerate().map(row).collect())
}
