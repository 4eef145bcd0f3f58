//! The cases saved in a folder: `NAME.in`, with its answer in `NAME.ans` or `NAME.out`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

/// An `.out` may be what the user's own program printed, so an `.ans` comes first.
pub const ANSWER_ENDINGS: [&str; 2] = ["ans", "out"];
/// Endings that a file has when it was meant as a part of a case.
const CASE_LIKE: [&str; 7] = ["in", "ans", "out", "txt", "input", "output", "a"];

pub struct SavedCase {
    /// Its path within the folder, without the ending.
    pub name: String,
    pub input_file: PathBuf,
    /// With the feature that each holds under, if any.
    answer_files: Vec<(Option<String>, PathBuf)>,
}

#[derive(Default)]
pub struct SavedCases {
    /// In natural order: `s-2` comes before `s-10`.
    pub cases: Vec<SavedCase>,
    /// Files that look like a part of a case, but belong to none.
    pub strays: Vec<PathBuf>,
}

impl SavedCases {
    /// Looks in `folder`, which need not exist, and in the folders under it.
    pub fn find(folder: &Path, features: &[&str]) -> Result<Self> {
        let files = if folder.exists() { list(folder)? } else { Vec::new() };
        let named = files.into_iter().map(|path| {
            let name =
                path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            // Notepad adds this ending unasked, and Explorer hides it.
            (without_ending(&name, "txt").unwrap_or(&name).to_owned(), path)
        });
        let (inputs, mut others): (Vec<_>, Vec<_>) =
            named.partition(|(name, _)| without_ending(name, "in").is_some());
        others.sort_by_key(|(name, path)| (name.clone(), path.as_os_str().len()));

        let mut cases = Vec::new();
        for (name, input_file) in inputs {
            let name = without_ending(&name, "in").unwrap_or(&name).to_owned();
            let answer = |feature: Option<&str>| {
                let stem = feature.map_or(name.clone(), |feature| format!("{name}.{feature}"));
                let first = others.partition_point(|(other, _)| *other < stem);
                let near = others[first..].iter().take_while(|(it, _)| it.starts_with(&stem));
                let (_, path) = ANSWER_ENDINGS.iter().find_map(|ending| {
                    near.clone().find(|(it, _)| without_ending(it, ending) == Some(&stem))
                })?;
                Some((feature.map(str::to_owned), path.clone()))
            };
            let choices = features.iter().copied().map(Some).chain([None]);
            let answer_files = choices.filter_map(answer).collect();
            cases.push(SavedCase { name, input_file, answer_files });
        }
        cases.sort_by_cached_key(|case| (natural_key(&case.name), case.input_file.clone()));

        let used: HashSet<_> =
            cases.iter().flat_map(|it| &it.answer_files).map(|it| &it.1).collect();
        let is_stray = |path: &PathBuf| {
            let is_case_like = |it: &std::ffi::OsStr| {
                CASE_LIKE.iter().any(|ending| it.eq_ignore_ascii_case(ending))
            };
            !used.contains(path) && path.extension().is_none_or(is_case_like)
        };
        let strays = others.into_iter().map(|(_, path)| path).filter(is_stray).collect();
        Ok(Self { cases, strays })
    }
}

impl SavedCase {
    /// `NAME.FEATURE.ans` for a feature that `is_on`, or else `NAME.ans`.
    pub fn answer_file(&self, is_on: impl Fn(&str) -> bool) -> Option<&Path> {
        let mut files = self.answer_files.iter();
        Some(&files.find(|(feature, _)| feature.as_deref().is_none_or(&is_on))?.1)
    }

    /// Whether it has one under any features.
    pub fn has_an_answer(&self) -> bool {
        !self.answer_files.is_empty()
    }
}

/// Links are followed, but a folder that several lead to is listed once.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut seen = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || seen.insert(entry.path().canonicalize().ok()))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            // A link to nothing is an error only once it is read as a part of a case.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !path.exists()) => {
                files.extend(error.path().map(PathBuf::from));
            }
            Err(error) => bail!("cannot read {}: {error}", folder.display()),
        }
    }
    Ok(files)
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    name.rsplit_once('.').filter(|(_, it)| it.eq_ignore_ascii_case(ending)).map(|(stem, _)| stem)
}

/// Pads each number, so that numbers sort by value.
fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 40;
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
