//! Which packages the command line means.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use cargo_metadata::Package;

use crate::problem::{Crate, Finder, Problem, Selection, is_problem};
use crate::submission::ContentFlags;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Choice {
    /// A problem, any other package, or a binary's file [default: the one whose folder you are in, else all problems]
    #[arg(value_name = "P")]
    pub package: Option<String>,
    /// Cargo features to turn on
    #[arg(long, value_name = "F", value_delimiter = ',')]
    features: Vec<String>,
    /// The Cargo.toml of another workspace or package
    #[arg(long, value_name = "M")]
    pub manifest_path: Option<PathBuf>,
}

impl Choice {
    /// Any package with a binary passes for a problem here.
    pub fn problems(
        &self,
        workspace: &Arc<Workspace>,
        content: &ContentFlags,
    ) -> Result<Vec<Problem>> {
        let mut problems = self.packages(workspace, content)?;
        for package in problems.iter_mut().filter_map(Problem::package_mut) {
            package.has_default_features = !content.no_default_features;
        }
        Ok(problems)
    }

    fn packages(&self, workspace: &Arc<Workspace>, content: &ContentFlags) -> Result<Vec<Problem>> {
        let has_binary = |package: &&Package| package.targets.iter().any(|it| content.allow(it));
        let all: Vec<_> = workspace.packages().into_iter().filter(has_binary).collect();
        let has_problems = all.iter().any(|package| is_problem(package));
        let here = workspace.package_at(self.manifest_path.as_deref().unwrap_or(Path::new(".")));
        let here = here.filter(has_binary).filter(|package| !has_problems || is_problem(package));
        let file = self.package.as_deref().map(|name| self.file_called(name, workspace));
        let package = match (&file, here, &all[..]) {
            (Some(name), ..) => workspace.find(name)?,
            (None, Some(package), _) | (None, None, &[package]) => package,
            _ if has_problems => {
                let problems = all.iter().filter(|package| is_problem(package));
                let mut problems: Vec<_> =
                    problems.map(|it| Crate::new(workspace, it).into()).collect();
                Selection { names: Vec::new(), features: self.features.clone() }
                    .give_features(&mut problems)?;
                return Ok(problems);
            }
            (None, None, []) => bail!("no package here has {}", content.wanted_target()),
            (None, None, several) => {
                let names: Vec<_> = several.iter().map(|package| package.name.as_str()).collect();
                bail!("name the package to bundle: one of {}", names.join(", "))
            }
        };
        let features = self.features.iter().flat_map(|list| list.split_whitespace());
        let package = Crate {
            features: features.map(str::to_owned).collect(),
            ..Crate::new(workspace, package)
        };
        // However a binary is chosen, it has the cases and the settings that lie beside its file.
        let binary = file.and_then(|file| package.problem_of_binary(file.as_ref())).or_else(|| {
            package.problem_of_binary(content.target(&package).ok()?.src_path.as_ref())
        });
        Ok(vec![binary.unwrap_or_else(|| package.into())])
    }

    /// `a` stands for `src/bin/a.rs`, as in the other commands. Any other name stays as it is.
    fn file_called(&self, name: &str, workspace: &Workspace) -> String {
        if self.manifest_path.is_some() || workspace.find(name).is_ok() {
            return name.into();
        }
        let problem = Finder::default().named(name).ok().filter(|it| it.package().is_some());
        problem
            .as_ref()
            .and_then(Problem::source)
            .map_or(name.into(), |it| it.display().to_string())
    }
}
