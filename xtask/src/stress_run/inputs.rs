//! Which sources and families a run takes its inputs from.

use anyhow::Result;
use tiltyard_input::LargeFamily;
use tiltyard_input::format::Format;
use tiltyard_judge::functions::{Description, FORMAT_FAMILY, StressFile};
use tiltyard_judge::programs::{FormatInputs, Judge, Oracle, Source};
use tiltyard_judge::sweep::Plan;

use super::options::Options;
use crate::setup::Setup;
use crate::terminal;

const GENERATOR_FAMILY: &str = "generator";
const WAY_OUT: &str = "say what the input looks like in input.format, and add brute.py";

pub struct Small {
    pub source: Source,
    pub plan: Plan,
}

impl AsRef<Source> for Small {
    fn as_ref(&self) -> &Source {
        &self.source
    }
}

#[derive(Default)]
pub struct Inputs {
    pub small: Vec<Small>,
    pub large: Vec<(Source, LargeFamily)>,
    /// Why there is nothing to run, if there is not.
    pub reason_for_none: Option<String>,
}

impl Inputs {
    /// Gives `judge` the format too.
    pub fn choose(setup: &Setup, judge: &mut Judge, options: &Options, seed: u64) -> Result<Self> {
        judge.helpers.format = setup.format()?;
        let none = |reason: String| Ok(Self { reason_for_none: Some(reason), ..Self::default() });
        if setup.settings.interactive && !judge.oracle.is_interactor() {
            return none("it is interactive, and has no interactor (add interactor.py)".into());
        }
        let description = judge.helpers.stress_file.as_mut().map(|it| it.describe()).transpose()?;
        description.iter().filter_map(Description::warning).for_each(terminal::warning);
        let described_format = description.as_ref().and_then(|it| it.format.as_deref());
        if let (None, Some(text)) = (&judge.helpers.format, described_format) {
            judge.helpers.format = Some(
                Format::parse("tests/stress.rs", &tiltyard_judge::text::decode(text.as_bytes()))?
                    .into(),
            );
        }

        let mut this = Self::default();
        let has_other_oracle =
            !matches!(judge.oracle, Oracle::StressFile(_)) || setup.has_brute()?;
        let is_usable =
            |it: &&Description| it.missing().is_none() || has_other_oracle && !it.small.is_empty();
        let is_replaced = setup.flags.input.is_some() || setup.flags.generator.is_some();
        if let Some(file) = description.as_ref().filter(is_usable).filter(|_| !is_replaced) {
            // The format's small inputs are made below, where a slow brute force is allowed for.
            let mut small = file.small.clone();
            small.retain(|name| described_format.is_none() || name != FORMAT_FAMILY);
            this.add(Source::Families, small, file.large.clone(), seed);
        } else if let Some(file) = description.as_ref().filter(|_| !is_replaced) {
            // Large families need no brute force.
            this.add(Source::Families, Vec::new(), file.large.clone(), seed);
            if !file.small.is_empty() && judge.helpers.format.is_some() {
                terminal::warning(
                    "the small families of tests/stress.rs need a brute force, and are not run",
                );
            }
        }
        // A generator is there because the format cannot say all, so then the format only reads.
        if let Some(generator) = setup.generator()? {
            this.add(Source::Generator(generator), vec![GENERATOR_FAMILY.into()], Vec::new(), seed);
        } else if let Some(format) = &judge.helpers.format {
            let source = Source::Format(FormatInputs::new(format, seed));
            let has_large = described_format.is_some() && !this.large.is_empty();
            let large = if has_large { Vec::new() } else { format.large_families() };
            this.add(source, vec![FORMAT_FAMILY.into()], large, seed);
        }

        if this.small.is_empty() {
            let source = setup.problem.and_then(|problem| problem.stress_source());
            let missing = description
                .map_or_else(Description::all_missing, |it| it.missing().unwrap_or_default());
            return none(match source {
                Some(source) => format!("{} has {missing}; or {WAY_OUT}", terminal::path(source)),
                None => format!("it has no format and no tests/stress.rs; {WAY_OUT}"),
            });
        }
        if let Some(family) = &options.family {
            let names = this.names().join(", ");
            this.keep_only(family);
            if this.small.is_empty() && this.large.is_empty() {
                return none(format!(
                    "it has no such family, only {names}, or the halves small and large"
                ));
            }
        }
        Ok(this)
    }

    fn add(&mut self, source: Source, families: Vec<String>, large: Vec<LargeFamily>, seed: u64) {
        self.large.extend(large.into_iter().map(|family| (source.clone(), family)));
        if !families.is_empty() {
            self.small.push(Small { source, plan: Plan { seed, families } });
        }
    }

    fn names(&self) -> Vec<&str> {
        let small = self.small.iter().flat_map(|small| &small.plan.families);
        small.chain(self.large.iter().map(|(_, family)| &family.name)).map(String::as_str).collect()
    }

    /// `small` and `large` name a half of the run, unless a family has that name.
    fn keep_only(&mut self, wanted: &str) {
        let is_a_name = self.names().contains(&wanted);
        let is_kept = |name: &str, half: &str| wanted == if is_a_name { name } else { half };
        for small in &mut self.small {
            small.plan.families.retain(|name| is_kept(name, "small"));
        }
        self.small.retain(|small| !small.plan.families.is_empty());
        self.large.retain(|(_, family)| is_kept(&family.name, "large"));
    }
}
