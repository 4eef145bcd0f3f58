//! Where a bundle goes: never over the user's work, and never leaving an old bundle to pass for new.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use cargo_metadata::Target;
use tiltyard_bundle::NoSuchCrate;

use super::seal::{self, Contents};
use crate::problem::Crate;
use crate::workspace::PROBLEM_PREFIX;
use crate::{files, terminal};

const FOLDER: &str = "bundles";

#[derive(Clone)]
pub enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub fn new(problem: &Crate, target: &Target, chosen: Option<&Path>) -> Result<Self> {
        let Crate { workspace, package, .. } = problem;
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
        match seal::contents(&path) {
            Contents::Nothing | Contents::Bundle | Contents::UnsealedBundle => {}
            Contents::EditedBundle => bail!(
                "{} has been edited since it was bundled; delete it, or write somewhere else",
                path.display()
            ),
            Contents::Other => bail!(
                "{} is no bundle, and may be one of your sources; delete it, or write somewhere else",
                path.display()
            ),
        }
        Ok(Self::File(path))
    }

    /// Where the problem's main binary goes unless told otherwise.
    pub fn usual(problem: &Crate) -> Result<Self> {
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
    pub fn replace<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Self::File(path) = self else { return work() };
        let moved = set_aside(path);
        let result = work();
        let is_mistyped = result.as_ref().is_err_and(|error| error.is::<NoSuchCrate>());
        if is_mistyped && matches!(moved, Ok(true)) {
            fs::rename(stale(path), path)?;
        }
        if seal::contents(path) != Contents::Bundle || moved.is_err() {
            warn_of(path, moved);
        }
        result
    }

    pub fn write(&self, bundle: &str, report: &str) -> Result<()> {
        let size = bundle.len();
        let Self::File(path) = self else {
            io::stdout().write_all(bundle.as_bytes()).context("cannot write to standard output")?;
            terminal::progress(format_args!("standard output  {size} bytes{report}"));
            return Ok(());
        };
        keep_users_work(path)?;
        files::write(path, bundle)?;
        if seal::contents(&stale(path)) == Contents::Bundle {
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

/// Gives whether there was a bundle, which is now `.stale`. An edited one is the user's own file,
/// unless it lies where the tool puts bundles and so could pass for a new one.
pub fn set_aside(path: &Path) -> Result<bool> {
    match seal::contents(path) {
        Contents::Bundle => {
            keep_users_work(&stale(path))?;
            return Ok(fs::rename(path, stale(path)).map(|()| true)?);
        }
        Contents::UnsealedBundle => keep_users_work(path)?,
        Contents::EditedBundle if path.parent().is_some_and(|it| it.ends_with(FOLDER)) => {
            keep_users_work(path)?;
        }
        Contents::Nothing | Contents::EditedBundle | Contents::Other => {}
    }
    Ok(false)
}

/// Renames a file that is more than a bundle, to the first free name of `.old`, `.old2` and so on.
fn keep_users_work(path: &Path) -> Result<()> {
    if matches!(seal::contents(path), Contents::Nothing | Contents::Bundle) {
        return Ok(());
    }
    let endings = [".old".to_owned()].into_iter().chain((2..).map(|it: u64| format!(".old{it}")));
    let mut names = endings.map(|ending| files::with_ending(path, &ending));
    let free = names.find(|name| name.symlink_metadata().is_err()).expect("the names never end");
    let (old, new) = (terminal::path(path), terminal::path(&free));
    fs::rename(path, &free).with_context(|| format!("cannot rename {old} to {new}"))?;
    terminal::warning(format_args!("{old} may hold work of yours, and is kept as {new}"));
    Ok(())
}

fn warn_of(path: &Path, moved: Result<bool>) {
    let (old, new) = (terminal::path(path), terminal::path(&stale(path)));
    match moved {
        Ok(true) => {
            terminal::warning(format_args!("the previous bundle is out of date, and is now {new}"))
        }
        Ok(false) => {}
        Err(error) => terminal::warning(format_args!("{old} cannot be moved aside: {error:#}")),
    }
}

fn stale(path: &Path) -> PathBuf {
    files::with_ending(path, ".stale")
}
