//! The workspace a command is run in, and the packages that its arguments name.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};
use serde::{Deserialize, Serialize};

use crate::files;

pub const MANIFEST: &str = "Cargo.toml";
/// What a problem's package and folder are called, before its ID.
pub const PROBLEM_PREFIX: &str = "problem-";

#[derive(Serialize, Deserialize)]
pub struct Workspace {
    metadata: Metadata,
}

impl Workspace {
    /// Asks cargo for the workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        command.no_deps();
        if let Some(manifest) = manifest {
            command.manifest_path(manifest);
        }
        let metadata = command.exec().map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => unreadable(&stderr),
            other => anyhow!(other).context("cannot run cargo"),
        })?;
        Ok(Self { metadata })
    }

    /// Whether `manifest` is its own or a member's.
    pub fn has_manifest(&self, manifest: &Path) -> bool {
        let mut members = self.metadata.packages.iter();
        manifest.parent() == Some(self.root()) || members.any(|it| it.manifest_path == manifest)
    }

    /// The folders of the packages that `package` is built from and that the user can edit. What
    /// a package outside the workspace depends on is not known.
    pub fn local_dependencies(&self, package: &Package) -> Vec<PathBuf> {
        let (mut found, mut waiting) = (Vec::<PathBuf>::new(), vec![package]);
        while let Some(next) = waiting.pop() {
            let used = next.dependencies.iter().filter(|it| it.kind != DependencyKind::Development);
            for path in used.filter_map(|dependency| dependency.path.as_ref()) {
                if found.iter().all(|known| known != path) {
                    found.push(path.into());
                    let mut members = self.metadata.packages.iter();
                    waiting.extend(members.find(|it| it.manifest_path.parent() == Some(path)));
                }
            }
        }
        found
    }

    /// Without the members that `package` has no use for.
    pub fn only_for(&self, package: &Package) -> Self {
        let (mut metadata, needed) = (self.metadata.clone(), self.local_dependencies(package));
        metadata.packages.retain(|it| it.id == package.id || needed.contains(&folder(it)));
        Self { metadata }
    }

    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target_dir(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// The members, in the order of their names.
    pub fn packages(&self) -> Vec<&Package> {
        let mut packages = self.metadata.workspace_packages();
        packages.sort_by_key(|package| package.name.as_str());
        packages
    }

    /// The member called `name`: its package name or problem ID in any case, or a path into it.
    pub fn find(&self, name: &str) -> Result<&Package> {
        let found = self.named(name).or_else(|| self.package_at(Path::new(name)));
        found.ok_or_else(|| self.none_called(name))
    }

    pub fn named(&self, name: &str) -> Option<&Package> {
        let packages = self.packages();
        let named = |same: fn(&str, &str) -> bool| {
            packages.iter().copied().find(|it| same(&it.name, name) || same(id(it), name))
        };
        named(|a, b| a == b).or_else(|| named(|a, b| a.to_lowercase() == b.to_lowercase()))
    }

    pub fn none_called(&self, name: &str) -> Error {
        let packages = self.packages();
        let typed = name.to_lowercase();
        let typed = typed.trim_start_matches(PROBLEM_PREFIX);
        let mut nearest: Vec<&str> = packages
            .iter()
            .filter(|package| package.targets.iter().any(|target| target.is_bin()))
            .map(|package| id(package))
            .collect();
        nearest.sort_by_key(|id| strsim::damerau_levenshtein(typed, id));
        nearest.truncate(3);
        anyhow!("no problem or package is called {name:?}; the nearest: {}", nearest.join(", "))
    }

    /// The innermost member whose folder holds `path`.
    pub fn package_at(&self, path: &Path) -> Option<&Package> {
        let path = path.canonicalize().ok()?;
        self.packages()
            .into_iter()
            .filter(|package| path.starts_with(files::canonical(&folder(package))))
            .max_by_key(|package| package.manifest_path.as_str().len())
    }
}

/// One member that cargo cannot read stops the work on all, so the message says which to see to.
fn unreadable(stderr: &str) -> Error {
    let cause = stderr.trim().trim_start_matches("error: ");
    let member = cause.split_once("for workspace member `").and_then(|(_, it)| it.split_once('`'));
    match member.map(|(folder, _)| Path::new(folder)) {
        Some(folder) if !folder.join("Cargo.toml").exists() => anyhow!(
            "{} has no Cargo.toml, so cargo cannot read the workspace: delete or rename that folder",
            folder.display()
        ),
        Some(folder) => anyhow!(
            "cargo cannot read the workspace: mend {}, or delete its folder\n{cause}",
            folder.join("Cargo.toml").display()
        ),
        None => {
            anyhow!("this command needs a Cargo workspace, and cargo could not read one: {cause}")
        }
    }
}

/// What users call a package: its name without the problem prefix.
pub fn id(package: &Package) -> &str {
    package.name.strip_prefix(PROBLEM_PREFIX).unwrap_or(&package.name)
}

pub fn folder(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().with_file_name("")
}
