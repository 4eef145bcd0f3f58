//! The comments that a new problem's `input.format` starts with.

use std::path::Path;

use anyhow::Result;
use tiltyard_input::format::Format;
use tiltyard_judge::text;

use super::{built_in, samples, templates};
use crate::files;
use crate::problem::{self, Problem};
use crate::setup::FORMAT_FILE;

const INTRODUCTION: &str = "\
// The samples suggest this shape. Put in the bounds and take the // away, or copy the statement and
// run `draft`. To check the answers too, add brute.py.
//
";

fn of_samples(inputs: &[String]) -> Option<String> {
    let lines = tiltyard_draft::skeleton(&Vec::from_iter(inputs.iter().map(String::as_str)))?;
    Some(lines.iter().fold(INTRODUCTION.into(), |text: String, line| format!("{text}// {line}\n")))
}

/// Replaces a built-in template's hint by the shape of the crate's samples, if they have one.
pub fn fit_to_samples(crate_folder: &Path) -> Result<()> {
    let file = crate_folder.join(FORMAT_FILE);
    let kept = text::read(&file).map(|bytes| text::plain(&bytes)).unwrap_or_default();
    let is_general = [&built_in::CONTEST, &built_in::ATCODER]
        .iter()
        .any(|it| it.files.contains(&(FORMAT_FILE, &kept)));
    match of_samples(&samples::inputs(&problem::cases_folder(crate_folder))) {
        Some(hint) if is_general => files::write(&file, &hint),
        _ => Ok(()),
    }
}

/// Gives a lone file's `home` the hint that a crate would get, unless it has a format.
pub fn write_for_a_file(home: &Path, is_interactive: bool) -> Result<()> {
    let file = home.join(FORMAT_FILE);
    let template = if is_interactive { &built_in::INTERACTIVE } else { &built_in::CONTEST };
    let general = template.files.iter().find(|it| it.0 == FORMAT_FILE).map(|it| it.1.into());
    match of_samples(&samples::inputs(home)).filter(|_| !is_interactive).or(general) {
        Some(hint) if files::saved_as(&file).is_none() => files::write(&file, &hint),
        _ => Ok(()),
    }
}

/// Whether `kept` is empty, or a hint as `new` wrote it.
pub fn is_untouched_hint(problem: &Problem, kept: &str) -> bool {
    // A hint says `tests` or `repeat`, by the release that wrote it.
    let essence =
        |text: &str| text.replace("tests t", "repeat t").split_whitespace().collect::<String>();
    let inputs = samples::inputs(&problem.cases_folder());
    let shapes = (1..=inputs.len()).filter_map(|count| of_samples(&inputs[..count]));
    let built_in = built_in::ALL.iter().flat_map(|it| it.files).filter(|it| it.0 == FORMAT_FILE);
    let own = problem.package().into_iter().flat_map(|it| templates::all(&it.workspace));
    let own = own.filter_map(|template| template.text(FORMAT_FILE));
    let mut hints = shapes.chain(built_in.map(|it| it.1.into())).chain(own).chain([String::new()]);
    Format::is_blank(kept) && hints.any(|hint| essence(&hint) == essence(kept))
}
