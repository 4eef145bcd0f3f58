//! A round's process, as the watcher sees it.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tiltyard_judge::os;

use super::messages::{Event, ORDER_VARIABLE, Order, Stage};
use crate::files;
use crate::problem::Problem;

/// Dropping it ends the round and all that it started, and then clears its files away.
pub struct Running {
    _child: os::Child,
    _scratch: TempDir,
    events: Receiver<Event>,
    pub started: Instant,
}

/// What all rounds have in common.
pub struct Launch<'a> {
    pub tool: &'a Path,
    pub seed: u64,
    pub in_colour: bool,
}

impl Running {
    pub fn start(problem: &Problem, stages: &[Stage], launch: Launch) -> Result<Self> {
        let scratch = problem.scratch_folder()?;
        // The folder also takes whatever a round that is ended would leave behind.
        let order = Order {
            problem: problem.to_send(scratch.path()),
            stages: stages.into(),
            seed: launch.seed,
        };
        let order_file = scratch.path().join("order.json");
        files::write(&order_file, &serde_json::to_string(&order)?)?;

        // With the same arguments, it names the tool as the user does.
        let mut command = Command::new(launch.tool);
        command.args(env::args_os().skip(1)).env(ORDER_VARIABLE, order_file);
        command.envs(["TMPDIR", "TMP"].map(|variable| (variable, scratch.path())));
        if launch.in_colour {
            command.env("CLICOLOR_FORCE", "1");
        }
        let events = events_of(&mut command)?;
        let child = os::Child::spawn_tool(command).context("cannot start a round")?;
        Ok(Self { _child: child, _scratch: scratch, events, started: Instant::now() })
    }

    /// `Disconnected` means that the round has ended.
    pub fn next_event(&self, patience: Duration) -> Result<Event, RecvTimeoutError> {
        self.events.recv_timeout(patience)
    }
}

/// All that `command` will print. One pipe keeps the text and the events in order.
pub fn events_of(command: &mut Command) -> Result<Receiver<Event>> {
    let (output, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let (sender, events) = mpsc::channel();
    let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    let mut read = lines.map(|line| Event::of_line(String::from_utf8_lossy(&line).trim_end()));
    thread::spawn(move || read.try_for_each(|event| sender.send(event)));
    Ok(events)
}
