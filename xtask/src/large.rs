//! A problem's inputs at the limits and their answers, pinned by checksums.

mod checksums;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tiltyard_input::LargeFamily;
use tiltyard_judge::stress_file::{Description, Role};
use tiltyard_judge::{Effort, Judge, Limits, text};
use tiltyard_stress::source::{self, FormatInputs, Made, Source};
use tiltyard_stress::{Broken, Helpers, stage, threads};

use crate::setup::Setup;
use crate::status::Status;
use crate::{files, terminal};
use checksums::{Changes, Checksums, Pin, sha256};

/// The checksums depend on it.
pub const SEED: u64 = 1;

pub const NO_FAMILIES: &str = "it has no large family: add input.format, or `.large(\"largest\", \
    MAX_N, generate_large)` in tests/stress.rs. A format beside a generator gives none, and nor does an \
    interactive problem";

/// The stress file's large families, or else the format's. So adding a format moves no checksum.
pub struct Families {
    pub list: Vec<LargeFamily>,
    pub source: Box<dyn Source>,
    pub helpers: Helpers,
    /// Of the stress file, if the families are its own.
    pub description: Option<Description>,
}

impl Families {
    pub fn of(setup: &Setup) -> Result<Option<Self>> {
        if setup.has_interactor()? {
            return Ok(None);
        }
        let helpers = setup.helpers_without_brute()?;
        let new = |source: Box<dyn Source>, description| {
            Ok(Some(Self { list: source.large_families(), source, helpers, description }))
        };
        if let Some(file) = setup.stress_file()
            && !file.describe()?.large.is_empty()
        {
            return new(Box::new(source::Families::all_of(&file)?), Some(file.describe()?));
        }
        // Beside a generator, a format allows more than the statement does.
        let is_whole = setup.has_validator()? || !setup.has_generator()?;
        match setup.format()? {
            Some(format) if is_whole => new(Box::new(FormatInputs::new(&format, SEED)), None),
            _ => Ok(None),
        }
    }

    /// A family's input and the reference's answer, unless the validator rejects it.
    pub fn make(
        &self,
        family: &LargeFamily,
        limits: Limits,
    ) -> Result<Option<(String, Option<String>)>> {
        let Made::Legal(input) = self.source.large(family, SEED, &self.helpers)? else {
            return Ok(None);
        };
        let answer = self.helpers.reference(&input, limits);
        let answer = answer.map_err(|cause| Broken::new(&family.case(SEED), None, &cause))?;
        Ok(Some((input, answer)))
    }
}

pub struct LargeInput {
    pub family: String,
    pub text: String,
    pub answer: String,
    pub pin: Pin,
}

/// They are made afresh for every use, so they are never stale.
pub struct Data {
    pub inputs: Vec<LargeInput>,
    /// Of the stress file, if the families are its own.
    pub description: Option<Description>,
    /// Of the solution: the stress file's function, or else the binary.
    pub judge: Judge,
    /// Otherwise the answers are the solution's own.
    pub has_reference: bool,
    pub folder: PathBuf,
    pub checksum_file: PathBuf,
    id: String,
}

impl Data {
    pub fn make(setup: &Setup) -> Result<Option<Self>> {
        let Some((problem, families)) = setup.problem.zip(Families::of(setup)?) else {
            return Ok(None);
        };
        let id = problem.id();
        if families.helpers.reference.is_none() {
            terminal::warning(format_args!(
                "{id} has no reference, so the answers are the solution's own"
            ));
        }
        // A program too slow for the judge is still worth timing.
        let limits = setup.limits().for_helpers();
        let judge = match families.description {
            Some(_) => setup.judge_of_function(Role::Solution, limits)?,
            None => setup.judge_within(setup.own_program()?, limits)?,
        };
        let at_once = stage::made_at_once(&families.list);
        let made = threads::in_groups(&families.list, at_once, |family| {
            answered(&families, family, &judge)
        });
        let inputs: Vec<_> = made.filter_map(Result::transpose).collect::<Result<_>>()?;
        ensure!(!inputs.is_empty(), "the validator rejects every large input of the format");
        let root = problem.data_root()?.join("bench-data");
        let (folder, checksum_file) = (root.join(id), root.join(format!("{id}.sha256")));
        let (description, has_reference) =
            (families.description, families.helpers.reference.is_some());
        Ok(Some(Self {
            inputs,
            description,
            judge,
            has_reference,
            folder,
            checksum_file,
            id: id.into(),
        }))
    }

