//! Which problems a command's arguments mean.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Target;
use tiltyard_judge::programs::Language;

use super::package::{Crate, is_problem};
use super::{HOME_ENDING, Kind, Problem, cases_folder};
use crate::workspace::{self, Workspace};
use crate::{files, terminal};

const NEEDS: &str = "name a source file, or use a Tiltyard workspace's `problem-ID` crates";
/// What Tiltyard and other tools call the programs that lie beside a solution.
const HELPERS: &str =
    "brute checker gen generate generator interactor judge naive reference template validator";

/// The arguments that every command on problems takes.
#[derive(Default, clap::Args)]
pub struct Selection {
    /// IDs, package names, folders or source files [default: the problem whose folder you are in, else all]
    #[arg(id = "problems", value_name = "P")]
    pub names: Vec<String>,
    /// Cargo features to turn on, in the problems that have them
    #[arg(long, value_name = "F", value_delimiter = ',')]
    pub features: Vec<String>,
}

impl Selection {
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let problems = self.problems_or_none()?;
        ensure!(!problems.is_empty(), "there are no problems here: {NEEDS}");
        Ok(problems)
    }

    /// For a command that takes one. `verb` says what it does to it.
    pub fn only_problem(&self, verb: &str) -> Result<Problem> {
        let [problem] =
            self.problems()?.try_into().ok().context(format!("name the problem to {verb}"))?;
        Ok(Problem { is_singled_out: true, ..problem })
    }

    pub fn problems_or_none(&self) -> Result<Vec<Problem>> {
        let mut finder = Finder::default();
        let mut problems: Vec<_> =
            self.names.iter().map(|it| finder.named(it)).collect::<Result<_>>()?;
        if problems.is_empty() {
            problems.extend(finder.crate_here()?);
        }
        problems.iter_mut().for_each(|problem| problem.is_singled_out = true);
        if problems.is_empty() {
            problems = finder.all()?;
        }
        self.give_features(&mut problems)?;
        Ok(problems)
    }

    /// Fails on a feature that none of them has.
    pub fn give_features(&self, problems: &mut [Problem]) -> Result<()> {
        self.turn_on_features(problems);
        for feature in self.features.iter().flat_map(|list| list.split_whitespace()) {
            let is_known = problems.iter().flat_map(Problem::features).any(|it| it == feature);
            ensure!(is_known, "no selected problem has the feature {feature:?}");
        }
        Ok(())
    }

    /// Each gets those that it has.
    pub fn turn_on_features(&self, problems: &mut [Problem]) {
        for it in problems.iter_mut().filter_map(Problem::package_mut) {
            let features = self.features.iter().flat_map(|list| list.split_whitespace());
            let known = features.filter(|name| it.package.features.contains_key(*name));
            it.features = known.map(Into::into).collect();
        }
    }
}

/// Asks cargo about each workspace once.
#[derive(Default)]
pub struct Finder {
    workspaces: Vec<Arc<Workspace>>,
}

impl Finder {
    /// The problem crates of this folder's workspace. With none, its files that have cases or settings.
    pub fn all(&mut self) -> Result<Vec<Problem>> {
        if let Some(workspace) = self.workspace_here()? {
            let crates = workspace.packages().into_iter().filter(|it| is_problem(it));
            let crates: Vec<Problem> = crates.map(|it| Crate::new(&workspace, it).into()).collect();
            if !crates.is_empty() {
                return Ok(crates);
            }
        }
        Ok(self.files_here()?.into_iter().filter(Problem::is_kept).collect())
    }

    /// The problem that a source file is, or that a path lies in.
    pub fn at(&mut self, path: &Path) -> Result<Problem> {
        let path = absolute(path)?;
        if let Some(home) =
            path.ancestors().take(2).find(|it| it.extension() == Some(HOME_ENDING.as_ref()))
        {
            let sources = sources_in(&home.with_file_name(""))
                .filter(|it| it.with_extension(HOME_ENDING) == home);
            let problems = sources.map(|source| self.at(&source)).collect::<Result<_>>()?;
            return only(problems)?
                .with_context(|| format!("no source file goes with {}", terminal::path(home)));
        }
        let is_cargos = !is_source(&path)
            || files::has_ending(&path, &["rs"])
                && path.ancestors().any(|it| {
                    it.ends_with("src") && it.with_file_name(workspace::MANIFEST).exists()
                });
        let workspace = match self.workspace_at(&path) {
            // A manifest further up need have nothing to do with a lone file.
            Err(_) if !is_cargos => None,
            found => found?,
        };
        let package = workspace.as_ref().and_then(|it| Some(Crate::new(it, it.package_at(&path)?)));
        if let Some(package) = package {
            if let Some(problem) = package.problem_of_binary(&path) {
                return Ok(problem);
            }
            let is_a_part = is_cargos || is_helper(&path) || path.ends_with("tests/stress.rs");
            if is_problem(&package.package) && is_a_part {
                return Ok(package.into());
            }
            ensure!(
                !is_cargos,
                "{} is not a problem, nor a binary's file: {NEEDS}",
                terminal::path(&path)
            );
        }
        ensure!(
            is_source(&path),
            "{} is no source file, which ends in {}",
            terminal::path(&path),
            Language::all_endings()
        );
        ensure!(path.to_str().is_some(), "the path {} is not valid Unicode", path.display());
        Ok(Problem::new(Kind::File(path)))
    }

