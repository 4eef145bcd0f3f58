//! Compares an output with an answer as a judge does: token by token.

use serde::{Deserialize, Serialize};

use crate::{Decision, show};

/// The tolerances that a near miss is tried with, to name the setting that would accept it.
const USUAL_TOLERANCES: [&str; 3] = ["1e-9", "1e-6", "1e-4"];

const BOTH_INTEGERS: &str = "\nThat is within the tolerance, but both are integers, which must be equal.\n\
    If the answer is a decimal, print it with a point, as `{:.9}` does.";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The absolute or relative error allowed in a decimal.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// The answers are floats, so that one printed without a point is a decimal all the same.
    pub floats: bool,
}

/// All that keeps an output from being accepted, where a setting would allow it.
#[derive(Clone, Copy)]
enum NearMiss {
    LetterCase,
    Decimal { tolerance: &'static str },
}

struct Difference<'a> {
    number: usize,
    got: Option<&'a str>,
    expected: Option<&'a str>,
}

impl Comparison {
    pub fn judge(self, output: &str, answer: &str) -> Decision {
        let Some(Difference { number, got, expected }) = self.difference(output, answer) else {
            return Decision::Accepted;
        };
        let [got, expected] = [got, expected].map(|token| match token {
            Some(token) => format!("\"{}\"", show::line(token, 40)),
            None => "the end of the output".into(),
        });
        let as_decimals = Self { floats: true, ..self };
        let advice = match self.near_miss(output, answer) {
            Some(near_miss) => near_miss.advice(),
            None if self.tolerance.is_some()
                && as_decimals.difference(output, answer).is_none() =>
            {
                BOTH_INTEGERS.into()
            }
            None => String::new(),
        };
        Decision::Rejected(format!("token {number}: expected {expected}, got {got}{advice}"))
    }

    pub fn warning(self) -> Option<String> {
        let tolerance = self.tolerance.filter(|it| !(0.0..1.0).contains(it))?;
        Some(match tolerance >= 1.0 {
            true => format!(
                "a tolerance of {tolerance:e} accepts almost any decimal; did you mean 1e-6?"
            ),
            false => format!("a tolerance of {tolerance:e} accepts no error at all"),
        })
    }

    /// Of an `output` that was rejected.
    fn near_miss(self, output: &str, answer: &str) -> Option<NearMiss> {
        let accepts = |other: Self| other != self && other.difference(output, answer).is_none();
        if accepts(Self { ignore_case: true, ..self }) {
            return Some(NearMiss::LetterCase);
        }
        let is_enough = |it: &&str| accepts(Self { tolerance: it.parse().ok(), ..self });
        let tolerance =
            USUAL_TOLERANCES.into_iter().filter(|_| self.tolerance.is_none()).find(is_enough)?;
        Some(NearMiss::Decimal { tolerance })
    }

    fn difference<'a>(self, output: &'a str, answer: &'a str) -> Option<Difference<'a>> {
        if output.trim_ascii_end() == answer.trim_ascii_end() {
            return None;
        }
        let (mut got, mut expected) =
            (output.split_ascii_whitespace(), answer.split_ascii_whitespace());
        for number in 1.. {
            match (got.next(), expected.next()) {
                (None, None) => break,
                (Some(got), Some(expected)) if got == expected || self.allows(got, expected) => {}
                (got, expected) => return Some(Difference { number, got, expected }),
            }
        }
        None
    }

    fn allows(self, got: &str, expected: &str) -> bool {
        let finite = |token: &str| token.parse().ok().filter(|value: &f64| value.is_finite());
        let is_close = |tolerance: f64| {
            let (got, expected) = (finite(got)?, finite(expected)?);
            // The margin keeps an error of exactly the tolerance from failing on binary rounding.
            Some((got - expected).abs() <= (tolerance + 1e-15) * expected.abs().max(1.0))
        };
        let is_decimal = |token: &str| token == "-0" || token.contains(['.', 'e', 'E']);
        let may_be_close = self.floats || is_decimal(got) || is_decimal(expected);
        self.ignore_case && got.to_lowercase() == expected.to_lowercase()
            || may_be_close && self.tolerance.and_then(is_close) == Some(true)
    }
}

impl NearMiss {
    fn advice(self) -> String {
        let (difference, flag, key) = match self {
            Self::LetterCase => ("letter case", "ignore-case".into(), "ignore-case = true".into()),
            Self::Decimal { tolerance } => (
                "a small error in a decimal",
                format!("tolerance {tolerance}"),
                format!("tolerance = {tolerance}"),
            ),
        };
        format!(
            "\nThe only difference is {difference}. If the judge allows that, add --{flag},\n\
             or `{key}` to the problem's settings."
        )
    }
}

