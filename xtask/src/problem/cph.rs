//! What the editor's extension cph keeps: `.cph/a.cpp_HASH.prob`, which older releases start with a dot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_judge::text;

use super::kept::Kept;
use crate::cases::CaseFiles;
use crate::settings::{self, Keys};
use crate::{files, terminal};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    name: Option<String>,
    url: Option<String>,
    tests: Vec<Test>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    #[serde(default)]
    output: String,
}

/// The hash is of the source's whole path, so once a folder has moved only the name can match.
pub fn find(source: &Path, warnings: &mut Vec<String>) -> Option<PathBuf> {
    let start = format!("{}_", source.file_name()?.to_str()?);
    let hash = |file: &PathBuf| {
        let name = file.file_name()?.to_str()?.strip_suffix(".prob")?;
        let hash = name.strip_prefix('.').unwrap_or(name).strip_prefix(&start)?;
        hash.chars().all(|it| it.is_ascii_alphanumeric()).then(|| hash.to_owned())
    };
    let mut found: Vec<_> =
        files::children(&source.with_file_name(".cph")).filter(|it| hash(it).is_some()).collect();
    let own = format!("{:x}", md5::compute(source.as_os_str().as_encoded_bytes()));
    let is_own = |file: &PathBuf| hash(file).as_ref() == Some(&own);
    found.sort_by_cached_key(|it| (is_own(it), it.metadata().and_then(|it| it.modified()).ok()));
    let best = found.pop()?;
    if !found.is_empty() && !is_own(&best) {
        warnings.push(format!(
            "cph has several files for it, and the newest is used: {}",
            terminal::path(&best)
        ));
    }
    Some(best)
}

pub fn read(file: &Path, source: &Path, kept: &mut Kept) -> Result<Keys> {
    let bad = || format!("cannot use {}", terminal::path(file));
    let stored: Stored =
        serde_json::from_str(&text::decode(&text::read(file)?)).with_context(bad)?;
    for (number, Test { input, output }) in (1..).zip(stored.tests) {
        // cph has an empty box where nobody has typed an answer.
        let answer = Some(output).filter(|it| !it.trim().is_empty());
        if answer.is_some() || !input.trim().is_empty() {
            kept.cases.push(CaseFiles::within(
                file,
                format!("cph-{number}"),
                &input,
                answer.as_deref(),
            ));
        }
    }
    let checker = stored.custom_checker_path.as_deref().map(str::trim).filter(|it| !it.is_empty());
    kept.checker = checker.map(|path| checker_file(path, source));
    kept.paths.extend(kept.checker.clone());
    let keys: [(&str, Value); 5] = [
        ("title", json!(stored.name)),
        // For a problem that was typed in, it is the source's path.
        ("url", json!(stored.url.filter(|url| url.starts_with("http")))),
        (
            "time-limit-seconds",
            json!(stored.time_limit.filter(|&it| it > 0.0).map(|it| it / 1000.0)),
        ),
        ("memory-limit-mb", json!(stored.memory_limit.filter(|&it| it >= 1.0).map(|it| it as u32))),
        ("interactive", json!(stored.interactive)),
    ];
    settings::known(keys).with_context(bad)
}

/// cph stores a whole path, so in a folder that has moved the checker is looked for beside the source.
fn checker_file(stored: &str, source: &Path) -> PathBuf {
    let named = source.with_file_name("").join(stored);
    let beside = source.with_file_name(stored.rsplit(['/', '\\']).next().unwrap_or(stored));
    if !named.is_file() && beside.is_file() { beside } else { named }
}
