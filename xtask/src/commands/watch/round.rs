//! One round, in its own process: the stages in order, until one fails.

use std::time::Duration;

use anyhow::{Context, Result};
use tiltyard_judge::programs::CommandLine;
use tiltyard_judge::{Effort, Fault, show};

use super::messages::{Event, Order, Stage, StageResult};
use crate::cases::{self, Cases};
use crate::flags::Flags;
use crate::problem::ProblemCrate;
use crate::setup::Setup;
use crate::status::Status;
use crate::stress_run::{self, Outcome, Report};
use crate::submission::{self, Destination};
use crate::terminal;
use crate::workspace::Workspace;

const STRESS_CASES: u64 = 2000;
const STRESS_TIME: Duration = Duration::from_secs(3);

pub fn run(order: Order) -> Result<Status> {
    let workspace = Workspace::with_scratch(order.workspace, order.scratch);
    let package = workspace.find(&order.package)?;
    let problem = ProblemCrate::with_known(&workspace, package, &order.features);
    let flags = Flags::default();
    let setup = Setup::new(Some(&problem), &flags)?;
    let mut round = Round { problem: &problem, setup: &setup, seed: order.seed, quick: None };
    for stage in order.stages {
        let found = match stage {
            Stage::Build => round.quick_build().map(|_| StageResult::Passed("ok".into())),
            Stage::Cases => round.cases(),
            Stage::Bundle => round.bundle(),
            Stage::Stress => round.stress(),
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
    problem: &'a ProblemCrate<'a>,
    setup: &'a Setup<'a>,
    seed: u64,
    quick: Option<CommandLine>,
}

impl Round<'_> {
    fn quick_build(&mut self) -> Result<CommandLine> {
        let built = match self.quick.take() {
            Some(built) => built,
            None => CommandLine::program(&self.setup.builds()?.unoptimised()?),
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
        let mut release = None;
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
                terminal::result(format_args!("{name}: {}\n\n{why}", terminal::bad(verdict)));
                terminal::result(format_args!(
                    "  {}",
                    submission::way_out(verdict, judge.oracle())
                ));
                return Ok(StageResult::Failed(format!("{verdict} on {name}")));
            }
            if let Some(remark) = cases::remark(&trial) {
                terminal::result(format_args!("{name}:\n{}", remark.trim_end()));
            }
            passed += usize::from(!trial.ruling.is_unchecked());
        }
        Ok(match (passed, list.len() - passed) {
            (_, 0) => StageResult::Passed(format!("{passed} passed")),
            (0, _) => StageResult::Unchecked("no answer".into()),
            (_, rest) => StageResult::Passed(format!("{passed} passed, {rest} not checked")),
        })
    }

    fn bundle(&self) -> Result<StageResult> {
        let (options, destination) = (Default::default(), Destination::usual(self.problem)?);
        let handed =
            destination.replace(|| submission::hand_over(self.setup, &options, &destination));
        let Some(submission::Handed { text, sources, passed_a_case }) = handed? else {
            return Ok(StageResult::Failed("not written".into()));
        };
        let size = text.len();
        Event::Bundled { text, sources }.send()?;
        Ok(match passed_a_case {
            true => StageResult::Passed(format!("{size} bytes")),
            false => StageResult::Unchecked(format!("{size} bytes, only compiled")),
        })
    }

    fn stress(&self) -> Result<StageResult> {
        if !self.setup.has_generated_inputs()? {
            return Ok(StageResult::Unchecked("no format".into()));
        }
        let (cases, time) = (Some(STRESS_CASES), Some(STRESS_TIME));
        let options = stress_run::Options { cases, time, bundle: true, ..Default::default() };
        let mut report = Report::new(self.problem.id(), self.seed);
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
            Outcome::Ok => StageResult::Unchecked(format!("no crash: {counts}")),
            Outcome::Failed { verdict, .. } => StageResult::Failed(verdict.to_string()),
            Outcome::NotChecked | Outcome::Interrupted => {
                StageResult::Unchecked("not checked".into())
            }
        })
    }
}
