//! A problem's inputs at the limits and their answers, pinned by checksums.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use tiltyard_input::LargeFamily;
use tiltyard_judge::functions::{Description, Solver, StressFile};
use tiltyard_judge::programs::process::Measure;
use tiltyard_judge::programs::{Checks, CommandLine, FormatInputs, Judge, Oracle, Program, Source};
use tiltyard_judge::text;

use crate::setup::Setup;
use crate::{files, terminal};

/// The checksums depend on it.
pub const SEED: u64 = 1;

pub const NO_FAMILIES: &str = "it has no large family: add input.format, or `.large(\"largest\", \
    MAX_N, generate_large)` in tests/stress.rs. A format beside a generator gives none, and nor does an \
    interactive problem";

/// The stress file's large families, or else the format's. So adding a format moves no checksum.
pub struct Families {
    pub list: Vec<LargeFamily>,
    /// Its program is the solution: the stress file's function, or else the binary.
    pub judge: Judge,
    /// Of the stress file, if the families are its own.
    pub description: Option<Description>,
    pub has_reference: bool,
}

impl Families {
    pub fn of(setup: &Setup) -> Result<Option<Self>> {
        let mut judge = setup.judge(Program::Function(Solver::Solution))?;
        if judge.oracle.is_interactor() {
            return Ok(None);
        }
        (judge.checks, judge.helpers.validator) = (Checks::Never, setup.validator()?);
        let description = judge.helpers.stress_file.as_mut().map(|it| it.describe()).transpose()?;
        let has_reference = description.as_ref().is_some_and(|it| it.has_reference);
        if let Some(description) = description.filter(|it| !it.large.is_empty()) {
            judge.source = Source::Families;
            let (list, description) = (description.large.clone(), Some(description));
            return Ok(Some(Self { list, judge, description, has_reference }));
        }
        // Beside a generator, a format allows more than the statement does.
        let is_whole = judge.helpers.validator.is_some() || !setup.has_generator()?;
        let Some(format) = setup.format()?.filter(|_| is_whole) else { return Ok(None) };
        judge.source = Source::Format(FormatInputs::new(&format, SEED));
        judge.program = CommandLine::program(&setup.builds()?.release()?).into();
        Ok(Some(Self { list: format.large_families(), judge, description: None, has_reference }))
    }
}

pub struct LargeInput {
    pub family: String,
    pub text: String,
    pub answer: String,
}

/// They are made afresh for every use, so they are never stale.
pub struct Data {
    pub inputs: Vec<LargeInput>,
    pub families: Families,
    pub folder: PathBuf,
    pub checksum_file: PathBuf,
    id: String,
}

impl Data {
    pub fn make(setup: &Setup) -> Result<Option<Self>> {
        let Some((problem, mut families)) = setup.problem.zip(Families::of(setup)?) else {
            return Ok(None);
        };
        let id = problem.id();
        if !families.has_reference {
            terminal::warning(format_args!(
                "{id} has no reference, so the answers are the solution's own"
            ));
        }
        // A program too slow for the judge is still worth timing.
        families.judge.limits = families.judge.limits.for_helpers();
        let mut solution = Judge { oracle: Oracle::None, ..families.judge.clone() };
        let mut inputs = Vec::new();
        for family in &families.list {
            let Some((text, answer)) = solution.large_input(family, SEED)? else { continue };
            let answer = match answer {
                Some(answer) => answer,
                None => {
                    let judged = solution.run(&text, None, Measure::No)?;
                    let output = judged.fault.map_or(Ok(judged.output), Err);
                    output.with_context(|| {
                        format!("the solution gives no answer for {}", family.name)
                    })?
                }
            };
            inputs.push(LargeInput {
                family: family.name.clone(),
                text,
                answer: text::with_line_end(&answer),
            });
        }
        ensure!(!inputs.is_empty(), "the validator rejects every large input of the format");
        let root = problem.workspace.root().join("bench-data");
        let (folder, checksum_file) = (root.join(id), root.join(format!("{id}.sha256")));
        Ok(Some(Self { inputs, families, folder, checksum_file, id: id.into() }))
    }

    /// Writes the files, and with `pins` the checksums too. Warns if they are not the pinned ones.
    pub fn store(&self, pins: bool) -> Result<()> {
        let checksums = pins.then(|| self.checksums());
        let all = self.files().map(|(name, text)| (self.folder.join(name), text));
        let all = all.chain(checksums.as_deref().map(|text| (self.checksum_file.clone(), text)));
        let is_changed = |(path, text): &(PathBuf, &str)| {
            !fs::read(path).is_ok_and(|old| old == text.as_bytes())
        };
        let changed: Vec<_> = all.filter(is_changed).collect();
        files::write_together(
            &changed.iter().map(|(path, text)| (&**path, *text)).collect::<Vec<_>>(),
        )?;
        if !pins
            && self.checksum_file.exists()
            && let Some(drift) = self.drift()?
        {
            terminal::warning(format_args!("{}: {drift}", self.id));
        }
        Ok(())
    }

    fn files(&self) -> impl Iterator<Item = (String, &str)> {
        self.inputs.iter().flat_map(|LargeInput { family, text, answer }| {
            [(format!("{family}.in"), text.as_str()), (format!("{family}.ans"), answer.as_str())]
        })
    }

    /// In the format of `sha256sum`, run in `bench-data`.
    fn checksums(&self) -> String {
        let line = |(name, text): (String, &str)| {
            let hash: String =
                Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
            format!("{hash}  {}/{name}\n", self.id)
        };
        self.files().map(line).collect()
    }

    pub fn drift(&self) -> Result<Option<String>> {
        let (tool, pins) = (terminal::invocation(), terminal::path(&self.checksum_file));
        let advice = format!("`{tool} gen {} --bless` accepts this", self.id);
        if !self.checksum_file.exists() {
            return Ok(Some(format!("{pins} is missing; {advice}")));
        }
        let (pinned, made) = (text::plain(&text::read(&self.checksum_file)?), self.checksums());
        let [pinned, made] = [&pinned, &made].map(|text| {
            let pairs = text.lines().filter_map(|line| line.trim().split_once(' '));
            pairs.map(|(hash, name)| (name.trim(), hash)).collect::<BTreeSet<_>>()
        });
        let mut names: Vec<_> = pinned.symmetric_difference(&made).map(|(name, _)| *name).collect();
        names.dedup();
        Ok((!names.is_empty())
            .then(|| format!("drifted from {pins}: {}; {advice}", names.join(", "))))
    }
}
