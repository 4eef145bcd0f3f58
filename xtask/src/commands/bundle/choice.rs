//! Which packages the command line means.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cargo_metadata::Package;

use crate::problem::{ProblemCrate, Selection, is_problem};
use crate::submission::ContentFlags;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Choice {
    /// A problem or any other package [default: the one whose folder you are in, else all problems]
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
    pub fn problems<'a>(
        &self,
        workspace: &'a Workspace,
        content: &ContentFlags,
    ) -> Result<Vec<ProblemCrate<'a>>> {
        let has_default_features = !content.no_default_features;
        let has_binary = |package: &&Package| package.targets.iter().any(|it| content.allow(it));
        let all: Vec<_> = workspace.packages().into_iter().filter(has_binary).collect();
        let has_problems = all.iter().any(|package| is_problem(package));
        let here = workspace.package_at(self.manifest_path.as_deref().unwrap_or(Path::new(".")));
        let here = here.filter(has_binary).filter(|package| !has_problems || is_problem(package));
        let package = match (&self.package, here, &all[..]) {
            (Some(name), ..) => workspace.find(name)?,
            (None, Some(package), _) | (None, None, &[package]) => package,
            _ if has_problems => {
                let problems = all.iter().filter(|package| is_problem(package));
                let names = problems.map(|package| package.name.to_string()).collect();
                let all =
                    Selection { names, features: self.features.clone() }.problems(workspace)?;
                return Ok(all
                    .into_iter()
                    .map(|it| ProblemCrate { has_default_features, ..it })
                    .collect());
            }
            (None, None, []) => bail!("no package here has {}", content.wanted_target()),
            (None, None, several) => {
                let names: Vec<_> = several.iter().map(|package| package.name.as_str()).collect();
                bail!("name the package to bundle: one of {}", names.join(", "))
            }
        };
        let features = self.features.iter().flat_map(|list| list.split_whitespace());
        let features = features.map(str::to_owned).collect();
        Ok(vec![ProblemCrate {
            workspace,
            package,
            features,
            has_default_features,
            is_singled_out: true,
        }])
    }
}