    /// Writes the files, and with `pins` the checksums too. Warns if they are not the pinned ones.
    pub fn store(&self, pins: bool) -> Result<()> {
        let checksums = self.checksums().text();
        let mut all = Vec::new();
        for LargeInput { family, text, answer, .. } in &self.inputs {
            all.push((self.folder.join(format!("{family}.in")), text));
            all.push((self.folder.join(format!("{family}.ans")), answer));
        }
        all.extend(pins.then(|| (self.checksum_file.clone(), &checksums)));
        all.retain(|(path, text)| !fs::read(path).is_ok_and(|old| old == text.as_bytes()));
        let changed: Vec<_> =
            all.iter().map(|(path, text)| (path.as_path(), text.as_str())).collect();
        files::write_together(&changed)?;
        if !pins
            && self.checksum_file.exists()
            && let (_, Some(changes)) = self.check()?
        {
            terminal::warning(format_args!("{}: {changes}", self.id));
        }
        Ok(())
    }

    fn checksums(&self) -> Checksums {
        let entry =
            |input: &LargeInput| (format!("{}/{}", self.id, input.family), input.pin.clone());
        Checksums(self.inputs.iter().map(entry).collect())
    }

    fn pinned(&self) -> Result<Checksums> {
        if !self.checksum_file.exists() {
            return Ok(Checksums::default());
        }
        let text = text::plain(&text::read(&self.checksum_file)?);
        Checksums::parse(&text).with_context(|| terminal::path(&self.checksum_file))
    }

    pub fn pinned_for(&self, input: &LargeInput) -> Result<Option<Pin>> {
        Ok(self.pinned()?.0.swap_remove(&format!("{}/{}", self.id, input.family)))
    }

    /// Compares with the checksum file, and says how they differ if they do. Only drift fails.
    pub fn check(&self) -> Result<(Status, Option<String>)> {
        let (pinned, file) = (self.pinned()?, terminal::path(&self.checksum_file));
        let bless = format!("`{} gen {} --bless`", terminal::invocation(), self.id);
        if pinned.0.is_empty() {
            return Ok((
                Status::Failed,
                Some(format!("{file} is missing or empty; {bless} writes it")),
            ));
        }
        let Changes { drifted, new, made_differently, gone } =
            self.checksums().changes_since(&pinned);
        // A release may drop one of a format's families, but none of a stress file's.
        let has_lost =
            !gone.is_empty() && (self.description.is_some() || gone.len() == pinned.0.len());
        let status = if drifted.is_empty() && !has_lost { Status::Ok } else { Status::Failed };
        let kinds = [
            (format!("drifted from {file}"), drifted),
            ("new".into(), new),
            ("made differently now".into(), made_differently),
            ("no longer made".into(), gone),
        ];
        let kinds = kinds.iter().filter(|(_, names)| !names.is_empty());
        let parts: Vec<_> =
            kinds.map(|(kind, names)| format!("{kind}: {}", names.join(", "))).collect();
        if parts.is_empty() {
            return Ok((status, None));
        }
        Ok((status, Some(format!("{}; {bless} pins them", parts.join("; ")))))
    }
}

/// With no reference, the answer is the solution's.
fn answered(
    families: &Families,
    family: &LargeFamily,
    solution: &Judge,
) -> Result<Option<LargeInput>> {
    let Some((text, answer)) = families.make(family, solution.limits())? else { return Ok(None) };
    let answer = match answer {
        Some(answer) => answer,
        None => {
            let ruling =
                solution.rule(&text, None, Effort { asks_oracle: false, ..Effort::QUICK })?;
            let output = ruling.fault.map_or(Ok(ruling.output), Err);
            output.with_context(|| format!("the solution gives no answer for {}", family.name))?
        }
    };
    let answer = text::with_line_end(&answer);
    let pin = Pin { version: family.version, input: sha256(&text), answer: sha256(&answer) };
    Ok(Some(LargeInput { family: family.name.clone(), text, answer, pin }))
}
