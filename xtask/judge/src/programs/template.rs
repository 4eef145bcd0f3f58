//! A command in the table of languages, such as `$GO build -o {program} {source}`.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::tools::{self, Tools};
use crate::os::shell;

const PLACEHOLDERS: [&str; 5] = ["source", "folder", "program", "class", "memory"];

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Template(Vec<String>);

/// What the placeholders stand for.
#[derive(Clone, Default)]
pub struct Values {
    pub source: PathBuf,
    /// Holds all that the build makes.
    pub folder: PathBuf,
    pub class: String,
    pub megabytes: u64,
}

pub fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("program{EXE_SUFFIX}"))
}

impl From<String> for Template {
    fn from(text: String) -> Self {
        Self(shell::split(&text))
    }
}

impl Template {
    pub fn check(&self, tools: &Tools) -> Result<()> {
        let first =
            self.0.first().context("a command is wrong: it has no words, or an open quote")?;
        if let Some(variable) = first.strip_prefix('$') {
            ensure!(tools.contains_key(variable), "{variable} is not in its `tools`");
        }
        if let Some(sign) =
            self.0.iter().find(|word| ["&&", "||", "|", ";", "<", ">"].contains(&word.as_str()))
        {
            bail!("a command runs without a shell, so it cannot have `{sign}`");
        }
        for (name, _) in self.0.iter().flat_map(|word| pieces(word)) {
            let is_known = name.is_none_or(|name| PLACEHOLDERS.contains(&name));
            let (name, known) = (name.unwrap_or_default(), PLACEHOLDERS.join("}, {"));
            ensure!(is_known, "there is no {{{name}}}, only {{{known}}}");
        }
        Ok(())
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.0.iter().flat_map(|word| pieces(word)).any(|(name, _)| name == Some(placeholder))
    }

    pub fn ends_in_source(&self) -> bool {
        self.0.len() > 1 && self.0.last().is_some_and(|word| word == "{source}")
    }

    /// What the first word stands for: a program, with any options that its variable gives it.
    pub fn tool(&self, tools: &Tools, values: &Values) -> Result<Vec<OsString>> {
        let first = &self.0[0];
        match first.strip_prefix('$') {
            Some(variable) => tools::find(variable, &tools[variable]),
            None if first.contains('{') => Ok(vec![values.fill(first)]),
            None => {
                let missing = || format!("cannot find {first}, which languages.toml names");
                Ok(vec![shell::find_program(first).with_context(missing)?.into()])
            }
        }
    }

    pub fn arguments(&self, values: &Values) -> Vec<OsString> {
        self.0[1..].iter().map(|word| values.fill(word)).collect()
    }
}

impl Values {
    /// In one pass, so that a path with `{folder}` in it stays as it is.
    fn fill(&self, word: &str) -> OsString {
        let mut filled = OsString::new();
        for (name, text) in pieces(word) {
            match name {
                Some("source") => filled.push(&self.source),
                Some("folder") => filled.push(&self.folder),
                Some("program") => filled.push(program_in(&self.folder)),
                Some("class") => filled.push(&self.class),
                Some("memory") => filled.push(self.megabytes.to_string()),
                _ => {}
            }
            filled.push(text);
        }
        filled
    }
}

/// Each placeholder's name with the text after it. The text before the first has no name.
fn pieces(word: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut pieces = word.split('{');
    let start = pieces.next().map(|text| (None, text));
    let rest = pieces.map(|piece| piece.split_once('}').unwrap_or((piece, "")));
    start.into_iter().chain(rest.map(|(name, text)| (Some(name), text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_whatever_it_holds() {
        let template = Template::from("cc -Xmx{memory}m {source} {folder}/a.jar".to_owned());
        let (source, folder) = ("a {folder} $B.c".into(), "out".into());
        let values = Values { source, folder, megabytes: 64, ..Values::default() };
        assert_eq!(template.arguments(&values), ["-Xmx64m", "a {folder} $B.c", "out/a.jar"]);
    }
}
