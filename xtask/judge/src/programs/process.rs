//! Runs a command once, within limits.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::command::CommandLine;
use super::launcher::LaunchReport;
pub use super::run::Run;
use super::run::scratch_folder;
use super::warm_up;
use crate::capture::{Capture, Streams};
use crate::meter::{Meter, TICK};
use crate::os::{self, Exit, Scope, Snapshot};
use crate::{Fault, Limits, Measure, crash};

/// A solution may leak or free an array with `delete`, and a failed assertion of the C++ library
/// should name its caller. These follow the user's own options, and so outrank them.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    handle_abort=1:abort_on_error=0:exitcode=1:log_path=stderr";

/// An error means that the command could not be run at all, or that the run was interrupted.
pub fn run(line: &CommandLine, input: &[u8], limits: Limits, measure: Measure) -> Result<Run> {
    if let (Some((script, arguments)), Measure::No) = (line.script(), measure) {
        return script.run(arguments, &line.variables, input, limits);
    }
    let streams = Streams::new()?;
    streams.stdin.fill(input)?;
    let mut process = Process::start(line, limits, measure, &|command| streams.attach(command))?;
    let ended = process.wait(|| streams.keep_within_limits());
    process.conclude(ended, &streams.stderr)?.with_output(&streams.stdout)
}

/// A helper that lost a thread has crashed, whatever its status: what it printed is no answer.
pub(super) fn run_helper(line: &CommandLine, input: &str, limits: Limits) -> Result<Run> {
    let mut run = run(line, input.as_bytes(), limits, Measure::No)?;
    if run.fault.is_none() && crash::has_lost_a_thread(&run.stderr) {
        run.fault = Some(Fault::of_message(&run.stderr));
    }
    Ok(run)
}

pub(super) struct Process {
    pub child: os::Child,
    pub meter: Meter,
    line: CommandLine,
    measure: Measure,
    report: Option<LaunchReport>,
    /// Where it runs. It goes after the child has.
    folder: Option<TempDir>,
}

impl Process {
    /// `attach` gives the command its standard streams.
    pub fn start(
        line: &CommandLine,
        limits: Limits,
        measure: Measure,
        attach: &dyn Fn(&mut Command) -> Result<()>,
    ) -> Result<Self> {
        // Only a lone program is sure to do nothing that the run itself would not.
        if let Some(program) = line.lone_program().filter(|_| os::SCANS_NEW_PROGRAMS) {
            warm_up::once(program);
        }
        let mut command = line.to_command();
        let is_launched = measure == Measure::Yes && os::NEEDS_LAUNCHER;
        let report = is_launched.then(|| LaunchReport::ask_for(&mut command)).transpose()?;
        let users_options = std::env::var("ASAN_OPTIONS").unwrap_or_default();
        command.env("ASAN_OPTIONS", format!("{users_options}:{SANITIZER_OPTIONS}"));
        let folder = line.is_isolated.then(scratch_folder).transpose()?;
        if let Some(folder) = &folder {
            command.current_dir(folder.path());
        }
        // No judge sets it, and it would hide a missing flush.
        command.env_remove("PYTHONUNBUFFERED");
        attach(&mut command)?;
        match os::Child::spawn(command) {
            Ok(child) => {
                child.cap_memory(limits.memory_bytes + line.uncharged.resident_bytes)?;
                let meter = Meter::start(limits, line.uncharged)?;
                Ok(Self { child, meter, line: line.clone(), measure, report, folder })
            }
            // A shell also runs a script that has no `#!` line, and explains any other failure.
            Err(_) if !line.uses_shell() => {
                Self::start(&line.through_shell(), limits, measure, attach)
            }
            Err(error) => Err(error).with_context(|| format!("cannot start `{line}`")),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        self.child.snapshot(if self.report.is_some() { Scope::Descendants } else { Scope::Whole })
    }

    /// Waits for the end. `look` is called at each tick, and may fail with a fault of its own.
    pub fn wait(&mut self, look: impl Fn() -> Result<()>) -> Result<Exit> {
        loop {
            let exit = self.child.wait(TICK)?;
            look()?;
            if let Some(exit) = exit {
                return Ok(exit);
            }
            self.meter.tick(self.snapshot())?;
        }
    }

    /// Ends all that is left of the process.
    pub fn conclude(self, mut ended: Result<Exit>, stderr: &Capture) -> Result<Run> {
        let Self { child, meter, line, measure, report, folder } = self;
        let mut time = child.started().elapsed();
        drop((child, folder));
        let stderr = stderr.tail()?;
        let mut peak_bytes = None;
        if let Ok(exit) = &mut ended {
            let cause = exit.killer.clone().filter(|_| stderr.is_empty());
            let cause = cause.as_ref().unwrap_or(&stderr);
            let cannot_start = || format!("cannot start `{line}`: {cause}");
            if let Some(report) = report {
                (*exit, time) = report.read().with_context(cannot_start)?;
            }
            ensure!(!line.could_not_start(exit, &stderr), cannot_start());
            peak_bytes = exit.peak_bytes.filter(|_| measure == Measure::Yes);
            exit.cpu = exit.cpu.saturating_sub(line.uncharged.cpu);
            exit.peak_bytes =
                exit.peak_bytes.map(|it| it.saturating_sub(line.uncharged.resident_bytes));
        }
        let mut run = Run::new(ended, &meter, time, stderr)?;
        run.usage.peak_bytes = peak_bytes;
        Ok(run)
    }
}
