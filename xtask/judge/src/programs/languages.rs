//! The table of languages: the rows of `languages.toml`, and the user's own laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml_edit::{DocumentMut, Item, Table};

use super::template::Template;
use super::tools::Tools;
use crate::text;

static TABLE: OnceLock<Vec<Language>> = OnceLock::new();

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub endings: Vec<String>,
    pub(super) family: Option<Family>,
    #[serde(default)]
    tools: Tools,
    tools_on_windows: Option<Tools>,
    pub(super) build: Option<Template>,
    pub(super) build_with_checks: Option<Template>,
    pub(super) run: Option<Template>,
    pub(super) run_with_checks: Option<Template>,
    /// Starts the runtime and does nothing. Its time is not charged.
    pub(super) start_up: Option<Template>,
    /// What the runtime may hold beyond the memory limit.
    #[serde(default)]
    pub(super) reserved_mb: u32,
    pub codeforces: Option<LanguageId>,
    pub cses: Option<LanguageId>,
}

/// What Tiltyard adds to a row's commands, such as the judge's defines.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Family {
    Rust,
    Cpp,
    C,
    Python,
    Jvm,
}

/// The number by which the extension cph-submit knows a language.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or a table of numbers by edition or standard")]
pub enum LanguageId {
    One(u32),
    ByDialect(BTreeMap<String, u32>),
}

impl LanguageId {
    /// `dialect` is an edition of Rust, or a standard of C++ such as `20`.
    pub fn of(&self, dialect: Option<&str>) -> Option<u32> {
        match self {
            Self::One(id) => Some(*id),
            Self::ByDialect(ids) => ids.get(dialect?).copied(),
        }
    }
}

/// Holds the user's own settings and templates.
pub fn settings_folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("tiltyard"))
}

/// Adds the rows of the user's `languages.toml`. It must come before any use of the table.
pub fn add_users_rows() -> Result<()> {
    let file = settings_folder().map(|folder| folder.join("languages.toml"));
    let Some(file) = file.filter(|file| file.exists()) else { return Ok(()) };
    let rows = table_with(&text::plain(&text::read(&file)?));
    let rows = rows.with_context(|| format!("bad {}", file.display()))?;
    TABLE.get_or_init(|| rows);
    Ok(())
}

fn table_with(users_rows: &str) -> Result<Vec<Language>> {
    let mut table: DocumentMut = include_str!("languages.toml").parse()?;
    for (name, keys) in users_rows.parse::<DocumentMut>()?.into_table() {
        let keys = keys.into_table().ok().with_context(|| format!("`{name}` is in no [row]"))?;
        let row = table.entry(&name).or_insert(Table::new().into());
        for (key, value) in keys {
            row[&key] = value;
        }
    }
    let row = |(name, keys): (String, Item)| {
        Language::of_row(&name, keys).with_context(|| format!("in [{name}]"))
    };
    table.into_table().into_iter().map(|(name, keys)| (name.to_string(), keys)).map(row).collect()
}

