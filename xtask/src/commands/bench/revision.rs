//! A git revision's copy of the workspace, made without touching the checkout, its index or its refs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tiltyard_judge::programs::{CommandLine, UserProgram};

use crate::cargo::Build;
use crate::problem::Problem;
use crate::setup::Setup;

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
    pub fn export(problem: &Problem, name: &str) -> Result<Self> {
        let parse =
            |arguments: &[&str]| git(&problem.root(), None, &[&["rev-parse"], arguments].concat());
        let top =
            PathBuf::from(parse(&["--show-toplevel"]).context("--rev needs a git repository")?);
        let commit = parse(&["--verify", "--end-of-options", &format!("{name}^{{commit}}")])
            .with_context(|| format!("git knows no revision {name:?}"))?;

        let revisions = problem.output_folder()?.join("revisions");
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

    pub fn build(&self, problem: &Problem, setup: &Setup) -> Result<CommandLine> {
        let then = self.root.join(problem.path().strip_prefix(problem.root())?);
        ensure!(then.exists(), "revision {} does not have this problem", self.name);
        let build = || {
            let Some(package) = problem.package() else {
                let file = UserProgram::of_file(&then).context("it is no source file")?;
                return anyhow::Ok(setup.built_as_the_solution(&file)?.optimised);
            };
            let manifest =
                self.root.join(package.package.manifest_path.strip_prefix(problem.root())?);
            // Cargo tells builds apart by relative paths and file times, so revisions cannot share this.
            let (target_dir, builds) = (self.root.join("target"), setup.builds()?);
            let build = Build::new(manifest, &target_dir, "bin", &package.main_binary()?.name);
            let built = build.with(&["--release"]).with_cfg(builds.cfg).run(builds.folder())?;
            Ok(CommandLine::program(&built.executable))
        };
        build().with_context(|| format!("revision {}", self.name))
    }
}
