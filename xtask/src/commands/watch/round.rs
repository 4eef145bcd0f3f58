//! One round, in its own process: the stages in order, until one fails.

use std::time::Duration;

use anyhow::{Context, Result};
use tiltyard_judge::programs::CommandLine;
use tiltyard_judge::{Effort, Fault, Verdict, os, show};

use super::messages::{Event, Order, Stage, StageResult};
use crate::cases::{self, Cases};
use crate::flags::Flags;
use crate::problem::Problem;
use crate::setup::Setup;
use crate::status::Status;
use crate::stress_run::{self, Outcome, Report};
use crate::submission;
use crate::terminal;

/// So many failing cases are shown, one at a time.
const MOST_FAILURES: usize = 10;
const STRESS_CASES: u64 = 2000;
const STRESS_TIME: Duration = Duration::from_secs(3);
/// Of the small cases. With the later stages in proportion, a search takes about a minute and a half.
const SEARCH_TIME: Duration = Duration::from_secs(20);

pub fn run(order: Order) -> Result<Status> {
    let problem = order.problem;
    let flags = Flags::default();
    let setup = Setup::new(Some(&problem), &flags)?;
    let mut round = Round { problem: &problem, setup: &setup, seed: order.seed, quick: None };
    for stage in order.stages {
        let found = match stage {
            Stage::Build => round.quick_build().map(|_| StageResult::Passed("ok".into())),
            Stage::Cases => round.cases(),
            Stage::Bundle => round.bundle(),
            Stage::Stress => round.stress(round.seed, Some(STRESS_CASES), STRESS_TIME),
            Stage::Search => {
                os::lower_priority();
                round.stress(round.seed + 1, None, SEARCH_TIME)
            }
        };
        let result = found.unwrap_or_else(|error| {
            terminal::error(&error);
            StageResult::Failed("error".into())
        });
        let has_failed = matches!(result, StageResult::Failed(_));
        Event::Ended(stage, result).send()?;
        if has_failed {
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Ok)
}

struct Round<'a> {
    problem: &'a Problem,
    setup: &'a Setup<'a>,
    seed: u64,
    quick: Option<CommandLine>,
}

impl Round<'_> {
    fn quick_build(&mut self) -> Result<CommandLine> {
        let built = match self.quick.take() {
            Some(built) => built,
            None => self.setup.quick_program()?,
        };
        Ok(self.quick.insert(built).clone())
    }

    fn cases(&mut self) -> Result<StageResult> {
        let Cases { list, reason_for_none } = Cases::of(self.setup)?;
        if list.is_empty() {
            terminal::warning(format_args!("not checked: {reason_for_none}"));
            return Ok(StageResult::Unchecked("none".into()));
        }
        let (judge, mut passed) = (self.setup.judge(self.quick_build()?)?, 0);
        let (mut release, mut failures) = (None, Vec::new());
        let mut quick_trials = cases::run_all(&judge, &list).map(|(_, trial)| trial);
        for case in &list {
            let mut trial = match &release {
                None => quick_trials.next().context("each case has a trial")??,
                Some(release) => case.run(release, Effort::USUAL)?,
            };
            // Code that is not optimised takes more time and more stack.
            if release.is_none() && trial.ruling.fault.as_ref().is_some_and(Fault::is_exhaustion) {
                let release = release.insert(self.setup.judge(self.setup.program()?)?);
                trial = case.run(release, Effort::USUAL)?;
            }
            let name = show::line(&case.name, 80);
            if let Some((verdict, why)) = trial.verdict().zip(cases::failure(
                self.setup,
                release.as_ref().unwrap_or(&judge),
                case,
                &trial,
            )) {
                if !failures.is_empty() {
                    Event::NextFailure.send()?;
                }
                terminal::result(format_args!("{name}: {}\n\n{why}", terminal::bad(verdict)));
                terminal::result(format_args!(
                    "  {}",
                    submission::way_out(verdict, judge.oracle())
                ));
                failures.push(format!("{verdict} on {name}"));
                // Each further one could take the whole time limit again.
                if failures.len() == MOST_FAILURES || verdict == Verdict::TimeLimit {
                    break;
                }
            } else if let Some(remark) = cases::remark(&trial) {
                terminal::result(format_args!("{name}:\n{}", remark.trim_end()));
            }
            passed += usize::from(!trial.ruling.is_unchecked());
        }
        match &failures[..] {
            [] => {}
            [only] => return Ok(StageResult::Failed(only.clone())),
            [first, rest @ ..] => {
                return Ok(StageResult::Failed(format!("{first}, and {} more", rest.len())));
            }
        }
        Ok(match (passed, list.len() - passed) {
            (_, 0) => StageResult::Passed(format!("{passed} passed")),
            (0, _) => StageResult::Unchecked("no answer".into()),
            (_, rest) => StageResult::Passed(format!("{passed} passed, {rest} not checked")),
        })
    }

    fn bundle(&self) -> Result<StageResult> {
        let handed = submission::prepare(self.setup, &Default::default())?;
        let Some(submission::Handed { text, sources, passed_a_case, .. }) = handed else {
            // A file with headers of its own is still worth stressing.
            return Ok(match self.problem.lone_file() {
                Some(_) => StageResult::Unchecked("not fit to submit".into()),
                None => StageResult::Failed("not written".into()),
            });
        };
        let size = text.len();
        Event::Bundled { text, sources }.send()?;
        Ok(match passed_a_case {
            true => StageResult::Passed(format!("{size} bytes")),
            false => StageResult::Unchecked(format!("{size} bytes, only compiled")),
        })
    }

    fn stress(&self, seed: u64, cases: Option<u64>, time: Duration) -> Result<StageResult> {
        if !self.setup.has_generated_inputs()? {
            return Ok(StageResult::no_inputs());
        }
        let bundle = self.problem.package().is_some();
        let options = stress_run::Options { cases, time: Some(time), bundle, ..Default::default() };
        let mut report = Report::new(self.problem.id(), seed);
        stress_run::stress(self.setup, &options, &mut report)?;
        report.conclude(false, false);
        terminal::result(report.findings().trim_end());
        let ledger = &report.ledger;
        let (checked, rest) = (ledger.answers_checked(), ledger.limits_only());
        let counts = format!("{checked} answers checked, {rest} not");
        Ok(match report.outcome {
            Outcome::Ok if ledger.has_checked_answers() => {
                StageResult::Passed(format!("ok: {counts}"))
            }
            Outcome::Ok if ledger.is_against_a_copy => {
                StageResult::Unchecked("no crash: compared only with a copy".into())
            }
            Outcome::Ok => StageResult::Unchecked(format!("no crash: {counts}")),
            Outcome::Failed { verdict, input_file, .. } => {
                Event::Found(input_file).send()?;
                StageResult::Failed(verdict.to_string())
            }
            Outcome::NotChecked | Outcome::Interrupted => {
                StageResult::Unchecked("not checked".into())
            }
        })
    }
}
