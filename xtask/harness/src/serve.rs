//! The worker: a stress executable that does what its supervisor asks.

use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Serialize;
use tiltyard_input::shrink::by_draws;
use tiltyard_judge::functions::{FORMAT_FAMILY, Functions, Solver, StressFile};
use tiltyard_judge::protocol::{CHANNEL_VARIABLE, Call, Hello, Reply, VERSION};
use tiltyard_judge::shrink::{TIME, shrink};
use tiltyard_judge::sweep::{Plan, one_by_one};
use tiltyard_judge::{Fault, Limits, Ruling, Verdict, os};

use crate::direct::Direct;
use crate::problem::Problem;

pub fn serve(problem: &Problem) -> Result<ExitCode> {
    os::end_with_parent();
    let channel = std::env::var(CHANNEL_VARIABLE)
        .context("the tool is of an older version: install it again, or use `cargo xtask`")?;
    let os::Channel { reader, mut writer } = os::Channel::accept(&channel)?;
    let mut send = |json: String| {
        // What a call printed must be there before its reply is.
        io::stdout().flush()?;
        writer.write_all((json + "\n").as_bytes())
    };
    send(serde_json::to_string(&Hello { version: VERSION })?)?;
    for line in BufReader::new(reader).lines() {
        let call = serde_json::from_str(&line?)
            .with_context(|| format!("not a call of version {VERSION} of the worker protocol"))?;
        send(answer(Direct(problem), call)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(mut file: Direct, call: Call) -> Result<String> {
    match call {
        Call::Describe => reply(file.describe()),
        Call::Generate(recipe) => reply(file.generate(recipe)),
        Call::Validate { input } => reply(file.validate(&input)),
        Call::Solve { solver, input, limits } => {
            let solved = file.solve(solver, &input, limits)?;
            reply(solved.fault.map_or(Ok(solved.answer), |fault| Err(fault.into())))
        }
        Call::Check { input, output, answer } => {
            reply(file.check(&input, &output, Some(&answer)).map(|ruling| match ruling {
                Ruling::Rejected(objection) => Some(objection),
                Ruling::Accepted | Ruling::Unchecked => None,
            }))
        }
        Call::CheckAlone { input, output } => reply(file.check(&input, &output, None)),
        Call::Batch { solver, limits, plan, ordinals } => {
            reply(Ok(one_by_one(&mut Functions { file, subject: solver, limits }, &plan, ordinals)))
        }
        Call::Shrink { solver, plan, cases } => reply(shrunk_failure(file, solver, &plan, cases)),
    }
}

fn shrunk_failure(file: Direct, subject: Solver, plan: &Plan, cases: u64) -> Result<String> {
    let formatted = file.0.formatted.as_ref();
    let functions = &mut Functions { file, subject, limits: Limits::HELPER };
    let (ordinal, trial) =
        one_by_one(functions, plan, 0..cases).stop.context("it was not caught")?;
    let (case, trial) = (plan.case(ordinal), trial?);
    let fault = trial.judged.fault.as_ref().context("it was not caught")?;
    let shrunk = shrink(functions, fault, TIME, |it| match formatted {
        Some(own) if case.family == FORMAT_FAMILY => own.format.shrink(&trial.input, it).ok(),
        _ => by_draws(it, &plan.families, &case, &trial.input),
    });
    Ok(shrunk.context("it does not fail the same way twice")?.input)
}

fn reply<T: Serialize>(result: Result<T>) -> Result<String> {
    let reply: Reply<T> = result.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Fault::new(Verdict::RuntimeError, error))
    });
    Ok(serde_json::to_string(&reply)?)
}
