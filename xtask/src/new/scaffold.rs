//! Adds a crate to the workspace, whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::id::Id;
use super::manifest::Facts;
use super::samples::{self, Sample};
use crate::workspace::{self, Workspace};
use crate::{cargo, terminal};

const CORE: &str = "tiltyard-core";
const NEEDS: &str = "`new` needs a Tiltyard workspace, such as a clone of Tiltyard's repository";

/// The workspace of the current folder, if problems can be added to it.
pub fn workspace() -> Result<Workspace> {
    let workspace = Workspace::load(None).context(NEEDS)?;
    let has_core = workspace.packages().iter().any(|package| {
        package.name == CORE || package.dependencies.iter().any(|it| it.name == CORE)
    });
    ensure!(has_core, "{NEEDS}: nothing in {} uses {CORE}", workspace.root().display());
    Ok(workspace)
}

/// What already has the place of `id`.
pub fn obstacle(workspace: &Workspace, id: &Id) -> Option<PathBuf> {
    let folder = workspace.root().join(id.package_name());
    let package = workspace.packages().into_iter().find(|it| id.clashes_with(&it.name));
    package.map(workspace::folder).or(folder.symlink_metadata().is_ok().then_some(folder))
}

/// Gives the new crate's folder.
pub fn create(
    workspace: &Workspace,
    id: &Id,
    facts: &Facts,
    samples: &[Sample],
) -> Result<PathBuf> {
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
    write(&draft, id, facts, samples).with_context(cannot_make)?;
    fs::rename(&draft, &folder).with_context(cannot_make)?;
    if let Err(error) = check_membership(root, id) {
        fs::rename(&folder, &draft)
            .with_context(|| format!("{error:#}; delete {}", folder.display()))?;
        return Err(error.context(cannot_make()));
    }
    if let Err(error) = update_lock_file(root) {
        terminal::warning(format_args!("Cargo.lock is left to the next build: {error:#}"));
    }
    Ok(folder)
}

fn write(folder: &Path, id: &Id, facts: &Facts, samples: &[Sample]) -> Result<()> {
    let named = |template: &str| template.replace("CRATE", &id.crate_name());
    let title = facts.title.as_deref().unwrap_or("what is asked, and why this solves it.");
    let title = without_markup(title);
    let solution = format!("//! {id}: {title}\n\n{}", include_str!("templates/lib.rs"));
    samples::add(folder, samples)?;
    fs::create_dir(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), facts.manifest(id))?;
    fs::write(folder.join("src/lib.rs"), solution)?;
    fs::write(folder.join("src/main.rs"), named(include_str!("templates/main.rs")))?;
    fs::write(folder.join("tests/stress.rs"), named(include_str!("templates/stress.rs")))?;
    Ok(())
}

fn without_markup(title: &str) -> String {
    let escaped = |c| "\\`*_[]<&~".contains(c).then_some('\\').into_iter().chain([c]);
    title.chars().flat_map(escaped).collect()
}

fn check_membership(root: &Path, id: &Id) -> Result<()> {
    let workspace = Workspace::load(Some(&root.join("Cargo.toml")))?;
    let is_member = workspace.packages().iter().any(|it| it.name == id.package_name());
    ensure!(is_member, "the workspace's `members` must include \"problem-*\"");
    Ok(())
}

/// Until the lock file lists the new crate, every `--locked` build fails.
fn update_lock_file(root: &Path) -> Result<()> {
    if root.join("Cargo.lock").exists() {
        let mut update = cargo::command("update");
        let output = update.args(["--workspace", "--offline"]).current_dir(root).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", complaint.lines().next().unwrap_or_default());
    }
    Ok(())
}
