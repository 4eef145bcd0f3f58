//! A fresh, nearly empty process from which a measured program is started.
//!
//! The peak memory reported for a child is at least that of the process it was started from.

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::os::{self, Exit};

/// Names the file to which a launcher writes its report.
const REPORT_VARIABLE: &str = "TILTYARD_LAUNCH";

pub(super) struct LaunchReport(NamedTempFile);

impl LaunchReport {
    /// Puts a launcher in front of `command`.
    pub fn ask_for(command: &mut Command) -> Result<Self> {
        let file = NamedTempFile::new().context("cannot make a temporary file")?;
        let mut launcher = Command::new(std::env::current_exe()?);
        launcher.env(REPORT_VARIABLE, file.path());
        launcher.arg(command.get_program()).args(command.get_args());
        launcher.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        *command = launcher;
        Ok(Self(file))
    }

    /// How the program ended and how long it took. `None` if it could not be started.
    pub fn read(self) -> Option<(Exit, Duration)> {
        serde_json::from_slice(&std::fs::read(self.0.path()).ok()?).ok()
    }
}

/// Acts as the launcher, if this process was started as one. A program that measures others calls
/// this first thing.
pub fn launch_if_asked() -> Option<ExitCode> {
    let report = std::env::var_os(REPORT_VARIABLE)?;
    let launch = || -> Result<bool> {
        let mut words = std::env::args_os().skip(1);
        let mut command = Command::new(words.next().context("no program to launch")?);
        command.args(words).env_remove(REPORT_VARIABLE);
        os::end_with_parent();
        let started = Instant::now();
        let measured: (Exit, Duration) = (os::run_attached(command)?, started.elapsed());
        std::fs::write(report, serde_json::to_vec(&measured)?)?;
        Ok(measured.0.code == Some(0))
    };
    Some(launch().map_or_else(
        |error| {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        },
        // A dialogue must know of a crash before the report is read.
        |has_succeeded| ExitCode::from(u8::from(!has_succeeded)),
    ))
}
