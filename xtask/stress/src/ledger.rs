//! What became of every input of a run. Nothing else decides what `ok` says.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tiltyard_judge::{Limits, Usage, Verdict};

use crate::stage::{SAVED, SMALL};
use crate::tally::{Fate, Gap, Tally};

/// A right answer may well be empty for a few of the smallest inputs.
const SUSPECT_SILENCE: u64 = 20;
/// Answers count as checked if at least one in so many was.
const CHECKED_ONE_IN: u64 = 10;

#[derive(Default)]
pub struct Ledger {
    pub rows: Vec<Row>,
    /// The small cases up to the first that fails. Rows may also count some that ran beside it.
    pub cases: u64,
    /// Of the small cases.
    pub time: Duration,
    /// How far the brute force and the checker got, where an input was too much for them.
    pub brute_reach: Option<String>,
    pub checker_reach: Option<String>,
    /// The second program has the solution's own source, so that agreeing with it shows nothing.
    pub is_against_a_copy: bool,
    /// What else was left out, as sentences.
    pub omissions: Vec<String>,
    pub notes: Vec<String>,
}

/// One family of one stage.
pub struct Row {
    pub stage: &'static str,
    pub family: String,
    pub tally: Tally,
    /// Of a family that is one input, which ran alone.
    pub timed: Option<Timed>,
}

#[derive(Clone, Copy)]
pub struct Timed {
    pub usage: Usage,
    pub limits: Limits,
    pub verdict: Option<Verdict>,
}

impl Ledger {
    /// How many inputs had such a fate.
    pub fn count(&self, is_counted: impl Fn(Fate) -> bool) -> u64 {
        self.count_where(|_, fate| is_counted(fate))
    }

    fn count_where(&self, is_counted: impl Fn(&str, Fate) -> bool) -> u64 {
        let of_row = |row: &Row| -> u64 {
            let fates = row.tally.fates.iter().filter(|(fate, _)| is_counted(row.stage, **fate));
            fates.map(|(_, count)| count).sum()
        };
        self.rows.iter().map(of_row).sum()
    }

    pub fn answers_checked(&self) -> u64 {
        self.count(Fate::is_answer_checked)
    }

    pub fn limits_only(&self) -> u64 {
        self.count(|fate| matches!(fate, Fate::LimitsOnly(_)))
    }

    /// False if nearly every input was run only for crashes and limits. Saved cases alone do not
    /// make it true, since they are no search.
    pub fn has_checked_answers(&self) -> bool {
        let is_searched = self.rows.iter().any(|row| row.stage != SAVED);
        let checked = self.count_where(|stage, fate| {
            fate.is_answer_checked() && (stage != SAVED || !is_searched)
        });
        !self.is_against_a_copy
            && checked > 0
            && checked * CHECKED_ONE_IN >= checked + self.limits_only()
    }

    /// In tokens.
    pub fn largest_checked(&self) -> usize {
        self.rows.iter().map(|row| row.tally.largest_checked).max().unwrap_or(0)
    }

    /// The inputs that ran alone, with their families.
    pub fn timed(&self) -> impl Iterator<Item = (&str, Timed)> {
        self.rows.iter().filter_map(|row| Some((row.family.as_str(), row.timed?)))
    }

    /// What the run did not find out, as sentences.
    pub fn not_tried(&self) -> Vec<String> {
        let fates = self.rows.iter().flat_map(|row| row.tally.fates.keys().copied());
        let sentences = BTreeSet::from_iter(fates).into_iter().filter_map(|fate| {
            let inputs = match self.count(|other| other == fate) {
                1 => "1 input".to_owned(),
                count => format!("{count} inputs"),
            };
            match fate {
                Fate::LimitsOnly(Gap::NotAsked) => None,
                Fate::LimitsOnly(gap) => Some(format!("the answers of {inputs}: {}", why(gap))),
                Fate::Rejected => {
                    let words = self.objection().lines().last().unwrap_or_default();
                    Some(format!("{inputs} that the validator rejects, the first with: {words}"))
                }
                _ => None,
            }
        });
        let copy = "whether the answers are right: the second program is a copy of the solution";
        sentences
            .chain(self.is_against_a_copy.then(|| copy.into()))
            .chain(self.omissions.iter().cloned())
            .collect()
    }

    fn objection(&self) -> &str {
        self.rows.iter().find_map(|row| row.tally.objection.as_deref()).unwrap_or_default()
    }

    /// For a run in which nothing failed: an error if a helper did not do its job, so it is no `ok`.
    pub fn vouch(&self) -> Result<()> {
        let in_small =
            |wanted: Fate| self.count_where(|stage, fate| stage == SMALL && fate == wanted);
        let made = || self.rows.iter().filter(|row| row.stage != SAVED);
        let is_all_rejected = |row: &Row| row.tally.cases == 0 && row.tally.objection.is_some();
        if made().any(|row| row.stage == SMALL && is_all_rejected(row))
            || made().any(is_all_rejected) && made().all(|row| row.tally.cases == 0)
        {
            bail!("the validator rejects every input that was made: {}", self.objection());
        }

        let answered = in_small(Fate::Compared) + in_small(Fate::Checked);
        let has_small = made().any(|row| row.stage == SMALL && row.tally.cases > 0);
        if let Some(reach) = &self.brute_reach {
            ensure!(answered > 0 || !has_small, "the brute force answered no input; {reach}");
        }
        if self.count_where(|stage, fate| stage != SAVED && fate.is_answer_checked()) == 0 {
            ensure!(
                self.count_where(|stage, fate| {
                    stage != SAVED && fate == Fate::LimitsOnly(Gap::CheckerNeedsAnswer)
                }) == 0,
                "NO ANSWER WAS CHECKED: {}",
                why(Gap::CheckerNeedsAnswer)
            );
            if let Some(reach) = &self.checker_reach {
                ensure!(!has_small, "the checker judged no input; {reach}");
            }
        }

        // Two programs that write to a file, or never call their `main`, agree on every input.
        let silent: u64 = self.rows.iter().map(|row| row.tally.silent).sum();
        ensure!(
            silent < SUSPECT_SILENCE || silent < self.answers_checked(),
            "neither the solution nor the brute force printed anything on any input; both must \
             write to standard output"
        );
        Ok(())
    }
}

fn why(gap: Gap) -> &'static str {
    match gap {
        Gap::NoOracle => "that takes a brute force or a checker",
        Gap::NoSavedAnswer => "a saved case needs its .ans",
        Gap::BeyondBrute => {
            "they lie beyond the brute force's reach, and a faster one would check more"
        }
        Gap::NoReference => "at the limits that takes a checker, or a fast reference",
        Gap::OutOfTime => "the time ran out, and a longer --time would compare them",
        Gap::NotAsked => "their stage looks for something else",
        Gap::BeyondChecker => {
            "they lie beyond the checker's reach, and a faster one would check more"
        }
        Gap::CheckerNeedsAnswer => {
            "the checker cannot judge without an expected answer, so add a brute force"
        }
    }
}
