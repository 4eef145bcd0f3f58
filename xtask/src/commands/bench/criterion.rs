//! Runs the criterion benchmarks, and reads their results into one table.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use indexmap::IndexMap;
use serde_json::{Value, json};
use tiltyard_judge::stress_file::Description;
use tiltyard_judge::{Effort, interrupt, protocol};

use super::args::Args;
use super::programs::refuse_to_time;
use super::ratio::median;
use crate::baselines::{self, NEW};
use crate::cargo::Build;
use crate::flags::Flags;
use crate::large::{Data, NO_FAMILIES};
use crate::problem::{self, Crate, Problem};
use crate::setup::Setup;
use crate::status::Status;
use crate::workspace::{self, Workspace};
use crate::{files, terminal};

/// A whole program is run at least so often on each input, and for at least so long.
const LEAST_RUNS: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(300);
/// In a group of benchmarks, the one that the others are measured against.
const REFERENCE: &str = "reference";
/// Criterion compares a run with the one before, which it keeps under this name.
const PREVIOUS: &str = "base";
/// No baseline can have this name, so criterion finds nothing to compare with.
const NO_BASELINE: &str = "_none";
/// Criterion's defaults would take ten times as long.
const SETTINGS: [&str; 4] =
    ["--warm-up-time=0.2", "--measurement-time=0.8", "--sample-size=20", "--nresamples=2000"];

struct Session<'a> {
    args: &'a Args,
    home: PathBuf,
    /// By `ID.FAMILY`, as criterion's are.
    groups: IndexMap<String, Vec<Timing>>,
    /// The groups whose baseline was taken on another input.
    outdated: Vec<String>,
}

pub fn run(args: &Args, problems: &[Problem]) -> Result<Status> {
    let home = baselines::home(&problems[0])?;
    // Two runs would mix their results up, and slow each other.
    let _turn = files::lock(&home.with_extension("lock"))?;
    if let Some(name) = &args.baseline {
        let is_saved = !baselines::all(&home, name)?.is_empty();
        ensure!(is_saved, "there is no baseline {name:?}: make one with --save-baseline");
    }
    // What is in a `new` folder afterwards is then from this run.
    for old in baselines::all(&home, NEW)? {
        fs::remove_dir_all(old.folder)?;
    }
    let mut session = Session { args, home, groups: IndexMap::new(), outdated: Vec::new() };
    let mut status = problem::for_each(problems, |problem| session.of_problem(problem));
    let of_all = Some(&problems[0]).filter(|it| !it.is_singled_out && it.source().is_none());
    if let Some(Crate { workspace, .. }) = of_all.and_then(Problem::package) {
        for library in workspace.packages().into_iter().filter(|it| !problem::is_problem(it)) {
            let result = session
                .of_library(workspace, library)
                .with_context(|| workspace::id(library).to_string());
            status = status.max(Status::of(result));
        }
    }
    session.report()?;
    Ok(status)
}

