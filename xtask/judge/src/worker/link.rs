//! One worker process, and the channel to it.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::capture::Streams;
use crate::meter::{Meter, TICK};
use crate::os::{self, Scope, Snapshot};
use crate::protocol::{
    CHANNEL_VARIABLE, Call, Hello, MODE_VARIABLE, OtherVersion, VERSION, WORKER_MODE,
};
use crate::{Fault, Limits};

/// What calls leak adds up, so a worker that holds this much is replaced.
const BLOATED_BYTES: u64 = 1 << 30;

pub struct Response {
    /// `None` if the worker called `exit(0)` instead of replying.
    pub json: Result<Option<String>, Fault>,
    /// What the problem's own code wrote to its standard streams during the call.
    pub printed: String,
    pub stderr: String,
}

pub struct Link {
    child: os::Child,
    calls: PipeWriter,
    replies: Receiver<String>,
    streams: Streams,
    /// From just before the last call.
    before: Snapshot,
}

impl Link {
    pub fn start(command: Command) -> Result<Self> {
        let mut link = Self::spawn(command)?;
        let hello = link.receive(Limits::HELPER);
        // Version 1 sends no hello, and looks for its calls on standard input.
        ensure!(!link.streams.stdin.was_read()?, OtherVersion(1));
        let hello = hello?.context("its `main` ends without calling `run`")?;
        let Hello { version } = serde_json::from_str(&hello)?;
        ensure!(version == VERSION, OtherVersion(version));
        // What `main` printed on its way to `run` is no part of any call.
        link.streams.clear_output()?;
        Ok(link)
    }

    fn spawn(mut command: Command) -> Result<Self> {
        let ((their_calls, calls), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let streams = Streams::new()?;
        let executable = PathBuf::from(command.get_program());
        streams.attach(command.env(MODE_VARIABLE, WORKER_MODE))?;
        // Nothing is meant to read this byte, so whatever does gives itself away.
        streams.stdin.fill(b"\n")?;
        let (sender, receiver) = mpsc::channel();
        let mut lines = BufReader::new(replies).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|json| sender.send(json)));
        let child =
            os::Child::spawn_with_channel(command, CHANNEL_VARIABLE, (their_calls, their_replies))
                .with_context(|| format!("cannot start {}", executable.display()))?;
        Ok(Self { child, calls, replies: receiver, streams, before: Snapshot::default() })
    }

    pub fn is_bloated(&self) -> bool {
        self.before.resident_bytes > BLOATED_BYTES
    }

    /// The link is of no more use unless there is a reply.
    pub fn call(&mut self, call: &Call, limits: Limits) -> Result<Response> {
        // A call is not charged for what earlier ones hold, such as a brute force's table.
        self.before = self.child.own_usage();
        // A worker that has died cannot be written to, and is noticed below.
        let _ = self.calls.write_all((serde_json::to_string(call)? + "\n").as_bytes());
        let json = match self.receive(limits) {
            Ok(json) => Ok(json),
            Err(error) => Err(error.downcast()?),
        };
        let printed = self.streams.stdout.head(Limits::kept_bytes(json.is_ok()))?;
        let (printed, stderr) = (String::from_utf8_lossy(&printed), self.streams.stderr.tail()?);
        if !printed.is_empty() || self.streams.stderr.size()? > 0 {
            self.streams.clear_output()?;
        }
        Ok(Response { json, printed: printed.into_owned(), stderr })
    }

    fn receive(&mut self, limits: Limits) -> Result<Option<String>> {
        let mut meter = Meter::start(limits, self.before)?;
        loop {
            let (mut reply, mut exit) = (None, None);
            match self.replies.recv_timeout(TICK) {
                Ok(json) => reply = Some(json),
                // Another process may have inherited the channel, and hold it open after a crash.
                Err(RecvTimeoutError::Timeout) => {
                    exit = self.child.wait(Duration::ZERO)?.filter(|exit| exit.code != Some(0));
                }
                Err(RecvTimeoutError::Disconnected) => exit = self.child.wait(TICK)?,
            }
            ensure!(!self.streams.stdin.was_read()?, Fault::reads_stdin());
            self.streams.keep_within_limits()?;
            // A crash outranks a limit, which a tick may or may not have seen crossed.
            if let Some(exit) = exit.as_ref().filter(|exit| exit.code != Some(0)) {
                bail!(Fault::of_exit(exit, &self.streams.stderr.tail()?, meter.peak_bytes()));
            }
            if reply.is_some() || exit.is_some() {
                return Ok(meter.excess(Duration::ZERO, 0).map_or(Ok(reply), Err)?);
            }
            meter.tick(self.child.snapshot(Scope::Whole))?;
        }
    }
}
