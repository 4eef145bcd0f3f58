//! One program's times on one family.

use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_judge::programs::{CommandLine, process};
use tiltyard_judge::{Effort, Fault, Limits, Measure, Ruling, Verdict, show};

use super::growth::{Growth, Point};
use crate::setup::Setup;
use crate::terminal;

/// A run this long shows the growth well enough.
const SLOW: Duration = Duration::from_millis(250);
/// A program expected to take this many times the limit is not waited for.
const HOPELESS: f64 = 3.0;
const REPEAT_TIME: Duration = Duration::from_millis(150);
const MAX_REPEATS: usize = 25;

pub struct Series<'a> {
    pub name: &'static str,
    program: &'a CommandLine,
    pub points: Vec<Point>,
    /// At a legal size.
    pub failure: Option<(usize, Fault)>,
    pub has_ended: bool,
}

pub const FLOOR: &str = "floor";

impl<'a> Series<'a> {
    pub fn new(name: &'static str, program: &'a CommandLine) -> Self {
        Self { name, program, points: Vec::new(), failure: None, has_ended: false }
    }

    pub fn wants(&self, size: usize, legal: usize, limits: Limits) -> bool {
        let is_slow =
            self.points.last().is_some_and(|it| it.usage.time > self.points[0].usage.time + SLOW);
        let is_hopeless = || {
            let expected = Growth::of(&self.points).seconds_at(legal);
            expected.is_some_and(|seconds| seconds > HOPELESS * limits.time.as_secs_f64())
        };
        self.failure.is_none() && !self.has_ended && (!is_slow || size == legal && !is_hopeless())
    }

    /// One checked run, with the time of the fastest of several: noise only ever adds.
    pub fn measure(&self, setup: &Setup, input: &str, answer: Option<&str>) -> Result<Ruling> {
        let judge = setup.judge(self.program.clone())?;
        let (started, limits) = (Instant::now(), judge.limits());
        let effort = Effort { asks_oracle: self.name != FLOOR, ..Effort::USUAL };
        let mut ruling = judge.rule(input, answer, effort)?;
        for repeat in 0..MAX_REPEATS {
            let has_enough =
                started.elapsed() > REPEAT_TIME && (repeat >= 2 || ruling.usage.time > SLOW);
            if ruling.fault.is_some() || has_enough {
                break;
            }
            let run = process::run(self.program, input.as_bytes(), limits, Measure::No)?;
            (ruling.usage.time, ruling.fault) = (ruling.usage.time.min(run.usage.time), run.fault);
        }
        Ok(ruling)
    }

    /// Whether the program passes at the largest legal size. Only a run at that size can say yes.
    pub fn verdict(&self, legal: usize, limits: Limits) -> (bool, String) {
        let limit = format!("the time limit of {} s", show::seconds(limits.time));
        let measured = self.points.iter().find(|point| point.size == legal);
        let reason = match (&self.failure, measured) {
            (None, Some(point)) => {
                return (
                    true,
                    format!("{limit} holds at n = {legal}: {}", terminal::time(point.usage.time)),
                );
            }
            (Some((size, fault)), _) if fault.verdict == Verdict::TimeLimit => {
                format!("{limit} does not hold: it is exceeded at n = {size}")
            }
            (Some((size, fault)), _) => format!("{} at n = {size}: {fault}", fault.verdict),
            (None, None) => {
                let seconds = Growth::of(&self.points).seconds_at(legal).unwrap_or(f64::INFINITY);
                format!("{limit} will not hold at n = {legal}: expect about {seconds:.1} s")
            }
        };
        (false, reason)
    }
}
