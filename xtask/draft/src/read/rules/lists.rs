//! Phrases on the order of a list, and on how often its values come.

use super::{Rule, rule};
use crate::formula::{Expr, Relation};
use crate::model::GraphFact;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "permutation",
            "permutation",
            r"(?:(?:each of |both )?({NAMES}) (?:is|are|forms?) (?:an? )?|^¤[^@]*? (?:the|a) (?:\w+ )?|(?:elements|values|integers|numbers) (?:of|form) (?:the|a) )permutations?(?: {NAME}| itself)*(?: of (?:(?:the )?(?:integers|numbers) )?(?:@l\d+|from @n\d+ to {VALUE}|(?:length|size) {VALUE}))?",
            |reader, found| {
                let ids = found
                    .get(1)
                    .map_or_else(|| reader.latest_list(), |names| reader.named(names.as_str()))?;
                reader.mark(ids, |it| it.is_permutation = true)
            },
        ),
        rule(
            "distinct-pairs",
            "distinct|different|unique|no ",
            r"(?:all (?:the )?(?:given )?|each |the )(?:point|pair|edge|segment|cell|coordinate)s?(?: @v\d+)? (?:are|is) (?:all )?{DISTINCT}|no (?:two )?(?:points|pairs|segments) (?:are (?:the same|equal)|coincide)|no two (?:equal|identical) (?:points|pairs)(?: in this list)?",
            |reader, found| {
                if found[0].contains("edge") {
                    return reader.graph(&[GraphFact::NoTwins]);
                } else if found[0].contains("segment") {
                    // `1 2` and `2 1` may be the same segment.
                    reader.input.checks.push(reader.sentence.quoted());
                }
                let id = reader.first_of_last_round()?;
                reader.mark(vec![id], |it| it.has_distinct_rounds = true)
            },
        ),
        rule(
            "distinct",
            "distinct|different|unique",
            r"(?:(?:all|the) (?:the |of )*(?:\w+ (?:of |in )?)?(?:the \w+ |matrix |array )?)?({NAMES})(?:'s)?(?: ?\([^)]*\))? (?:are|is) (?:all )?{DISTINCT}(?: from each other)?",
            |reader, found| {
                let (ids, names) = (reader.named(&found[1])?, reader.sentence.names(&found[1]));
                let is_tuple =
                    reader.sentence.pieces_in(&found[1]).first()?.1.source.starts_with('(');
                let are_many = ids.iter().all(|&id| {
                    reader.input.variables[id].has_index
                        && reader.input.variables[id].suffix.is_empty()
                });
                match &names[..] {
                    [_, _, ..] if is_tuple => reader.mark(ids, |it| it.has_distinct_rounds = true),
                    [_] if are_many => reader.mark(ids, |it| it.is_distinct = true),
                    [_, _, ..] if !are_many => {
                        for (at, one) in names.iter().enumerate() {
                            names[..at].iter().for_each(|other| {
                                reader.require(
                                    Expr::Name(other.clone()),
                                    Relation::Unequal,
                                    Expr::Name(one.clone()),
                                )
                            });
                        }
                        Some(())
                    }
                    _ => None,
                }
            },
        ),
        rule(
            "all-distinct",
            "distinct|different|unique",
            r"all (?:the |these |given |of )*\w+(?: (?:of|in) the \w+)? are {DISTINCT}",
            |reader, _| reader.mark(reader.latest_list()?, |it| it.is_distinct = true),
        ),
        rule(
            "no-equal-pair",
            "no ",
            r"there (?:is|are) no (?:pair of|two) (?:indices|indexes) {CONDITION} such that ({CONDITION})",
            |reader, found| {
                let mut chain =
                    reader.sentence.pieces_in(&found[1]).first()?.1.chains.first()?.clone();
                (chain.relations == [Relation::Equal])
                    .then(|| chain.relations[0] = Relation::Unequal)?;
                reader.chain(&chain)
            },
        ),
        rule(
            "sorted",
            "order|sorted",
            r"(?:(?:are |is )?(?:given|sorted|listed) )?in (strictly )?(increasing|ascending|non-decreasing) order",
            |reader, found| {
                let is_strict = found.get(1).is_some();
                // Without "strictly", some statements allow ties and some do not.
                if !is_strict && &found[2] != "non-decreasing" {
                    reader.input.checks.push(reader.sentence.quoted());
                }
                reader.mark(reader.latest_list()?, |it| {
                    (it.is_sorted, it.is_distinct) = (true, it.is_distinct || is_strict)
                })
            },
        ),
        rule(
            "each-twice",
            "twice|exactly two",
            r"^.*\b(?:each|every)\b.*(?:(?:appears|occurs)(?: in {NAME})? exactly twice|exactly two [\w ]+ (?:have|has) this \w+)[^@]*(?:{NAME})?\.?$",
            |reader, _| reader.mark(reader.latest_list()?, |it| it.times = Some(2)),
        ),
    ]
}
