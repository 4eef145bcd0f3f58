//! The worker: a stress executable that does what its supervisor asks.

use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use tiltyard_input::Plan;
use tiltyard_input::format::Format;
use tiltyard_judge::protocol::{CHANNEL_VARIABLE, Call, Hello, Reply, VERSION};
use tiltyard_judge::stress_file::{FORMAT_FAMILY, Role, StressFile};
use tiltyard_judge::{Decision, Fault, Limits, Verdict, os};
use tiltyard_stress::Examiner;
use tiltyard_stress::shrink::{self, Method};
use tiltyard_stress::source::Families;
use tiltyard_stress::sweep::Sweep;

use crate::direct::Direct;
use crate::problem::Problem;

pub fn serve(problem: Problem) -> Result<ExitCode> {
    os::end_with_parent();
    let channel = std::env::var(CHANNEL_VARIABLE)
        .context("the tool is of an older version: install it again, or use `cargo xtask`")?;
    let os::Channel { reader, mut writer } = os::Channel::accept(&channel)?;
    let mut send = |json: String| {
        // What a call printed must be there before its reply is.
        io::stdout().flush()?;
        writer.write_all((json + "\n").as_bytes())
    };
    let format = problem.formatted.as_ref().map(|formatted| formatted.format.clone());
    let file: Arc<dyn StressFile> = Arc::new(Direct::new(problem));
    send(serde_json::to_string(&Hello { version: VERSION })?)?;
    for line in BufReader::new(reader).lines() {
        let call = serde_json::from_str(&line?)
            .with_context(|| format!("not a call of version {VERSION} of the worker protocol"))?;
        send(answer(&file, format.as_deref(), call)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(file: &Arc<dyn StressFile>, format: Option<&Format>, call: Call) -> Result<String> {
    match call {
        Call::Describe => reply(file.describe()),
        Call::Generate(recipe) => reply(file.generate(recipe)),
        Call::Validate { input } => reply(file.objection(&input)),
        Call::Solve { role, input, limits } => {
            let solved = file.solve(role, &input, limits)?;
            reply(solved.fault.map_or(Ok(solved.answer), |fault| Err(fault.into())))
        }
        Call::Check { input, output, answer } => {
            reply(file.check(&input, &output, Some(&answer)).map(|decision| match decision {
                Decision::Rejected(objection) => Some(objection),
                Decision::Accepted | Decision::Unchecked => None,
            }))
        }
        Call::CheckAlone { input, output } => reply(file.check(&input, &output, None)),
        Call::Batch { role, limits, plan, ordinals } => {
            let (examiner, source) =
                (Examiner::of_stress_file(file, role, limits)?, Families::all_of(file)?);
            reply(Ok(Sweep::new(&examiner, &source, &plan).one_by_one(ordinals)))
        }
        Call::Shrink { solver, plan, cases } => {
            reply(shrunk_failure(file, format, solver, &plan, cases))
        }
    }
}

fn shrunk_failure(
    file: &Arc<dyn StressFile>,
    format: Option<&Format>,
    role: Role,
    plan: &Plan,
    cases: u64,
) -> Result<String> {
    let examiner = Examiner::of_stress_file(file, role, Limits::HELPER)?;
    let swept = Sweep::new(&examiner, &Families::all_of(file)?, plan).one_by_one(0..cases);
    let (ordinal, trial) = swept.stop.context("it was not caught")?;
    let case = plan.case(ordinal);
    let method = match format {
        Some(format) if case.family == FORMAT_FAMILY => Method::Format(format),
        _ => Method::Draws { file: &**file, families: &plan.families, case: &case },
    };
    let shrunk = shrink::smallest(&examiner, method, &trial?, shrink::TIME);
    Ok(shrunk.context("it does not fail the same way twice")?.input)
}

fn reply<T: Serialize>(result: Result<T>) -> Result<String> {
    let reply: Reply<T> = result.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Fault::new(Verdict::RuntimeError, error))
    });
    Ok(serde_json::to_string(&reply)?)
}
