//! Adds a crate to the workspace, whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::hint;
use super::id::Id;
use super::manifest::Details;
use super::samples::{self, Added, Sample};
use super::template::Template;
use crate::workspace::{self, Workspace};
use crate::{cargo, problem, terminal};

const CORE: &str = "tiltyard-core";
pub const NEEDS: &str =
    "a new problem needs a Tiltyard workspace, a package with src/bin, or a plain folder";

/// The workspace of the current folder, if problems can be added to it.
pub fn workspace() -> Result<Workspace> {
    let workspace = Workspace::load(None).context(NEEDS)?;
    check_for_the_core(&workspace).map(|()| workspace)
}

pub fn check_for_the_core(workspace: &Workspace) -> Result<()> {
    let has_core = workspace.packages().iter().any(|package| {
        package.name == CORE || package.dependencies.iter().any(|it| it.name == CORE)
    });
    ensure!(has_core, "{NEEDS}: nothing in {} uses {CORE}", workspace.root().display());
    Ok(())
}

/// What already has the place of `id`.
pub fn obstacle(workspace: &Workspace, id: &Id) -> Option<PathBuf> {
    let folder = workspace.root().join(id.package_name());
    let package = workspace.packages().into_iter().find(|it| id.clashes_with(&it.name));
    package.map(workspace::folder).or(folder.symlink_metadata().is_ok().then_some(folder))
}

pub struct Made {
    /// The crate's folder, or the lone file.
    pub path: PathBuf,
    pub samples: usize,
    pub cautions: Vec<String>,
}

pub fn create(
    workspace: &Workspace,
    id: &Id,
    template: &Template,
    details: &Details,
    samples: &[Sample],
) -> Result<Made> {
    if let Some(path) = obstacle(workspace, id) {
        bail!("the ID {id} is taken: {} already exists", terminal::path(&path));
    }
    let root = workspace.root();
    let folder = root.join(id.package_name());
    let cannot_make = || format!("cannot make {}", folder.display());
    // A half-made `problem-*` folder would stop every cargo command. The target folder is no
    // place for the draft either: it may be on another file system.
    let staging = tempfile::TempDir::with_prefix_in(".new-", root).with_context(cannot_make)?;
    let draft = staging.path().join("draft");
    template.write(&draft, id, details).with_context(cannot_make)?;
    let Added { count, mut cautions } =
        samples::add(&problem::cases_folder(&draft), samples).with_context(cannot_make)?;
    if !details.is_interactive {
        hint::fit_to_samples(&draft).with_context(cannot_make)?;
    }
    fs::rename(&draft, &folder).with_context(cannot_make)?;
    if let Err(error) = check_membership(root, id) {
        fs::rename(&folder, &draft)
            .with_context(|| format!("{error:#}; delete {}", folder.display()))?;
        return Err(error.context(cannot_make()));
    }
    if let Err(error) = update_lock_file(root) {
        cautions.push(format!("Cargo.lock is left to the next build: {error:#}"));
    }
    Ok(Made { path: folder, samples: count, cautions })
}

fn check_membership(root: &Path, id: &Id) -> Result<()> {
    let workspace = Workspace::load(Some(&root.join("Cargo.toml")))?;
    let is_member = workspace.packages().iter().any(|it| it.name == id.package_name());
    ensure!(is_member, "the workspace's `members` must include \"problem-*\"");
    Ok(())
}

/// Until the lock file lists the new crate, every `--locked` build fails.
fn update_lock_file(root: &Path) -> Result<()> {
    if !root.join("Cargo.lock").exists() {
        return Ok(());
    }
    let update = |flags: &[&str]| {
        let output =
            cargo::command("update").arg("--workspace").args(flags).current_dir(root).output()?;
        let complaints = String::from_utf8_lossy(&output.stderr);
        let complaint = complaints.lines().find(|line| line.starts_with("error"));
        ensure!(output.status.success(), "{}", complaint.unwrap_or("cargo update failed"));
        Ok(())
    };
    // Only a template's first use needs the registry, and that must not hold up a contest.
    update(&["--offline"]).or_else(|_| update(&["--config=net.retry=0", "--config=http.timeout=5"]))
}
