//! A command that a key has started, such as `submit`, in another process of the tool.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::{Context, Result};

use super::messages::Event;
use super::running;
use crate::problem::Problem;
use crate::terminal;

pub struct Request {
    command: &'static str,
    id: String,
    /// An ID could mean another workspace's problem.
    path: PathBuf,
    pub flags: Vec<String>,
}

impl Request {
    pub fn new(command: &'static str, problem: &Problem) -> Self {
        Self { command, id: problem.id().into(), path: problem.path(), flags: Vec::new() }
    }
}

/// Dropping it ends the command, and so withdraws an offer.
pub struct Errand {
    /// Unlike a round, it may leave a process behind: the one that serves the clipboard.
    child: Child,
    events: Receiver<Event>,
    pub said: String,
}

impl Errand {
    pub fn start(tool: &Path, request: Request) -> Result<Self> {
        let mut command = Command::new(tool);
        command
            .args(terminal::subcommand())
            .arg(request.command)
            .arg(request.path)
            .args(request.flags);
        let events = running::events_of(&mut command)?;
        let child = command.spawn().context("cannot start the tool")?;
        Ok(Self { child, events, said: format!("{} {}", request.command, request.id) })
    }

    /// Takes what it has said since the last call.
    pub fn has_ended(&mut self) -> bool {
        loop {
            match self.events.try_recv() {
                Ok(Event::Said(line)) => self.said += &format!("\n{line}"),
                Ok(_) => {}
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
