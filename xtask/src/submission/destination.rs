//! Where a bundle goes: never over the user's work, and never leaving an old bundle to pass for new.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use cargo_metadata::Target;

use super::seal::{self, Contents};
use crate::problem::ProblemCrate;
use crate::workspace::PROBLEM_PREFIX;
use crate::{files, terminal};

const FOLDER: &str = "bundles";

pub enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub fn new(problem: &ProblemCrate, target: &Target, chosen: Option<&Path>) -> Result<Self> {
        let ProblemCrate { workspace, package, .. } = problem;
        let path = match chosen {
            Some(path) if path == Path::new("-") => return Ok(Self::StandardOutput),
            Some(path) => through_links(path),
            None => {
                let is_second = problem.binaries().count() > 1 && target.name != *package.name;
                let name = match is_second || target.is_example() {
                    true => format!("{}-{}.rs", package.name, target.name),
                    false => format!("{}.rs", package.name),
                };
                return Ok(Self::File(through_links(
                    &workspace.target_dir().join(FOLDER).join(name),
                )));
            }
        };
        let is_built = path.canonicalize().is_ok_and(|it| {
            workspace.target_dir().canonicalize().is_ok_and(|target| it.starts_with(target))
        });
        match seal::contents(&path) {
            _ if is_built || !is_in_package(&path) => {}
            Contents::Nothing | Contents::Bundle => {}
            Contents::UnsealedBundle => {
                let copy = with_ending(&path, ".old");
                fs::copy(&path, &copy)
                    .with_context(|| format!("cannot write {}", copy.display()))?;
                let copy = terminal::path(&copy);
                terminal::warning(format_args!(
                    "the previous bundle may have been edited, and is kept as {copy}"
                ));
            }
            Contents::EditedBundle => {
                bail!(
                    "{} has been edited since it was bundled; delete it, or write somewhere else",
                    path.display()
                )
            }
            Contents::Other => return Err(one_of_your_sources(&path)),
        }
        refuse_overwriting(
            &path,
            &["Cargo.toml", "Cargo.lock"].map(|it| workspace.root().join(it)),
        )?;
        Ok(Self::File(path))
    }

    /// Where the problem's main binary goes unless told otherwise.
    pub fn usual(problem: &ProblemCrate) -> Result<Self> {
        Self::new(problem, problem.main_binary()?, None)
    }

    pub fn into_file(self) -> Option<PathBuf> {
        match self {
            Self::StandardOutput => None,
            Self::File(path) => Some(path),
        }
    }

    /// Does `work`, which is to write the bundle. Meanwhile, and unless it does, there is none
    /// under the name to submit: not even a SIGKILL leaves the old one there.
    pub fn replace<T>(&self, work: impl FnOnce() -> T) -> T {
        let Self::File(path) = self else { return work() };
        let moved = set_aside(path);
        let result = work();
        if !matches!(seal::contents(path), Contents::Bundle) || matches!(moved, Some(Err(_))) {
            warn_of(path, moved);
        }
        result
    }

    /// `sources` are the files that the bundle was made from.
    pub fn write(&self, bundle: &str, sources: &[PathBuf], report: &str) -> Result<()> {
        let size = bundle.len();
        let Self::File(path) = self else {
            io::stdout().write_all(bundle.as_bytes()).context("cannot write to standard output")?;
            terminal::progress(format_args!("standard output  {size} bytes{report}"));
            return Ok(());
        };
        refuse_overwriting(path, sources)?;
        files::write(path, bundle)?;
        if !matches!(seal::contents(&stale(path)), Contents::Nothing | Contents::Other) {
            fs::remove_file(stale(path)).ok();
        }
        terminal::result(format_args!("{}  {size} bytes{report}", terminal::path(path)));
        Ok(())
    }
}

