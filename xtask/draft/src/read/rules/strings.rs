//! Phrases on the lengths and the characters of strings.

use super::{Rule, rule};
use crate::formula::{Expr, Name, Relation};
use crate::pattern::pattern;
use crate::read::has_alarm;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "long-number",
            "length",
            r"(?:^the length of (?:the|this) (?:number|integer)|^¤ with a length of) {AT_MOST} ({VALUE})",
            |reader, found| {
                let [id] = reader.latest[..] else { return None };
                let variable = &reader.input.variables[id];
                if variable.is_text || variable.has_index || reader.input.is_bounded(id) {
                    return None;
                }
                reader.input.variables[id].alphabet = Some("0123456789".into());
                reader.bound_length(id, Relation::AtMost, reader.sentence.value(&found[1])?);
                Some(())
            },
        ),
        rule(
            "is-a-letter",
            "letter|digit",
            r"^(?:each of |each )?({NAMES}) (?:is|are) ((?:an? )?(?:(?:lower|upper)case|digit) ?{LETTERS}?)\.?$",
            |reader, found| {
                let (ids, alphabet) = (reader.named(&found[1])?, reader.alphabet(&found[2])?);
                let is_of_a_string = ids.iter().any(|&id| reader.input.variables[id].is_text);
                for &id in ids.iter().filter(|_| !is_of_a_string) {
                    reader.bound_length(id, Relation::Equal, Expr::number(1));
                }
                reader.mark(ids, |it| it.alphabet = Some(alphabet.clone()))
            },
        ),
        rule(
            "first-character",
            "first character|leading zero",
            r"the first character of {NAME} is (not )?(@q\d+)|(?:{NAME} |the string )?(?:has no|does not (?:have|contain)(?: any)?|without|with no) leading zero(?:e?s)?",
            |reader, found| {
                let letter = found.get(2).map_or(Some("0".into()), |it| {
                    Some(reader.sentence.pieces_in(it.as_str()).first()?.1.source.clone())
                })?;
                let is_denied = found.get(1).is_some() || found.get(2).is_none();
                for id in reader.strings()? {
                    let name = Name {
                        base: reader.input.variables[id].base.clone(),
                        indices: vec![Expr::number(1)],
                    };
                    let relation = if is_denied { Relation::Unequal } else { Relation::Equal };
                    reader.require(Expr::Name(name), relation, Expr::Text(letter.clone()));
                }
                Some(())
            },
        ),
        rule(
            "is-a-string",
            "string",
            r"^(?:each of |each |both )?({NAMES})(?: ?\([^)]*\))? (?:is|are)(?: each| both| all)?(?: an?)? (?:non-empty )?(?:length-({VALUE}) )?(binary )?strings?",
            |reader, found| {
                let alphabet = found.get(3).map(|_| "01".to_owned());
                reader.mark(reader.named(&found[1])?, |it| {
                    (it.is_text, it.alphabet) = (true, alphabet.clone())
                })?;
                found.get(2).map_or(Some(()), |length| {
                    reader.bound_lengths(&[(Relation::Equal, length.as_str())])
                })
            },
        ),
        rule(
            "same-length",
            "length",
            r"the lengths of ({NAMES}) are (?:equal|the same)(?: and)?|({NAMES}) (?:have|are of) (?:the same|equal) lengths?",
            |reader, found| {
                let ids = reader.named(found.get(1).or(found.get(2))?.as_str())?;
                // Numbers of one length are still numbers.
                if ids
                    .iter()
                    .any(|&id| !reader.input.variables[id].is_text && reader.input.is_bounded(id))
                {
                    return None;
                }
                for pair in ids.windows(2) {
                    let (first, second) = (reader.length_of(pair[0]), reader.length_of(pair[1]));
                    reader.require(second, Relation::Equal, first);
                }
                Some(())
            },
        ),
        rule(
            "length-between",
            "length|¤ between",
            r"(?:(?:of|with|whose|has|have) (?:an? )?lengths?(?: is)?|(?:the )?lengths? of (?:each |the )?(?:string )?(?:{NAMES} )?(?:is|are)|^¤)(?: between| from| at least| of at least)? ({VALUE}) (?:and at most|and|to) ({VALUE})(?:,? inclusive| \(inclusive\))?",
            |reader, found| {
                // "S and T have lengths N and M" is no range.
                pattern!("between|from|least|inclusive").find(&found[0])?;
                reader
                    .bound_lengths(&[(Relation::AtLeast, &found[1]), (Relation::AtMost, &found[2])])
            },
        ),
        rule(
            "letters-between",
            "at least|between|from",
            r"(?:consist(?:s|ing)? )?of (?:at least|between|from) ({VALUE}) (?:and at most|and no more than|and|to) ({VALUE}) ((?:\w+ )*?(?:characters|letters|digits)\b)",
            |reader, found| {
                reader.bound_lengths(&[
                    (Relation::AtLeast, &found[1]),
                    (Relation::AtMost, &found[2]),
                ])?;
                reader.set_alphabet(&found[3]).or(Some(()))
            },
        ),
        rule(
            "length-at-most",
            "length|characters|letters",
            r"(?:(?:of|with|whose|has|have) (?:an? )?lengths?(?: of)?|(?:the |its )?lengths?(?: of (?:each |the |this )?(?:string ?)?(?:{NAMES})?)?) {AT_MOST} ({VALUE})|{AT_MOST} ({VALUE}) (?:characters|letters)",
            |reader, found| {
                reader.bound_lengths(&[(Relation::AtMost, found.get(1).or(found.get(2))?.as_str())])
            },
        ),
        rule(
            "length-at-least",
            "at least",
            r"(?:of|with) (?:a )?length (?:of )?at least ({VALUE})",
            |reader, found| reader.bound_lengths(&[(Relation::AtLeast, &found[1])]),
        ),
        rule(
            "length-is-even",
            "length",
            r"the length of (?:the )?(?:string ?)?(?:{NAME})? is (even|odd)",
            |reader, found| {
                for id in reader.strings()? {
                    let length = reader.length_of(id);
                    reader.parity(length, &found[1]);
                }
                Some(())
            },
        ),
        rule(
            "length",
            "length|size",
            r"(?:^¤,? |^¤ ?[—:,] an? sequence |strings? (?:{NAMES} )?|¤ |, |and )(?:(?:each|both) )?(?:of|with|has|have) (?:an? )?(?:length|size) (?:of |exactly )?({VALUE})|^the length of {NAMES} is ({VALUE})",
            |reader, found| {
                reader.bound_lengths(&[(Relation::Equal, found.get(1).or(found.get(2))?.as_str())])
            },
        ),
        rule(
            "so-many-letters",
            " of ",
            r"(?:consist(?:s|ing)? |^¤ )of (?:exactly )?({VALUE}) ((?:\w+ )*?(?:characters|letters|digits|symbols)\b ?(?:{LETTERS})?)",
            |reader, found| {
                reader.bound_lengths(&[(Relation::Equal, &found[1])])?;
                reader.set_alphabet(&found[2]).or(Some(()))
            },
        ),
        rule(
            "alphabet",
            "consist|only|compos| of ",
            r"(?:^(?:each of |each |all |both |the )*(?:strings? )?(?:{NAMES} )?|{NAME} |(?:all|both|each|the) strings? )?(?:(?:only )?(?:consist(?:s|ing)?|composed|made up)(?: only| solely| entirely)? of|contain(?:s|ing)? only|only contains?|¤ of) ({LETTERS})",
            |reader, found| reader.set_alphabet(&found[1]),
        ),
        rule(
            "each-character",
            "character|symbol|letter",
            r"(?:(?:each|every|all)(?: the| of the| of these)?|(?:^|that )the) (?:character|symbol|letter)s?(?: (?:of|in) (?:(?:this|the|each) )?(?:strings?|grid|line)? ?(?:{NAMES})?)? (?:is|are|can (?:either )?be|being) ({LETTERS})",
            |reader, found| reader.set_alphabet(&found[1]),
        ),
        rule(
            "each-of-them",
            "each |letter",
            r", each (?:of which |of them |one )?(?:is|being) ({LETTERS})|^(an? (?:lower|upper)case (?:latin |english )?letter)$",
            |reader, found| reader.set_alphabet(found.get(1).or(found.get(2))?.as_str()),
        ),
        rule(
            "each-once",
            "exactly one|exactly once",
            r"there (?:is|are) exactly one @q\d+(?:(?:,|,? and)(?: exactly)? one @q\d+)+|(?:each of )?@q\d+(?:(?:,|,? and) @q\d+)* (?:each )?(?:appears?|occurs?) exactly once",
            |reader, found| {
                let letters = reader.alphabet(&found[0])?;
                let counts =
                    letters.chars().map(|letter| (letter, Relation::Equal, Expr::number(1)));
                reader.mark(reader.strings()?, |it| it.counts.extend(counts.clone()))
            },
        ),
        rule(
            "only-these-appear",
            "appear",
            r"only ({LETTERS})(?:can )?appears? in (?:{NAME}|the string)",
            |reader, found| reader.set_alphabet(&found[1]),
        ),
        rule(
            "characters-with-meanings",
            "@q",
            r"^¤[^@]*(?:where {NAME} is )?@q\d+(?:[^@]*@q\d+)+[^@]*$|^(?:each|every|a|the) (?:\w+ )?(?:character|cell|square)[^@]* is (?:either )?@q\d+(?:[^@]*@q\d+)+[^@]*$",
            |reader, found| {
                let is_open = reader
                    .strings()?
                    .iter()
                    .all(|&id| reader.input.variables[id].alphabet.is_none());
                let literals: Vec<_> =
                    pattern!(r"@q\d+").find_iter(&found[0]).map(|it| it.as_str()).collect();
                (is_open && !has_alarm(&found[0].replace("either", "")))
                    .then(|| reader.set_alphabet(&literals.join(" ")))?
            },
        ),
        rule(
            "count-of-a-character",
            "exactly|at most|at least",
            r"(?:{NAME} (?:contains|has) |there (?:is|are) )?(exactly|at most|at least) (one|two|{VALUE}) (?:occurrences? of |characters? )?(@q\d+)s?(?: in (?:{NAME}|the \w+))?",
            |reader, found| {
                let relation = [
                    ("exactly", Relation::Equal),
                    ("at most", Relation::AtMost),
                    ("at least", Relation::AtLeast),
                ];
                let relation = relation.into_iter().find(|it| it.0 == &found[1])?.1;
                let spelt = ["one", "two"]
                    .iter()
                    .position(|it| *it == &found[2])
                    .map(|at| Expr::number(at as i128 + 1));
                let count = spelt.or_else(|| reader.sentence.value(&found[2]))?;
                let letter = reader
                    .sentence
                    .pieces_in(&found[3])
                    .first()?
                    .1
                    .source
                    .parse()
                    .ok()
                    .filter(char::is_ascii_graphic)?;
                reader
                    .mark(reader.strings()?, |it| it.counts.push((letter, relation, count.clone())))
            },
        ),
    ]
}
