//! A problem's parts as plain function calls, with panics caught.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once};

use anyhow::{Context, Result};
use tiltyard_input::{Draw, Generated, Recipe};
use tiltyard_judge::stress_file::{Description, Role, Solved, StressFile};
use tiltyard_judge::{Checker, Decision, Fault, Limits, Scrutiny, Validator};

use crate::problem::Problem;

thread_local! {
    /// `Some` while a panic is expected, and then what it said.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The value of `call`, or the message and place of its panic.
fn catch<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANIC.with_borrow_mut(|caught| match caught {
                Some(caught) => *caught = panic.to_string().replacen(":\n", ": ", 1),
                None => print(panic),
            });
        }));
    });
    PANIC.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    let message = PANIC.take().unwrap_or_default();
    result.map_err(|_| message)
}

/// A worker has one thread. The lock is there because a problem's functions need not be `Sync`.
pub struct Direct {
    problem: Mutex<Problem>,
    scrutiny: Scrutiny,
}

impl Direct {
    pub fn new(problem: Problem) -> Self {
        Self { problem: Mutex::new(problem), scrutiny: Scrutiny::default() }
    }

    fn problem(&self) -> MutexGuard<'_, Problem> {
        self.problem.lock().expect("the problem's panics are caught")
    }
}

impl StressFile for Direct {
    fn describe(&self) -> Result<Description> {
        Ok(self.problem().describe())
    }

    fn generate(&self, recipe: Recipe) -> Result<Generated> {
        let problem = self.problem();
        if let Some(input) = problem.formatted.as_ref().and_then(|it| it.make(&recipe)) {
            return Ok(Generated { input: input?, recording: Default::default() });
        }
        let (family, mut draw, size) = match recipe {
            Recipe::Small(case) => (case.family.clone(), Draw::new(&case), None),
            Recipe::Large(case, size) => (case.family.clone(), Draw::new(&case), Some(size)),
            Recipe::Recorded { case, longest } => {
                (case.family.clone(), Draw::recorded(&case, longest), None)
            }
            Recipe::Replay { family, ranks } => (family, Draw::replay(ranks), None),
        };
        let made = match size {
            None => {
                let found = problem.small.iter().find(|(name, _)| *name == family);
                found.map(|(_, make)| catch(|| make(&mut draw)))
            }
            Some(size) => {
                let found = problem.large.iter().find(|(large, _)| large.name == family);
                found.map(|(_, make)| catch(|| make(&mut draw, size)))
            }
        };
        let input = made.with_context(|| format!("there is no family {family}"))?;
        let input = input.map_err(|panic| Fault::of_message(&panic))?;
        Ok(Generated { input, recording: draw.into_recording() })
    }

    fn solve(&self, role: Role, input: &str, _: Limits) -> Result<Solved> {
        let problem = self.problem();
        let solve = match role {
            Role::Solution => Some(&problem.solution),
            Role::Brute => problem.brute.as_ref(),
            Role::Reference => problem.reference.as_ref(),
            Role::Wrong(index) => problem.wrong.get(index).map(|wrong| &wrong.solver),
            Role::Variant(index) => problem.variants.get(index).map(|(_, solve)| solve),
        };
        let Some(solve) = solve else { return Ok(Solved::default()) };
        let (answer, fault) = match catch(|| solve(input)) {
            Ok(Ok(answer)) => (answer, None),
            Ok(Err(error)) => {
                (None, Some(Fault::of_message(&format!("refused the input\n{error}"))))
            }
            Err(panic) => (None, Some(Fault::of_message(&panic))),
        };
        Ok(Solved { answer, fault, ..Solved::default() })
    }
}

impl Validator for Direct {
    fn objection(&self, input: &str) -> Result<Option<String>> {
        let problem = self.problem();
        if let Some(Err(misfit)) = problem.formatted.as_ref().map(|it| it.format.validate(input)) {
            return Ok(Some(misfit.to_string()));
        }
        Ok(problem.validator.as_ref().and_then(|validate| catch(|| validate(input)).err()))
    }
}

impl Checker for Direct {
    fn check(&self, input: &str, output: &str, answer: Option<&str>) -> Result<Decision> {
        let problem = self.problem();
        match (&problem.checker, answer) {
            (Some(check), _) => self.scrutiny.decide(output, answer, |output, answer| {
                Ok(catch(|| check(input, output, answer)).err())
            }),
            (None, Some(answer)) => Ok(problem.comparison.judge(output, answer)),
            (None, None) => Ok(Decision::Unchecked),
        }
    }
}