/// For when the command fails before it knows where the bundles go: sets aside the `chosen` file, or
/// the bundles of the package called `name`, or of the one at `start`, or else all.
pub fn set_aside_by_name(chosen: Option<&Path>, name: Option<&str>, start: &Path) {
    if let Some(path) = chosen {
        let path = through_links(path);
        return warn_of(&path, set_aside(&path));
    }
    let start = std::path::absolute(start).unwrap_or_default();
    let targets = start.ancestors().map(|folder| folder.join("target"));
    let targets = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).into_iter().chain(targets);
    let Some(folder) = targets.map(|target| target.join(FOLDER)).find(|it| it.is_dir()) else {
        return;
    };
    let all: Vec<_> =
        files::children(&folder).filter(|file| file.extension() == Some("rs".as_ref())).collect();

    let id = |name: &str| name.to_lowercase().replacen(PROBLEM_PREFIX, "", 1);
    let wanted = match name {
        Some(name) if !Path::new(name).exists() => Some(name.to_owned()),
        _ => package_name(name.map_or(&start, Path::new)),
    };
    // Those of its other binaries have their names after its own.
    let is_meant = |path: &&PathBuf| {
        let stem = id(&path.file_stem().unwrap_or_default().to_string_lossy());
        wanted.as_ref().is_none_or(|it| format!("{stem}-").starts_with(&format!("{}-", id(it))))
    };
    for path in all.iter().filter(is_meant).map(|path| through_links(path)) {
        warn_of(&path, set_aside(&path));
    }
}

/// Of the package that holds `path`, by the text of a manifest that may be broken elsewhere.
fn package_name(path: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    let text = path.ancestors().find_map(|it| fs::read_to_string(it.join("Cargo.toml")).ok())?;
    let mut keys = text.split_once("[package]")?.1.lines().filter_map(|line| line.split_once('='));
    let (_, value) = keys.find(|(key, _)| key.trim() == "name")?;
    value.split(['"', '\'']).nth(1).map(Into::into)
}

/// The file that a link leads to, which need not exist. The link itself is never moved or replaced.
fn through_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    // Those of `/dev/stdout` and its like lead to no path.
    let links = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    links.last().filter(|_| path.is_file() || !path.exists()).unwrap_or_else(|| path.into())
}

/// `None` if there is no bundle to move. An edited one in a package is the user's own file.
pub fn set_aside(path: &Path) -> Option<io::Result<()>> {
    let is_movable = match seal::contents(path) {
        Contents::Bundle | Contents::UnsealedBundle => true,
        Contents::EditedBundle => {
            !is_in_package(path) || path.parent().is_some_and(|it| it.ends_with(FOLDER))
        }
        Contents::Nothing | Contents::Other => false,
    };
    is_movable.then(|| fs::rename(path, stale(path)))
}

fn warn_of(path: &Path, moved: Option<io::Result<()>>) {
    let (old, new) = (terminal::path(path), terminal::path(&stale(path)));
    match moved {
        Some(Ok(())) => {
            terminal::warning(format_args!("the previous bundle is out of date, and is now {new}"))
        }
        Some(Err(error)) => terminal::warning(format_args!("{old} cannot be moved aside: {error}")),
        None => {}
    }
}

/// Goes by the text of the manifests, since cargo may be unable to read them.
fn is_in_package(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or_default();
    let mut manifests =
        path.ancestors().filter_map(|it| fs::read_to_string(it.join("Cargo.toml")).ok());
    manifests.any(|text| text.lines().any(|line| line.trim_start().starts_with("[package")))
}

fn refuse_overwriting(path: &Path, sources: &[PathBuf]) -> Result<()> {
    let Ok(existing) = path.canonicalize() else { return Ok(()) };
    match sources.iter().filter_map(|it| it.canonicalize().ok()).any(|it| existing == it) {
        true => Err(one_of_your_sources(path)),
        false => Ok(()),
    }
}

fn one_of_your_sources(path: &Path) -> anyhow::Error {
    anyhow::anyhow!("{} is one of your sources; write the bundle somewhere else", path.display())
}

fn stale(path: &Path) -> PathBuf {
    with_ending(path, ".stale")
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
