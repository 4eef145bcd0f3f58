//! The one reader of `settings.toml`, `[package.metadata.tiltyard]` and `[workspace.metadata.tiltyard]`.

pub mod edit;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, Package};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiltyard_judge::programs::Language;
use tiltyard_judge::{Limits, text};

use crate::{files, terminal};

const TABLE: &str = "tiltyard";
pub const MANIFEST_TABLES: &[&str] = &["package", "metadata", TABLE];

/// Settings as they are written, so that one place's can be laid over another's.
pub type Keys = serde_json::Map<String, Value>;

/// A misspelt key must not pass for a missing one.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub language: Option<String>,
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_mb: Option<u32>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub interactive: bool,
    pub judge: Option<String>,
    pub keep_extern: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct WorkspaceSettings {
    pub template: Option<String>,
    pub judge: Option<String>,
    pub keep_extern: Option<Vec<String>>,
}

impl Settings {
    pub fn are_in(package: &Package) -> bool {
        package.metadata.get(TABLE).is_some()
    }

    /// The keys that are right, for when a mistake in this package must not stop work on another.
    pub fn sound_part_of(package: &Package) -> Self {
        let mut table = package.metadata[TABLE].as_object().cloned().unwrap_or_default();
        table.retain(|key, value| checked(json!({ key: value })).is_ok());
        Self::read(table).unwrap_or_default()
    }

    pub fn read(table: Keys) -> Result<Self> {
        let settings: Self = keys(&table.into())?;
        ensure!(settings.memory_limit_mb != Some(0), "the memory limit must be above zero");
        settings.time_limit_seconds.map(duration).transpose()?;
        settings.tolerance.map(tolerance).transpose()?;
        settings.language.as_deref().map(Language::named).transpose()?;
        Ok(settings)
    }

    pub fn limits(&self) -> Limits {
        let time = self.time_limit_seconds.map(Duration::from_secs_f64);
        with_limits(Limits::DEFAULT, time, self.memory_limit_mb)
    }
}

pub fn of_package(package: &Package) -> Result<Keys> {
    let tables = package.metadata.as_object().into_iter().flat_map(|it| it.keys());
    let mut misspelt =
        tables.filter(|name| (1..=2).contains(&strsim::damerau_levenshtein(name, TABLE)));
    if let Some(name) = misspelt.next() {
        bail!("{} has [package.metadata.{name}]; did you mean {TABLE}?", package.manifest_path);
    }
    let table = package.metadata.get(TABLE).cloned().unwrap_or(json!({}));
    checked(table)
        .with_context(|| format!("bad [package.metadata.tiltyard] in {}", package.manifest_path))
}

/// The file need not exist.
pub fn of_file(file: &Path) -> Result<Keys> {
    let Some(file) = files::saved_as(file) else { return Ok(Keys::new()) };
    let read = || {
        let table: Value = toml_edit::de::from_str(&text::plain(&text::read(&file)?))?;
        // The manifest's heading may have been copied with its keys.
        let is_headed = table.as_object().is_some_and(|it| it.len() == 1);
        checked(
            table
                .pointer("/package/metadata/tiltyard")
                .filter(|_| is_headed)
                .unwrap_or(&table)
                .clone(),
        )
    };
    read().with_context(|| format!("bad {}", terminal::path(&file)))
}

/// Those of `keys` that have a value.
pub fn known(keys: impl IntoIterator<Item = (&'static str, Value)>) -> Result<Keys> {
    checked(keys.into_iter().filter(|(_, value)| !value.is_null()).collect())
}

fn checked(table: Value) -> Result<Keys> {
    let table: Keys = serde_json::from_value(table)?;
    Settings::read(table.clone()).map(|_| table)
}

impl WorkspaceSettings {
    pub fn of(workspace: &Metadata) -> Result<Self> {
        let settings = workspace.workspace_metadata.get(TABLE).map(keys).transpose();
        Ok(settings.context("bad [workspace.metadata.tiltyard]")?.unwrap_or_default())
    }
}

/// Reads each key alone first, since serde does not say which one has a value of the wrong type.
fn keys<T: DeserializeOwned>(table: &Value) -> Result<T> {
    for (key, value) in table.as_object().into_iter().flatten() {
        T::deserialize(json!({ key: value })).with_context(|| format!("bad `{key}`"))?;
    }
    Ok(T::deserialize(table)?)
}

pub fn with_limits(limits: Limits, time: Option<Duration>, megabytes: Option<u32>) -> Limits {
    Limits {
        time: time.unwrap_or(limits.time),
        memory_bytes: megabytes.map_or(limits.memory_bytes, |megabytes| u64::from(megabytes) << 20),
    }
}

pub fn duration(seconds: f64) -> Result<Duration> {
    ensure!(seconds > 0.0 && seconds <= 1e9, "a time must be above zero and at most 10^9 seconds");
    Ok(Duration::from_secs_f64(seconds))
}

pub fn tolerance(error: f64) -> Result<f64> {
    ensure!(error.is_finite() && error >= 0.0, "a tolerance must be zero or more, like 1e-6");
    Ok(error)
}
