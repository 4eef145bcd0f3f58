//! Adds a statement's samples to a folder of cases, and changes no file that is there.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use tiltyard_judge::programs::saved::SavedCases;
use tiltyard_judge::text;

use crate::files;
use crate::problem::cases_folder;

#[derive(Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

#[derive(Default)]
pub struct Added {
    pub count: usize,
    pub cautions: Vec<String>,
}

impl Sample {
    /// The first number with a decimal point in its answer.
    pub fn decimal(&self) -> Option<&str> {
        let is_decimal =
            |it: &&str| it.contains('.') && !it.ends_with('.') && it.parse::<f64>().is_ok();
        self.output.split_whitespace().find(is_decimal)
    }
}

/// Whether the crate has the input of one of `samples`.
pub fn has_any(crate_folder: &Path, samples: &[Sample]) -> bool {
    let saved = saved_inputs(&cases_folder(crate_folder)).unwrap_or_default();
    samples.iter().any(|sample| saved.contains_key(&essence(&sample.input)))
}

/// Saves the samples whose input is new to the crate.
pub fn add(crate_folder: &Path, samples: &[Sample]) -> Result<Added> {
    let folder = &cases_folder(crate_folder);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut saved = saved_inputs(folder)?;
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    let mut free_names = (1_u64..)
        .map(|number| ["in", "ans"].map(|ending| folder.join(format!("sample-{number}.{ending}"))))
        .filter(|paths| paths.iter().all(is_free));

    let mut added = Added::default();
    for Sample { input, output } in samples {
        if let Some(answer) = saved.get(&essence(input)).map(|it| it.with_extension("ans")) {
            if essence_of(&answer) != Some(essence(output)) {
                let name = answer.file_name().unwrap_or_default();
                added.cautions.push(format!("{name:?} is not the answer sent; it is left as is"));
            }
            continue;
        }
        let [input_path, answer_path] = free_names.next().context("no file name is free")?;
        files::write_together(&[
            (&answer_path, &as_saved(output)),
            (&input_path, &as_saved(input)),
        ])?;
        saved.insert(essence(input), input_path);
        added.count += 1;
    }
    Ok(added)
}

/// The input files, by their essence.
fn saved_inputs(folder: &Path) -> Result<HashMap<String, PathBuf>> {
    let paths = SavedCases::find(folder, &[])?.cases.into_iter().map(|case| case.input_file);
    Ok(paths.filter_map(|path| Some((essence_of(&path)?, path))).collect())
}

/// What is left of a text whichever editor has saved it.
fn essence(text: impl AsRef<[u8]>) -> String {
    text::plain(text.as_ref()).trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn essence_of(path: &Path) -> Option<String> {
    fs::read(path).ok().map(essence)
}

fn as_saved(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
