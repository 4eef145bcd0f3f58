//! One finished run of a process.

use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::capture::Capture;
use crate::meter::Meter;
use crate::os::Exit;
use crate::{Fault, Limits, Ruling, Usage, Verdict, text};

pub(super) fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().context("cannot make a temporary folder")
}

pub struct Run {
    pub output: Vec<u8>,
    /// The last lines of standard error.
    pub stderr: String,
    pub usage: Usage,
    /// The exit status, unless the program was stopped or killed.
    pub code: Option<i32>,
    pub fault: Option<Fault>,
}

impl Run {
    /// Of a process that `ended` by itself or with a fault. Any other error stays one.
    pub(super) fn new(
        ended: Result<Exit>,
        meter: &Meter,
        time: Duration,
        stderr: String,
    ) -> Result<Self> {
        let mut usage = Usage { time, cpu: meter.cpu(), peak_bytes: None };
        let (code, fault) = match ended {
            Err(error) => (None, Some(error.downcast()?)),
            Ok(exit) => {
                usage.cpu = usage.cpu.max(exit.cpu);
                let fault = match exit.code {
                    Some(0) => meter.excess(exit.cpu, exit.peak_bytes.unwrap_or(0)),
                    _ => Some(Fault::of_exit(&exit, &stderr, meter.peak_bytes())),
                };
                (exit.code, fault)
            }
        };
        Ok(Self { output: Vec::new(), stderr, usage, code, fault })
    }

    pub(super) fn with_output(self, stdout: &Capture) -> Result<Self> {
        Ok(Self { output: stdout.head(Limits::kept_bytes(self.code.is_some()))?, ..self })
    }

    /// A helper may give its reason on standard output, so that is added.
    pub(super) fn fault_with_output(&self) -> Option<Fault> {
        let fault = self.fault.clone()?;
        let detail = format!("{fault}\n{}", String::from_utf8_lossy(&self.output));
        Some(Fault { detail: detail.trim_end().into(), ..fault })
    }

    /// The output of a helper, which must have ended well.
    pub(super) fn into_text(self) -> Result<String> {
        if let Some(fault) = self.fault {
            return Err(fault.into());
        }
        anyhow::ensure!(str::from_utf8(&self.output).is_ok(), "its output is not UTF-8");
        Ok(text::decode(&self.output).into_owned())
    }

    /// What a subject did, before any oracle has seen it.
    pub(super) fn into_ruling(self) -> Ruling {
        let Self { output, stderr, usage, mut fault, .. } = self;
        let output = String::from_utf8(output).unwrap_or_else(|error| {
            fault.get_or_insert(Fault::new(Verdict::WrongAnswer, "the output is not valid UTF-8"));
            let bytes = error.as_bytes();
            let lines = bytes[..bytes.len().min(4096)].split(|&byte| byte == b'\n');
            lines.map(|line| line.escape_ascii().to_string() + "\n").collect()
        });
        Ruling { output, usage, fault, stderr, ..Ruling::default() }
    }
}
