//! A problem's parts, called in a worker process so that no crash or hang can take the engine down.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{io, mem, thread};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use super::protocol::{Call, REPLY_MARK, Reply};
use super::sweep::{Batch, Plan};
use super::watch::{Stderr, TICK, Watch};
use super::{Description, Fault, Generated, Kit, Limits, Recipe, Role, os};

/// Starts its process when first needed, and again after one has died.
pub struct Worker {
    executable: PathBuf,
    process: Option<Process>,
}

struct Process {
    child: os::Child,
    calls: PipeWriter,
    replies: Receiver<Result<Message, Fault>>,
    stderr: Stderr,
}

struct Message {
    /// What the problem's own code wrote to standard output during the call.
    printed: String,
    json: String,
}

impl Worker {
    pub fn new(executable: &Path) -> Self {
        Self { executable: executable.into(), process: None }
    }

    pub fn describe(&mut self) -> Result<Description> {
        self.ask(&Call::Describe).context("the stress test does not start")
    }

    fn ask<T: DeserializeOwned>(&mut self, call: &Call) -> Result<T> {
        Ok(self.call(call, Limits::HELPER)?.0)
    }

    /// The reply, and what was printed on the way to it.
    fn call<T: DeserializeOwned>(&mut self, call: &Call, limits: Limits) -> Result<(T, String)> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.executable)?,
        };
        let message = process.call(call, limits)?;
        self.process = Some(process);
        let reply: Reply<T> = serde_json::from_str(&message.json)
            .context("this tool and the workspace's tiltyard-harness are of different versions")?;
        Ok((reply?, message.printed))
    }
}

impl Process {
    fn start(executable: &Path) -> Result<Self> {
        let ((stdin, calls), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let stderr = Stderr::new()?;
        let mut command = Command::new(executable);
        command.env(super::MODE_VARIABLE, super::WORKER_MODE);
        command.stdin(stdin).stdout(stdout).stderr(stderr.writer()?);
        let child = os::Child::spawn(command)
            .with_context(|| format!("cannot start {}", executable.display()))?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || read_replies(output, &sender));
        Ok(Self { child, calls, replies, stderr })
    }

    fn call(&mut self, call: &Call, limits: Limits) -> Result<Message> {
        self.stderr.clear()?;
        // A worker that has died cannot be written to, and is noticed below.
        let _ = self.calls.write_all((serde_json::to_string(call)? + "\n").as_bytes());
        let mut watch = Watch::start(limits)?;
        loop {
            let patience = match self.replies.recv_timeout(TICK) {
                Ok(message) => match watch.excess(watch.elapsed(), 0) {
                    Some(fault) => bail!(fault),
                    None => return Ok(message?),
                },
                Err(RecvTimeoutError::Timeout) => Default::default(),
                Err(RecvTimeoutError::Disconnected) => TICK,
            };
            if let Some(exit) = self.child.wait(patience)? {
                bail!(Fault::crash(&exit.describe(), &self.stderr.tail()?));
            }
            watch.tick(self.child.resident_bytes(), &self.stderr)?;
        }
    }
}

fn read_replies(output: PipeReader, sender: &Sender<Result<Message, Fault>>) -> Option<()> {
    let mut output = BufReader::with_capacity(64 << 10, output);
    let mut bytes = Vec::new();
    loop {
        let start = bytes.len();
        let room = Limits::OUTPUT_BYTES - start as u64;
        if room == 0 {
            return sender.send(Err(Fault::over_output())).ok();
        }
        output.by_ref().take(room).read_until(b'\n', &mut bytes).ok().filter(|&read| read > 0)?;
        let line = &bytes[start..];
        if line.contains(&0) && line.ends_with(b"\n") {
            let text = String::from_utf8_lossy(line);
            if let Some((before, json)) = text.rsplit_once(REPLY_MARK) {
                let printed = String::from_utf8_lossy(&bytes[..start]).into_owned() + before;
                sender.send(Ok(Message { printed, json: json.into() })).ok()?;
                drop(mem::take(&mut bytes));
            }
        }
    }
}

impl Kit for Worker {
    fn generate(&mut self, recipe: Recipe) -> Result<Generated> {
        self.ask(&Call::Generate(recipe))
    }

    fn validate(&mut self, input: &str) -> Result<Option<String>> {
        self.ask(&Call::Validate { input: input.into() })
    }

    fn solve(&mut self, role: Role, input: &str, limits: Limits) -> Result<Option<String>> {
        let call = Call::Solve { role, input: input.into(), limits };
        let (answer, printed): (Option<String>, _) = self.call(&call, limits)?;
        // A judge would see a solution's stray `println!` too.
        let is_judged = !matches!(role, Role::Brute | Role::Reference);
        Ok(answer.map(|answer| if is_judged { printed + &answer } else { answer }))
    }

    fn check(&mut self, input: &str, output: &str, answer: &str) -> Result<Option<String>> {
        self.ask(&Call::Check { input: input.into(), output: output.into(), answer: answer.into() })
    }

    fn batch(
        &mut self,
        role: Role,
        limits: Limits,
        plan: &Plan,
        ordinals: Range<u64>,
    ) -> Result<Option<Batch>> {
        // A batch that keeps within one case's limits has no case that broke them.
        let call = Call::Batch { role, limits, plan: plan.clone(), ordinals };
        let (batch, printed) = self.call(&call, limits)?;
        Ok(printed.is_empty().then_some(batch))
    }

    fn restart(&mut self) {
        self.process = None;
    }
}
