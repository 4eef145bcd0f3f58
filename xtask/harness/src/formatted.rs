//! The families that a stress file takes from a format.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use tiltyard_input::format::{Format, FormatError, SmallInputs};
use tiltyard_input::{LargeFamily, Recipe};
use tiltyard_judge::stress_file::FORMAT_FAMILY;
use tiltyard_judge::text;

pub struct Formatted {
    pub text: String,
    pub format: Arc<Format>,
    pub large: Vec<LargeFamily>,
    /// The small inputs of the latest seed.
    small: RefCell<(u64, SmallInputs)>,
}

impl Formatted {
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        // `include_str!` keeps a byte-order mark.
        let text = text::decode(text.as_bytes());
        let format = Arc::new(Format::parse("format", &text)?);
        let small = RefCell::new((0, format.small_inputs(0)));
        Ok(Self { text: text.into(), large: format.large_families(), small, format })
    }

    /// `None` if the recipe is of another family.
    pub fn make(&self, recipe: &Recipe) -> Option<Result<String>> {
        match recipe {
            Recipe::Small(case) if case.family == FORMAT_FAMILY => {
                let small = &mut *self.small.borrow_mut();
                if small.0 != case.seed {
                    *small = (case.seed, self.format.small_inputs(case.seed));
                }
                // A family never runs out, so past the last input an earlier one comes again.
                let input = (0..u64::BITS).find_map(|shift| small.1.numbered(case.index >> shift));
                Some(input.context("the format made no input"))
            }
            Recipe::Large(case, size) if self.large.iter().any(|it| it.name == case.family) => {
                Some(self.format.large_input(&case.family, case.seed, *size).map_err(Into::into))
            }
            _ => None,
        }
    }
}
