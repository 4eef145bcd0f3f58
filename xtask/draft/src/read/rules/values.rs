//! Phrases on single numbers and words.

use super::{NOTHING, Rule, rule};
use crate::formula::{Expr, Relation};
use crate::sentence::Piece;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "integer-between",
            "between|from|at least",
            r"^(?:each of |each |all )?({NAMES}) (?:is|are)(?: all)?(?: an?)?( even| odd)?(?: integers?| numbers?)? (?:between|from|(?:of )?at least) ({VALUE}) (?:and at most|and|to|through) ({VALUE})(?:,? inclusive| \(inclusive\))?",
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
            "integer-satisfying",
            "satisf|such that",
            r"^{NAMES} (?:is|are)(?: an)? integers? (?:satisfying|such that|that satisf\w+)",
            NOTHING,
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
