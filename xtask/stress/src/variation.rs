//! Finds that a program gives two answers to one question, which needs no second program.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::Result;
use tiltyard_input::format::Format;
use tiltyard_input::shrink::Failure;
use tiltyard_input::{Generated, Recipe};
use tiltyard_judge::{Decision, Effort, Fault, Ruling, Trial, Verdict, interrupt, show};

use crate::{Counterexample, Examiner, Note, Origin, Run, shrink};

const UNJUDGED: Effort = Effort { asks_oracle: false, ..Effort::QUICK };
/// Of two equally likely outputs, one alone comes so often once in 64 times.
const RERUNS_TO_CONFIRM: usize = 6;

/// How a second output is come by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    SecondRun,
    CheckedBuild,
    OtherTests,
}

pub(crate) struct Variation {
    pub way: Way,
    /// Its verdict is `answers-vary`, or `wrong-answer` if a checker rejects one of the outputs.
    pub trial: Trial,
}

struct SecondOutput {
    text: String,
    /// Says where it came from.
    account: String,
}

/// `first` is the ruling on a run of `input` that ended well. With `is_fresh`, the second run is in
/// a new process even for Python, whose forks share their order of a `set`.
pub(crate) fn find(
    examiner: &Examiner,
    input: &str,
    first: &Ruling,
    is_fresh: bool,
) -> Result<Option<Variation>> {
    for way in [Way::SecondRun, Way::CheckedBuild, Way::OtherTests] {
        if is_fresh && way == Way::SecondRun {
            examiner.judge.restart();
        }
        if let Some(trial) = try_way(examiner, way, input, first)? {
            // Any way shows a difference by chance if two runs do.
            let rerun =
                (way != Way::SecondRun).then(|| recurrence(examiner, Way::SecondRun, input));
            return Ok(Some(match rerun.flatten() {
                Some(trial) => Variation { way: Way::SecondRun, trial },
                None => Variation { way, trial },
            }));
        }
    }
    Ok(None)
}

/// For an input that is known to fail: each way as often as it takes.
pub(crate) fn find_closely(examiner: &Examiner, input: &str) -> Option<Variation> {
    let ways = [Way::SecondRun, Way::CheckedBuild, Way::OtherTests, Way::SecondRun];
    ways.into_iter()
        .find_map(|way| Some(Variation { way, trial: recurrence(examiner, way, input)? }))
}

pub(crate) fn shrunk(
    run: &Run,
    examiner: &Examiner,
    origin: Origin,
    found: Variation,
) -> Counterexample {
    let mut failure = Counterexample::new(origin, found.trial);
    run.observer.found(&failure.trial);
    if let Some(format) = &examiner.helpers.format {
        let deadline = Instant::now() + shrink::TIME;
        let mut steps = Recurrence { examiner, way: found.way, deadline, trials: HashMap::new() };
        let smallest = format.shrink(&failure.trial.input, &mut steps).ok();
        failure.trial = smallest.and_then(|it| steps.trials.remove(&it)).unwrap_or(failure.trial);
    }
    if failure.fault().verdict == Verdict::AnswersVary {
        failure.note = Some(Note::SeveralAnswers);
    }
    failure
}

fn recurrence(examiner: &Examiner, way: Way, input: &str) -> Option<Trial> {
    let first = examiner.judge.rule(input, None, UNJUDGED).ok().filter(|it| it.fault.is_none())?;
    (0..if way == Way::SecondRun { RERUNS_TO_CONFIRM } else { 1 }).find_map(|_| {
        if way == Way::SecondRun {
            examiner.judge.restart();
        }
        try_way(examiner, way, input, &first).ok()?
    })
}

fn try_way(examiner: &Examiner, way: Way, input: &str, first: &Ruling) -> Result<Option<Trial>> {
    let second = match (way, &examiner.helpers.format) {
        (Way::SecondRun, _) => output(examiner, input)?.map(|text| SecondOutput {
            account: format!("A second run printed something else.\n{}", excerpt(&text)),
            text,
        }),
        (Way::CheckedBuild, _) => of_checked_build(examiner, input, &first.output)?,
        (Way::OtherTests, Some(format)) => {
            after_other_tests(examiner, format, input, &first.output)?
        }
        (Way::OtherTests, None) => None,
    };
    let Some(SecondOutput { text, account }) = second else { return Ok(None) };
    if first.output.split_ascii_whitespace().eq(text.split_ascii_whitespace()) {
        return Ok(None);
    }
    let Some(fault) = disagreement(examiner, input, [&first.output, &text], account)? else {
        return Ok(None);
    };
    let ruling = Ruling { fault: Some(fault), ..first.clone() };
    Ok(Some(Trial { input: input.into(), answer: None, ruling }))
}

