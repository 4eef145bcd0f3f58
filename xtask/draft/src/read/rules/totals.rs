//! Phrases that bound a sum.

use super::{Rule, rule};
use crate::formula::{Expr, Function, Relation};
use crate::model::Condition;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "total-length",
            "length",
            r"(?:sum of (?:the |all )*(?:string )?lengths?|total length)((?: of| the| all| given| strings?| integers| numbers| words| {NAMES})*)[^@¤]*? {AT_MOST} ({VALUE})",
            |reader, found| {
                let texts = (0..reader.input.variables.len())
                    .filter(|&id| reader.input.variables[id].is_text);
                let ids = reader.named(&found[1]).unwrap_or_else(|| texts.collect());
                let lengths =
                    ids.into_iter().map(|id| Expr::Call(Function::Sum, vec![reader.length_of(id)]));
                let total = lengths.reduce(|sum, more| sum.with('+', more))?;
                reader.require(total, Relation::AtMost, reader.sentence.value(&found[2])?);
                Some(())
            },
        ),
        rule(
            "totals-apart",
            "sum",
            r"(?:sums of (?:the )?(?:values of )?({VALUE}) and (?:of )?|sum of (?:the )?(?:values of )?({VALUE})(?: over all test cases)?,? (?:and|as well as|nor) (?:the )?sum of (?:the )?(?:values of )?)({VALUE})[^@¤]*? (?:{AT_MOST}|exceeds) ({VALUE})",
            |reader, found| {
                reader.total(found.get(1).or(found.get(2))?.as_str(), &found[4])?;
                reader.total(&found[3], &found[4])
            },
        ),
        rule(
            "same-total",
            "same",
            r"^the same (?:guarantee|constraint|bound|limit) (?:applies to|holds for) (?:the sum of )?({VALUE})",
            |reader, found| {
                let is_total = |it: &Condition| matches!(it.left, Expr::Call(Function::Sum, _));
                let earlier = reader.input.conditions.last().filter(|it| is_total(it))?.clone();
                let left = Expr::Call(Function::Sum, vec![reader.sentence.value(&found[1])?]);
                let sentence = reader.sentence.quoted();
                reader.input.conditions.push(Condition { left, sentence, ..earlier });
                Some(())
            },
        ),
        rule(
            "total",
            "sum|total",
            r"(?:for each [\w ]+, )?(?:the )?(?:total sum|sum|total)(?: of| the| all| values?)* ({VALUE})(?: and ({VALUE}))?(?:'s| values)?(?:[^@¤]*?@v\d+ test cases)?[^@¤]*? {AT_MOST} ({VALUE})",
            |reader, found| {
                let Some(other) = found.get(2) else { return reader.total(&found[1], &found[3]) };
                // It may also mean each of the two.
                reader.input.checks.push(reader.sentence.quoted());
                let both = [&found[1], other.as_str()]
                    .map(|it| Some(Expr::Call(Function::Sum, vec![reader.sentence.value(it)?])));
                let [one, other] = both;
                reader.require(
                    one?.with('+', other?),
                    Relation::AtMost,
                    reader.sentence.value(&found[3])?,
                );
                Some(())
            },
        ),
    ]
}
