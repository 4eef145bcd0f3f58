//! Climbs from the slowest large inputs to slower ones, with CPU time as the score.
//!
//! The steps are timed at a fraction of the limits. That is enough for quadratic time to stand out,
//! and lets ten times as many be tried. Only the best are then made at full size, and timed alone.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_input::Case;
use tiltyard_input::format::{Design, Format};
use tiltyard_judge::{Checks, Effort, Trial, Verdict, interrupt};

use super::large::LAST_SECOND;
use super::{LARGE, SLOWEST, Stage};
use crate::{
    Counterexample, Examiner, Gap, Inputs, Ledger, Origin, Row, Run, Tally, Timed, shrink, threads,
};

const SECONDS: f64 = 3.0;
/// Of a step, in values and letters.
const VOLUME: usize = 40_000;
const STEPS_PER_SECOND: f64 = 200.0;
const STARTS: usize = 3;
const KEPT: usize = 4;
const MADE_AT_FULL_SIZE: usize = 2;
/// A step that is slower by no more than this may be noise.
const NOISE: Duration = Duration::from_millis(2);
const TIMED: Effort = Effort { asks_oracle: false, checks: Checks::OnFailure, ..Effort::USUAL };

pub struct Slowest;

impl Stage for Slowest {
    fn name(&self) -> &'static str {
        SLOWEST
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        Vec::from_iter(inputs.format().map(|_| SLOWEST.into()))
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let (Some(format), Ok(examiner), true) =
            (run.inputs.format(), run.examiner(), run.is_chosen(SLOWEST, SLOWEST))
        else {
            return Ok(None);
        };
        if run.inputs.sources.iter().any(|source| source.is_exhausted()) {
            return Ok(None);
        }
        if run.later.is_past(LAST_SECOND) {
            ledger.omissions.push("a search for the slowest input: the time ran out".into());
            return Ok(None);
        }
        let climb = Climb { run, format, examiner: &examiner, kept: Mutex::default() };
        let (steps, slower) = climb.climb(starts(format, ledger, run.options.seed))?;
        ledger.notes.push(format!("a search for the slowest input timed {steps} variations"));
        for (number, design) in (1..).zip(&slower) {
            let name = format!("slower-{}-{number}", design.family);
            if let Some(trial) = climb.at_full_size(design, &name, ledger)? {
                let case = Case { family: name, seed: run.options.seed, index: 0 };
                let failure = Counterexample::new(Origin::ByFile(case), trial);
                return Ok(Some(shrink::by_format(run, failure)));
            }
        }
        Ok(None)
    }
}

/// The large families that were slowest, or the first ones if none has run.
fn starts(format: &Format, ledger: &Ledger, seed: u64) -> Vec<Design> {
    let mut names: Vec<_> = format.large_families().into_iter().map(|family| family.name).collect();
    let cpu = |name: &String| {
        let row = ledger.rows.iter().find(|row| row.stage == LARGE && row.family == *name);
        row.and_then(|row| row.timed).map(|timed| timed.usage.cpu)
    };
    names.sort_by_key(|name| std::cmp::Reverse(cpu(name)));
    names.iter().take(STARTS).filter_map(|name| format.design(name, seed)).collect()
}

struct Climb<'a> {
    run: &'a Run<'a>,
    format: &'a Format,
    examiner: &'a Examiner,
    /// The slowest first.
    kept: Mutex<Vec<(Duration, Design)>>,
}

impl Climb<'_> {
    /// Gives the number of steps, and the designs that are clearly slower than all of `starts`.
    fn climb(&self, starts: Vec<Design>) -> Result<(u64, Vec<Design>)> {
        let (started, time) = (Instant::now(), self.run.later.of_search(SECONDS));
        let kept = || self.kept.lock().expect("no holder panics");
        for design in starts {
            let score = self.score(&design)?;
            kept().extend(score.map(|score| (score, design)));
        }
        let Some(to_beat) = kept().iter().map(|it| it.0).max() else { return Ok((0, Vec::new())) };
        let (next, error) = (AtomicU64::new(0), Mutex::new(None));
        let is_slow_enough = AtomicBool::new(false);
        threads::on_each(|| {
            let most = (time.as_secs_f64() * STEPS_PER_SECOND) as u64;
            while started.elapsed() < time
                && next.load(Relaxed) < most
                && !is_slow_enough.load(Relaxed)
                && !interrupt::is_requested()
            {
                let step = next.fetch_add(1, Relaxed);
                // Every other step starts from the best.
                let parent = {
                    let kept = kept();
                    kept[if step % 2 == 0 { 0 } else { step as usize / 2 % kept.len() }].1.clone()
                };
                let design = self.format.redesign(&parent, step);
                match self.score(&design) {
                    Ok(Some(score)) => {
                        let mut kept = kept();
                        // On a tie the newer one wins, so that the search drifts across a plateau.
                        let place = kept.partition_point(|it| it.0 > score + NOISE / 4);
                        kept.insert(place, (score, design));
                        kept.truncate(KEPT);
                        if score >= self.cut_off().max(4 * to_beat) {
                            is_slow_enough.store(true, Relaxed);
                        }
                    }
                    Ok(None) => {}
                    Err(cause) => return *error.lock().expect("no holder panics") = Some(cause),
                }
                let share = started.elapsed().div_duration_f64(time);
                self.run.observer.advance(share, "looking for the slowest input");
            }
        });
        interrupt::check()?;
        error.into_inner().expect("no holder panics").map_or(Ok(()), Err)?;
        let slower = std::mem::take(&mut *kept()).into_iter();
        let slower = slower.filter(|(score, _)| *score > to_beat + to_beat / 4 + NOISE);
        Ok((next.into_inner(), slower.take(MADE_AT_FULL_SIZE).map(|(_, design)| design).collect()))
    }

    /// A step that takes this long is worth trying at full size at once.
    fn cut_off(&self) -> Duration {
        self.examiner.judge.limits().time / 4
    }

    /// `None` if it has no legal input. Whatever fails counts as the slowest.
    fn score(&self, design: &Design) -> Result<Option<Duration>> {
        let Some(input) = self.legal_input(design, Some(VOLUME))? else { return Ok(None) };
        let ruling =
            self.examiner.judge.rule(&input, None, Effort { checks: Checks::Never, ..TIMED })?;
        Ok(Some(if ruling.fault.is_some() {
            self.examiner.judge.limits().time * 4
        } else {
            ruling.usage.cpu
        }))
    }

    fn legal_input(&self, design: &Design, volume: Option<usize>) -> Result<Option<String>> {
        let Some(input) = self.format.designed_input(design, volume) else { return Ok(None) };
        Ok(self.examiner.helpers.objection(&input)?.is_none().then_some(input))
    }

    /// Gives the trial if it fails. A time limit must be broken twice.
    fn at_full_size(
        &self,
        design: &Design,
        name: &str,
        ledger: &mut Ledger,
    ) -> Result<Option<Trial>> {
        let Some(input) = self.legal_input(design, None)? else { return Ok(None) };
        let rule = || self.examiner.rule(&input, Err(Gap::NotAsked), TIMED);
        let (mut trial, mut fate) = rule()?;
        if trial.verdict() == Some(Verdict::TimeLimit) {
            (trial, fate) = rule()?;
        }
        let (mut tally, limits) = (Tally::default(), self.examiner.judge.limits());
        tally.add(&trial, fate);
        let timed = Some(Timed { usage: trial.ruling.usage, limits, verdict: trial.verdict() });
        ledger.rows.push(Row { stage: SLOWEST, family: name.into(), tally, timed });
        Ok(trial.verdict().is_some().then_some(trial))
    }
}
