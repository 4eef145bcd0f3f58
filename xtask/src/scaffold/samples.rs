//! Adds a statement's samples to a folder of cases, and changes no file that is there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use tiltyard_judge::programs::saved::{SavedCase, SavedCases};
use tiltyard_judge::text;

use crate::files;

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
    pub fn new(input: &str, output: &str) -> Self {
        Self { input: input.into(), output: output.into() }
    }

    pub fn has_input(&self, input: &str) -> bool {
        essence(&self.input) == essence(input)
    }

    /// The first number with a decimal point in its answer.
    pub fn decimal(&self) -> Option<&str> {
        let is_decimal =
            |it: &&str| it.contains('.') && !it.ends_with('.') && it.parse::<f64>().is_ok();
        self.output.split_whitespace().find(is_decimal)
    }
}

/// Whether `folder` has the input of one of `samples`.
pub fn has_any(folder: &Path, samples: &[Sample]) -> bool {
    let saved = saved_cases(folder).unwrap_or_default();
    saved.iter().any(|(input, _)| samples.iter().any(|it| it.has_input(input)))
}

/// Of `sample-1.in`, `sample-2.in` and so on.
pub fn inputs(folder: &Path) -> Vec<String> {
    (1..).map_while(|number| read(&folder.join(format!("sample-{number}.in")))).collect()
}

/// Saves the samples whose input is new to `folder`.
pub fn add(folder: &Path, samples: &[Sample]) -> Result<Added> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // An editor may have trimmed a saved sample, yet two samples may differ in nothing but spaces.
    let (mut exact, mut edited): (Vec<_>, Vec<_>) = (saved_cases(folder)?.into_iter())
        .partition(|(input, _)| samples.iter().any(|it| as_saved(&it.input) == *input));
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    let mut free_names = (1_u64..)
        .map(|number| ["in", "ans"].map(|ending| folder.join(format!("sample-{number}.{ending}"))))
        .filter(|paths| paths.iter().all(is_free));

    let mut added = Added::default();
    for Sample { input, output } in samples {
        let input = as_saved(input);
        if !exact.iter().any(|it| it.0 == input)
            && let Some(at) = edited.iter().position(|it| essence(&it.0) == essence(&input))
        {
            exact.push((input.clone(), edited.remove(at).1));
        }
        if let Some((_, answer)) = exact.iter().find(|it| it.0 == input) {
            if read(answer).is_none_or(|it| essence(&it) != essence(output)) {
                let name = answer.file_name().unwrap_or_default();
                added.cautions.push(format!("{name:?} is not the answer sent; it is left as is"));
            }
            continue;
        }
        let [input_path, answer_path] = free_names.next().context("no file name is free")?;
        files::write_together(&[(&answer_path, &as_saved(output)), (&input_path, &input)])?;
        exact.push((input, answer_path));
        added.count += 1;
    }
    Ok(added)
}

/// Each input, with the file that its answer is in or would be in.
fn saved_cases(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let cases = SavedCases::find(folder, &[])?.cases.into_iter();
    let with_answer = |case: SavedCase| {
        let answer = case.answer_file(|_| false).map(PathBuf::from);
        let answer = answer.unwrap_or_else(|| case.input_file.with_extension("ans"));
        Some((as_saved(&read(&case.input_file)?), answer))
    };
    Ok(cases.filter_map(with_answer).collect())
}

fn read(path: &Path) -> Option<String> {
    fs::read(path).ok().map(|bytes| text::as_written(&bytes))
}

/// What is left of a text whichever editor has saved it.
fn essence(text: &str) -> String {
    text::plain(text.as_bytes())
        .trim_end()
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n")
}

fn as_saved(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
