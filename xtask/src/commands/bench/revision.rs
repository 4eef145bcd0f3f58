//! A git revision's copy of the workspace, made without touching the checkout, its index or its refs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo::Build;
use crate::problem::ProblemCrate;
use crate::setup::Builds;
use crate::workspace::Workspace;

pub struct Revision {
    name: String,
    root: PathBuf,
}

fn git(folder: &Path, index: Option<&Path>, arguments: &[&str]) -> Result<String> {
    let mut git = Command::new("git");
    git.current_dir(folder).args(arguments).envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    let output = git.output().context("cannot run git")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?.trim_end_matches(['\r', '\n']).into())
}

impl Revision {
    pub fn export(workspace: &Workspace, name: &str) -> Result<Self> {
        let parse =
            |arguments: &[&str]| git(workspace.root(), None, &[&["rev-parse"], arguments].concat());
        let top =
            PathBuf::from(parse(&["--show-toplevel"]).context("--rev needs a git repository")?);
        let commit = parse(&["--verify", "--end-of-options", &format!("{name}^{{commit}}")])
            .with_context(|| format!("git knows no revision {name:?}"))?;

        let revisions = workspace.target_dir().join("revisions");
        let copy = revisions.join(&commit);
        if !copy.exists() {
            // Filled elsewhere and renamed, so that a copy that exists is whole.
            fs::create_dir_all(&revisions)?;
            let scratch = tempfile::tempdir_in(&revisions)?;
            let (index, files) = (scratch.path().join("index"), scratch.path().join("files"));
            git(&top, Some(&index), &["read-tree", &commit])?;
            git(
                &top,
                Some(&index),
                &["checkout-index", "--all", &format!("--prefix={}/", files.display())],
            )?;
            // Another run may have got there first.
            fs::rename(files, &copy).or_else(|error| copy.exists().then_some(()).ok_or(error))?;
        }
        Ok(Self { name: name.into(), root: copy.join(parse(&["--show-prefix"])?) })
    }

    pub fn build(&self, problem: &ProblemCrate, builds: &Builds) -> Result<PathBuf> {
        let manifest = problem.package.manifest_path.strip_prefix(problem.workspace.root())?;
        let manifest = self.root.join(manifest);
        ensure!(manifest.exists(), "revision {} does not have this problem", self.name);
        // Cargo tells builds apart by relative paths and file times, so revisions cannot share this.
        let target_dir = self.root.join("target");
        let build = Build::new(manifest, &target_dir, "bin", &problem.main_binary()?.name);
        let built = build.with(&["--release"]).with_cfg(builds.cfg).run(builds.folder());
        Ok(built.with_context(|| format!("revision {}", self.name))?.executable)
    }
}
