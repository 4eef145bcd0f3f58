//! Reads what one line holds, as in "an integer k and k distinct integers a_1, …, a_k".

use super::spelt_number;
use crate::formula::{Expr, Name, Relation};
use crate::model::{Cell, Id, Variable, suffix};
use crate::pattern::pattern;
use crate::read::Reader;
use crate::read::block::run_between;
use crate::sentence::running;

impl Reader {
    pub(super) fn variable(
        &mut self,
        name: Option<&Name>,
        words: &str,
        branch: Option<usize>,
    ) -> Id {
        let mut variable = Variable { branch, ..Variable::default() };
        if let Some(name) = name {
            (variable.base, variable.suffix, variable.has_index) =
                (name.base.clone(), suffix(name), !name.indices.is_empty());
        }
        variable.least = [("non-negative", 0), ("positive", 1)]
            .into_iter()
            .find(|it| words.contains(it.0))
            .map(|it| it.1);
        variable.is_text =
            pattern!(r"string|pattern|character|word|letter|bracket").is_match(words);
        variable.is_one_letter = pattern!(r"(?:character|letter) ?$").is_match(words);
        variable.is_real = words.contains("real");
        variable.alphabet = words.contains("binary").then(|| "01".into());
        variable.is_prime = words.contains("prime");
        let id = self.input.declare(variable);
        self.declared.push(id);
        let is_shifted = |name: &&Name| matches!(&name.indices[..], [Expr::Binary(index, '+', _)] if **index == running());
        self.aliases
            .extend(name.filter(is_shifted).map(|name| (name.clone(), self.input.name(id))));
        id
    }

    /// The values that `text` starts with, and the words after them.
    pub(super) fn objects(&mut self, text: &str) -> Option<(Vec<Cell>, String)> {
        // A count, the words for what is counted, and the names.
        let object = pattern!(
            r"^(?:(?:(?:pair|triple|sequence|list|array) of|line,? (?:—|containing|with|(?:that|which) contains)|elements of(?: the)? (?:matrix|array|row)|the|an?|one|only|single|exactly|just) )*(?:({VALUE}) )?((?:(?:two|three|four|five|six|seven|eight|nine|ten|space-separated|positive|non-negative|non-empty|binary|pairwise|distinct|different|unique|prime|real|bracket|digital|additional|initial|lowercase|uppercase|latin|english|integers?|numbers?|values?|strings?|pattern|characters?|letters?|digits|symbols|words?|elements|array|sequence|permutation|of test cases|of tests|of integers)\b ?)*)(?:each\b)?(?:,? ?separated by (?:a |single )*spaces?)?(?:[,:]? ?(?:— )?({NAMES}))?"
        );
        // In "the number of cities n", only the name matters.
        let described = pattern!(r"^the (?:number|length|size) of (?:\w+ ){1,3}(@v\d+)");
        let is_of_own_name =
            described.captures(text).is_some_and(|it| self.named(&it[1]).is_none());
        let text = &*described.replace(text, if is_of_own_name { "$1" } else { "$0" });
        let (mut cells, mut rest) = (Vec::new(), text);
        while let Some(found) = object.captures(rest) {
            let (words, mut names) = (&found[2], found.get(3).map(|it| it.as_str()));
            let (mut count, mut end) = (found.get(1), found[0].len());
            if let (Some(name), true) = (count, words.is_empty()) {
                // No noun follows, so that was a name.
                let run = pattern!(r"^{NAMES}").find(&rest[name.start()..]);
                (names, count, end) =
                    (run.map(|it| it.as_str()), None, name.start() + run.map_or(0, |it| it.len()));
            }
            // In "n and n integers", the last name is the next count.
            if let Some((own, _)) = names
                .and_then(|it| it.rsplit_once(" and "))
                .filter(|_| pattern!(r"^ (?:\S+ )?(?:integers|numbers)").is_match(&rest[end..]))
            {
                (end, names) = (end - (names?.len() - own.len()), Some(own));
            }
            let count = count.and_then(|count| self.sentence.value(count.as_str()));
            let new = self.cells(count, words, names, &rest[end..]);
            if new.is_empty() {
                break;
            }
            cells.extend(new);
            rest = &rest[end..];
            let Some(joint) =
                pattern!(r"^ ?(?:(?:— [\w ]+)?,? ?followed by|,? ?and(?: then)?|, then) ")
                    .find(rest)
            else {
                break;
            };
            if !pattern!(
                r"^(?:(?:an?|one|the|two|three) )?(?:@|(?:\S+ )?(?:integer|string|character))"
            )
            .is_match(&rest[joint.end()..])
            {
                break;
            }
            rest = &rest[joint.end()..];
        }
        (!cells.is_empty()).then(|| (cells, rest.into()))
    }

