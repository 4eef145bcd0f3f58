//! Runs a Python script by forking an interpreter that has already compiled it: ten times sooner
//! than by starting one.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::run::{Run, scratch_folder};
use crate::Limits;
use crate::capture::Streams;
use crate::meter::{Meter, TICK};
use crate::os::{self, Exit, Scope, Snapshot};
use crate::protocol::CHANNEL_VARIABLE;

const SERVER: &str = include_str!("fork_server.py");

/// Forks share their server's order of a `set`, which a fresh interpreter chooses at random. So the
/// first runs of a solution each get a server, and after that a server is kept for so many.
const RUNS_WITH_OWN_SERVER: u32 = 16;
const RUNS_PER_SERVER: u32 = 100;

pub struct Script {
    interpreter: Box<dyn Fn() -> Command + Send + Sync>,
    is_isolated: bool,
    path: PathBuf,
    /// Whether its runs must differ in their hashing, as a judge's do.
    rehashes: bool,
    runs: AtomicU32,
    idle: Mutex<Vec<Server>>,
}

/// Each fork inherits its three streams, which are emptied between runs.
struct Server {
    child: os::Child,
    calls: PipeWriter,
    replies: Receiver<String>,
    streams: Streams,
}

impl Script {
    pub fn new(
        interpreter: impl Fn() -> Command + Send + Sync + 'static,
        path: &Path,
        is_isolated: bool,
        rehashes: bool,
    ) -> Self {
        Self {
            interpreter: Box::new(interpreter),
            is_isolated,
            path: path.into(),
            rehashes,
            runs: AtomicU32::new(0),
            idle: Mutex::default(),
        }
    }

    /// The next run hashes afresh.
    pub fn restart(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Server>> {
        self.idle.lock().expect("no holder panics")
    }

    pub fn run(
        &self,
        arguments: &[OsString],
        variables: &[(&str, String)],
        input: &[u8],
        limits: Limits,
    ) -> Result<Run> {
        let run = self.runs.fetch_add(1, Ordering::Relaxed);
        let wants_fresh =
            self.rehashes && (run < RUNS_WITH_OWN_SERVER || run.is_multiple_of(RUNS_PER_SERVER));
        let spare = self.idle().pop().filter(|_| !wants_fresh);
        let mut server = spare.map_or_else(|| self.start(), Ok)?;
        let folder = self.is_isolated.then(scratch_folder).transpose()?;
        let mut setting = OsString::from(folder.as_ref().map_or(".".as_ref(), TempDir::path));
        variables.iter().for_each(|(name, value)| setting.push(format!("\0{name}={value}")));
        server.streams.stdin.fill(input)?;
        server.streams.clear_output()?;

        let (mut meter, started) = (Meter::start(limits, Snapshot::default())?, Instant::now());
        let ended = server.fork(&setting, arguments, &mut meter);
        let (time, has_ended) = (started.elapsed(), ended.is_ok());
        let Server { child, calls, replies, streams } = server;
        // A fork that has to be stopped goes with its server.
        let child = has_ended.then_some(child);
        let run = Run::new(ended, &meter, time, streams.stderr.tail()?)?;
        let run = run.with_output(&streams.stdout)?;
        self.idle().extend(child.map(|child| Server { child, calls, replies, streams }));
        Ok(run)
    }

    fn start(&self) -> Result<Server> {
        let ((their_calls, calls), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        let streams = Streams::new()?;
        let mut command = (self.interpreter)();
        command.args(["-c", SERVER]).arg(&self.path);
        streams.attach(&mut command)?;
        let child =
            os::Child::spawn_with_channel(command, CHANNEL_VARIABLE, (their_calls, their_replies))
                .context("cannot start Python")?;
        let (sender, receiver) = mpsc::channel();
        let mut lines = BufReader::new(replies).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Ok(Server { child, calls, replies: receiver, streams })
    }
}

impl Server {
    fn fork(
        &mut self,
        setting: &OsString,
        arguments: &[OsString],
        meter: &mut Meter,
    ) -> Result<Exit> {
        let mut call = String::new();
        for argument in [setting].into_iter().chain(arguments) {
            call.extend(argument.as_encoded_bytes().iter().map(|byte| format!("{byte:02x}")));
            call.push(' ');
        }
        // A server that has died cannot be written to, and is noticed below.
        let _ = self.calls.write_all((call + "\n").as_bytes());
        loop {
            let reply = self.replies.recv_timeout(TICK);
            self.streams.keep_within_limits()?;
            match reply {
                Ok(reply) => return exit(&reply),
                Err(RecvTimeoutError::Timeout) => {
                    meter.tick(self.child.snapshot(Scope::Descendants))?
                }
                Err(RecvTimeoutError::Disconnected) => {
                    bail!("cannot start Python: {}", self.streams.stderr.tail()?)
                }
            }
        }
    }
}

fn exit(reply: &str) -> Result<Exit> {
    let (code, signal, seconds, kilobytes): (_, Option<i32>, _, u64) = serde_json::from_str(reply)?;
    let (killer, cpu) = (signal.map(os::signal_name), Duration::from_secs_f64(seconds));
    Ok(Exit { code, killer, cpu, peak_bytes: Some(kilobytes * 1024) })
}
