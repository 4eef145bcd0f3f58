//! A solution and an interactor, each reading what the other prints.
//!
//! Neither sees the other's exit until it has gone as far as it can without. So a failure is never
//! the echo of the other side's, and whoever fails first decides.

mod wire;

use std::io::PipeWriter;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::command::CommandLine;
use super::process::Process;
use super::run::Run;
use super::testlib::{self, Files};
use crate::capture::Capture;
use crate::meter::TICK;
use crate::os::{Activity, Exit, Snapshot};
use crate::{Fault, Limits, Measure, Ruling, Verdict, crash};
use wire::{Speaker, Transcript, Wire};

/// Recording doubles the cost of a message, so a longer dialogue starts again on bare pipes.
const MESSAGES_RECORDED: usize = 2000;
/// An interactor that sleeps this long is taken to be waiting for the solution.
const PATIENCE_AFTER_A_CRASH: Duration = Duration::from_secs(1);
const PATIENCE_AFTER_AN_EXIT: Duration = Duration::from_millis(20);
/// An interactor that works more than so many times as long as the solution is slow by itself.
const MOST_WORK_FOR_A_REPLY: u32 = 20;
const RUST_PANIC: i32 = 101;
const FLUSH_HINT: &str = "Both sides were waiting to read. Flush the output after each query.";

pub struct Dialogue<'a> {
    pub solution: &'a CommandLine,
    pub interactor: &'a CommandLine,
    pub input: &'a str,
    pub answer: Option<&'a str>,
    pub limits: Limits,
    pub measure: Measure,
}

#[derive(Clone, Copy, PartialEq)]
enum WhenToRecord {
    IfShort,
    Never,
    Always,
}

impl Dialogue<'_> {
    /// The output that is judged is what the interactor wrote to its file.
    pub fn hold(&self) -> Result<Ruling> {
        if let Some(ruling) = self.attempt(WhenToRecord::IfShort)? {
            return Ok(ruling);
        }
        let mut ruling =
            self.attempt(WhenToRecord::Never)?.context("the dialogue was cut short")?;
        if ruling.fault.is_some() {
            let again =
                self.attempt(WhenToRecord::Always)?.filter(|it| it.verdict() == ruling.verdict());
            let unrecorded =
                || "(too long to record, and it went otherwise when held again)".into();
            ruling.dialogue = Some(again.and_then(|it| it.dialogue).unwrap_or_else(unrecorded));
        }
        Ok(ruling)
    }

    /// `None` if it was given up as too long to record.
    fn attempt(&self, record: WhenToRecord) -> Result<Option<Ruling>> {
        let files = Files::new()?;
        let (input, output) = (files.add("input", self.input)?, files.add("output", "")?);
        let mut line = self.interactor.clone().with_argument(input).with_argument(&output);
        if let Some(answer) = self.answer {
            line = line.with_argument(files.add("answer", answer)?);
        }
        let transcript = (record != WhenToRecord::Never).then(Transcript::default);
        let (queries, asking) = Wire::new(Speaker::Solution, transcript.as_ref())?;
        let (replies, replying) = Wire::new(Speaker::Interactor, transcript.as_ref())?;
        let helpers = self.limits.for_helpers();
        let interactor = Side::start(&line, helpers, Measure::No, &queries, replying)?;
        let solution = Side::start(self.solution, self.limits, self.measure, &replies, asking)?;

        let mut talk = Talk { solution, interactor, queries, replies, has_hung_up: false };
        let is_too_long = || {
            let messages = transcript.as_ref().map_or(0, Transcript::messages);
            record == WhenToRecord::IfShort && messages > MESSAGES_RECORDED
        };
        talk.until_one_ends(is_too_long)?;
        let has_solution_ended_first = talk.solution.ended.is_some();
        match (has_solution_ended_first, talk.interactor.ended.is_some()) {
            (false, false) => return Ok(None),
            (true, false) => talk.let_interactor_finish()?,
            (false, true) => talk.let_solution_finish()?,
            (true, true) => {}
        }
        let Talk { solution, interactor, queries, replies, has_hung_up } = talk;
        let (solution, interactor) = (solution.conclude()?, interactor.conclude());
        let has_read = queries.close()?;
        replies.close()?;

        let objection = interactor
            .and_then(|run| objection(run, has_read || has_hung_up, has_hung_up))
            .context("the interactor failed")?;
        let mut ruling = solution.run.into_ruling();
        if let Some(objection) = objection {
            ruling.fault = Some(Fault::new(Verdict::WrongAnswer, objection));
        }
        ruling.output = String::from_utf8_lossy(&std::fs::read(output)?).into_owned();
        ruling.dialogue = transcript.map(|transcript| transcript.text());
        Ok(Some(ruling))
    }
}

fn objection(interactor: Concluded, has_read: bool, has_hung_up: bool) -> Result<Option<String>> {
    let Concluded { run, has_ended: true } = interactor else { return Ok(None) };
    let objection = match &run.fault {
        Some(fault) if has_hung_up && run.code == Some(RUST_PANIC) => Some(fault.to_string()),
        Some(fault) if !has_read && crash::is_traceback(&run.stderr) => bail!("it {fault}"),
        _ => testlib::objection(&run, "")?,
    };
    let when = if has_hung_up { "once the solution had ended, " } else { "" };
    Ok(objection.map(|objection| format!("{when}the interactor {objection}")))
}

