//! A stress file's functions, called in worker processes so that no crash or hang can take the
//! caller down.

mod link;

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread::{self, ThreadId};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use tiltyard_input::{Generated, Recipe};

use crate::protocol::{Call, Reply};
use crate::stress_file::{Description, Role, Solved, StressFile};
use crate::{Checker, Decision, Fault, Limits, Validator, Verdict};
use link::{Link, Response};

const EXITED: &str = "it called `exit`";

/// Each thread that calls has a worker of its own, since a worker ends with the thread that started
/// it. It is started when first needed, and again after one has died.
pub struct Workers {
    command: Box<dyn Fn() -> Result<Command> + Send + Sync>,
    description: OnceLock<Description>,
    idle: Mutex<HashMap<ThreadId, Link>>,
}

impl Workers {
    /// `command` starts one. It may have to build the stress file first.
    pub fn new(command: impl Fn() -> Result<Command> + Send + Sync + 'static) -> Self {
        Self { command: Box::new(command), description: OnceLock::new(), idle: Mutex::default() }
    }

    /// The reply to `call`, which may take as much as `limits` allow.
    pub fn ask<T: DeserializeOwned>(&self, call: &Call, limits: Limits) -> Result<T> {
        Ok(parse(&self.call(call, limits)?.json?.context(EXITED)?)??)
    }

    /// The same, or `None` if the problem's own code printed or called `exit` meanwhile.
    pub fn ask_quietly<T: DeserializeOwned>(
        &self,
        call: &Call,
        limits: Limits,
    ) -> Result<Option<T>> {
        let Response { json, printed, .. } = self.call(call, limits)?;
        match json? {
            Some(json) if printed.is_empty() => Ok(Some(parse(&json)??)),
            _ => Ok(None),
        }
    }

    fn call(&self, call: &Call, limits: Limits) -> Result<Response> {
        let spare = self.idle().remove(&thread::current().id());
        let mut link = match spare {
            Some(link) if !link.is_bloated() => link,
            _ => Link::start((self.command)()?)?,
        };
        let response = link.call(call, limits)?;
        if matches!(response.json, Ok(Some(_))) {
            self.idle().insert(thread::current().id(), link);
        }
        Ok(response)
    }

    fn idle(&self) -> MutexGuard<'_, HashMap<ThreadId, Link>> {
        self.idle.lock().expect("no holder panics")
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<Reply<T>> {
    serde_json::from_str(json).context("the workspace's tiltyard-harness gave an unreadable reply")
}

impl StressFile for Workers {
    fn describe(&self) -> Result<Description> {
        if let Some(description) = self.description.get() {
            return Ok(description.clone());
        }
        (self.command)()?;
        let description = self.ask(&Call::Describe, Limits::HELPER);
        let description = description.context("the stress test does not start")?;
        Ok(self.description.get_or_init(|| description).clone())
    }

    fn generate(&self, recipe: Recipe) -> Result<Generated> {
        self.ask(&Call::Generate(recipe), Limits::HELPER)
    }

    fn solve(&self, role: Role, input: &str, limits: Limits) -> Result<Solved> {
        let call = Call::Solve { role, input: input.into(), limits };
        let Response { json, printed, stderr } = self.call(&call, limits)?;
        let reply = match json {
            Ok(Some(json)) => parse(&json)?,
            Ok(None) if matches!(role, Role::Brute | Role::Reference) => {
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

    fn restart(&self) {
        self.idle().clear();
    }
}

impl Validator for Workers {
    fn objection(&self, input: &str) -> Result<Option<String>> {
        self.ask(&Call::Validate { input: input.into() }, Limits::HELPER)
    }
}

impl Checker for Workers {
    fn check(&self, input: &str, output: &str, answer: Option<&str>) -> Result<Decision> {
        let (input, output) = (input.into(), output.into());
        let Some(answer) = answer else {
            return self.ask(&Call::CheckAlone { input, output }, Limits::HELPER);
        };
        let call = Call::Check { input, output, answer: answer.into() };
        let objection: Option<String> = self.ask(&call, Limits::HELPER)?;
        Ok(objection.map_or(Decision::Accepted, Decision::Rejected))
    }
}
