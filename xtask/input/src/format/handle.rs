//! A parsed format, and all that can be asked of it.

use std::sync::{Arc, OnceLock};

use super::edit::{Editor, Input};
use super::error::{FormatError, FormatText, InvalidInput};
use super::make::{Design, FirstInput, Growing, Large, SmallInputs, first_input, scales};
use super::reach::ReachEstimate;
use super::run::read::read;
use super::run::values::Entry;
use super::run::write;
use super::study::{Spec, limits_of_making};
use super::{TestCases, reduce, syntax};
use crate::shrink::Failure;
use crate::{Case, LargeFamily, stable_hash};

/// Starts a comment on something that a person has yet to look at.
pub const CHECK: &str = "// check:";

/// What a problem's input looks like. It has at least one legal input.
pub struct Format {
    origin: FormatText,
    spec: Arc<Spec>,
    first_input: FirstInput,
    large: OnceLock<Large>,
}

impl Format {
    /// `origin` is what messages call the text: a flag or a file name.
    pub fn parse(origin: &str, text: &str) -> Result<Self, FormatError> {
        let origin = FormatText { name: origin.into(), text: text.into() };
        let spec = Spec::new(syntax::parse(text).map_err(|mistake| origin.diagnose(mistake))?);
        let first_input =
            first_input(&spec).map_err(|it| origin.blame(&spec, &it.stop, it.is_proved))?;
        Ok(Self { origin, spec: Arc::new(spec), first_input, large: OnceLock::new() })
    }

    /// Whether `text` has only comments and blank lines, as a template's hint does.
    pub fn is_blank(text: &str) -> bool {
        syntax::is_blank(text)
    }

    /// What its `CHECK` comments say. While it has one, its inputs may be illegal.
    pub fn checks(&self) -> impl Iterator<Item = &str> {
        self.origin.text.lines().filter_map(|line| Some(line.split_once(CHECK)?.1.trim()))
    }

    /// The same stream for a seed on every platform.
    pub fn small_inputs(self: &Arc<Self>, seed: u64) -> SmallInputs {
        SmallInputs::new(self.spec.clone(), &self.first_input, seed)
    }

    /// The worst cases at the limits. Their names are lower-case letters, digits and `-`.
    pub fn large_families(&self) -> Vec<LargeFamily> {
        self.large().families(&self.spec)
    }

    /// The known attacks that fit its fields. `large_input` makes them too.
    pub fn hacks(&self) -> Vec<LargeFamily> {
        self.large().hacks(&self.spec)
    }

    /// The sizes through which inputs grow, from the small ones to the limits.
    pub fn rungs(&self) -> Vec<usize> {
        self.growing().rungs()
    }

    /// A pure function of its arguments. `constants` are the solution's own, in ascending order.
    pub fn growing_input(
        &self,
        rung: usize,
        case: &Case,
        constants: &Arc<[i128]>,
    ) -> Option<String> {
        let seed = [rung as u64, case.seed, case.index].map(u64::to_le_bytes).concat();
        let entries = self.growing().make(rung, stable_hash(&seed), case.index, constants)?;
        Some(write::text(&self.spec.model, &entries))
    }

    fn growing(&self) -> Growing<'_> {
        Growing { spec: &self.spec, families: &self.large().all, least: self.first_input.needs }
    }

    /// Where a search for the slowest input may start: a large family, if it has one of that name.
    pub fn design(&self, family: &str, seed: u64) -> Option<Design> {
        self.large().all.iter().find(|it| it.name == family).map(|it| Design::of(it, seed))
    }

    /// One of the designs near `design`, by its number.
    pub fn redesign(&self, design: &Design, step: u64) -> Design {
        design.changed(&self.spec, &self.large().all, step)
    }

    /// At the limits, or with about `volume` values and letters. `None` if it has no legal input.
    pub fn designed_input(&self, design: &Design, volume: Option<usize>) -> Option<String> {
        Some(write::text(&self.spec.model, &design.make(&self.spec, volume)?))
    }

    /// The parts of a legal `input`, if the format has `tests` or, with `or_rounds`, is a count and
    /// then a repeat of so many rounds.
    pub fn test_cases(&self, input: &str, or_rounds: bool) -> Option<TestCases> {
        let repeat = TestCases::repeat_of(&self.spec.model, or_rounds)?;
        TestCases::new(&self.spec, repeat, &self.read(input).ok()?)
    }

    /// About the smallest that there is.
    pub fn simplest_input(&self) -> String {
        write::text(&self.spec.model, &self.first_input.entries)
    }

    /// The input of a family with no size above `size`, as far as the format allows that.
    pub fn large_input(&self, family: &str, seed: u64, size: usize) -> Result<String, FormatError> {
        let Some(made) = self.large().make(&self.spec, family, seed, size) else {
            let message = format!("{} has no large family named {family}", self.origin.name);
            return Err(FormatError::plain(&message));
        };
        Ok(write::text(&self.spec.model, made.as_ref().unwrap_or(&self.first_input.entries)))
    }

    /// Says which of the large inputs made so far fell short of the format's limits, if any did.
    pub fn shortfall(&self) -> Option<String> {
        let names: Vec<_> = self.large.get()?.short().iter().cloned().collect();
        let what = "these large inputs could not be made as large as the format allows";
        let why = if self.spec.may_pass_a_limit() {
            format!(". {}", limits_of_making())
        } else {
            String::new()
        };
        (!names.is_empty()).then(|| format!("{what}: {}{why}", names.join(", ")))
    }

    /// Lines must break where the format's do. Spacing, blank lines and CRLF do not matter.
    pub fn validate(&self, input: &str) -> Result<(), InvalidInput> {
        self.read(input).map(drop)
    }

    /// The greatest count or length in a legal `input`. Where the format has none, as with
    /// `n: 1..=1e9` alone, a number is all the size there is.
    pub fn largest_size(&self, input: &str) -> Option<u128> {
        let entries = self.read(input).ok()?;
        let counts = entries.iter().map(|entry| entry.position() as u128);
        let has_sizes = (0..self.spec.roles.len()).any(|id| scales(&self.spec, id));
        let sizes = entries.iter().filter(|entry| {
            let is_string =
                self.spec.model.field(entry.node()).is_some_and(|field| field.alphabet().is_some());
            is_string
                || entry.number().is_some() && (!has_sizes || scales(&self.spec, entry.node()))
        });
        let sizes = sizes.filter_map(Entry::value).map(|value| value.measure().unsigned_abs());
        counts.chain(sizes).max()
    }

    pub fn editor(&self) -> Editor {
        Editor::new(&self.spec)
    }

    /// `input` as the editor takes it.
    pub fn editable(&self, input: &str) -> Result<Input, InvalidInput> {
        Ok(Input::new(&self.spec, self.read(input)?))
    }

    /// The smallest legal input found on which `failure` recurs, or `input` itself.
    pub fn shrink(&self, input: &str, failure: &mut dyn Failure) -> Result<String, InvalidInput> {
        let smaller =
            reduce::shrink(&self.editor(), &self.first_input, self.editable(input)?, failure);
        Ok(smaller.unwrap_or_else(|| input.into()))
    }

    fn read(&self, input: &str) -> Result<Vec<Entry>, InvalidInput> {
        read(&self.spec.model, input)
            .map_err(|it| self.origin.explain(&self.spec.model, input, &it))
    }

    fn large(&self) -> &Large {
        self.large.get_or_init(|| Large::new(&self.spec))
    }
}

impl ReachEstimate {
    /// Allows everything at first.
    pub fn new(format: &Format) -> Self {
        Self::of(format.spec.clone())
    }
}