    /// `after` has the words that follow the names.
    fn cells(
        &mut self,
        count: Option<Expr>,
        words: &str,
        names: Option<&str>,
        after: &str,
    ) -> Vec<Cell> {
        let sentence = self.sentence.clone();
        let pieces = sentence.pieces_in(names.unwrap_or_default());
        let spelt = spelt_number(words);
        let is_of_letters = pattern!(r"characters|letters|symbols|digits").is_match(words);
        let letters = spelt.filter(|_| is_of_letters && names.is_none());
        let count = count.or(letters.map(|it| Expr::number(it as i128)));
        let is_list = count.as_ref().is_some_and(|it| {
            it.small()
                .is_none_or(|it| it as usize != sentence.names(names.unwrap_or_default()).len())
        });
        let mut cells = Vec::new();
        if let [('l', list)] = pieces[..] {
            // In `k, a_1, …, a_k` the count is of them all.
            let names: Vec<_> = list.items().iter().filter_map(Expr::name).collect();
            let start =
                names.iter().position(|it| names.last().is_some_and(|last| last.base == it.base));
            let (leading, run) = names.split_at(start.unwrap_or_default());
            let count = count.filter(|_| leading.is_empty());
            let ends = run.first().copied().zip(list.items().last().and_then(Expr::name));
            let Some((mut name, (run, at))) =
                ends.and_then(|(first, last)| Some((first.clone(), run_between(first, last)?)))
            else {
                return cells;
            };
            cells.extend(
                leading.iter().map(|name| Cell::Value(self.variable(Some(name), "", None))),
            );
            name.indices[at] = running();
            let id = self.variable(Some(&name), words, None);
            self.input.variables[id].index_shift = run.shift;
            cells.push(self.list(
                id,
                count.unwrap_or(run.count),
                is_of_letters || words.contains("string "),
            ));
        } else if let Some(count) = count.filter(|_| is_list) {
            let name = sentence.names(names.unwrap_or_default()).into_iter().next();
            let id = self.variable(name.as_ref(), words, None);
            self.input.variables[id].has_index = true;
            cells.push(self.list(id, count, is_of_letters));
        } else if pieces.iter().any(|piece| piece.0 == 'l') {
            // A list among other formulas is not read.
        } else if let Some(names) = names {
            let length = pattern!(r"^,? (?:of|with) (?:length|size) ({VALUE})|^(?:,? (?:consisting )?of|:| —) ({VALUE}) (?:\S+ )?(?:integers|numbers|elements)").find(after);
            let length = length.and_then(|it| sentence.value(it.as_str())).filter(|_| {
                pattern!("array|sequence|permutation").is_match(words) && !words.contains("bracket")
            });
            let is_told_as_text = words.is_empty()
                && pattern!(r"^ of length|^[ ,:—]*an? (?:\w+ )?(?:string|sequence of length \S+ consisting of (?:the )?(?:characters|letters))").is_match(after);
            for name in sentence.names(names) {
                let id = self.variable(Some(&name), words, None);
                self.input.variables[id].has_index |= length.is_some();
                self.input.variables[id].is_text |= is_told_as_text;
                cells.push(
                    length.clone().map_or(Cell::Value(id), |length| self.list(id, length, false)),
                );
            }
        } else if spelt.is_none()
            && pattern!(r"(?:integer|string|pattern|integer number|of test cases) ?$")
                .is_match(words)
        {
            cells.push(Cell::Value(self.variable(None, words, None)));
        }
        for id in cells.iter().filter_map(Cell::id) {
            let is_list =
                cells.iter().any(|it| matches!(it, Cell::List { id: own, .. } if *own == id));
            self.apply_adjectives(id, words, is_list);
        }
        if let ([Cell::Value(one), Cell::Value(other)], true) =
            (&cells[..], pattern!("{DISTINCT}").is_match(words))
        {
            self.require(self.input.name(*one), Relation::Unequal, self.input.name(*other));
        }
        cells
    }

    /// A row of characters is a string.
    fn list(&mut self, id: Id, length: Expr, is_joined: bool) -> Cell {
        if !is_joined {
            return Cell::List { id, length, is_joined };
        }
        self.input.variables[id].is_text = true;
        self.place.horizon = Some(id + 1);
        self.bound_length(id, Relation::Equal, length);
        Cell::Value(id)
    }

    fn apply_adjectives(&mut self, id: Id, words: &str, is_list: bool) {
        let alphabet = self.alphabet(words).filter(|_| self.input.variables[id].is_text);
        let variable = &mut self.input.variables[id];
        variable.is_distinct |= is_list && pattern!("{DISTINCT}").is_match(words);
        variable.is_permutation |= is_list && words.contains("permutation");
        variable.alphabet = alphabet.or(variable.alphabet.take());
    }
}
