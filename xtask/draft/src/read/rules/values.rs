//! Phrases on single numbers and words.

use super::{NOTHING, Rule, rule};
use crate::formula::{Expr, Relation};
use crate::sentence::Piece;

const MAX_PLACES: usize = 18;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "integer-between",
            "between|from|at least",
            r"^(?:each of |each |all )?({NAMES}) (?:is|are)(?: all)?(?: an?)?( even| odd)?(?: positive| non-negative| \w+-digit)?(?: integers?| numbers?)? (?:between|from|(?:of )?at least) ({VALUE}) (?:and at most|and|to|through) ({VALUE})(?:,? inclusive| \(inclusive\))?",
            |reader, found| {
                let (low, high) =
                    (reader.sentence.value(&found[3])?, reader.sentence.value(&found[4])?);
                for name in reader.sentence.names(&found[1]).into_iter().map(Expr::Name) {
                    reader.require(low.clone(), Relation::AtMost, name.clone());
                    reader.require(name.clone(), Relation::AtMost, high.clone());
                    found
                        .get(2)
                        .into_iter()
                        .for_each(|word| reader.parity(name.clone(), word.as_str()));
                }
                Some(())
            },
        ),
        rule(
            "each-between",
            "between|from",
            r"^¤[ ,]+(?:each|both|all)(?: of which| of them)?(?: is| are)? (?:between|from) ({VALUE}) (?:and|to) ({VALUE})(?:,? inclusive| \(inclusive\))?",
            |reader, found| {
                let (low, high) =
                    (reader.sentence.value(&found[1])?, reader.sentence.value(&found[2])?);
                for id in reader.declared.clone() {
                    let name = reader.input.name(id);
                    reader.require(low.clone(), Relation::AtMost, name.clone());
                    reader.require(name, Relation::AtMost, high.clone());
                }
                Some(())
            },
        ),
        rule(
            "integer-at-most",
            "positive|non-negative",
            r"^(?:each of |each |all )?({NAMES}) (?:is|are)(?: an?)? (positive|non-negative) integers? (?:({AT_MOST})|less than|below) ({VALUE})",
            |reader, found| {
                let (low, high) =
                    (i128::from(&found[2] == "positive"), reader.sentence.value(&found[4])?);
                let relation = found.get(3).map_or(Relation::Less, |_| Relation::AtMost);
                for name in reader.sentence.names(&found[1]).into_iter().map(Expr::Name) {
                    reader.require(Expr::number(low), Relation::AtMost, name.clone());
                    reader.require(name, relation, high.clone());
                }
                Some(())
            },
        ),
        rule(
            "integer-satisfying",
            "satisf|such that",
            r"^{NAMES} (?:is|are)(?: an)? integers? (?:satisfying|such that|that satisf\w+)",
            NOTHING,
        ),
        rule(
            "decimal",
            "decimal",
            r"(?:^(?:each of |each )?({NAMES}) (?:is|are|has|have) (?:(?:an?|real|decimal|numbers?|values?|given|with|to) )*|(?:given )?with )(?:exactly |{AT_MOST} )?(\w+|@n\d+) (?:digits? after the decimal point|decimal (?:place|digit)s?)",
            |reader, found| {
                let places =
                    reader.small_count(&found[2]).filter(|it| (1..=MAX_PLACES).contains(it))?;
                let ids = match found.get(1) {
                    Some(names) => reader.named(names.as_str())?,
                    None => Some(reader.declared.clone()).filter(|ids| !ids.is_empty())?,
                };
                reader.mark(ids, |it| it.places = Some(places))
            },
        ),
        rule(
            "elements-are",
            " is | are ",
            r"^({NAMES}) (?:is|are)(?: both)? (@q\d+)\.?$",
            |reader, found| {
                let text =
                    Expr::Text(reader.sentence.pieces_in(&found[2]).first()?.1.source.clone());
                for name in reader.sentence.names(&found[1]) {
                    reader.require(Expr::Name(name), Relation::Equal, text.clone());
                }
                Some(())
            },
        ),
        rule(
            "even-or-odd",
            "even|odd",
            r"({NAMES}) (?:is|are)(?: always| both)?(?: an)? (even|odd)(?: integer| number)?",
            |reader, found| {
                for name in reader.sentence.names(&found[1]) {
                    reader.parity(Expr::Name(name), &found[2]);
                }
                Some(())
            },
        ),
        rule(
            "multiple",
            "multiple|divisible",
            r"({VALUE}) is (?:a multiple of|divisible by) ({VALUE})",
            |reader, found| {
                let rest =
                    reader.sentence.value(&found[1])?.with('%', reader.sentence.value(&found[2])?);
                reader.require(rest, Relation::Equal, Expr::number(0));
                Some(())
            },
        ),
        rule(
            "prime",
            "prime",
            r"({NAMES}) (?:is|are) (?:an? )?primes?(?: numbers?)?",
            |reader, found| reader.mark(reader.named(&found[1])?, |it| it.is_prime = true),
        ),
        rule(
            "one-of",
            " or |one of|possible values",
            r"(?:(?:^|where )(?:each of |each )?({NAMES})(?: ?\([^)]*\))? (?:is|are) (?:(?:either|one of|the|a|characters?|strings?|equal to) )*|possible values (?:—|are) )({LITERALS})",
            |reader, found| {
                let pieces = reader.sentence.pieces_in(&found[2]);
                let choice = |(kind, piece): &(char, &Piece)| {
                    if *kind == 'n' {
                        piece.items()[0].clone()
                    } else {
                        Expr::Text(piece.source.clone())
                    }
                };
                let choices: Vec<_> = pieces.iter().map(|piece| (choice(piece), None)).collect();
                match found.get(1).map(|names| reader.sentence.names(names.as_str())) {
                    _ if choices.len() < 2 => None,
                    Some(names) => {
                        names.iter().try_for_each(|name| reader.set_choices(name, &choices))
                    }
                    None => reader.mark(reader.strings()?, |it| it.choices = choices.clone()),
                }
            },
        ),
        rule(
            "alternatives",
            " or ",
            r"(?:either )?{CONDITION}(?:(?:,|,? or) {CONDITION})*,? or ({CONDITION}|@n\d+)",
            |reader, found| {
                let pieces = reader.sentence.pieces_in(&found[0]);
                let mut chains: Vec<_> = pieces
                    .iter()
                    .filter(|it| it.0 == 'c')
                    .flat_map(|it| it.1.chains.clone())
                    .collect();
                // `t = 1` or `2`
                if let Some(('n', last)) = pieces.last() {
                    let mut chain = chains.first()?.clone();
                    *chain.groups.last_mut()? = last.items().into();
                    chains.push(chain);
                }
                reader.alternatives(&chains)
            },
        ),
    ]
}
