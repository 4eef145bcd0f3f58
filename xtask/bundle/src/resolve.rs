//! Asks cargo which crates one program is made of, and with which features.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use cargo_metadata::{DependencyKind, Package, Target, TargetKind};

use crate::caveat::NoSuchCrate;
use crate::graph::{BINARY, Crate, CrateGraph, CrateId, CrateKind, KeptFor};
use crate::judges::{OnlineJudge, are_compatible};
use crate::request::{Request, folder};

/// `tree` is that of `Cargo::tree`: `cargo metadata` would merge in the features that tests and
/// other members ask for.
pub fn resolve(
    request: &Request,
    tree: &str,
    all_packages: impl FnOnce() -> Result<Vec<Package>>,
) -> Result<CrateGraph> {
    let Request { workspace, package, target, options } = request;
    let nodes: Vec<Node> = tree.lines().filter_map(Node::parse).collect();
    let all;
    let mut packages = &workspace.packages;
    if !nodes.iter().all(|node| packages.iter().any(|package| node.is(package))) {
        all = all_packages()?;
        packages = &all;
    }

    let features = nodes.first().context("cargo listed no packages")?.features();
    let mut required = target.required_features.iter().filter(|it| !it.contains('/'));
    if let Some(feature) = required.find(|it| !features.contains(*it)) {
        bail!("{} needs --features {feature}", target.name);
    }
    let mut builder = GraphBuilder { request, crates: Vec::new(), own_library: None };
    builder.add(package, target, CrateKind::Solution, features.clone());
    if let Some(library) = library_of(package) {
        // An example shows a library in use, and a binary's library is part of the solution.
        let kind = if target.is_example() { CrateKind::Library } else { CrateKind::Solution };
        let id = builder.add(package, library, kind, features);
        let name = builder.crates[id].name();
        builder.crates[BINARY].dependencies.insert(name, id);
        builder.own_library = Some(id);
    }
    let mut path = vec![BINARY];
    for node in &nodes[1..] {
        path.truncate(node.depth);
        // What only a procedural macro depends on never reaches the program.
        if path.len() == node.depth
            && builder.crates[path[node.depth - 1]].kind != CrateKind::ProcMacro
        {
            path.extend(builder.add_dependency(path[node.depth - 1], node.find(packages)?, node));
        }
    }

    options.judge.inspect(|judge| builder.keep_provided(judge));
    for name in &options.keep_extern_if_present {
        builder.keep(name);
    }
    if let Some(name) = options.keep_extern.iter().find(|name| !builder.keep(name)) {
        let names: Vec<_> = builder.crates[1..].iter().map(|it| it.package.name.as_str()).collect();
        let (package, names) = (&package.name, names.join(", "));
        bail!(NoSuchCrate(format!(
            "keep-extern {name}: {package} depends on no such crate; it has: [{names}]"
        )));
    }
    Ok(CrateGraph { crates: builder.crates })
}

struct GraphBuilder<'a> {
    request: &'a Request<'a>,
    crates: Vec<Crate>,
    own_library: Option<CrateId>,
}