/// `None` if both outputs may stand, by a checker or within the tolerance.
fn disagreement(
    examiner: &Examiner,
    input: &str,
    outputs: [&str; 2],
    account: String,
) -> Result<Option<Fault>> {
    let (oracle, mut are_accepted) = (examiner.judge.oracle(), true);
    for output in outputs {
        match oracle.decide(input, output, None)?.0 {
            Decision::Rejected(why) => {
                let detail = format!("{account}\nOf one of the two, {why}");
                return Ok(Some(Fault::new(Verdict::WrongAnswer, detail)));
            }
            Decision::Unchecked => are_accepted = false,
            Decision::Accepted => {}
        }
    }
    // A checker that needs an answer may fail outright on a wrong one.
    let agrees = |output, answer| {
        matches!(oracle.decide(input, output, Some(answer)), Ok((Decision::Accepted, _)))
    };
    let [first, second] = outputs;
    if are_accepted || agrees(first, second) && agrees(second, first) {
        return Ok(None);
    }
    Ok(Some(Fault::new(Verdict::AnswersVary, account)))
}

fn output(examiner: &Examiner, input: &str) -> Result<Option<String>> {
    let ruling = examiner.judge.rule(input, None, UNJUDGED)?;
    Ok(ruling.fault.is_none().then_some(ruling.output))
}

fn of_checked_build(examiner: &Examiner, input: &str, first: &str) -> Result<Option<SecondOutput>> {
    let Some(text) = examiner.judge.output_with_checks(input)? else { return Ok(None) };
    // Lines that are printed only with debug assertions on are no part of the answer.
    let mut lines = text.lines();
    if first.lines().all(|line| lines.any(|other| other == line)) {
        return Ok(None);
    }
    let account = format!(
        "The build with checks on printed something else. Look for memory that is never set, and for \
         work inside an assertion.\n{}",
        excerpt(&text)
    );
    Ok(Some(SecondOutput { text, account }))
}

/// The last test keeps its position, since its answer may begin with `Case #3:`, and the tests before
/// it become the simplest there is. What is printed for them alone tells where its answer starts.
fn after_other_tests(
    examiner: &Examiner,
    format: &Format,
    input: &str,
    whole: &str,
) -> Result<Option<SecondOutput>> {
    let simplest = format.test_cases(&format.simplest_input(), false);
    let Some((cases, simplest)) = format.test_cases(input, false).zip(simplest) else {
        return Ok(None);
    };
    let (Some((last, earlier @ [_, ..])), Some(simplest)) =
        (cases.tests.split_last(), simplest.tests.first())
    else {
        return Ok(None);
    };
    let others = vec![simplest.clone(); earlier.len()];
    let changed = [&others[..], std::slice::from_ref(last)].concat();
    let inputs = [earlier, &others, &changed].map(|tests| cases.with(tests));
    let [Some(before), Some(other_before), Some(changed)] = inputs else { return Ok(None) };
    let mut outputs = Vec::new();
    for input in [&before, &other_before, &changed] {
        let is_legal = others != earlier && examiner.helpers.objection(input)?.is_none();
        let Some(output) = (if is_legal { output(examiner, input)? } else { None }) else {
            return Ok(None);
        };
        outputs.push(output);
    }
    let (start, other_start) = (outputs[0].trim_end(), outputs[1].trim_end());
    let Some((own, answer)) = whole.strip_prefix(start).zip(outputs[2].strip_prefix(other_start))
    else {
        return Ok(None);
    };
    let account = format!(
        "The last test's answer depends on the tests before it. Look for state that is not cleared.\n\
         Here it is {}, but it is {} in\n{}",
        excerpt(own),
        excerpt(answer),
        excerpt(&changed)
    );
    Ok(Some(SecondOutput { text: format!("{start}{answer}"), account }))
}

fn excerpt(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().take(12).map(|line| show::line(line, 100)).collect();
    if lines.is_empty() { "nothing".into() } else { lines.join("\n") }
}

struct Recurrence<'a> {
    examiner: &'a Examiner,
    way: Way,
    deadline: Instant,
    /// A difference that comes by chance may not come once more, so the trials are kept.
    trials: HashMap<String, Trial>,
}

impl Failure for Recurrence<'_> {
    fn generate(&mut self, _: Recipe) -> Option<Generated> {
        None
    }

    fn recurs_on(&mut self, input: &str) -> bool {
        let is_legal = matches!(self.examiner.helpers.objection(input), Ok(None));
        let Some(trial) = is_legal.then(|| recurrence(self.examiner, self.way, input)).flatten()
        else {
            return false;
        };
        // The shrinker never returns to a much longer input.
        self.trials.retain(|other, _| other.len() <= 2 * input.len() + 100);
        self.trials.insert(input.into(), trial);
        true
    }

    fn is_over(&self) -> bool {
        Instant::now() > self.deadline || interrupt::is_requested()
    }
}
