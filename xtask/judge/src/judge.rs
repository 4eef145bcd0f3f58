//! A program, an oracle and limits: takes an input, and gives a ruling.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{
    Cause, Decision, Fault, Helper, Limits, Measure, Oracle, Program, Ruling, Verdict, crash,
    interrupt,
};

#[derive(Clone)]
pub struct Subject {
    /// What time, memory and answers are judged by.
    pub optimised: Arc<dyn Program>,
    /// The same program with checks on, where it is built from source. Only its crashes count.
    pub checked: Option<Arc<dyn Program>>,
}

impl<P: Program + 'static> From<P> for Subject {
    fn from(program: P) -> Self {
        Self { optimised: Arc::new(program), checked: None }
    }
}

/// When a program is run again with checks on.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    Never,
    /// After a wrong answer or a crash, to find its line.
    OnFailure,
    Always,
}

/// How closely one input is looked at.
#[derive(Clone, Copy)]
pub struct Effort {
    pub measure: Measure,
    pub checks: Checks,
    pub asks_oracle: bool,
    /// Stops the program sooner than its time limit would.
    pub cut_off: Option<Duration>,
}

impl Effort {
    /// One run, and the oracle.
    pub const QUICK: Self =
        Self { measure: Measure::No, checks: Checks::Never, asks_oracle: true, cut_off: None };
    /// With its time and memory, and the line of a failure.
    pub const USUAL: Self =
        Self { measure: Measure::Yes, checks: Checks::OnFailure, ..Self::QUICK };
    /// Finds all that the checked build can, and times nothing.
    pub const SEARCH: Self = Self { checks: Checks::Always, ..Self::QUICK };
    pub const FULL: Self = Self { checks: Checks::Always, ..Self::USUAL };
}

/// It never changes, so threads share it.
#[derive(Clone)]
pub struct Judge {
    subject: Subject,
    oracle: Oracle,
    limits: Limits,
}

impl Judge {
    pub fn new(subject: impl Into<Subject>, oracle: Oracle, limits: Limits) -> Self {
        Self { subject: subject.into(), oracle, limits }
    }

    /// Another judge of the same program.
    pub fn under(&self, oracle: Oracle, limits: Limits) -> Self {
        Self::new(self.subject.clone(), oracle, limits)
    }

    pub fn oracle(&self) -> &Oracle {
        &self.oracle
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn may_share_files(&self) -> bool {
        self.subject.optimised.may_share_files()
    }

    /// The next run is in a fresh process, also for a function in a worker.
    pub fn restart(&self) {
        self.subject.optimised.restart();
    }

    /// An error is never the subject's fault: a helper failed, or nothing could be started.
    pub fn rule(&self, input: &str, answer: Option<&str>, effort: Effort) -> Result<Ruling> {
        let time = self.limits.time.min(effort.cut_off.unwrap_or(Duration::MAX));
        let limits = Limits { time, ..self.limits };
        let mut ruling = self.subject.optimised.run(input, answer, limits, effort.measure)?;
        if ruling.fault.is_none() && effort.asks_oracle {
            let (decision, basis) =
                self.oracle.decide(input, &ruling.output, answer).context(Helper::Checker)?;
            match decision {
                Decision::Accepted => ruling.basis = basis,
                Decision::Rejected(why) => {
                    ruling.basis = basis;
                    ruling.fault = Some(Fault::new(Verdict::WrongAnswer, why));
                }
                Decision::Unchecked => {}
            }
        }
        if ruling.is_unchecked() {
            ruling.fault = lost_thread(&ruling);
        }
        let wants_checks = match ruling.verdict() {
            None => effort.checks == Checks::Always,
            Some(Verdict::WrongAnswer | Verdict::RuntimeError) => effort.checks != Checks::Never,
            Some(_) => false,
        };
        match &self.subject.checked {
            Some(checked) if wants_checks => {
                self.rerun_with_checks(&**checked, input, answer, ruling)
            }
            _ => Ok(ruling),
        }
    }

    /// `None` if there is no build with checks on, or it does not end well.
    pub fn output_with_checks(&self, input: &str) -> Result<Option<String>> {
        let Some(checked) = &self.subject.checked else { return Ok(None) };
        let ruling = checked.run(input, None, self.limits.for_helpers(), Measure::No)?;
        Ok(ruling.fault.is_none().then_some(ruling.output))
    }

    /// An optimised build wraps round or reads past an array in silence.
    fn rerun_with_checks(
        &self,
        checked: &dyn Program,
        input: &str,
        answer: Option<&str>,
        ruling: Ruling,
    ) -> Result<Ruling> {
        let rerun = checked.run(input, answer, self.limits.for_helpers(), Measure::No);
        interrupt::check()?;
        // A failure that is known already outranks any trouble in explaining it.
        let rerun = if ruling.fault.is_some() { rerun.unwrap_or_default() } else { rerun? };
        let Some(crash) = rerun.fault else { return Ok(ruling) };
        // Checks take time, memory and stack of their own.
        if crash.verdict != Verdict::RuntimeError
            || matches!(crash.cause, Cause::Depth | Cause::Sanitizer)
        {
            return Ok(ruling);
        }
        let optimised = match &ruling.fault {
            Some(known) if known.is_like(&crash) => return Ok(ruling),
            Some(known) => format!("got {}: {}", known.verdict, known.headline()),
            None => "got through".into(),
        };
        let detail = format!("{crash}\nThis is with checks on. The optimised build {optimised}");
        let fault = Some(Fault { detail, ..crash });
        Ok(Ruling { fault, stderr: rerun.stderr, is_found_by_checks: true, ..ruling })
    }
}

/// A judge sees only the status 0 and the output, so a thread's crash counts where nothing has
/// accepted that output. Reading on until the input's end crashes too, but after the answers.
fn lost_thread(ruling: &Ruling) -> Option<Fault> {
    let fault =
        crash::has_lost_a_thread(&ruling.stderr).then(|| Fault::of_message(&ruling.stderr))?;
    let may_have_finished = fault.cause == Cause::Misread && !ruling.output.trim().is_empty();
    let detail = format!("a thread died, though the exit status is 0\n{}", fault.detail);
    (!may_have_finished).then_some(Fault { detail, ..fault })
}
