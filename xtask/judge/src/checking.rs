//! Asks a checker, and tries whether it can be trusted.

use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};

use crate::Decision;

/// No problem has this as a right output.
const NONSENSE: &str = "tiltyard-says-this-is-wrong\n";

/// What has been found out about one checker.
#[derive(Default)]
pub struct Scrutiny {
    /// After an interactor has judged, a checker may well accept anything.
    is_exempt: bool,
    /// Set once it has rejected nonsense.
    accepts_no_output: OnceLock<bool>,
}

impl Scrutiny {
    pub fn after_an_interactor() -> Self {
        Self { is_exempt: true, ..Self::default() }
    }

    /// `ask` gives the checker an output and an answer, and returns its objection.
    pub fn decide(
        &self,
        output: &str,
        answer: Option<&str>,
        ask: impl Fn(&str, &str) -> Result<Option<String>>,
    ) -> Result<Decision> {
        let accepts = |output, answer| matches!(ask(output, answer), Ok(None));
        let Some(answer) = answer else {
            // It gets an empty answer, on which it may even crash if it needs one.
            if accepts(output, "") {
                // One that goes through the answer's tokens has found nothing to compare.
                let is_idle = !self.is_exempt && !output.trim().is_empty() && accepts("", "");
                return Ok(if is_idle { Decision::Unchecked } else { Decision::Accepted });
            }
            // An objection counts only if it stands with the output as the answer too.
            return Ok(ask(output, output)?.map_or(Decision::Unchecked, Decision::Rejected));
        };
        if let Some(objection) = ask(output, answer)? {
            return match ask(answer, answer)? {
                Some(own) => bail!("it rejects the expected answer too: {own}"),
                None => Ok(Decision::Rejected(objection)),
            };
        }

        let (got, expected) = (output.split_ascii_whitespace(), answer.split_ascii_whitespace());
        let is_the_answer = got.clone().count() == expected.clone().count()
            && got.clone().zip(expected.clone()).all(|(got, it)| got.eq_ignore_ascii_case(it));
        if self.is_exempt || answer.trim().is_empty() || is_the_answer {
            return Ok(Decision::Accepted);
        }
        // This output passes on the checker's word alone.
        if self.accepts_no_output.get().is_none() {
            ensure!(
                !accepts(NONSENSE, answer),
                "it accepts the output {:?} too, so it seems to check nothing. It gets the files INPUT \
                 OUTPUT ANSWER, and must exit with 1 to reject",
                NONSENSE.trim()
            );
            self.accepts_no_output.get_or_init(|| accepts("", answer));
        }
        let is_short = got.count() < expected.count();
        ensure!(
            !(is_short && self.accepts_no_output.get() == Some(&true) && accepts("", answer)),
            "it accepts an empty output too, so it cannot judge one that is shorter than the answer"
        );
        Ok(Decision::Accepted)
    }
}