struct Side {
    process: Process,
    stderr: Capture,
    /// Its exit, or the fault for which it has to be stopped.
    ended: Option<Result<Exit>>,
}

struct Concluded {
    run: Run,
    /// False if it was stopped only because the other side had decided the verdict.
    has_ended: bool,
}

impl Side {
    fn start(
        line: &CommandLine,
        limits: Limits,
        measure: Measure,
        hearing: &Wire,
        speaking: PipeWriter,
    ) -> Result<Self> {
        let stderr = Capture::new()?;
        let attach = |command: &mut Command| {
            command.stdin(hearing.listeners_end()?).stdout(speaking.try_clone()?);
            command.stderr(stderr.handle()?);
            Ok(())
        };
        Ok(Self { process: Process::start(line, limits, measure, &attach)?, stderr, ended: None })
    }

    /// A look at the process, unless it has ended within `patience`.
    fn look(&mut self, patience: Duration) -> Result<Option<Snapshot>> {
        self.stderr.trim()?;
        self.ended = self.process.child.wait(patience)?.map(Ok);
        Ok(self.ended.is_none().then(|| self.process.snapshot()))
    }

    fn charge(&mut self, snapshot: Snapshot) {
        self.ended = self.process.meter.tick(snapshot).err().map(Err);
    }

    fn finish(&mut self) {
        self.ended = Some(self.process.wait(|| self.stderr.trim()));
    }

    fn has_exited_well(&self) -> bool {
        matches!(self.ended, Some(Ok(Exit { code: Some(0), .. })))
    }

    fn conclude(self) -> Result<Concluded> {
        let has_ended = self.ended.is_some();
        let stopped = || Err(Fault::new(Verdict::WrongAnswer, "it was stopped").into());
        let run = self.process.conclude(self.ended.unwrap_or_else(stopped), &self.stderr)?;
        Ok(Concluded { run, has_ended })
    }
}

struct Talk {
    solution: Side,
    interactor: Side,
    queries: Wire,
    replies: Wire,
    /// The interactor was shown the end of its input.
    has_hung_up: bool,
}

impl Talk {
    fn until_one_ends(&mut self, gives_up: impl Fn() -> bool) -> Result<()> {
        let mut interactors_cpu = Duration::ZERO;
        while self.solution.ended.is_none() && self.interactor.ended.is_none() && !gives_up() {
            let (solution, interactor) =
                (self.solution.look(TICK)?, self.interactor.look(Duration::ZERO)?);
            let (Some(solution), Some(interactor)) = (solution, interactor) else { break };
            let is_replying =
                interactor.activity > Activity::ReadingPipe || interactor.cpu > interactors_cpu;
            interactors_cpu = interactor.cpu;
            // Waiting for the other side's work is charged to neither.
            let activity = if is_replying { Activity::Running } else { solution.activity };
            self.solution.charge(Snapshot { activity, ..solution });
            self.interactor.charge(Snapshot { activity: Activity::Running, ..interactor });

            if let Some(fault) = time_fault(&mut self.solution.ended)
                && activity <= Activity::ReadingPipe
            {
                fault.detail += &format!("\n{FLUSH_HINT}");
            }
            let keeps_asking = solution.cpu * MOST_WORK_FOR_A_REPLY > interactor.cpu;
            if time_fault(&mut self.interactor.ended).is_some() && keeps_asking {
                let endless = Fault::new(Verdict::TimeLimit, "the dialogue does not end");
                (self.solution.ended, self.interactor.ended) = (Some(Err(endless.into())), None);
            }
        }
        Ok(())
    }

    fn let_interactor_finish(&mut self) -> Result<()> {
        let patience = match &self.solution.ended {
            _ if self.solution.has_exited_well() => PATIENCE_AFTER_AN_EXIT,
            Some(Ok(_)) => PATIENCE_AFTER_A_CRASH,
            _ => return Ok(()),
        };
        self.solution.process.child.end_leftovers();
        self.replies.drain()?;
        let mut last_active = Instant::now();
        while self.interactor.ended.is_none() && last_active.elapsed() < patience {
            let has_delivered = self.queries.has_delivered();
            let Some(snapshot) = self.interactor.look(TICK / 5)? else { break };
            self.interactor.charge(snapshot);
            match snapshot.activity {
                Activity::ReadingPipe if has_delivered => break,
                Activity::Asleep if has_delivered => {}
                _ => last_active = Instant::now(),
            }
        }
        if self.interactor.ended.is_none() && self.solution.has_exited_well() {
            self.has_hung_up = true;
            self.queries.hang_up();
            self.interactor.finish();
        }
        Ok(())
    }

    fn let_solution_finish(&mut self) -> Result<()> {
        if self.interactor.has_exited_well() {
            self.interactor.process.child.end_leftovers();
            self.queries.drain()?;
            self.replies.hang_up();
            self.solution.finish();
        }
        Ok(())
    }
}

fn time_fault(ended: &mut Option<Result<Exit>>) -> Option<&mut Fault> {
    let fault = ended.as_mut()?.as_mut().err()?.downcast_mut::<Fault>()?;
    (fault.verdict == Verdict::TimeLimit).then_some(fault)
}
