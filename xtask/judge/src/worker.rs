//! A stress file's functions, called in a worker process so that no crash or hang can take the
//! caller down.

mod link;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use tiltyard_input::{Generated, Recipe};

use crate::functions::{Description, Solved, Solver, StressFile};
use crate::protocol::{Call, Reply};
use crate::sweep::{Plan, Swept};
use crate::{Deferred, Fault, Limits, Ruling, Verdict};
use link::{Link, Response};

const EXITED: &str = "it called `exit`";
/// A batch is meant to be short, and one that is cut off is only judged again one by one.
const LONGEST_BATCH: Duration = Duration::from_secs(1);

/// Starts its process when first needed, and again after one has died. A clone has its own.
pub struct Worker {
    executable: Deferred<PathBuf>,
    description: Arc<OnceLock<Description>>,
    link: Option<Link>,
}

impl Clone for Worker {
    fn clone(&self) -> Self {
        Self {
            executable: self.executable.clone(),
            description: self.description.clone(),
            link: None,
        }
    }
}

impl Worker {
    pub fn new(executable: Deferred<PathBuf>) -> Self {
        Self { executable, description: Arc::default(), link: None }
    }

    /// The reply to `call`, which may take as much as `limits` allow.
    pub fn ask<T: DeserializeOwned>(&mut self, call: &Call, limits: Limits) -> Result<T> {
        parse(&self.call(call, limits)?.json?.context(EXITED)?)?.map_err(Into::into)
    }

    fn call(&mut self, call: &Call, limits: Limits) -> Result<Response> {
        let mut link = match self.link.take().filter(|link| !link.is_bloated()) {
            Some(link) => link,
            None => Link::start(self.executable.get()?)?,
        };
        let response = link.call(call, limits)?;
        self.link = matches!(response.json, Ok(Some(_))).then_some(link);
        Ok(response)
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<Reply<T>> {
    serde_json::from_str(json).context("the workspace's tiltyard-harness gave an unreadable reply")
}

impl StressFile for Worker {
    fn describe(&mut self) -> Result<Description> {
        if let Some(description) = self.description.get() {
            return Ok(description.clone());
        }
        self.executable.get()?;
        let description = self.ask(&Call::Describe, Limits::HELPER);
        let description = description.context("the stress test does not start")?;
        Ok(self.description.get_or_init(|| description).clone())
    }

    fn generate(&mut self, recipe: Recipe) -> Result<Generated> {
        self.ask(&Call::Generate(recipe), Limits::HELPER)
    }

    fn validate(&mut self, input: &str) -> Result<Option<String>> {
        self.ask(&Call::Validate { input: input.into() }, Limits::HELPER)
    }

    fn solve(&mut self, solver: Solver, input: &str, limits: Limits) -> Result<Solved> {
        let call = Call::Solve { solver, input: input.into(), limits };
        let Response { json, printed, stderr } = self.call(&call, limits)?;
        let reply = match json {
            Ok(Some(json)) => parse(&json)?,
            Ok(None) if matches!(solver, Solver::Brute | Solver::Reference) => {
                Err(Fault::new(Verdict::RuntimeError, EXITED))
            }
            // A judge lets a solution end with `exit(0)`.
            Ok(None) => Ok(None),
            Err(fault) => Err(fault),
        };
        Ok(match reply {
            Ok(answer) => Solved { answer, fault: None, printed, stderr },
            Err(fault) => Solved { answer: None, fault: Some(fault), printed, stderr },
        })
    }

    fn check(&mut self, input: &str, output: &str, answer: Option<&str>) -> Result<Ruling> {
        let (input, output) = (input.into(), output.into());
        match answer {
            Some(answer) => {
                let call = Call::Check { input, output, answer: answer.into() };
                let objection: Option<String> = self.ask(&call, Limits::HELPER)?;
                Ok(objection.map_or(Ruling::Accepted, Ruling::Rejected))
            }
            None if self.describe()?.has_checker() => {
                self.ask(&Call::CheckAlone { input, output }, Limits::HELPER)
            }
            None => Ok(Ruling::Unchecked),
        }
    }

    fn batch(
        &mut self,
        solver: Solver,
        limits: Limits,
        plan: &Plan,
        ordinals: Range<u64>,
    ) -> Result<Option<Swept>> {
        // A batch that keeps within one case's limits has no case that broke them.
        let call = Call::Batch { solver, limits, plan: plan.clone(), ordinals };
        let limits = Limits { time: limits.time.min(LONGEST_BATCH), ..limits };
        let Response { json, printed, .. } = self.call(&call, limits)?;
        let Some(json) = json?.filter(|_| printed.is_empty()) else { return Ok(None) };
        Ok(Some(parse(&json)??))
    }

    fn restart(&mut self) {
        self.link = None;
    }
}
