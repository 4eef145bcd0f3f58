//! The crates that one binary is made of, with the features that cargo would give each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use indexmap::IndexMap;

use crate::request::folder;
use crate::source::Lexed;

/// An index into [`CrateGraph::crates`].
pub type CrateId = usize;

/// The binary is the first crate.
pub const BINARY: CrateId = 0;

/// With more code than this, a crate takes minutes to link and check.
pub const SLOW_CRATE_BYTES: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum CrateKind {
    /// The program, or the library of a binary's own package.
    Solution,
    Library,
    /// It is linked from what cargo builds.
    Kept(KeptFor),
    ProcMacro,
}

/// Why a crate is not inlined.
#[derive(Clone, Copy, PartialEq)]
pub enum KeptFor {
    Request,
    Judge,
    /// It leads to too much of this crate. Names overstate what is in use, so it is linked while
    /// the program is shaken, and the bundle has to compile without it.
    SizeOf(CrateId),
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub kind: CrateKind,
    pub features: BTreeSet<String>,
    /// By the names that this crate's code knows them by.
    pub dependencies: IndexMap<String, CrateId>,
    /// For a package from elsewhere, its name.
    pub folder_in_workspace: PathBuf,
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn is_kept(&self) -> bool {
        matches!(self.kind, CrateKind::Kept(_))
    }

    pub fn is_too_large(&self) -> bool {
        matches!(self.kind, CrateKind::Kept(KeptFor::SizeOf(_)))
    }

    /// A file of this crate as `file!()` gives it, but never as an absolute path.
    pub fn shown_path(&self, file: &Path) -> String {
        let inside = file.strip_prefix(folder(&self.package)).ok();
        let path = self
            .folder_in_workspace
            .join(inside.or(file.file_name().map(Path::new)).unwrap_or(file));
        path.to_string_lossy().replace('\\', "/")
    }

    pub fn lacks_on_this_target(&self, name: &str) -> bool {
        let mut declared =
            self.package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        let is_named =
            |it: &Dependency| it.rename.as_ref().unwrap_or(&it.name).replace('-', "_") == name;
        declared.any(|it| it.target.is_some() && is_named(it))
            && !self.dependencies.contains_key(name)
    }

    pub fn has_build_script(&self) -> bool {
        self.package.targets.iter().any(Target::is_custom_build)
    }
}

pub struct CrateGraph {
    pub crates: Vec<Crate>,
}

/// The crates to inline, the solution's first.
pub type CrateSources = IndexMap<CrateId, Lexed>;

impl CrateGraph {
    /// Whether `from` is `to`, or depends on it through any number of crates.
    pub fn reaches(&self, from: CrateId, to: CrateId) -> bool {
        from == to || self.crates[from].dependencies.values().any(|&next| self.reaches(next, to))
    }

    pub fn reaches_a_procedural_macro(&self, from: CrateId) -> bool {
        let mut all = self.crates.iter().enumerate();
        all.any(|(id, krate)| krate.kind == CrateKind::ProcMacro && self.reaches(from, id))
    }

    /// The published crate by which the user's own code comes to depend on `id`. A judge is
    /// likelier to have `serde` than the `serde_derive` behind it.
    pub fn published_gateway(&self, id: CrateId) -> CrateId {
        let own = self.crates.iter().filter(|krate| krate.package.source.is_none());
        let mut direct = own.flat_map(|krate| krate.dependencies.values().copied());
        let is_published = |krate: &Crate| krate.package.source.is_some() && !krate.is_kept();
        direct.find(|&it| is_published(&self.crates[it]) && self.reaches(it, id)).unwrap_or(id)
    }

    /// A crate of the innermost package that holds `file`: the one with the nearest root.
    pub fn owner(&self, file: &Path) -> Option<&Crate> {
        let holding = self.crates.iter().filter(|it| file.starts_with(folder(&it.package)));
        holding.max_by_key(|krate| {
            let root = krate.target.src_path.as_std_path().components();
            let shared = root.zip(file.components()).take_while(|(one, other)| one == other);
            (krate.package.manifest_path.as_str().len(), shared.count())
        })
    }
}