/// How an accepted output differs from the answer in its white space.
#[derive(Debug, PartialEq)]
pub enum Layout {
    OtherLines,
    /// On this line of the output, from 1.
    OtherSpacing(usize),
}

/// Spaces at the end of a line, and empty lines, are not counted.
pub fn layout(output: &str, answer: &str) -> Option<Layout> {
    fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(text.lines().map(str::trim_ascii_end)).filter(|(_, line)| !line.is_empty())
    }
    if output.trim_ascii_end() == answer.trim_ascii_end() {
        return None;
    }
    let widths =
        |text| Vec::from_iter(lines(text).map(|(_, line)| line.split_ascii_whitespace().count()));
    let (got, expected) = (widths(output), widths(answer));
    if got != expected {
        return (got.iter().sum::<usize>() == expected.iter().sum::<usize>())
            .then_some(Layout::OtherLines);
    }
    let is_respaced = |one: &str, other: &str| {
        one != other && one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
    };
    let mut pairs = lines(output).zip(lines(answer));
    let ((number, _), _) = pairs.find(|((_, got), (_, expected))| is_respaced(got, expected))?;
    Some(Layout::OtherSpacing(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objection(comparison: Comparison, output: &str, answer: &str) -> Option<String> {
        match comparison.judge(output, answer) {
            Decision::Rejected(why) => Some(why),
            _ => None,
        }
    }

    #[test]
    fn only_tokens_count() {
        let exact = Comparison::default();
        assert_eq!(objection(exact, "1  2 \r\n\r\n3", "1\n2\n3\n"), None);
        for (output, difference) in [
            ("1 02", "token 2: expected \"2\", got \"02\""),
            ("", "token 1: expected \"1\", got the end of the output"),
            ("1 2 3", "token 3: expected the end of the output, got \"3\""),
        ] {
            assert_eq!(objection(exact, output, "1 2").as_deref(), Some(difference));
        }
    }

    #[test]
    fn a_tolerance_applies_only_to_decimals() {
        let tolerant = Comparison { tolerance: Some(1e-6), ..Comparison::default() };
        for (output, answer, accepted) in [
            ("0.500001", "0.5", true),
            ("0.500002", "0.5", false),
            ("2", "2.0000001", true),
            ("1000000500", "1e9", true),
            ("1000000001", "1000000000", false),
            ("6279854427053005", "6279854427053004", false),
            ("0.9999999", "1", true),
            ("-0", "0", true),
            ("nan", "0.5", false),
            ("inf", "1e308", false),
            ("yes", "YES", false),
        ] {
            assert_eq!(objection(tolerant, output, answer).is_none(), accepted, "{output}");
        }
        let floats = Comparison { floats: true, ..tolerant };
        assert_eq!(objection(floats, "6279854427053005", "6279854427053004"), None);
        assert!(objection(floats, "5", "4").is_some());
    }

    #[test]
    fn a_near_miss_names_the_setting_that_accepts_it() {
        let why = |output, answer| objection(Comparison::default(), output, answer).unwrap();
        assert!(why("Yes ДА", "YES да").contains("--ignore-case"));
        assert!(why("0.3333333", "0.333333333333").contains("--tolerance 1e-6"));
        assert!(!why("Yes 1", "YES 2").contains("--") && !why("0.34", "0.33").contains("--"));
    }

    #[test]
    fn white_space_is_remarked_on_where_it_shows() {
        assert_eq!(layout("1 2\n", "1\n2\n"), Some(Layout::OtherLines));
        assert_eq!(layout("*\n***\n", " *\n***\n"), Some(Layout::OtherSpacing(1)));
        assert_eq!(layout("0\n\n1  2", "0\n1 2"), Some(Layout::OtherSpacing(3)));
        assert_eq!(layout("1 2 \n\n3", "1 2\n3\n"), None);
    }

    #[test]
    fn two_integers_within_the_tolerance_are_told_why_it_does_not_apply() {
        let tolerant = Comparison { tolerance: Some(1e-6), ..Comparison::default() };
        let says_why = |output| {
            objection(tolerant, output, "1000000000").unwrap().contains("both are integers")
        };
        assert!(says_why("1000000001") && !says_why("5"));
    }
}
