//! Where a run takes its inputs from.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tiltyard_input::format::Format;
use tiltyard_judge::stress_file::{Description, FORMAT_FAMILY};
use tiltyard_judge::text;
use tiltyard_stress::source::{Families, FormatInputs, Generator, Source};
use tiltyard_stress::{Helpers, Inputs, SavedCase};

use crate::cases::{CaseFiles, Cases};
use crate::setup::Setup;
use crate::terminal;

const WAY_OUT: &str = "say what the input looks like in input.format, and add brute.py";

pub enum Choice {
    Sources(Vec<Box<dyn Source>>),
    /// With the reason.
    Nothing(String),
}

/// The problem's own, or else its stress file's.
pub fn format(setup: &Setup) -> Result<Option<Arc<Format>>> {
    if let Some(format) = setup.format()? {
        return Ok(Some(format));
    }
    let Some(text) = description(setup)?.and_then(|file| file.format) else { return Ok(None) };
    Ok(Some(Format::parse("tests/stress.rs", &text::decode(text.as_bytes()))?.into()))
}

fn description(setup: &Setup) -> Result<Option<Description>> {
    setup.stress_file().map(|file| file.describe()).transpose()
}

pub fn choose(setup: &Setup, format: Option<&Arc<Format>>, seed: u64) -> Result<Choice> {
    if setup.kept.settings.interactive && !setup.has_interactor()? {
        let reason = "it is interactive, and has no interactor (add interactor.py)";
        return Ok(Choice::Nothing(reason.into()));
    }
    let description = description(setup)?;
    description.iter().filter_map(Description::warning).for_each(terminal::warning);

    let (mut sources, mut has_formats_large) = (Vec::<Box<dyn Source>>::new(), false);
    let is_replaced = setup.flags.input.is_some() || setup.flags.generator.is_some();
    if let (Some(file), Some(description), false) = (setup.stress_file(), &description, is_replaced)
    {
        let mut families = Families::all_of(&file)?;
        let has_oracle = description.missing().is_none()
            || setup.has_second_program()?
            || setup.has_checker()?
            || setup.has_interactor()?;
        if description.format.is_some() {
            // The format's small inputs are made below, where a slow brute force is allowed for.
            families.small.retain(|name| name != FORMAT_FAMILY);
            has_formats_large = true;
        }
        // Large families need no brute force.
        if !has_oracle && !std::mem::take(&mut families.small).is_empty() && format.is_some() {
            terminal::warning(
                "the small families of tests/stress.rs need a brute force, and are not run",
            );
        }
        sources.push(Box::new(families));
    }
    // A generator is there because the format cannot say all, so then the format only reads.
    if let Some(generator) = setup.generator()? {
        sources.push(Box::new(Generator::new(move |seed, size| generator.generate(seed, size))));
    } else if let Some(format) = format {
        let inputs = FormatInputs::new(format, seed).with_constants(constants(setup));
        sources.push(Box::new(if has_formats_large { inputs.without_large() } else { inputs }));
    }

    if sources.iter().any(|source| !source.small_families().is_empty()) {
        return Ok(Choice::Sources(sources));
    }
    let missing =
        description.and_then(|file| file.missing()).unwrap_or_else(Description::all_missing);
    Ok(Choice::Nothing(match setup.problem.and_then(|problem| problem.stress_source()) {
        Some(source) => format!("{} has {missing}; or {WAY_OUT}", terminal::path(source)),
        None if setup.problem.is_some_and(|problem| problem.source().is_some()) => {
            let home = setup.problem.map(|it| terminal::path(&it.home())).unwrap_or_default();
            format!("it has no format; give --input, or in {home} {WAY_OUT}")
        }
        None => format!("it has no format and no tests/stress.rs; {WAY_OUT}"),
    }))
}

/// A source that cannot be read fails its build, which says so.
fn constants(setup: &Setup) -> Vec<i128> {
    let sources = setup.sources().into_iter().filter_map(|file| text::read(&file).ok());
    tiltyard_input::constants(&sources.map(|bytes| text::plain(&bytes) + "\n").collect::<String>())
}

/// Why `--family` leaves nothing to run, if it does.
pub fn lack_of_family(inputs: &Inputs, family: Option<&str>) -> Option<String> {
    if inputs.has_any(family?) {
        return None;
    }
    let names = inputs.families().join(", ");
    Some(format!("it has no such family, only {names}, or the stages small, large and hacks"))
}

/// They try the format and the validator as much as the solution: a mistyped bound would waste
/// the whole run.
pub fn saved(setup: &Setup, helpers: &Helpers) -> Result<Vec<SavedCase>> {
    let files = if setup.problem.is_some() { Cases::of(setup)?.list } else { Vec::new() };
    let mut cases: Vec<_> = files.iter().map(read).collect::<Result<_>>()?;
    // A run has one judge, so a case with a kind of match of its own is left to `test`.
    for (files, case) in files.iter().zip(&mut cases) {
        case.answer.take_if(|_| files.matching.is_some() && files.matching != setup.kept.matching);
    }
    // What is given on the command line may be meant to be narrower than the statement.
    let may_be_narrower = setup.flags.input.is_some() || setup.flags.validator.is_some();
    for (files, case) in files.iter().zip(&cases) {
        let misfit = match helpers.format.as_ref().map(|format| files.validate(format)) {
            Some(Err(misfit)) => misfit,
            _ => match helpers
                .objection(&case.input)
                .with_context(|| format!("case {}", case.name))?
            {
                Some(why) => {
                    anyhow::anyhow!("the validator rejects {}: {why}", files.place())
                }
                None => continue,
            },
        };
        if !may_be_narrower {
            bail!(misfit);
        }
        terminal::warning(terminal::plain(&misfit));
        break;
    }
    Ok(cases)
}

/// For `--shrink`. With no format it is only judged.
pub fn given(file: &Path, helpers: &Helpers) -> Result<SavedCase> {
    let files = CaseFiles::of_file(file.into());
    // It is read once, since it may be a pipe.
    let case = read(&files)?;
    if let Some(format) = &helpers.format {
        format
            .validate(&case.input)
            .with_context(|| format!("{} does not fit the format", case.name))?;
    }
    Ok(case)
}

fn read(case: &CaseFiles) -> Result<SavedCase> {
    let (name, answer_file) = (case.name.clone(), case.answer_file.clone());
    Ok(SavedCase { name, answer_file, input: case.input()?, answer: case.answer()? })
}
