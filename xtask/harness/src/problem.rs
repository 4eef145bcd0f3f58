//! The description of a problem that a stress file builds.

use std::fmt::Display;

use tiltyard_input::{Draw, LargeFamily};
use tiltyard_judge::stress_file::{Checking, Description, FORMAT_FAMILY};
use tiltyard_judge::tokens::Comparison;

use crate::formatted::Formatted;

/// What a solver may return: text, a number, or one of those in an `Option` or a `Result`.
///
/// A brute force declines a case with `None`, which leaves it to the reference. An `Err` is a crash.
pub trait Answer {
    /// A float prints without a point when it is whole or large, yet a tolerance applies to it.
    #[doc(hidden)]
    const IS_FLOAT: bool = false;

    #[doc(hidden)]
    fn into_text(self) -> Result<Option<String>, String>;
}

macro_rules! printed_answers {
    ($is_float:literal: $($printable:ty)*) => {$(
        impl Answer for $printable {
            const IS_FLOAT: bool = $is_float;

            fn into_text(self) -> Result<Option<String>, String> {
                Ok(Some(self.to_string()))
            }
        }
    )*};
}

printed_answers!(true: f32 f64);
printed_answers!(false: String &str char i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<A: Answer> Answer for Option<A> {
    const IS_FLOAT: bool = A::IS_FLOAT;

    fn into_text(self) -> Result<Option<String>, String> {
        self.map_or(Ok(None), A::into_text)
    }
}

impl<A: Answer, E: Display> Answer for Result<A, E> {
    const IS_FLOAT: bool = A::IS_FLOAT;

    fn into_text(self) -> Result<Option<String>, String> {
        self.map_err(|error| error.to_string())?.into_text()
    }
}

pub(crate) type Solve = Box<dyn Fn(&str) -> Result<Option<String>, String> + Send>;
type SmallGenerator = Box<dyn Fn(&mut Draw) -> String + Send>;
type LargeGenerator = Box<dyn Fn(&mut Draw, usize) -> String + Send>;
type Validator = Box<dyn Fn(&str) + Send>;
type Checker = Box<dyn Fn(&str, &str, &str) + Send>;

pub(crate) struct WrongSolution {
    pub name: String,
    pub solver: Solve,
    pub smallest: Option<String>,
}

/// A solution, the inputs to try it on, and what judges its answers.
#[must_use = "nothing is tested until `run` is called"]
pub struct Problem {
    pub(crate) solution: Solve,
    pub(crate) brute: Option<Solve>,
    pub(crate) reference: Option<Solve>,
    pub(crate) small: Vec<(String, SmallGenerator)>,
    pub(crate) large: Vec<(LargeFamily, LargeGenerator)>,
    pub(crate) formatted: Option<Formatted>,
    pub(crate) validator: Option<Validator>,
    pub(crate) checker: Option<Checker>,
    pub(crate) comparison: Comparison,
    pub(crate) wrong: Vec<WrongSolution>,
    pub(crate) variants: Vec<(String, Solve)>,
}

fn solver<A: Answer>(solve: impl Fn(&str) -> A + Send + 'static) -> Solve {
    Box::new(move |input| solve(input).into_text())
}

impl Problem {
    /// Tests `solution`, which is usually `tiltyard_core::on_text(problem_x::answer)`.
    pub fn new<A: Answer>(solution: impl Fn(&str) -> A + Send + 'static) -> Self {
        Self {
            solution: solver(solution),
            brute: None,
            reference: None,
            small: Vec::new(),
            large: Vec::new(),
            formatted: None,
            validator: None,
            checker: None,
            comparison: Comparison { floats: A::IS_FLOAT, ..Comparison::default() },
            wrong: Vec::new(),
            variants: Vec::new(),
        }
    }

    /// Judges small cases by following the rules literally.
    pub fn brute<A: Answer>(mut self, brute: impl Fn(&str) -> A + Send + 'static) -> Self {
        self.comparison.floats |= A::IS_FLOAT;
        Self { brute: Some(solver(brute)), ..self }
    }

    /// Judges large cases and those that the brute force declines, and is the benchmarks' baseline.
    pub fn reference<A: Answer>(mut self, reference: impl Fn(&str) -> A + Send + 'static) -> Self {
        self.comparison.floats |= A::IS_FLOAT;
        Self { reference: Some(solver(reference)), ..self }
    }

    /// Adds the small family `format` and the worst cases of an input format, which also validates
    /// every input. To share the problem's own, pass `include_str!("../input.format")`.
    ///
    /// Its values are of every magnitude, so a brute force that is slow in a value should decline.
    #[track_caller]
    pub fn format(self, text: &str) -> Self {
        let formatted = match Formatted::parse(text) {
            Ok(formatted) => formatted,
            Err(error) => panic!("{error}"),
        };
        for name in formatted.large.iter().map(|it| it.name.as_str()).chain([FORMAT_FAMILY]) {
            self.new_name(name);
        }
        Self { formatted: Some(formatted), ..self }
    }

    /// Adds a family of inputs with few elements.
    ///
    /// Names of families become file names, so they take only letters, digits, `-` and `_`.
    #[track_caller]
    pub fn small(
        mut self,
        name: &str,
        make: impl Fn(&mut Draw) -> String + Send + 'static,
    ) -> Self {
        self.small.push((self.new_name(name), Box::new(make)));
        self
    }

    /// Adds a family that makes an input of a given size, where `size` is the largest legal one.
    #[track_caller]
    pub fn large(
        mut self,
        name: &str,
        size: usize,
        make: impl Fn(&mut Draw, usize) -> String + Send + 'static,
    ) -> Self {
        let (name, version) = (self.new_name(name), LargeFamily::first_version());
        self.large.push((LargeFamily { name, size, version }, Box::new(make)));
        self
    }

    /// Checks every generated input: `validate` panics on one that the statement does not allow.
    pub fn validator<T>(self, validate: impl Fn(&str) -> T + Send + 'static) -> Self
    where
        T: 'static,
    {
        let returns_a_flag = std::any::TypeId::of::<T>() == std::any::TypeId::of::<bool>();
        assert!(!returns_a_flag, "a validator must assert: what it returns is not looked at");
        Self { validator: Some(Box::new(move |input| drop(validate(input)))), ..self }
    }

    /// For when several answers are right: `check(input, output, answer)` panics on a wrong output.
    ///
    /// With no brute force or reference it judges alone, and `answer` is empty.
    pub fn checker(self, check: impl Fn(&str, &str, &str) + Send + 'static) -> Self {
        Self { checker: Some(Box::new(check)), ..self }
    }

    /// Accepts this much absolute or relative error between two numbers of which one is a decimal:
    /// it has a point or an exponent, or a solver returns `f32` or `f64`. Two integers, and all
    /// other tokens, must still match exactly.
    pub fn tolerance(mut self, error: f64) -> Self {
        self.comparison.tolerance = Some(error);
        self
    }

    /// Adds a wrong solution. `cargo test` fails unless some family catches it.
    pub fn must_catch<A: Answer>(
        mut self,
        name: &str,
        wrong: impl Fn(&str) -> A + Send + 'static,
    ) -> Self {
        self.wrong.push(WrongSolution { name: name.into(), solver: solver(wrong), smallest: None });
        self
    }

    /// Gives a smallest input that breaks the last wrong solution. `cargo test` fails unless its
    /// counterexamples shrink to that size on 95 of 100 seeds.
    #[track_caller]
    pub fn shrinks_to(mut self, smallest: &str) -> Self {
        let wrong = self.wrong.last_mut().expect("`shrinks_to` must follow `must_catch`");
        wrong.smallest = Some(smallest.into());
        self
    }

    /// Adds another right solution, which `cargo xtask bench` checks and times beside the first.
    #[track_caller]
    pub fn variant<A: Answer>(
        mut self,
        name: &str,
        variant: impl Fn(&str) -> A + Send + 'static,
    ) -> Self {
        assert!(!["solution", "reference"].contains(&name), "the name {name:?} is taken");
        self.variants.push((self.new_name(name), solver(variant)));
        self
    }

    pub(crate) fn describe(&self) -> Description {
        let formatted = self.formatted.as_ref();
        let small = self.small.iter().map(|(name, _)| name.clone());
        let large = self.large.iter().map(|(family, _)| family);
        Description {
            small: small.chain(formatted.map(|_| FORMAT_FAMILY.into())).collect(),
            large: large.chain(formatted.iter().flat_map(|it| &it.large)).cloned().collect(),
            format: formatted.map(|it| it.text.clone()),
            variants: self.variants.iter().map(|(name, _)| name.clone()).collect(),
            has_brute: self.brute.is_some(),
            has_reference: self.reference.is_some(),
            checking: match self.checker {
                Some(_) => Checking::Checker,
                None => Checking::Tokens(self.comparison),
            },
        }
    }

    #[track_caller]
    fn new_name(&self, name: &str) -> String {
        let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let plain = plain && name.starts_with(|c| c != '-');
        assert!(plain, "the name {name:?} must be letters, digits, `-` and `_`");
        let Description { small, large, variants, .. } = self.describe();
        let mut taken = large.iter().map(|family| &family.name).chain(&small).chain(&variants);
        assert!(!taken.any(|it| it.eq_ignore_ascii_case(name)), "the name {name:?} is used twice");
        name.into()
    }
}
