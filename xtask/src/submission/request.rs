//! What the flags and the manifests ask of the bundler.

use anyhow::{Context, Result};
use cargo_metadata::{Edition, Target};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tiltyard_bundle::{BuildOptions, JUDGES, OnlineJudge, Request, SizeLimit};
use tiltyard_judge::programs::stack;

use super::seal;
use crate::problem::Crate;
use crate::settings::WorkspaceSettings;
use crate::setup::Setup;
use crate::site;

/// For a judge that is not known.
const SIZE_LIMIT: SizeLimit = SizeLimit::Bytes(64_000);

/// The flags that decide what goes into the file.
#[derive(Default, clap::Args)]
pub struct ContentFlags {
    /// The binary to bundle, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Bundle this example instead of a binary
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Turn the package's default features off
    #[arg(long)]
    pub no_default_features: bool,
    /// Build and check the file as this judge will [default: the problem's `judge`, else by its `url`]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = judge_parser())]
    judge: Option<&'static OnlineJudge>,
    /// The file's edition [default: the judge's, else 2021 unless the code needs a later one]
    #[arg(long, value_name = "YEAR", value_parser = edition_parser())]
    edition: Option<Edition>,
    /// Do not inline this crate, because the judge provides it
    #[arg(long, value_name = "CRATE", value_delimiter = ',')]
    keep_extern: Vec<String>,
    /// Fail if the file is larger than this, even when laid out tightly [default: the judge's limit, else 64000]
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
}

fn judge_parser() -> impl TypedValueParser<Value = &'static OnlineJudge> {
    let names = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name));
    names.try_map(|name| OnlineJudge::named(&name))
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    let years = PossibleValuesParser::new(["2018", "2021", "2024"]);
    years.try_map(|year| serde_json::from_value::<Edition>(year.into()))
}

impl ContentFlags {
    /// Whether `target` could be the one that is meant.
    pub fn allow(&self, target: &Target) -> bool {
        match &self.example {
            Some(name) => target.is_example() && target.name == *name,
            None => target.is_bin() && self.bin.as_ref().is_none_or(|name| target.name == *name),
        }
    }

    /// What a package needs, as the end of a sentence.
    pub fn wanted_target(&self) -> String {
        match (&self.example, &self.bin) {
            (Some(name), _) => format!("an example called {name:?}"),
            (None, Some(name)) => format!("a binary called {name:?}"),
            (None, None) => "a binary to bundle".to_owned(),
        }
    }

    pub fn target<'a>(&self, problem: &'a Crate) -> Result<&'a Target> {
        let Some(name) = &self.example else { return problem.binary(self.bin.as_deref()) };
        let examples = || problem.package.targets.iter().filter(|target| target.is_example());
        examples().find(|example| example.name == *name).with_context(|| {
            let names: Vec<_> = examples().map(|example| example.name.as_str()).collect();
            format!("it has no example called {name:?}; it has: [{}]", names.join(", "))
        })
    }

    /// With who sets it.
    pub fn size_limit(&self, judge: Option<&'static OnlineJudge>) -> (SizeLimit, &'static str) {
        match (self.max_bytes, judge) {
            (None, Some(judge)) => (judge.size_limit, judge.name),
            (flag, _) => (flag.map_or(SIZE_LIMIT, SizeLimit::Bytes), "--max-bytes"),
        }
    }

    /// What every command bundles, so that all of them judge the same file.
    pub fn request<'a>(&self, setup: &Setup<'a>) -> Result<Request<'a>> {
        let problem = setup.builds()?.package;
        let workspace = problem.workspace.metadata();
        let (own, defaults) = (&setup.kept.settings, WorkspaceSettings::of(workspace)?);
        let judge = match self.judge {
            Some(judge) => Some(judge),
            None => site::judge_of(setup.problem, own)?,
        };
        let flag = Some(self.keep_extern.clone()).filter(|crates| !crates.is_empty());
        let keep_extern = flag.or(own.keep_extern.clone());
        let for_every_problem = defaults.keep_extern.filter(|_| keep_extern.is_none());
        let options = BuildOptions {
            features: problem.features.clone(),
            no_default_features: !problem.has_default_features,
            keep_extern: keep_extern.unwrap_or_default(),
            keep_extern_if_present: for_every_problem.unwrap_or_default(),
            judge,
            edition: self.edition,
            size_limit: self.size_limit(judge).0.less(seal::LENGTH),
            link_flag: stack::rustc_flag(),
        };
        Ok(Request { workspace, package: &problem.package, target: self.target(problem)?, options })
    }
}
