//! The worker: a stress executable that does what its supervisor asks.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::Problem;
use crate::engine::protocol::{Call, REPLY_MARK, Reply};
use crate::engine::{Fault, Judge, Kit, Subject, Verdict, os};

pub fn serve(mut problem: &Problem) -> Result<ExitCode> {
    os::end_with_parent();
    for line in io::stdin().lines() {
        match serde_json::from_str(&line?)? {
            Call::Describe => reply(Ok(problem.describe())),
            Call::Generate(recipe) => reply(problem.generate(recipe)),
            Call::Validate { input } => reply(problem.validate(&input)),
            Call::Solve { role, input, limits } => reply(problem.solve(role, &input, limits)),
            Call::Check { input, output, answer } => reply(problem.check(&input, &output, &answer)),
            Call::Batch { role, limits, plan, ordinals } => {
                let subject = &Subject::Function(role);
                let mut judge = Judge { kit: &mut problem, subject, limits };
                reply(Ok(judge.one_by_one(&plan, ordinals)))
            }
        }?;
    }
    Ok(ExitCode::SUCCESS)
}

fn reply<T: Serialize>(result: Result<T>) -> Result<()> {
    let reply: Reply<T> = result.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Fault::new(Verdict::RuntimeError, error))
    });
    let line = format!("{REPLY_MARK}{}\n", serde_json::to_string(&reply)?);
    Ok(io::stdout().write_all(line.as_bytes())?)
}