impl Session<'_> {
    fn of_problem(&mut self, problem: &Problem) -> Result<Status> {
        let flags = Flags::default();
        let setup = Setup::new(Some(problem), &flags)?;
        let Some(data) = Data::make(&setup)? else { return problem.not_checked(NO_FAMILIES) };
        data.store(false)?;
        let Some(description) = &data.description else {
            return self.of_binary(problem.id(), &data);
        };
        if let Some(refusal) = check_solvers(&setup, problem.id(), &data, description)? {
            return Ok(refusal);
        }
        terminal::progress(format_args!("{}: building the benchmarks", problem.id()));
        self.of_functions(problem.id(), &data, &setup.builds()?.benchmarks()?)
    }

    /// Criterion compares with whatever it finds, so it is kept from results on other inputs.
    fn of_functions(&mut self, id: &str, data: &Data, executable: &Path) -> Result<Status> {
        let Args { baseline, save_baseline, once, .. } = self.args;
        let name = baseline.as_deref().or(save_baseline.as_deref()).unwrap_or(PREVIOUS);
        for input in &data.inputs {
            let group = baselines::group(id, input);
            let of_group = |baseline| {
                let all = baselines::all(&self.home, baseline);
                all.map(|all| all.into_iter().filter(|saved| saved.group == group))
            };
            let mut compared = baseline.as_deref();
            for saved in of_group(name)?.filter(|_| !once) {
                if saved.was_taken_on(input, data)? {
                    saved.stamp(&input.pin.input)?;
                } else if baseline.is_some() {
                    compared = Some(NO_BASELINE);
                } else {
                    // This run is about to take its place.
                    fs::remove_dir_all(saved.folder)?;
                }
            }
            let mut benchmarks = Command::new(executable);
            benchmarks.env(protocol::MODE_VARIABLE, protocol::BENCH_MODE);
            benchmarks.env(protocol::DATA_VARIABLE, &data.folder).arg(format!("^{group}/"));
            let ended = self.execute(benchmarks, compared);
            if baseline.is_none() && !once {
                of_group(name)?.try_for_each(|saved| saved.stamp(&input.pin.input))?;
            }
            ended?;
            if compared == Some(NO_BASELINE) {
                terminal::warning(format_args!(
                    "{group}: the baseline {name} was taken on another input, so it is not compared"
                ));
                self.outdated.push(group);
            }
        }
        Ok(Status::Ok)
    }

    /// A format's families have no function to call, so the whole program is timed.
    fn of_binary(&mut self, id: &str, data: &Data) -> Result<Status> {
        ensure!(
            self.args.baseline.is_none() && self.args.save_baseline.is_none(),
            "a baseline needs large families in tests/stress.rs; compare with --rev instead"
        );
        for input in &data.inputs {
            let (mut runs, started) = (Vec::new(), Instant::now());
            while runs.is_empty()
                || !self.args.once && (runs.len() < LEAST_RUNS || started.elapsed() < LEAST_TIME)
            {
                let ruling = data.judge.rule(&input.text, Some(&input.answer), Effort::QUICK)?;
                if let Some(fault) = ruling.fault {
                    return Ok(refuse_to_time(id, "solution", &input.family, &fault));
                }
                runs.push(ruling.usage.time.as_secs_f64());
            }
            let timing = Timing {
                name: "solution".into(),
                seconds: median(&mut runs),
                baseline_seconds: None,
            };
            self.groups
                .extend((!self.args.once).then(|| (baselines::group(id, input), vec![timing])));
        }
        Ok(Status::Ok)
    }

    fn of_library(&self, workspace: &Workspace, library: &Package) -> Result<Status> {
        let copies = tempfile::tempdir_in(workspace.target_dir())?;
        // A benchmark that runs without criterion has its own command line.
        let uses_criterion = library.dependencies.iter().any(|it| it.name == "criterion");
        for target in library.targets.iter().filter(|target| target.is_bench() && uses_criterion) {
            let build =
                Build::new(&library.manifest_path, workspace.target_dir(), "bench", &target.name);
            let build = build.with(&["--release"]).with_features(&target.required_features);
            self.execute(
                Command::new(build.run(copies.path())?.executable),
                self.args.baseline.as_deref(),
            )?;
        }
        Ok(Status::Ok)
    }

    fn execute(&self, mut benchmarks: Command, baseline: Option<&str>) -> Result<()> {
        interrupt::check()?;
        benchmarks.env("CRITERION_HOME", &self.home).arg("--bench").args(SETTINGS);
        benchmarks.args(self.args.once.then_some("--test"));
        benchmarks.args(self.args.save_baseline.iter().flat_map(|name| ["--save-baseline", name]));
        benchmarks.args(baseline.iter().flat_map(|name| ["--baseline-lenient", name]));
        // Criterion's own talk of changes is not to be trusted on a noisy machine, so it is progress.
        let status = benchmarks.stdin(Stdio::null()).stdout(std::io::stderr()).status()?;
        ensure!(status.success(), "its benchmarks failed");
        Ok(())
    }

    fn report(self) -> Result<()> {
        let mut groups = self.groups;
        let kept = match &self.args.baseline {
            Some(name) => baselines::all(&self.home, name)?,
            None => Vec::new(),
        };
        for new in baselines::all(&self.home, NEW)? {
            let mut comparable = kept.iter().filter(|old| !self.outdated.contains(&old.group));
            let baseline =
                comparable.find(|old| (&old.group, &old.name) == (&new.group, &new.name));
            let timing = Timing {
                seconds: new.median_seconds()?,
                baseline_seconds: baseline.map(|old| old.median_seconds()).transpose()?,
                name: new.name,
            };
            groups.entry(new.group).or_default().push(timing);
        }
        let mut rows = Vec::new();
        for (group, timings) in &groups {
            let (problem, input) = group.rsplit_once('.').unwrap_or((group, ""));
            let reference = timings.iter().find(|it| it.name == REFERENCE).map(|it| it.seconds);
            for timing in timings.iter().filter(|it| it.name != REFERENCE) {
                match self.args.json {
                    true => terminal::result(timing.json(problem, input, reference)),
                    false => rows.push(timing.row(problem, input, reference)),
                }
            }
        }
        if !rows.is_empty() {
            let mut header =
                vec!["problem", "input", "solver", "time", "reference", "reference/time"];
            header.extend(self.args.baseline.as_ref().map(|_| "baseline/time"));
            terminal::result(terminal::table(&header, rows));
            let page = self.home.join("report").join("index.html");
            if page.exists() {
                terminal::result(format_args!("\ncriterion's report: {}", terminal::path(&page)));
            }
        }
        Ok(())
    }
}

/// The status of a refusal, unless the solution and its variants all get every input right.
fn check_solvers(
    setup: &Setup,
    id: &str,
    data: &Data,
    description: &Description,
) -> Result<Option<Status>> {
    for (name, role) in description.right_solvers() {
        let judge = setup.judge_of_function(role, data.judge.limits())?;
        for input in &data.inputs {
            if let Some(fault) = judge.rule(&input.text, Some(&input.answer), Effort::QUICK)?.fault
            {
                return Ok(Some(refuse_to_time(id, name, &input.family, &fault)));
            }
        }
    }
    Ok(None)
}

struct Timing {
    name: String,
    seconds: f64,
    baseline_seconds: Option<f64>,
}

impl Timing {
    fn row(&self, problem: &str, input: &str, reference: Option<f64>) -> Vec<String> {
        let time = |seconds| terminal::time(Duration::from_secs_f64(seconds));
        let ratio = |other: f64| format!("{:.2}", other / self.seconds);
        let mut row = vec![problem.into(), input.into(), self.name.clone(), time(self.seconds)];
        row.extend([reference.map(time), reference.map(ratio)].map(|it| it.unwrap_or("-".into())));
        row.extend(self.baseline_seconds.map(ratio));
        row
    }

    fn json(&self, problem: &str, input: &str, reference: Option<f64>) -> Value {
        json!({
            "problem": problem, "input": input, "solver": self.name, "seconds": self.seconds,
            "reference_seconds": reference, "baseline_seconds": self.baseline_seconds,
        })
    }
}
