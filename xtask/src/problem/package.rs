//! A package of cargo's, with the features and the binary that are meant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use serde::{Deserialize, Serialize};

use crate::settings::Settings;
use crate::workspace::{self, PROBLEM_PREFIX, Workspace};

/// The name of the test target that a problem's `tests/stress.rs` is.
pub const STRESS_TARGET: &str = "stress";

pub fn is_problem(package: &Package) -> bool {
    package.name.starts_with(PROBLEM_PREFIX) || Settings::are_in(package)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Crate {
    pub workspace: Arc<Workspace>,
    pub package: Box<Package>,
    pub features: Vec<String>,
    pub has_default_features: bool,
    /// The binary whose file the user named.
    pub main: Option<String>,
}

impl Crate {
    pub fn new(workspace: &Arc<Workspace>, package: &Package) -> Self {
        let (workspace, package) = (workspace.clone(), package.clone().into());
        Self { workspace, package, features: Vec::new(), has_default_features: true, main: None }
    }

    pub fn folder(&self) -> PathBuf {
        workspace::folder(&self.package)
    }

    pub(super) fn stress_source(&self) -> Option<&Path> {
        let mut targets = self.package.targets.iter();
        Some(targets.find(|it| it.is_test() && it.name == STRESS_TARGET)?.src_path.as_std_path())
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.package.targets.iter().filter(|target| target.is_bin())
    }

    /// The binary that every command judges: the one that was named, or `default-run`, or the only
    /// one, or the one that has the package's name.
    pub fn main_binary(&self) -> Result<&Target> {
        self.binary(None)
    }

    /// With no `name`, the main one.
    pub fn binary(&self, name: Option<&str>) -> Result<&Target> {
        let names: Vec<_> = self.binaries().map(|target| target.name.as_str()).collect();
        let only = names.first().copied().filter(|_| names.len() == 1);
        let chosen = self.main.as_deref().or(self.package.default_run.as_deref());
        let main = chosen.or(only).unwrap_or(&self.package.name);
        let found = self.binaries().find(|target| target.name == name.unwrap_or(main));
        let names = names.join(", ");
        found.with_context(|| match name {
            _ if names.is_empty() => "it has no binary, and a judge needs a `main`".to_owned(),
            Some(name) => format!("it has no binary called {name:?}, only {names}"),
            None => format!(
                "it has several binaries; choose one of {names} with --bin when bundling, by its \
                 file, or with `default-run` in Cargo.toml"
            ),
        })
    }

    /// The features asked for, the default ones, and those that they turn on.
    pub fn enabled_features(&self) -> BTreeSet<&str> {
        let mut waiting: Vec<&str> = self.features.iter().map(String::as_str).collect();
        waiting.extend(self.has_default_features.then_some("default"));
        let mut enabled = BTreeSet::new();
        while let Some(feature) = waiting.pop() {
            if let Some(implied) =
                self.package.features.get(feature).filter(|_| enabled.insert(feature))
            {
                waiting.extend(implied.iter().map(String::as_str));
            }
        }
        enabled
    }
}
