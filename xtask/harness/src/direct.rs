//! A problem's parts as plain function calls, with panics caught.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Context, Result, bail};

use crate::engine::compare::first_difference;
use crate::engine::{Fault, Generated, Kit, Limits, Recipe, Role, Verdict};
use crate::{Draw, Problem};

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

fn crash(detail: String) -> anyhow::Error {
    Fault { verdict: Verdict::RuntimeError, detail }.into()
}

impl Kit for &Problem {
    fn generate(&mut self, recipe: Recipe) -> Result<Generated> {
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
                let found = self.small.iter().find(|(name, _)| *name == family);
                found.map(|(_, make)| catch(|| make(&mut draw)))
            }
            Some(size) => {
                let found = self.large.iter().find(|(large, _)| large.name == family);
                found.map(|(_, make)| catch(|| make(&mut draw, size)))
            }
        };
        let input = made.with_context(|| format!("there is no family {family}"))?.map_err(crash)?;
        Ok(Generated { input, recording: draw.into_recording() })
    }

    fn validate(&mut self, input: &str) -> Result<Option<String>> {
        Ok(self.validator.as_ref().and_then(|validate| catch(|| validate(input)).err()))
    }

    fn solve(&mut self, role: Role, input: &str, _: Limits) -> Result<Option<String>> {
        let solver = match role {
            Role::Solution => Some(&self.solution),
            Role::Brute => self.brute.as_ref(),
            Role::Reference => self.reference.as_ref(),
            Role::Wrong(index) => self.wrong.get(index).map(|wrong| &wrong.solver),
            Role::Variant(index) => self.variants.get(index).map(|(_, solver)| solver),
        };
        let Some(solver) = solver else { return Ok(None) };
        let answer = catch(|| solver(input)).map_err(crash)?;
        answer.map_err(|error| crash(format!("refused the input: {error}")))
    }

    fn check(&mut self, input: &str, output: &str, answer: &str) -> Result<Option<String>> {
        let Some(check) = &self.checker else {
            return Ok(first_difference(output, answer, self.tolerance));
        };
        let Err(objection) = catch(|| check(input, output, answer)) else { return Ok(None) };
        // A panic blames the output only if the checker can get through the right answer.
        if let Err(objection) = catch(|| check(input, answer, answer)) {
            bail!("it rejects the expected answer too: {objection}");
        }
        Ok(Some(objection))
    }
}
