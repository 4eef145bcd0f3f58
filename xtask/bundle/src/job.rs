//! What every stage knows: the request, the crates, and the tools.

use std::thread;

use anyhow::Result;
use cargo_metadata::{DependencyKind, Edition};

use crate::cargo::Cargo;
use crate::cfg::CfgSetting;
use crate::graph::CrateGraph;
use crate::request::{BuildOptions, Request};
use crate::resolve::resolve;
use crate::rustc::{Compiler, Rustc};
use crate::toolchain::Toolchain;

pub struct BundleJob<'a> {
    pub options: &'a BuildOptions,
    pub cargo: &'a Cargo<'a>,
    pub toolchain: Toolchain,
    pub graph: CrateGraph,
}

impl<'a> BundleJob<'a> {
    pub fn new(request: &'a Request, cargo: &'a Cargo) -> Result<Self> {
        let mut dependencies = request.package.dependencies.iter();
        let has_published =
            dependencies.any(|it| it.kind == DependencyKind::Normal && it.path.is_none());
        let (toolchain, tree, packages) = thread::scope(|scope| {
            let tree = scope.spawn(|| cargo.tree());
            let toolchain = Toolchain::find();
            // They will be needed, so the two runs of cargo go side by side.
            let packages = toolchain
                .as_ref()
                .ok()
                .filter(|_| has_published)
                .and_then(|it| cargo.all_packages(it).ok());
            (toolchain, tree.join().expect("running cargo does not panic"), packages)
        });
        let toolchain = toolchain?;
        let all_packages = || packages.map_or_else(|| cargo.all_packages(&toolchain), Ok);
        let graph = resolve(request, &tree?, all_packages)?;
        Ok(Self { options: &request.options, cargo, toolchain, graph })
    }

    /// Whether the bundle may be of a later edition, if its code needs that.
    pub fn may_raise_edition(&self) -> bool {
        self.options.edition.is_none()
            && self.options.judge.is_none_or(|judge| judge.later_edition.is_some())
    }

    /// The edition that the bundle should be of, if any.
    pub fn edition(&self) -> Option<Edition> {
        self.options.edition.or(self.options.judge.map(|judge| judge.edition))
    }

    /// The setting that the bundle is run under.
    pub fn setting(&self) -> CfgSetting {
        CfgSetting {
            online_judge: self.judge_cfg() == Some(CfgSetting::ONLINE_JUDGE),
            ..CfgSetting::default()
        }
    }

    pub fn judge_cfg(&self) -> Option<&'static str> {
        self.options.judge.and_then(|judge| judge.cfg)
    }

    /// With the judge's `cfg`, unless that is one which a [`CfgSetting`] turns on and off.
    pub fn rustc(&self, edition: Edition) -> Rustc {
        let cfg = self.judge_cfg().filter(|cfg| *cfg != CfgSetting::ONLINE_JUDGE);
        let flags = Vec::from_iter(cfg.map(|cfg| format!("--cfg={cfg}")));
        Rustc { compiler: Compiler::Local { minor: self.toolchain.minor }, edition, flags }
    }
}