impl GraphBuilder<'_> {
    fn add(
        &mut self,
        package: &Package,
        target: &Target,
        kind: CrateKind,
        features: BTreeSet<String>,
    ) -> CrateId {
        let folder = folder(package);
        let inside = folder.strip_prefix(&self.request.workspace.workspace_root);
        self.crates.push(Crate {
            package: package.clone(),
            target: target.clone(),
            kind: if target.is_proc_macro() { CrateKind::ProcMacro } else { kind },
            features,
            dependencies: Default::default(),
            folder_in_workspace: inside.unwrap_or(Path::new(package.name.as_str())).to_owned(),
        });
        self.crates.len() - 1
    }

    fn add_dependency(
        &mut self,
        parent: CrateId,
        package: &Package,
        node: &Node,
    ) -> Option<CrateId> {
        let library = library_of(package)?;
        let known = (1..self.crates.len()).find(|&id| self.crates[id].package.id == package.id);
        let id = known
            .unwrap_or_else(|| self.add(package, library, CrateKind::Library, node.features()));
        self.connect(parent, id);
        if let Some(own) = self.own_library.filter(|_| parent == BINARY) {
            self.connect(own, id);
        }
        Some(id)
    }

    /// Under each name that the manifest of `from` declares `to` by.
    fn connect(&mut self, from: CrateId, to: CrateId) {
        let (user, used) = (&self.crates[from], &self.crates[to]);
        let counts = |kind| {
            kind == DependencyKind::Normal
                || (kind == DependencyKind::Development && user.target.is_example())
        };
        let mut declared: Vec<_> = (user.package.dependencies.iter())
            .filter(|it| counts(it.kind) && it.name == *used.package.name)
            .collect();
        if declared.len() > 1 {
            declared.retain(|it| match &it.path {
                Some(path) => used.package.manifest_path.parent() == Some(path),
                None => it.req.matches(&used.package.version),
            });
        }
        let names = declared.iter().map(|it| it.rename.clone().unwrap_or_else(|| used.name()));
        let named: Vec<_> = names.map(|name| (name.replace('-', "_"), to)).collect();
        self.crates[from].dependencies.extend(named);
    }

    /// Of several versions of a crate, only the judge's own is kept.
    fn keep_provided(&mut self, judge: &OnlineJudge) {
        let is_provided = |&id: &CrateId| {
            let package = &self.crates[id].package;
            let is_only =
                self.crates.iter().filter(|it| it.package.name == package.name).count() == 1;
            package.source.as_ref().is_some_and(|source| source.is_crates_io())
                && (judge.version_of(&package.name))
                    .is_some_and(|theirs| is_only || are_compatible(&theirs, &package.version))
        };
        for id in (1..self.crates.len()).filter(is_provided).collect::<Vec<_>>() {
            self.crates[id].kind = CrateKind::Kept(KeptFor::Judge);
        }
    }

    /// Whether there is such a crate.
    fn keep(&mut self, name: &str) -> bool {
        let wanted = name.replace('-', "_");
        let renamed = self.crates[BINARY].dependencies.get(&wanted).copied();
        let mut found = false;
        for (id, krate) in self.crates.iter_mut().enumerate().skip(1) {
            let names = [krate.name(), krate.package.name.replace('-', "_")];
            if names.contains(&wanted) || renamed == Some(id) {
                (krate.kind, found) = (CrateKind::Kept(KeptFor::Request), true);
            }
        }
        found
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    use TargetKind::{DyLib, Lib, ProcMacro, RLib};
    let is_library = |kind: &TargetKind| matches!(kind, Lib | RLib | DyLib | ProcMacro);
    package.targets.iter().find(|target| target.kind.iter().any(is_library))
}

/// A line of `Cargo::tree`, such as `1kit v0.1.0 (/home/kit)|default,wide`.
struct Node<'a> {
    depth: usize,
    name: &'a str,
    version: &'a str,
    source: &'a str,
    features: &'a str,
}

impl<'a> Node<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        // A cycle through a development dependency ends in a star.
        let (package, features) = line.trim_end_matches(" (*)").rsplit_once('|')?;
        let (depth, package) = package.split_at(package.find(|it: char| !it.is_ascii_digit())?);
        let (name, rest) = package.split_once(" v")?;
        let (version, source) = rest.split_once(' ').unwrap_or((rest, ""));
        let source = source.trim_start_matches("(proc-macro)").trim();
        let source = source.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or("");
        Some(Self { depth: depth.parse().ok()?, name, version, source, features })
    }

    fn features(&self) -> BTreeSet<String> {
        self.features.split(',').filter(|it| !it.is_empty()).map(str::to_owned).collect()
    }

    fn is(&self, package: &Package) -> bool {
        let same_source = match &package.source {
            None => Path::new(self.source) == folder(package),
            Some(source) if self.source.is_empty() => source.is_crates_io(),
            Some(source) => !source.is_crates_io() && !Path::new(self.source).is_absolute(),
        };
        *package.name == *self.name && package.version.to_string() == self.version && same_source
    }

    fn find<'p>(&self, packages: &'p [Package]) -> Result<&'p Package> {
        let (name, version) = (self.name, self.version);
        match packages.iter().filter(|package| self.is(package)).collect::<Vec<_>>()[..] {
            [package] => Ok(package),
            _ => bail!("cannot tell from cargo's metadata where {name} {version} comes from"),
        }
    }
}