impl Language {
    pub fn all() -> &'static [Self] {
        TABLE.get_or_init(|| table_with("").expect("the built-in rows are right"))
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let found = Self::all().iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        found.with_context(|| {
            let names: Vec<_> = Self::all().iter().map(|it| it.name.as_str()).collect();
            format!("no language is called {name:?}; the known ones are {}", names.join(", "))
        })
    }

    /// The `chosen` one if the file has one of its endings, or else the first that it has one of.
    pub fn of_file(file: &Path, chosen: Option<&'static Self>) -> Option<&'static Self> {
        // To a compiler, `.C` is C++.
        let ending = file.extension().map(|it| if it == "C" { "cpp".as_ref() } else { it })?;
        let mut rows = chosen.into_iter().chain(Self::all());
        rows.find(|row| row.endings.iter().any(|it| ending.eq_ignore_ascii_case(it)))
    }

    /// As in ".rs, .cpp".
    pub fn all_endings() -> String {
        let mut endings: Vec<_> = Self::all().iter().flat_map(|row| &row.endings).collect();
        endings.dedup();
        Vec::from_iter(endings.iter().map(|ending| format!(".{ending}"))).join(", ")
    }

    /// Whether its files are its own without being told so.
    pub fn is_default(&self) -> bool {
        let first = |ending| Self::all().iter().find(|row| row.endings.contains(ending));
        self.endings.iter().filter_map(first).all(|row| row.name == self.name)
    }

    pub fn is_script(&self) -> bool {
        self.build.is_none()
    }

    pub(super) fn tools(&self) -> &Tools {
        self.tools_on_windows.as_ref().filter(|_| cfg!(windows)).unwrap_or(&self.tools)
    }

    fn of_row(name: &str, keys: Item) -> Result<Self> {
        let keys = keys.into_value().ok().context("it is empty")?;
        let mut row = Self { name: name.into(), ..Self::deserialize(keys.into_deserializer())? };
        for ending in &mut row.endings {
            *ending = ending.trim_start_matches('.').into();
        }
        let is_compiled = matches!(row.family, Some(Family::Rust | Family::Cpp | Family::C));
        ensure!(
            row.build.is_some() || row.run.is_some() && !is_compiled,
            "it needs `build`, or `run` if it is a script"
        );
        let Self { build, build_with_checks, run, run_with_checks, start_up, .. } = &row;
        for command in [build, build_with_checks, run, run_with_checks, start_up] {
            command.iter().try_for_each(|command| command.check(row.tools()))?;
        }
        for command in [build, build_with_checks].into_iter().flatten() {
            let has_output = command.has("program") || command.has("folder");
            ensure!(
                command.has("source") && has_output,
                "a build needs {{source}}, and {{program}} or {{folder}} to write to"
            );
        }
        let has_script = [run, run_with_checks].into_iter().flatten().all(|it| it.has("source"));
        ensure!(!row.is_script() || has_script, "a script's `run` needs {{source}}");
        let ends_in_script =
            [run, run_with_checks].into_iter().flatten().all(Template::ends_in_source);
        ensure!(
            row.family != Some(Family::Python) || ends_in_script && build.is_none(),
            "a row of the family `python` has no `build`, and its `run` ends in {{source}}"
        );
        Ok(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_keys_replace_only_their_namesakes() {
        let rows = "[cpp]\ncodeforces = 89\n[js]\nendings = ['.js']\nrun = 'node {source}'";
        let table = table_with(rows).unwrap();
        let cpp = table.iter().find(|row| row.name == "cpp").unwrap();
        assert_eq!(cpp.codeforces.as_ref().unwrap().of(Some("23")), Some(89));
        assert_eq!(cpp.endings, ["cpp", "cc", "cxx"]);
        assert_eq!(table.last().unwrap().endings, ["js"]);
    }

    #[test]
    fn a_bad_row_is_named_with_its_fault() {
        for (rows, fault) in [
            ("run = 'x'", "`run` is in no [row]"),
            ("[js]\nrun = 'node {source}'", "in [js]: missing field `endings`"),
            ("[js]\nendings = ['js']", "it needs `build`"),
            ("[go]\nbiuld = 'go'", "unknown field `biuld`"),
            ("[go]\nbuild = '$GO {src}'", "there is no {src}"),
            ("[go]\nbuild = '$GCCGO {source}'", "GCCGO is not in its `tools`"),
            ("[go]\nbuild = '$GO build {source}'", "{program} or {folder}"),
            ("[go]\nbuild = 'a {source} && b {program}'", "without a shell"),
            ("[sh]\nendings = ['sh']\nrun = 'sh'", "needs {source}"),
            ("[go]\nbuild = ''", "it has no words"),
            ("[pypy]\nrun = '$PYPY {source} -u'", "ends in {source}"),
        ] {
            let error = format!("{:#}", table_with(rows).err().unwrap());
            assert!(error.contains(fault), "{error}");
        }
    }
}