    /// The workspace of the current folder. `None` in a plain folder.
    pub fn workspace_here(&mut self) -> Result<Option<Arc<Workspace>>> {
        self.workspace_at(&env::current_dir().context("cannot read the current folder")?)
    }

    /// The source files of the current folder, and the binaries of its package or else of all.
    pub fn files_here(&mut self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        if let Some(workspace) = self.workspace_here()? {
            let packages =
                workspace.package_at(".".as_ref()).map_or(workspace.packages(), |it| vec![it]);
            for package in packages.into_iter().map(|it| Crate::new(&workspace, it)) {
                problems.extend(package.binaries().map(|target| of_binary(&package, target)));
            }
        }
        let known: Vec<_> = problems.iter().map(|it| files::canonical(&it.path())).collect();
        let lone =
            sources_in(&env::current_dir()?).filter(|it| !known.contains(&files::canonical(it)));
        problems.extend(lone.map(|file| Problem::new(Kind::File(file))));
        Ok(problems)
    }

    pub fn named(&mut self, name: &str) -> Result<Problem> {
        let path = Path::new(name);
        if is_source(path) {
            return self.at(path);
        }
        ensure!(Language::of_file(path, None).is_none(), "there is no file {name}");
        let workspace = self.workspace_here()?;
        let found =
            workspace.as_ref().map(|it| it.named(name).map(|package| Crate::new(it, package)));
        match found.flatten() {
            Some(package) if is_problem(&package.package) => return Ok(package.into()),
            Some(other) if other.binaries().all(|it| it.name != name) => {
                bail!("{} is not a problem: {NEEDS}", other.package.name)
            }
            _ => {}
        }
        let is_meant = |it: &Problem| it.id() == name || files::is_called(&it.path(), name);
        match (only(self.files_here()?.into_iter().filter(is_meant).collect())?, workspace) {
            (Some(problem), _) => Ok(problem),
            _ if path.exists() => self.at(path),
            (None, Some(workspace)) => Err(workspace.none_called(name)),
            (None, None) => bail!(
                "no problem is called {name:?}, and there is no Cargo workspace here: {NEEDS}"
            ),
        }
    }

    fn crate_here(&mut self) -> Result<Option<Problem>> {
        let Some(workspace) = self.workspace_here()? else { return Ok(None) };
        let package = workspace.package_at(".".as_ref()).filter(|it| is_problem(it));
        Ok(package.map(|package| Crate::new(&workspace, package).into()))
    }

    fn workspace_at(&mut self, path: &Path) -> Result<Option<Arc<Workspace>>> {
        let mut manifests = path.ancestors().map(|folder| folder.join(workspace::MANIFEST));
        let Some(manifest) = manifests.find(|it| it.is_file()) else { return Ok(None) };
        if let Some(known) = self.workspaces.iter().find(|it| it.has_manifest(&manifest)) {
            return Ok(Some(known.clone()));
        }
        self.workspaces.push(Workspace::load(Some(&manifest))?.into());
        Ok(self.workspaces.last().cloned())
    }
}

impl Crate {
    /// `None` unless `file` is where one of its binaries starts.
    pub fn problem_of_binary(&self, file: &Path) -> Option<Problem> {
        let is_named =
            |it: &&Target| files::canonical(it.src_path.as_ref()) == files::canonical(file);
        Some(of_binary(self, self.binaries().find(is_named)?))
    }
}

/// A crate that holds a whole problem is that problem, by its main binary's file too.
fn of_binary(package: &Crate, target: &Target) -> Problem {
    let named = Crate { main: Some(target.name.clone()), ..package.clone() };
    let binary = Problem::new(Kind::Binary(named, target.src_path.clone().into()));
    let is_whole = is_problem(&package.package) || cases_folder(&package.folder()).is_dir();
    let is_main = package.main_binary().is_ok_and(|main| main == target);
    let is_ours = package.package.name.starts_with(workspace::PROBLEM_PREFIX);
    if is_main && (is_ours || is_whole && !binary.is_kept()) {
        package.clone().into()
    } else {
        binary
    }
}

fn only(mut problems: Vec<Problem>) -> Result<Option<Problem>> {
    let names: Vec<_> = problems.iter().map(|it| terminal::path(&it.path())).collect();
    ensure!(names.len() < 2, "name one of {}", names.join(" and "));
    Ok(problems.pop())
}

/// With no `..`. A link to a file stays, since its cases lie beside the link.
fn absolute(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let has_dots = whole.iter().any(|part| part == "..");
    Ok(match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) if has_dots => files::canonical(folder).join(name),
        _ if has_dots => files::canonical(&whole),
        _ => whole,
    })
}

fn is_helper(file: &Path) -> bool {
    HELPERS.split(' ').any(|name| files::is_called(file, name))
}

pub fn is_source(path: &Path) -> bool {
    Language::of_file(path, None).is_some() && path.is_file()
}

/// Those that lie directly in `folder` and may be solutions.
pub fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_plain = |file: &PathBuf| {
        file.file_name().and_then(OsStr::to_str).is_some_and(|it| !it.starts_with('.'))
    };
    files::children(folder)
        .filter(move |file| is_source(file) && is_plain(file) && !is_helper(file))
}
