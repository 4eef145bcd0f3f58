//! What cargo tells the compiler about one crate: its `cfg` options and its environment.

use anyhow::Result;
use cargo_metadata::BuildScript;

use crate::cargo::Cargo;
use crate::cfg::Predicate;
use crate::graph::Crate;
use crate::request::folder;
use crate::source::tokens::{Invocation, Token, split_commas};

/// Set only by tools that no judge runs.
const NEVER_SET: [&str; 8] =
    ["test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "proc_macro"];

pub struct CrateConfig<'a> {
    pub krate: &'a Crate,
    /// A library's documentation stays for now, since a procedural macro may read it.
    pub keeps_docs: bool,
    script: Option<&'a BuildScript>,
}

impl<'a> CrateConfig<'a> {
    pub fn new(krate: &'a Crate, cargo: &'a Cargo) -> Result<Self> {
        let script =
            if krate.has_build_script() { cargo.check()?.script(&krate.package) } else { None };
        Ok(Self { krate, keeps_docs: false, script })
    }

    pub fn links_native_code(&self) -> bool {
        self.script.is_some_and(|script| !script.linked_libs.is_empty())
    }

    /// What is left of a predicate for the judge to decide.
    pub fn simplify(&self, predicate: &Predicate) -> Predicate {
        predicate.simplify(&|name, value| {
            let spelled = value.map_or(name.to_owned(), |value| format!("{name}={value:?}"));
            let is_spelled = |cfg: &String| cfg.replace(" = ", "=") == spelled;
            if self.script.is_some_and(|script| script.cfgs.iter().any(is_spelled)) {
                Some(true)
            } else if name == "feature" {
                Some(value.is_some_and(|feature| self.krate.features.contains(feature)))
            } else {
                NEVER_SET.contains(&name).then_some(false)
            }
        })
    }

    /// A variable that is the same on every machine.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.variables().into_iter().rfind(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn variables(&self) -> Vec<(String, String)> {
        let Crate { package, target, .. } = self.krate;
        let or_empty = |value: &Option<String>| value.clone().unwrap_or_default();
        let cargos = [
            ("CARGO_CRATE_NAME", self.krate.name()),
            ("CARGO_PKG_NAME", package.name.to_string()),
            ("CARGO_PKG_VERSION", package.version.to_string()),
            ("CARGO_PKG_VERSION_MAJOR", package.version.major.to_string()),
            ("CARGO_PKG_VERSION_MINOR", package.version.minor.to_string()),
            ("CARGO_PKG_VERSION_PATCH", package.version.patch.to_string()),
            ("CARGO_PKG_VERSION_PRE", package.version.pre.to_string()),
            ("CARGO_PKG_AUTHORS", package.authors.join(":")),
            ("CARGO_PKG_DESCRIPTION", or_empty(&package.description)),
            ("CARGO_PKG_HOMEPAGE", or_empty(&package.homepage)),
            ("CARGO_PKG_REPOSITORY", or_empty(&package.repository)),
            ("CARGO_PKG_LICENSE", or_empty(&package.license)),
        ];
        let cargos = cargos
            .into_iter()
            .chain(target.is_bin().then(|| ("CARGO_BIN_NAME", target.name.clone())));
        let scripts = self.script.into_iter().flat_map(|script| script.env.clone());
        scripts.chain(cargos.map(|(name, value)| (name.into(), value))).collect()
    }

    /// The path that an `include!` is given as a literal, or through `concat!` and `env!`.
    pub fn path(&self, expression: &[Token]) -> Option<String> {
        let expression = split_commas(expression).next()?;
        if let [literal] = expression {
            return literal.string();
        }
        let call = Invocation::at(&expression[expression.len().checked_sub(3)?..])?;
        match call.name {
            "concat" => split_commas(call.arguments).map(|part| self.path(part)).collect(),
            "env" => match call.arguments.first()?.string()?.as_str() {
                "CARGO_MANIFEST_DIR" => {
                    Some(folder(&self.krate.package).components().as_path().to_str()?.into())
                }
                name => self.variable(name),
            },
            _ => None,
        }
    }
}
