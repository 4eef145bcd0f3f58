//! Inputs from files, which a format reads and shrinks.

use anyhow::{Context, Result, ensure};
use tiltyard_judge::programs::Source;
use tiltyard_judge::{Fault, Trial, Verdict};

use super::counterexample::Counterexample;
use super::run::StressRun;
use super::shrinking;
use crate::cases::{CaseFiles, Cases};
use crate::terminal;

/// Goes through the saved cases of a problem that has a format. They try the format as much as the
/// solution: a mistyped bound would waste the whole run.
pub fn first_failure(run: &mut StressRun) -> Result<Option<Counterexample>> {
    let format = run.judge.helpers.format.clone();
    let Some(format) = format.filter(|_| run.setup.problem.is_some()) else { return Ok(None) };
    let cases = Cases::of(run.setup)?.list;
    // A format on the command line may be meant to be narrower than the statement.
    let misfit = cases.iter().try_for_each(|case| case.validate(&format));
    match misfit {
        Err(error) if run.setup.flags.input.is_some() => terminal::warning(terminal::plain(&error)),
        misfit => misfit?,
    }
    if run.options.family.is_some() {
        return Ok(None);
    }
    let mut judge = run.judge_of_binary(&Source::Saved)?;
    for case in &cases {
        let trial = case.run(&mut judge)?;
        if trial.verdict().is_some() {
            let failure = failure(run, case, trial);
            return shrinking::by_format(run, judge, failure).map(Some);
        }
    }
    Ok(None)
}

/// For `--shrink`. `None` if the subject gets the input right.
pub fn failure_of_file(run: &mut StressRun, case: &CaseFiles) -> Result<Option<Counterexample>> {
    let format = run.judge.helpers.format.clone();
    case.validate(&*format.context("--shrink needs a format: give --input, or add input.format")?)?;
    let mut judge = run.judge_of_binary(&Source::Saved)?;
    let mut trial = match case.has_answer() {
        true => case.run(&mut judge)?,
        false => judge.run_unanswered(&case.input()?)?,
    };
    run.report.add_file(&trial);
    let is_on_trust = trial.judged.is_unchecked && trial.verdict().is_none();
    if is_on_trust {
        // The judge has said that it fails, and a part of it may be within the brute force's reach.
        ensure!(
            judge.helpers.has_brute()?,
            "{} does not crash, and only --brute could tell more",
            case.name
        );
        trial.judged.fault = Some(Fault::new(Verdict::WrongAnswer, "says the judge"));
    } else if trial.verdict().is_none() {
        terminal::progress(format_args!(
            "{} does not fail here, so it cannot be shrunk",
            case.name
        ));
        return Ok(None);
    }
    let failure = failure(run, case, trial);
    let failure = shrinking::by_format(run, judge, failure)?;
    ensure!(
        !is_on_trust || failure.trial.answer.is_some(),
        "{} is too much for the brute force, and no part of it that is not fails",
        case.name
    );
    Ok(Some(failure))
}

fn failure(run: &StressRun, case: &CaseFiles, trial: Trial) -> Counterexample {
    let file = terminal::path(&case.input_file);
    Counterexample::new(format!("case {}", case.name), run.replay(&["--shrink", &file]), trial)
}
