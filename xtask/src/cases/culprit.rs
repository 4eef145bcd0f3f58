//! Finds which of the tests in one input a program fails.

use std::time::Duration;

use tiltyard_input::format::Format;
use tiltyard_judge::{Basis, Checks, Decision, Effort, Judge, Oracle, Trial, Verdict};

/// It takes a run for each halving, so a case that is longer or slower than this is left alone.
const LONGEST_INPUT: usize = 1 << 20;
const LONGEST_RUN: Duration = Duration::from_millis(300);

/// Names the first test that fails, and gives its lines.
///
/// Nothing says which part of an output belongs to which test. So the program is run on the first
/// tests alone, and what it prints must be the start of the answer.
pub fn test(format: &Format, judge: &Judge, trial: &Trial) -> Option<String> {
    let Trial { input, answer, ruling } = trial;
    if input.len() > LONGEST_INPUT || ruling.usage.time > LONGEST_RUN {
        return None;
    }
    let cases = format.test_cases(input, true).filter(|cases| cases.tests.len() > 1)?;
    let count = cases.tests.len();
    let comparison = match judge.oracle() {
        Oracle::Tokens(comparison) | Oracle::StressFile(comparison, _) => Some(*comparison),
        Oracle::Checker(_) | Oracle::Interactor(..) => None,
    };
    let fails = |tests| {
        let checks = if ruling.is_found_by_checks { Checks::Always } else { Checks::Never };
        let effort = Effort { checks, asks_oracle: false, ..Effort::QUICK };
        let part = judge.rule(&cases.with(&cases.tests[..tests])?, None, effort).ok()?;
        match (ruling.verdict()?, answer) {
            (Verdict::WrongAnswer, Some(answer)) if ruling.basis == Basis::Answer => {
                let printed = part.output.split_ascii_whitespace().count();
                let start: Vec<_> = answer.split_ascii_whitespace().take(printed).collect();
                Some(matches!(
                    comparison?.judge(&part.output, &start.join(" ")),
                    Decision::Rejected(_)
                ))
            }
            (Verdict::RuntimeError, _) => Some(part.verdict() == Some(Verdict::RuntimeError)),
            _ => None,
        }
    };
    if !fails(count)? {
        return None;
    }
    let (mut passing, mut failing) = (0, count);
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        if fails(middle)? { failing = middle } else { passing = middle }
    }
    Some(format!("test {failing} of {count}:\n{}", cases.tests[passing].trim_end()))
}
