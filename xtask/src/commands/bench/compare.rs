//! Two whole programs on each large input: checked first, then timed in turns.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use tiltyard_input::Draw;
use tiltyard_judge::programs::{CommandLine, process};
use tiltyard_judge::{Effort, Fault, Limits, Measure};

use super::args::Args;
use super::programs::{Programs, refuse_to_time};
use super::ratio::{Ratio, median};
use crate::large::{Data, LargeInput, NO_FAMILIES};
use crate::problem::Problem;
use crate::setup::Setup;
use crate::status::Status;
use crate::terminal;

/// Timing goes on until the noise is this low, for at least the least time and at most the most.
const WANTED_NOISE: f64 = 0.02;
const LEAST_TIME: Duration = Duration::from_secs(1);
const MOST_TIME: Duration = Duration::from_secs(15);

const NAMES: [&str; 3] = ["our program", "the other program", "the floor"];
const HEADER: [&str; 10] = [
    "problem",
    "input",
    "ours",
    "other",
    "floor",
    "other/ours",
    "95% interval",
    "ours is",
    "our memory",
    "other's",
];

struct Comparison {
    /// Medians, in the order of `NAMES`.
    seconds: [f64; 3],
    peak_bytes: [Option<u64>; 3],
    ratio: Ratio,
    over_floor: f64,
}

pub fn run(args: &Args, problem: &Problem, setup: &Setup, programs: &Programs) -> Result<Status> {
    let Some(data) = Data::make(setup)? else { return problem.not_checked(NO_FAMILIES) };
    data.store(false)?;
    let other = programs.other.as_ref().context("there is nothing to compare with")?;
    let programs = [&programs.ours, other, &programs.floor];
    let (id, limits) = (problem.id(), data.judge.limits());

    let mut peaks = Vec::new();
    for input in &data.inputs {
        match check(setup, programs, input, limits) {
            Ok(peak_bytes) => peaks.push(peak_bytes),
            Err(error) => {
                let status = no_time(id, input, error)?;
                let file = data.folder.join(format!("{}.in", input.family));
                terminal::progress(format_args!("  input     {}", terminal::path(&file)));
                if !data.has_reference {
                    terminal::progress(
                        "  note      the expected answer is our program's, so where the two differ, either may be wrong",
                    );
                }
                return Ok(status);
            }
        }
    }
    let (mut rows, mut status) = (Vec::new(), Status::Ok);
    let bar = terminal::bar(id, peaks.len() as u64);
    for (input, peak_bytes) in bar.wrap_iter(data.inputs.iter().zip(peaks)) {
        let comparison = match time(programs, input, limits, peak_bytes) {
            Ok(comparison) => comparison,
            Err(error) => return no_time(id, input, error),
        };
        let (ratio, family) = (comparison.ratio, &input.family);
        let slowdown = 100.0 * (1.0 / ratio.middle - 1.0);
        if let Some(most) =
            args.max_slowdown.filter(|&it| slowdown > it && ratio.verdict() == "slower")
        {
            let text =
                format!("{id}, {family}: {slowdown:.1}% slower, and at most {most}% is allowed");
            bar.suspend(|| terminal::progress(text));
            status = Status::Failed;
        }
        match args.json {
            true => bar.suspend(|| terminal::result(comparison.json(id, family))),
            false => rows.push(comparison.row(id, family)),
        }
    }
    if !args.json {
        terminal::result(format_args!("{}\n", terminal::table(&HEADER, rows)));
    }
    Ok(status)
}

/// A program's fault is a verdict; any other error stays one.
fn no_time(id: &str, input: &LargeInput, error: anyhow::Error) -> Result<Status> {
    let Some(Blamed { who, fault }) = error.downcast_ref() else { return Err(error) };
    Ok(refuse_to_time(id, who, &input.family, fault))
}

#[derive(Debug)]
struct Blamed {
    who: &'static str,
    fault: Fault,
}

