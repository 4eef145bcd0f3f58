//! A problem's settings, and the cases that other tools keep for it. Their files are only read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::matching::Match;
use super::{Crate, Kind, Problem, cases_folder, compete, cph, sources_in};
use crate::cases::CaseFiles;
use crate::settings::{self, Keys, Settings};
use crate::{files, terminal};

/// Where online-judge-tools downloads the samples to.
const OJ_FOLDER: &str = "test";

#[derive(Default)]
pub struct Kept {
    pub settings: Settings,
    /// With cases as `NAME.in`, beside the problem's own folder of them.
    pub folders: Vec<PathBuf>,
    pub cases: Vec<CaseFiles>,
    /// How another tool compares outputs.
    pub matching: Option<Match>,
    /// cph's, which is given no answer. The file may be gone.
    pub checker: Option<PathBuf>,
    /// What is there and is not used, and why.
    pub warnings: Vec<String>,
    /// The files and folders that all this was read from.
    pub paths: Vec<PathBuf>,
}

impl Problem {
    /// A key of the problem's own settings comes before another tool's, and that before the package's.
    pub fn kept(&self) -> Result<Kept> {
        let mut kept = Kept::default();
        let mut keys =
            self.package().map_or(Ok(Keys::new()), |it| settings::of_package(&it.package))?;
        if let Some(source) = self.source() {
            if let Some(file) = cph::find(source, &mut kept.warnings) {
                keys.extend(cph::read(&file, source, &mut kept)?);
            }
            if let Some(suite) = self.suite()? {
                keys.extend(compete::read(&suite, &mut kept)?);
            }
            keys.extend(settings::of_file(&self.settings_file().0)?);
            kept.folders.extend(self.oj_folder(&mut kept.warnings));
            kept.folders.extend(self.packages_cases());
        }
        Ok(Kept { settings: Settings::read(keys)?, ..kept })
    }

    /// Whether anything is kept for it, so that it is a problem even when nobody names it.
    pub fn is_kept(&self) -> bool {
        !self.others_paths().is_empty() || self.home().is_dir()
    }

    /// What other tools keep for it, as far as is known without reading it.
    pub fn others_paths(&self) -> Vec<PathBuf> {
        let Some(source) = self.source() else { return Vec::new() };
        let suite = self.suite().ok().flatten().map(|suite| suite.file);
        let found = [cph::find(source, &mut Vec::new()), suite, self.oj_folder(&mut Vec::new())];
        found.into_iter().flatten().collect()
    }

    /// The `tests/cases` of the package whose main binary it is.
    fn packages_cases(&self) -> Option<PathBuf> {
        let named = self.package()?;
        let whole = Crate { main: None, ..named.clone() };
        (whole.main_binary().ok()? == named.main_binary().ok()?)
            .then(|| cases_folder(&named.folder()))
    }

    fn suite(&self) -> Result<Option<compete::Place>> {
        let Kind::Binary(package, source) = &self.kind else { return Ok(None) };
        compete::find(package, source)
    }

    /// Nothing in it says whose it is, so it counts only where there is one solution.
    fn oj_folder(&self, warnings: &mut Vec<String>) -> Option<PathBuf> {
        let (folder, solutions) = match &self.kind {
            Kind::Crate(_) => return None,
            Kind::Binary(package, _) => (package.folder(), package.binaries().count()),
            Kind::File(file) => {
                let sources = sources_in(&self.root()).chain([file.clone()]);
                // `main.cpp` and `main.py` solve one problem.
                (self.root(), BTreeSet::from_iter(sources.map(|it| it.with_extension(""))).len())
            }
        };
        let has_cases = |folder: &PathBuf| {
            files::children(folder).any(|it| it.extension() == Some("in".as_ref()))
        };
        let folder = Some(folder.join(OJ_FOLDER)).filter(has_cases)?;
        if solutions > 1 {
            warnings.push(format!(
                "{} is not used, since {solutions} solutions lie beside it; if its cases are this one's, move them to {}",
                terminal::path(&folder),
                terminal::path(&self.home())
            ));
        }
        (solutions == 1).then_some(folder)
    }
}
