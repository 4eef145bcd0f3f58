//! What a statement says of its limits, and of how answers are compared.

use regex_lite::Regex;

use crate::pattern::pattern;
use crate::statement::Statement;

#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub has_several_answers: bool,
}

impl Settings {
    pub(crate) fn of(statement: &Statement) -> Self {
        let plain = |text: &str| {
            text.replace(['$', '*', '`'], "").replace('\n', " ").replace('−', "-").to_lowercase()
        };
        let (story, output) = (plain(&statement.story), plain(&statement.output));
        let seconds = pattern!(r"time limit(?: per test)?[:\s]*([\d.]+)\s*(ms|milli|s)");
        let megabytes = pattern!(r"memory limit(?: per test)?[:\s]*([\d.]+)\s*(g|m)");
        let several = pattern!(
            r"(?:print|output) any\b|any (?:one )?of them|any (?:\w+ )?(?:will be|is) (?:accepted|considered)"
        );
        let has_several = |found: regex_lite::Match| {
            !pattern!(r"^ (?:letter )?case").is_match(&output[found.end()..])
        };
        Self {
            seconds: amount(seconds, &story, |unit| if unit == "s" { 1.0 } else { 1e-3 })
                .filter(|it| (0.01..=3600.0).contains(it)),
            megabytes: amount(megabytes, &story, |unit| if unit == "g" { 1024.0 } else { 1.0 })
                .filter(|it| (1.0..=65536.0).contains(it))
                .map(|it| it as u32),
            tolerance: tolerance(&output).or_else(|| tolerance(&story)),
            ignores_case: pattern!(
                r"in any (?:letter |register|case)|case[- ]insensitive|either (?:upper|lower)"
            )
            .is_match(&output),
            has_several_answers: several.find_iter(&output).any(has_several),
        }
    }
}

fn amount(pattern: &Regex, text: &str, scale: fn(&str) -> f64) -> Option<f64> {
    let found = pattern.captures(text)?;
    Some(found[1].parse::<f64>().ok()? * scale(&found[2]))
}

fn tolerance(text: &str) -> Option<f64> {
    let found = pattern!(r"(?:absolute|relative)[^.]*?(?:error|difference)[^.]*?(?:10\s*\^?\s*\{?\s*-\s*(\d\d?)|1e-(\d\d?)|(0\.0*1)\b)")
        .captures(text)?;
    match found.get(1).or(found.get(2)) {
        Some(exponent) => format!("1e-{}", exponent.as_str()).parse().ok(),
        None => found[3].parse().ok(),
    }
}