impl std::fmt::Display for Blamed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.who, self.fault)
    }
}

fn blame(program: usize, fault: Option<Fault>) -> Result<()> {
    fault.map_or(Ok(()), |fault| Err(anyhow::anyhow!(Blamed { who: NAMES[program], fault })))
}

/// Requires right answers, and gives each program's peak memory.
fn check(
    setup: &Setup,
    programs: [&CommandLine; 3],
    input: &LargeInput,
    limits: Limits,
) -> Result<[Option<u64>; 3]> {
    let mut peaks = [None; 3];
    // The floor gives no answer.
    for (at, asks_oracle) in [true, true, false].into_iter().enumerate() {
        let judge = setup.judge_within(programs[at].clone(), limits)?;
        let ruling = judge.rule(
            &input.text,
            Some(&input.answer),
            Effort { asks_oracle, ..Effort::USUAL },
        )?;
        blame(at, ruling.fault)?;
        peaks[at] = ruling.usage.peak_bytes;
    }
    Ok(peaks)
}

/// Each round runs all three in a random order, so that a drifting machine slows them alike.
fn time(
    programs: [&CommandLine; 3],
    input: &LargeInput,
    limits: Limits,
    peak_bytes: [Option<u64>; 3],
) -> Result<Comparison> {
    let draw = &mut Draw::seeded(RandomState::new().hash_one(()));
    let (mut rounds, started) = (Vec::<[f64; 3]>::new(), Instant::now());
    let ratio =
        |rounds: &[[f64; 3]], a: usize, b: usize| Ratio::of(rounds.iter().map(|it| (it[a], it[b])));
    loop {
        let (mut order, mut round) = ([0, 1, 2], [0.0; 3]);
        draw.shuffle(&mut order);
        for at in order {
            let run = process::run(programs[at], input.text.as_bytes(), limits, Measure::No)?;
            blame(at, run.fault)?;
            round[at] = run.usage.time.as_secs_f64();
        }
        rounds.push(round);
        if rounds.len() % Ratio::MIN_PAIRS != 0 || started.elapsed() < LEAST_TIME {
            continue;
        }
        let found = ratio(&rounds, 1, 0);
        let is_plain = found.low > 1.5 || found.high < 1.0 / 1.5;
        if found.noise() <= WANTED_NOISE || is_plain || started.elapsed() > MOST_TIME {
            let seconds =
                [0, 1, 2].map(|at| median(&mut rounds.iter().map(|it| it[at]).collect::<Vec<_>>()));
            return Ok(Comparison {
                seconds,
                peak_bytes,
                ratio: found,
                over_floor: ratio(&rounds, 0, 2).middle,
            });
        }
    }
}

impl Comparison {
    fn row(&self, id: &str, family: &str) -> Vec<String> {
        let [ours, other, floor] =
            self.seconds.map(|it| terminal::time(Duration::from_secs_f64(it)));
        let [our_memory, other_memory, _] = self.peak_bytes.map(terminal::memory);
        let Ratio { middle, low, high } = self.ratio;
        let ours = format!("{ours} ({:.2}× floor)", self.over_floor);
        let (ratio, interval) = (format!("{middle:.2}"), format!("{low:.2} to {high:.2}"));
        let verdict = self.ratio.verdict().into();
        vec![
            id.into(),
            family.into(),
            ours,
            other,
            floor,
            ratio,
            interval,
            verdict,
            our_memory,
            other_memory,
        ]
    }

    fn json(&self, id: &str, family: &str) -> serde_json::Value {
        let (Ratio { middle, low, high }, [ours, other, floor]) = (self.ratio, self.seconds);
        json!({
            "problem": id, "input": family,
            "ratio": middle, "low": low, "high": high, "verdict": self.ratio.verdict(),
            "seconds": ours, "other_seconds": other, "floor_seconds": floor,
            "peak_bytes": self.peak_bytes[0], "other_peak_bytes": self.peak_bytes[1],
        })
    }
}
