//! The short, seeded pass that `cargo test` gets from a stress file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::Problem;
use crate::engine::shrink::{shrink, size};
use crate::engine::sweep::{Plan, Sweep};
use crate::engine::{Description, Judge, Limits, Role, Subject, Trial, Worker, show};

const SEED: u64 = 1;
const CASES_PER_FAMILY: u64 = 500;
/// How many cases a wrong solution may survive in each family.
const CASES_TO_CATCH: u64 = 5000;
const SHRINK_SEEDS: u64 = 100;
const SHRINK_SEEDS_REQUIRED: usize = 95;

enum Check {
    Small(Role),
    Large(Role),
    Catches(usize),
    Shrinks(usize),
}

pub fn run(problem: &Problem) -> Result<ExitCode> {
    let arguments = Arguments::parse(std::env::args().skip(1));
    let pass =
        Pass { problem, description: problem.describe(), executable: std::env::current_exe()? };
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
    executable: PathBuf,
}

impl Pass<'_> {
    fn checks(&self) -> Vec<(String, Check)> {
        let Description { has_brute, has_reference, large, .. } = &self.description;
        let mut checks = Vec::new();
        for (name, role) in self.description.right_solvers() {
            checks.push((format!("{name} passes the small cases"), Check::Small(role)));
            if !large.is_empty() {
                let outcome = if *has_reference { "passes" } else { "does not crash on" };
                checks.push((format!("{name} {outcome} the large cases"), Check::Large(role)));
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
        let failure = match check {
            Check::Small(role) => self.small_failure(role, CASES_PER_FAMILY)?,
            Check::Large(role) => self.large_failure(role)?,
            Check::Catches(index) => {
                let role = Role::Wrong(index);
                let is_caught = self.small_failure(role, CASES_TO_CATCH)?.is_some()
                    || self.large_failure(role)?.is_some();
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

    // The limits are a helper's: this pass is not optimised and must not depend on timing.
    fn small_failure(&self, role: Role, cases_per_family: u64) -> Result<Option<Trial>> {
        let plan = &self.plan(SEED);
        let cases = cases_per_family * plan.families.len() as u64;
        let subject = &Subject::Function(role);
        let sweep = Sweep { plan, subject, limits: Limits::HELPER, cases, time: Duration::MAX };
        let executable = &self.executable;
        let batch = sweep.run(|| Worker::new(executable), |_| {});
        crate::engine::stop_if_interrupted()?;
        Ok(batch.stop.map(|(_, trial)| trial).transpose()?)
    }

    fn large_failure(&self, role: Role) -> Result<Option<Trial>> {
        let kit = &mut Worker::new(&self.executable);
        let mut judge = Judge { kit, subject: &Subject::Function(role), limits: Limits::HELPER };
        for family in &self.description.large {
            let trial = judge.large(family, SEED)?;
            if trial.verdict().is_some() {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn check_shrinking(&self, index: usize) -> Result<()> {
        let smallest = self.problem.wrong[index].smallest.as_deref().unwrap_or_default();
        let subject = &Subject::Function(Role::Wrong(index));
        let mut judge = Judge { kit: &mut { self.problem }, subject, limits: Limits::HELPER };
        ensure!(
            judge.small_input(smallest)?.verdict().is_some(),
            "the given input does not break it"
        );
        let mut misses = Vec::new();
        for plan in (0..SHRINK_SEEDS).map(|seed| self.plan(seed)) {
            let cases = 0..CASES_TO_CATCH * plan.families.len() as u64;
            let (ordinal, trial) =
                judge.one_by_one(&plan, cases).stop.context("it was not caught")?;
            let shrunk = shrink(&mut judge, &plan.families, &plan.case(ordinal), &trial?);
            let shrunk = shrunk.context("it does not fail the same way twice")?.input;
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
