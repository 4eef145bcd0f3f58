//! The phrases that statements use, each with what it says. They are tried in this order.
//!
//! To add one, write its rule in the file for its subject, and an example in `tests/examples`.

mod framing;
mod graphs;
mod lists;
mod meanings;
mod strings;
mod totals;
mod values;

use std::sync::LazyLock;

use regex_lite::Captures;

use super::prose::spelt_number;
use super::{Reader, USED};
use crate::formula::{Expr, Function, Relation};
use crate::model::{Cell, GraphFact, Id, Item, Variable};
use crate::pattern::{Pattern, pattern};

pub struct Rule {
    name: &'static str,
    /// One of these stands in any text that the pattern fits, so most patterns need no compiling.
    keys: &'static str,
    pattern: Pattern,
    /// `None` if it does not apply after all, and the words stay unused.
    effect: fn(&mut Reader, &Captures) -> Option<()>,
}

const fn rule(
    name: &'static str,
    keys: &'static str,
    pattern: &'static str,
    effect: fn(&mut Reader, &Captures) -> Option<()>,
) -> Rule {
    Rule { name, keys, pattern: Pattern::new(pattern), effect }
}

const NOTHING: fn(&mut Reader, &Captures) -> Option<()> = |_, _| Some(());

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let subjects = [
        framing::rules,
        totals::rules,
        graphs::rules,
        strings::rules,
        lists::rules,
        values::rules,
        meanings::rules,
    ];
    subjects.into_iter().flat_map(|rules| rules()).collect()
});

pub fn rule_names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|rule| rule.name)
}

impl Reader {
    /// Gives the words that no rule has used. An aside is what stood in brackets.
    pub(super) fn apply_rules(&mut self, mut text: String, is_aside: bool) -> String {
        for rule in &*RULES {
            if !rule.keys.split('|').any(|key| text.contains(key)) {
                continue;
            }
            let replaced = rule.pattern.get().replace_all(&text, |found: &Captures| {
                let has_applied = (rule.effect)(self, found).is_some();
                self.rules_used.extend(has_applied.then_some(rule.name));
                if has_applied { format!("{USED} ") } else { found[0].to_owned() }
            });
            text = replaced.replace("  ", " ");
        }
        // A condition holds for every input only if the words around it do not say otherwise.
        let is_bare = super::has_only_fillers(&pattern!("{CONDITION}").replace_all(&text, ""));
        let is_hedged = pattern!(
            r"\b(?:if|unless|or|when|otherwise|exists?|that|not|no|may|either|some|before|after)\b"
        )
        .is_match(&text);
        let is_in_description = is_aside
            || self.is_description && pattern!(r"(?:where|¤|,|and|—) ?,? ?@c").is_match(&text);
        if !is_bare && (is_hedged || !is_in_description) {
            return text;
        }
        let conditions = pattern!("{CONDITION}").replace_all(&text, |found: &Captures| {
            let chains = self
                .sentence
                .pieces_in(&found[0])
                .first()
                .map(|it| it.1.chains.clone())
                .unwrap_or_default();
            let unread = chains.iter().filter(|chain| self.chain(chain).is_none()).count();
            if unread == 0 { USED.into() } else { found[0].to_owned() }
        });
        conditions.into()
    }

    fn mark(&mut self, ids: Vec<Id>, change: impl Fn(&mut Variable)) -> Option<()> {
        ids.into_iter().for_each(|id| change(&mut self.input.variables[id]));
        Some(())
    }

    fn graph(&mut self, facts: &[GraphFact]) -> Option<()> {
        self.input.graph.extend(facts.iter().map(|&fact| (fact, self.sentence.quoted())));
        Some(())
    }

    /// A count that is spelt out, or a placeholder.
    pub(super) fn small_count(&self, word: &str) -> Option<usize> {
        let spelt = spelt_number(word).or((word == "one").then_some(1));
        spelt.or_else(|| self.sentence.value(word)?.small()?.try_into().ok())
    }

    /// `word` is "even" or "odd".
    fn parity(&mut self, value: Expr, word: &str) {
        let relation = if word.contains("odd") { Relation::Unequal } else { Relation::Equal };
        self.require(value.with('%', Expr::number(2)), relation, Expr::number(0));
    }

    /// Both are placeholders.
    fn total(&mut self, term: &str, most: &str) -> Option<()> {
        let total = Expr::Call(Function::Sum, vec![self.sentence.value(term)?]);
        self.require(total, Relation::AtMost, self.sentence.value(most)?);
        Some(())
    }

    /// The one variable with many values that "they" can mean.
    fn latest_list(&self) -> Option<Vec<Id>> {
        let all: Vec<_> = (0..self.input.variables.len()).collect();
        let mut ids = if self.latest.is_empty() { all } else { self.latest.clone() };
        ids.retain(|&id| self.input.variables[id].has_index);
        Some(ids).filter(|ids| ids.len() == 1)
    }

    /// The first variable of the last repeat, if that is one line of several.
    fn first_of_last_round(&mut self) -> Option<Id> {
        let repeat = self
            .open_block()
            .iter()
            .rev()
            .find_map(|it| if let Item::Repeat(it) = it { Some(it) } else { None })?;
        match &repeat.body[..] {
            [Item::Line(cells)] if cells.len() == 2 => cells.first().and_then(Cell::id),
            _ => None,
        }
    }
}
