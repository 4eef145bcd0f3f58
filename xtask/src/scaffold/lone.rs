//! Adds a problem to a plain folder: `a.rs` from a template, and `a.tiltyard` beside it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tiltyard_judge::programs::languages;
use tiltyard_judge::programs::saved::SavedCases;
use tiltyard_judge::text;

use super::create::Made;
use super::hint;
use super::id::Id;
use super::manifest::Details;
use super::samples::{self, Added, Sample};
use crate::problem::{self, Finder, HOME_ENDING, Problem, SETTINGS_FILE};
use crate::settings::edit;
use crate::{files, terminal};

const RUST: &str = "rs";
const BUILT_IN: &str = include_str!("../../templates/lone/main.rs");

pub struct Folder {
    path: PathBuf,
    /// It is read afresh for each problem, since a listener may run for hours.
    template: Option<PathBuf>,
    ending: OsString,
}

impl Folder {
    pub(super) fn new(path: PathBuf, flag: Option<&str>) -> Result<Self> {
        let template = match flag {
            Some(file) => Some(PathBuf::from(file)),
            None => users_templates()?.next(),
        };
        if let Some(file) = template.as_ref().filter(|file| !problem::is_source(file)) {
            bail!(
                "outside a Tiltyard workspace a template is a source file such as template.cpp, and {} is none",
                file.display()
            );
        }
        let ending = template.as_deref().and_then(Path::extension).unwrap_or(RUST.as_ref()).into();
        Ok(Self { path, template, ending })
    }

    /// With no template of that ending, the file starts empty.
    pub fn choose_ending(&mut self, ending: &OsStr) -> Result<()> {
        let mut templates = self.template.take().into_iter().chain(users_templates()?);
        self.template = templates.find(|file| file.extension() == Some(ending));
        self.ending = ending.into();
        Ok(())
    }

    /// Whether nothing here is called `name`, or only a solution of no known problem and with no cases.
    pub(super) fn has_room_for(&self, name: &Id) -> bool {
        let is_blank = |problem: Problem| {
            problem.others_paths().is_empty()
                && problem.kept().is_ok_and(|it| it.settings.url.is_none())
        };
        let cases = SavedCases::find(&self.home(name), &[]);
        let mut sources = self.sources(name).peekable();
        let has_settings = sources.peek().is_none() && self.home(name).join(SETTINGS_FILE).exists();
        cases.is_ok_and(|it| it.cases.is_empty())
            && !has_settings
            && sources.all(|file| Finder::default().at(&file).is_ok_and(is_blank))
    }

    pub fn source(&self, name: &Id) -> Option<PathBuf> {
        self.sources(name).next()
    }

    /// No file that is there is replaced, so a solution that has been begun stays.
    pub fn create(&self, name: &Id, details: &Details, samples: &[Sample]) -> Result<Made> {
        let text = match &self.template {
            Some(file) => text::read(file)?,
            None if self.ending == RUST => BUILT_IN.into(),
            None => Vec::new(),
        };
        let begun = self.source(name);
        let source = begun
            .clone()
            .unwrap_or_else(|| self.path.join(name.to_string()).with_extension(&self.ending));
        let home = source.with_extension(HOME_ENDING);
        let Added { count, cautions } = samples::add(&home, samples)?;
        let settings = edit::fill_in((home.join(SETTINGS_FILE), &[]), &details.as_settings())?;
        files::write(&settings.file, &settings.text)?;
        hint::write_for_a_file(&home, details.is_interactive)?;
        if begun.is_none() {
            let written = File::create_new(&source).and_then(|mut file| file.write_all(&text));
            written.with_context(|| format!("cannot make {}", terminal::path(&source)))?;
        }
        Ok(Made { path: source, samples: count, cautions })
    }

    fn home(&self, name: &Id) -> PathBuf {
        self.path.join(format!("{name}.{HOME_ENDING}"))
    }

    fn sources(&self, name: &Id) -> impl Iterator<Item = PathBuf> + use<> {
        let name = name.to_string();
        files::children(&self.path)
            .filter(move |file| files::is_called(file, &name) && problem::is_source(file))
    }
}

/// `template.*` in the current folder, and then among the user's settings.
fn users_templates() -> Result<impl Iterator<Item = PathBuf>> {
    let is_template =
        |file: &PathBuf| files::is_called(file, "template") && problem::is_source(file);
    let places = [Some(std::env::current_dir()?), languages::settings_folder()];
    Ok(places.into_iter().flatten().flat_map(|folder| files::children(&folder)).filter(is_template))
}

/// Where a package that is not Tiltyard's keeps one binary for each problem.
pub(super) fn binaries_folder() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let folder = if here.ends_with("src/bin") { here } else { here.join("src").join("bin") };
    folder.is_dir().then_some(folder)
}
