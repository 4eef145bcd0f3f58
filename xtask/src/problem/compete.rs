//! What cargo-compete keeps: a binary's URL in the manifest, and its cases in `testcases/a.yml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_judge::text;
use toml_edit::DocumentMut;
use walkdir::WalkDir;

use super::kept::Kept;
use super::matching::Match;
use super::package::Crate;
use crate::cases::CaseFiles;
use crate::settings::{self, Keys};
use crate::terminal;

const USUAL_PLACE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

pub struct Place {
    pub file: PathBuf,
    url: Option<String>,
    package_folder: PathBuf,
}

#[derive(Deserialize)]
struct Suite {
    r#type: SuiteKind,
    timelimit: Option<String>,
    r#match: Option<Value>,
    #[serde(default)]
    cases: Vec<Case>,
    #[serde(default)]
    extend: Vec<Extension>,
}

#[derive(Deserialize, PartialEq)]
enum SuiteKind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Value>,
}

/// Of the type `Text`, a folder and the globs of its inputs and answers.
#[derive(Deserialize)]
struct Extension {
    r#type: String,
    path: Option<PathBuf>,
    r#in: Option<String>,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Value>,
}

/// `None` if the manifest does not list the binary, and no suite lies where its would.
pub fn find(package: &Crate, source: &Path) -> Result<Option<Place>> {
    let name = package.main_binary()?.name.as_str();
    let mut entries =
        package.package.metadata["cargo-compete"]["bin"].as_object().into_iter().flatten();
    // Older releases have the alias as the key, and the name inside.
    let entry = entries.find(|(key, entry)| entry["name"].as_str().unwrap_or(key) == name);
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let alias = entry.map_or(&*stem, |(key, entry)| entry["alias"].as_str().unwrap_or(key));
    let url = entry.and_then(|(_, it)| it["problem"].as_str().or(it["problem"]["url"].as_str()));

    let package_folder = package.folder();
    let (start, pattern) = pattern(&package_folder)?;
    let mut pieces = pattern.split("{{");
    let mut file = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}").unwrap_or((piece, ""));
        file += &match expression.replace(' ', "").as_str() {
            "manifest_dir" => package_folder.to_string_lossy().trim_end_matches(['/', '\\']).into(),
            "contest" => package.package.name.to_string(),
            "bin_name" => name.into(),
            "bin_alias" | "problem" => alias.into(),
            "bin_alias|kebabcase" | "problem|kebabcase" => alias.to_lowercase().replace('_', "-"),
            other => {
                bail!("cannot follow `test-suite` in compete.toml, which has {{{{ {other} }}}}")
            }
        };
        file += rest;
    }
    let file = start.join(file);
    let url = url.map(Into::into);
    Ok((entry.is_some() || file.is_file()).then_some(Place { file, url, package_folder }))
}

/// Where `compete.toml` has the suites, and the folder from which that counts.
fn pattern(package_folder: &Path) -> Result<(PathBuf, String)> {
    let mut files = package_folder.ancestors().map(|folder| folder.join("compete.toml"));
    let Some(file) = files.find(|file| file.is_file()) else {
        return Ok((package_folder.into(), USUAL_PLACE.into()));
    };
    let keys = text::as_written(&text::read(&file)?).parse::<DocumentMut>();
    let keys = keys.with_context(|| format!("cannot use {}", terminal::path(&file)))?;
    let pattern = keys.get("test-suite").and_then(|it| it.as_str()).unwrap_or(USUAL_PLACE);
    Ok((file.with_file_name(""), pattern.into()))
}

pub fn read(place: &Place, kept: &mut Kept) -> Result<Keys> {
    let mut keys = vec![("url", json!(place.url))];
    let bad = || format!("cannot use {}", terminal::path(&place.file));
    if place.file.exists() {
        let text = text::as_written(&text::read(&place.file)?);
        let suite: Suite = serde_yaml_ng::from_str(&text).with_context(bad)?;
        let time = time(&suite.timelimit).with_context(bad)?;
        keys.push(("time-limit-seconds", json!(time.map(|it| it.as_secs_f64()))));
        keys.push(("interactive", json!((suite.r#type == SuiteKind::Interactive).then_some(true))));
        take_cases(place, &suite, kept).with_context(bad)?;
    }
    settings::known(keys).with_context(bad)
}

fn take_cases(place: &Place, suite: &Suite, kept: &mut Kept) -> Result<()> {
    let matching = |own: &Option<Value>| {
        let kind = own.as_ref().or(suite.r#match.as_ref());
        kind.map(|kind| Match::read(kind, &place.package_folder)).transpose()
    };
    kept.matching = matching(&None)?;
    for (number, case) in (1..).zip(&suite.cases) {
        let name =
            case.name.clone().filter(|it| !it.is_empty()).unwrap_or(format!("case-{number}"));
        kept.cases.push(CaseFiles {
            matching: matching(&case.r#match)?,
            time_limit: time(&case.timelimit)?,
            ..CaseFiles::within(&place.file, name, &case.r#in, case.out.as_deref())
        });
    }
    for extension in &suite.extend {
        if extension.r#type != "Text" {
            let file = terminal::path(&place.file);
            kept.warnings.push(format!("{file}: the cases of {} are not run", extension.r#type));
            continue;
        }
        let (Some(path), Some(inputs), Some(answers)) =
            (&extension.path, &extension.r#in, &extension.out)
        else {
            bail!("an `extend` of the type Text needs `path`, `in` and `out`");
        };
        let folder: PathBuf = place.file.with_file_name("").join(path).components().collect();
        let mut answers = by_stem(&folder, answers)?;
        for (name, input_file) in by_stem(&folder, inputs)? {
            kept.cases.push(CaseFiles {
                answer_file: answers.remove(&name),
                matching: matching(&extension.r#match)?,
                time_limit: time(&extension.timelimit)?,
                ..CaseFiles::new(name, input_file)
            });
        }
        kept.warnings.extend(
            answers.values().next().map(|it| format!("{} has no input", terminal::path(it))),
        );
        kept.paths.push(folder);
    }
    Ok(())
}

/// As in `.gitignore`, a glob with no slash matches at any depth.
fn by_stem(folder: &Path, glob: &str) -> Result<BTreeMap<String, PathBuf>> {
    let glob =
        if glob.contains('/') { glob.trim_start_matches('/').into() } else { format!("**/{glob}") };
    let pattern = glob::Pattern::new(&glob).with_context(|| format!("bad glob {glob:?}"))?;
    let options =
        glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let mut found = BTreeMap::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().flatten() {
        let file = entry.path();
        if file.is_file() && pattern.matches_path_with(file.strip_prefix(folder)?, options) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            ensure!(!found.contains_key(&stem), "two files of {glob} are called {stem}");
            found.insert(stem, file.to_owned());
        }
    }
    Ok(found)
}

/// As in `2s 500ms`.
fn time(text: &Option<String>) -> Result<Option<Duration>> {
    let time = |text: &String| settings::duration(humantime::parse_duration(text)?.as_secs_f64());
    text.as_ref().map(time).transpose().context("bad `timelimit`")
}
