//! The short, seeded pass that `cargo test` gets from a stress file.

use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tiltyard_input::Plan;
use tiltyard_input::shrink::size;
use tiltyard_judge::protocol::Call;
use tiltyard_judge::stress_file::{Description, Role, StressFile};
use tiltyard_judge::{Effort, Fault, Limits, Trial, Verdict, Workers, show};
use tiltyard_stress::source::{Families, Made, Source};
use tiltyard_stress::sweep::{Budget, Sweep};
use tiltyard_stress::{Broken, Examiner, shrink};

use crate::manifest;
use crate::problem::Problem;

const SEED: u64 = 1;
const CASES_PER_FAMILY: u64 = 500;
/// How many cases a wrong solution may survive in each family.
const CASES_TO_CATCH: u64 = 5000;
const SHRINK_SEEDS: u64 = 100;
const SHRINK_SEEDS_REQUIRED: usize = 95;
const LOOPS: &str = "this wrong solution loops past the time limit, and `shrinks_to` would wait for \
    that at every step, so remove that call";

enum Check {
    Small(Role),
    Large(Role),
    Catches(usize),
    Shrinks(usize),
}

pub fn run(mut problem: Problem) -> Result<ExitCode> {
    let arguments = Arguments::parse(std::env::args().skip(1));
    problem.comparison = manifest::comparison(problem.comparison)?;
    let (problem, comparison) = (&problem, serde_json::to_string(&problem.comparison)?);
    let workers = Arc::new(Workers::new(move || {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(manifest::VARIABLE, &comparison);
        Ok(command)
    }));
    let pass = Pass { problem, description: problem.describe(), file: workers.clone(), workers };
    if let Some(warning) = pass.description.warning() {
        eprintln!("warning: {warning}");
    }
    if let Some(missing) = pass.description.missing() {
        eprintln!("stress test skipped: tests/stress.rs has {missing}");
        return Ok(ExitCode::SUCCESS);
    }
    let (mut passed, mut failed) = (0, 0);
    for (name, check) in pass.checks().into_iter().filter(|(name, _)| arguments.selects(name)) {
        if arguments.has("--list") {
            println!("{name}: test");
        } else if let Err(error) = pass.check(check) {
            println!("test {name} ... FAILED\n{error:#}");
            failed += 1;
        } else {
            println!("test {name} ... ok");
            passed += 1;
        }
    }
    if !arguments.has("--list") {
        println!("\nstress: {passed} passed, {failed} failed\n");
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct Pass<'a> {
    problem: &'a Problem,
    description: Description,
    workers: Arc<Workers>,
    /// The same workers.
    file: Arc<dyn StressFile>,
}

impl Pass<'_> {
    fn checks(&self) -> Vec<(String, Check)> {
        let Description { has_brute, has_reference, large, .. } = &self.description;
        let mut checks = Vec::new();
        for (name, solver) in self.description.right_solvers() {
            checks.push((format!("{name} passes the small cases"), Check::Small(solver)));
            if !large.is_empty() {
                let is_checked = *has_reference || !*has_brute;
                let outcome = if is_checked { "passes" } else { "does not crash on" };
                checks.push((format!("{name} {outcome} the large cases"), Check::Large(solver)));
            }
        }
        if *has_brute && *has_reference {
            checks.push(("reference passes the small cases".into(), Check::Small(Role::Reference)));
        }
        for (index, wrong) in self.problem.wrong.iter().enumerate() {
            checks.push((format!("catches `{}`", wrong.name), Check::Catches(index)));
            if wrong.smallest.is_some() {
                checks.push((format!("shrinks `{}`", wrong.name), Check::Shrinks(index)));
            }
        }
        checks
    }

    fn check(&self, check: Check) -> Result<()> {
        self.file.restart();
        let failure = match check {
            Check::Small(solver) => self.small_failure(solver, CASES_PER_FAMILY)?,
            Check::Large(solver) => self.large_failure(solver)?,
            Check::Catches(index) => {
                let solver = Role::Wrong(index);
                let is_caught = self.small_failure(solver, CASES_TO_CATCH)?.is_some()
                    || self.large_failure(solver)?.is_some();
                ensure!(is_caught, "this wrong solution passes every family: they are too weak");
                None
            }
            Check::Shrinks(index) => return self.check_shrinking(index),
        };
        match failure {
            Some(trial) => {
                bail!("{}`cargo xtask stress --seed {SEED}` says more", show::trial(&trial))
            }
            None => Ok(()),
        }
    }

    fn plan(&self, seed: u64) -> Plan {
        Plan { seed, families: self.description.small.clone() }
    }

    /// The limits are a helper's: this pass is not optimised and must not depend on timing.
    fn examiner(&self, role: Role) -> Result<Examiner> {
        Examiner::of_stress_file(&self.file, role, Limits::HELPER)
    }

    fn small_failure(&self, role: Role, cases_per_family: u64) -> Result<Option<Trial>> {
        let (examiner, source, plan) =
            (self.examiner(role)?, Families::all_of(&self.file)?, self.plan(SEED));
        let sweep =
            Sweep { batches: Some((&self.workers, role)), ..Sweep::new(&examiner, &source, &plan) };
        let budget =
            Budget { cases: cases_per_family * plan.families.len() as u64, time: Duration::MAX };
        Ok(sweep.run(&[budget], &|_| {}).stop.map(|(_, trial)| trial).transpose()?)
    }

    fn large_failure(&self, role: Role) -> Result<Option<Trial>> {
        let Examiner { judge, helpers, .. } = self.examiner(role)?;
        let source: &dyn Source = &Families::all_of(&self.file)?;
        for family in &self.description.large {
            let Made::Legal(input) = source.large(family, SEED, &helpers)? else { continue };
            let broken = |cause| Broken::new(&family.case(SEED), None, &cause);
            let answer = helpers.reference(&input, judge.limits()).map_err(broken)?;
            // A checker that was written beside a brute force may be as slow as it.
            let effort = Effort {
                asks_oracle: answer.is_some() || helpers.brute.is_none(),
                ..Effort::QUICK
            };
            let ruling = judge.rule(&input, answer.as_deref(), effort).map_err(broken)?;
            if ruling.fault.is_some() {
                return Ok(Some(Trial { input, answer, ruling }));
            }
        }
        Ok(None)
    }

    fn check_shrinking(&self, index: usize) -> Result<()> {
        let smallest = self.problem.wrong[index].smallest.as_deref().unwrap_or_default();
        let solver = Role::Wrong(index);
        let examiner = Examiner::of_stress_file(&self.file, solver, Limits::DEFAULT)?;
        let fault = examiner.rerun(smallest, Effort::QUICK)?.ruling.fault;
        let fault = fault.context("the given input does not break it")?;
        ensure!(fault.verdict != Verdict::TimeLimit, "{LOOPS}: {fault}");

        // Each seed is one call, so that its many runs cost no more than plain function calls.
        let limits = Limits { time: shrink::TIME + Limits::HELPER.time, ..Limits::HELPER };
        let mut misses = Vec::new();
        for plan in (0..SHRINK_SEEDS).map(|seed| self.plan(seed)) {
            let cases = CASES_TO_CATCH * plan.families.len() as u64;
            let shrunk = self.workers.ask::<String>(&Call::Shrink { solver, plan, cases }, limits);
            let shrunk = shrunk.map_err(|error| match error.downcast_ref::<Fault>() {
                Some(fault) if fault.verdict == Verdict::TimeLimit => error.context(LOOPS),
                _ => error.context("`shrinks_to` could not be checked"),
            })?;
            ensure!(size(&shrunk) >= size(smallest), "a smaller input breaks it:\n{shrunk}");
            misses.extend((size(&shrunk) > size(smallest)).then_some(shrunk));
        }
        let hits = SHRINK_SEEDS as usize - misses.len();
        ensure!(
            hits >= SHRINK_SEEDS_REQUIRED,
            "only {hits} seeds got there; one stopped at\n{}",
            misses[0]
        );
        Ok(())
    }
}

/// libtest's command line. What does not select tests is ignored, where a parser would refuse it.
#[derive(Default)]
struct Arguments {
    flags: Vec<String>,
    filters: Vec<String>,
    skipped: Vec<String>,
}

impl Arguments {
    fn parse(mut words: impl Iterator<Item = String>) -> Self {
        let mut this = Self::default();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--skip" => this.skipped.extend(words.next()),
                "--test-threads" | "--format" | "--color" | "--logfile" | "--shuffle-seed"
                | "-Z" => {
                    words.next();
                }
                _ if word.starts_with("--skip=") => {
                    this.skipped.push(word["--skip=".len()..].into())
                }
                _ if word.starts_with('-') => this.flags.push(word),
                _ => this.filters.push(word),
            }
        }
        this
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }

    fn selects(&self, name: &str) -> bool {
        let matches =
            |it: &String| if self.has("--exact") { name == it } else { name.contains(it) };
        let is_wanted = self.filters.is_empty() || self.filters.iter().any(matches);
        is_wanted
            && !self.skipped.iter().any(matches)
            && !self.has("--ignored")
            && !self.has("--bench")
    }
}
