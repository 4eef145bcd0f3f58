//! Which packages and which binary the command line means.

use std::path::Path;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};

use super::Args;
use crate::problem::{Problem, Selection, is_problem};
use crate::workspace::Workspace;

/// Any package with a binary passes for a problem here.
pub fn problems<'a>(workspace: &'a Workspace, args: &Args) -> Result<Vec<Problem<'a>>> {
    let has_binary = |package: &&Package| {
        binary_names(package).any(|it| args.bin.as_deref().is_none_or(|wanted| wanted == it))
    };
    let all: Vec<_> = workspace.packages().into_iter().filter(has_binary).collect();
    let has_problems = all.iter().any(|package| is_problem(package));
    let here = workspace.package_at(args.manifest_path.as_deref().unwrap_or(Path::new(".")));
    let here = here.filter(has_binary).filter(|package| !has_problems || is_problem(package));
    let package = match (&args.package, here, &all[..]) {
        (Some(name), ..) => workspace.find(name)?,
        (None, Some(package), _) | (None, None, &[package]) => package,
        _ if has_problems => {
            let problems = all.iter().filter(|package| is_problem(package));
            let names = problems.map(|package| package.name.to_string()).collect();
            return Selection { names, features: args.features.clone() }.problems(workspace);
        }
        (None, None, []) => match &args.bin {
            Some(name) => bail!("no package here has a binary called {name:?}"),
            None => bail!("no package here has a binary to bundle"),
        },
        (None, None, several) => {
            let names: Vec<_> = several.iter().map(|package| package.name.as_str()).collect();
            bail!("name the package to bundle: one of {}", names.join(", "))
        }
    };
    let features = args.features.iter().flat_map(|list| list.split_whitespace());
    let features = features.map(str::to_owned).collect();
    Ok(vec![Problem { workspace, package, features, is_singled_out: true }])
}

/// With no `name`, the package's main binary.
pub fn binary<'a>(package: &'a Package, name: Option<&str>) -> Result<&'a Target> {
    let names: Vec<_> = binary_names(package).collect();
    let only = names.first().copied().filter(|_| names.len() == 1);
    let wanted = name.or(package.default_run.as_deref()).or(only).unwrap_or(&package.name);
    let found = package.targets.iter().find(|target| target.is_bin() && target.name == wanted);
    found.with_context(|| match name {
        _ if names.is_empty() => "it has no binary, and a judge needs a `main`".to_owned(),
        Some(name) => format!("it has no binary called {name:?}, only {}", names.join(", ")),
        None => format!("it has several binaries; choose one of {} with --bin", names.join(", ")),
    })
}

fn binary_names(package: &Package) -> impl Iterator<Item = &str> {
    package.targets.iter().filter(|target| target.is_bin()).map(|target| target.name.as_str())
}
