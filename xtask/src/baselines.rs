//! Criterion's results on disk, and which input each was measured on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use tiltyard_input::LargeFamily;
use walkdir::WalkDir;

use crate::files;
use crate::large::{Data, LargeInput};
use crate::problem::Problem;

/// Where criterion puts the latest run.
pub const NEW: &str = "new";
const NAMES: &str = "benchmark.json";
/// Beside criterion's own files: the checksum of the input.
const STAMP: &str = "input.sha256";

/// One benchmark's result, under one baseline's name.
pub struct Saved {
    pub folder: PathBuf,
    pub group: String,
    /// Its function, and its parameter if it has one.
    pub name: String,
}

pub fn home(problem: &Problem) -> Result<PathBuf> {
    Ok(problem.output_folder()?.join("criterion"))
}

/// All that are kept under `baseline`. A benchmark's folder is one to three levels deep.
pub fn all(home: &Path, baseline: &str) -> Result<Vec<Saved>> {
    under(home, &Path::new(baseline).join(NAMES))
}

fn under(home: &Path, names_file: &Path) -> Result<Vec<Saved>> {
    let entries = WalkDir::new(home).sort_by_file_name().into_iter().flatten();
    let files = entries.map(|entry| entry.into_path()).filter(|path| path.ends_with(names_file));
    let read = |file: PathBuf| {
        let names = read_json(&file)?;
        let parts: Vec<_> =
            ["function_id", "value_str"].iter().filter_map(|it| names[it].as_str()).collect();
        let group = names["group_id"].as_str().unwrap_or_default().into();
        Ok(Saved { folder: file.with_file_name(""), group, name: parts.join("/") })
    };
    files.map(read).collect()
}

/// A result with no checksum of its own goes by the pinned one, so it gets that before it changes.
pub fn stamp_before_blessing(home: &Path, id: &str, data: &Data) -> Result<()> {
    for saved in under(home, NAMES.as_ref())? {
        if let Some(input) = data.inputs.iter().find(|input| group(id, input) == saved.group)
            && !saved.folder.join(STAMP).exists()
            && let Ok(Some(pin)) = data.pinned_for(input)
        {
            saved.stamp(&pin.input)?;
        }
    }
    Ok(())
}

/// The name of the group of benchmarks on `input`.
pub fn group(id: &str, input: &LargeInput) -> String {
    format!("{id}.{}", input.family)
}

impl Saved {
    pub fn median_seconds(&self) -> Result<f64> {
        let estimates = read_json(&self.folder.join("estimates.json"))?;
        let nanoseconds = estimates["median"]["point_estimate"].as_f64();
        Ok(nanoseconds.with_context(|| format!("{} has no median", self.folder.display()))? / 1e9)
    }

    pub fn stamp(&self, checksum: &str) -> Result<()> {
        files::write(&self.folder.join(STAMP), &format!("{checksum}\n"))
    }

    pub fn was_taken_on(&self, input: &LargeInput, data: &Data) -> Result<bool> {
        match fs::read_to_string(self.folder.join(STAMP)) {
            Ok(stamp) => Ok(stamp.trim() == input.pin.input),
            Err(_) => Ok(match data.pinned_for(input)? {
                Some(pin) => pin.input == input.pin.input,
                None => input.pin.version == LargeFamily::first_version(),
            }),
        }
    }
}

fn read_json(path: &Path) -> Result<Value> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
