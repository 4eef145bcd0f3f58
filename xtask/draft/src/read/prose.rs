//! Reads a layout that is told in sentences, as those of Codeforces and CSES are.

use super::block::{add_branch, run_between};
use super::{Reader, USED};
use crate::formula::{self, Expr, Name, Relation};
use crate::model::{Cell, Id, Item, Repeat, Variable, suffix};
use crate::pattern::pattern;
use crate::sentence::{Sentence, running};

const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// That which `words` start with.
fn spelt_number(words: &str) -> Option<usize> {
    NUMBERS.iter().position(|number| words.starts_with(number)).map(|at| at + 2)
}

impl Reader {
    /// Adds to the layout what the sentence tells of it, and gives the words that are left.
    pub(super) fn declare(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        if let Some(found) = pattern!(
            r"(?:(?:next|following|each of(?: the)?|are|follows?|comes?|then,?|has|last|subsequent|remaining|contains?) (?:the |exactly )?({VALUE}) (?:\w+ )?(?:lines|rows?|strings)\b|^({VALUE}) (?:\w+ )?(?:lines|rows)\b|({VALUE}) (?:lines|rows|queries|edges|descriptions) follows?)"
        )
        .captures(&text)
            && let Some(count) = self.sentence.value(&found[0])
            && !self.is_on_same_line(&text, found.get(0).map_or(0, |it| it.start()))
        {
            let end = found.get(0).map_or(0, |it| it.end());
            // "The next 2t lines describe the test cases."
            let is_of_tests = text[end..].contains("test case") && self.waiting().is_some_and(|it| it.is_of_tests);
            if !is_of_tests {
                self.open_repeat(count);
            }
            text = format!("each line{}", &text[end..]);
            self.is_description = true;
        }
        if let Some(found) =
            pattern!(r"^each of the (?:\w+ )?(two|three|four) lines").captures(&text)
        {
            self.open_repeat(Expr::number(spelt_number(&found[1]).unwrap_or(2) as i128));
        }
        if let Some(left) = self.branches(&text) {
            return left;
        }
        let passive = pattern!(
            r"^(?:for each test case,? |then |next,? )*((?:\S+ ){1,3}{NAMES}) (?:(?:is|are) given|follows?)\b"
        );
        let text = passive.replace(&text, "the next line contains $1").into_owned();
        let verbs = pattern!(
            r"\b(?:contain(?:s|ing)?|consist(?:s|ing)? of|has|have|holds?|includes?|with|there (?:is|are)|(?:is|are|be) (?:given|described|represented|specified|defined)(?: (?:by|as|with))?|you are given|(?:the )?form(?:at)?|follows?|gives?|comes?|is)\b:? "
        );
        let is_about_lines = |before: &str| {
            pattern!(r"\b(?:lines?|input|test case|description|(?:first|second|third|last) one|of them|of these|of which|after this|then|next|row|each \w+|ith \w+)\b").is_match(before)
                && !pattern!(r"guaranteed|\bif\b|\bsum\b|^note|ith (?:character|symbol|number|integer|element)|each (?:character|symbol)|—").is_match(before)
        };
        for verb in verbs.find_iter(&text).filter(|verb| is_about_lines(&text[..verb.start()])) {
            let (before, after) = (&text[..verb.start()], &text[verb.end()..]);
            let is_weak = matches!(verb.as_str().trim(), "is" | "with" | "has" | "have");
            let has_noun = pattern!(r"^(?:\S+ ){0,4}(?:integer|number|string|character)")
                .is_match(after)
                && !after.starts_with("the number of");
            if (!is_weak || has_noun && pattern!("line|input|case|there").is_match(before))
                && let Some((cells, left)) = self.objects(after)
            {
                self.add_line(cells, before);
                self.is_description = true;
                self.open_tests(&text);
                return format!("{USED} {left}");
            }
        }
        text
    }

    /// "A line contains n strings" is no repeat.
    fn is_on_same_line(&self, text: &str, at: usize) -> bool {
        pattern!(r"line (?:\w+ )*$").is_match(&text[..at])
            && pattern!(r"^contains? \S+ (?:\w+ )?strings").is_match(&text[at..])
    }

    /// "The next t lines" after the number of tests are those tests.
    fn open_repeat(&mut self, count: Expr) {
        let is_known = matches!(self.input.items.last(), Some(Item::Repeat(it)) if it.count == count && it.body.is_empty())
            || matches!(self.open_block().last(), Some(Item::Repeat(it)) if it.count == count && it.body.is_empty());
        if !is_known {
            self.open_block().push(Item::Repeat(Repeat {
                count,
                body: Vec::new(),
                is_of_tests: false,
            }));
        }
    }

    fn open_tests(&mut self, text: &str) {
        let counts_tests = pattern!(r"(?:number|amount|count) of (?:the |input )?(?:tests?\b|sets of|(?:data ?)?sets|scenarios|cases)").is_match(text);
        let counts_tests = counts_tests || self.speaks_of_tests && !text.contains("each test");
        if let ([Item::Line(_)], [id], true) =
            (&self.input.items[..], &self.declared[..], counts_tests)
        {
            if self.input.variables[*id].base.is_empty() {
                self.input.variables[*id].base = "t".into();
            }
            let count = Expr::Name(Name {
                base: self.input.variables[*id].base.clone(),
                indices: Vec::new(),
            });
            self.input.items.push(Item::Repeat(Repeat {
                count,
                body: Vec::new(),
                is_of_tests: true,
            }));
        }
    }

    /// `subject` has the words before the verb.
    fn add_line(&mut self, cells: Vec<Cell>, subject: &str) {
        let is_of_a_round =
            pattern!(r"line of (?:each|the|a)(?: ith)? (?:query|description|block|operation)")
                .is_match(subject)
                && !subject.contains("test");
        let is_said_again = pattern!(r"\b(?:ith|each)\b").is_match(subject)
            && !pattern!(r"test|first|second|third|next|last").is_match(subject);
        let nameless: Vec<_> = self.input.variables.iter().map(Variable::is_nameless).collect();
        let is_nameless = |item: &Item| matches!(item, Item::Line(cells) if cells.iter().filter_map(Cell::id).all(|id| nameless[id]));
        let block = self.open_block();
        match block.last_mut() {
            Some(Item::Repeat(repeat)) if repeat.body.is_empty() || is_of_a_round => {
                repeat.body.push(Item::Line(cells))
            }
            Some(Item::Repeat(repeat)) if is_said_again && repeat.body.iter().all(is_nameless) => {
                repeat.body = vec![Item::Line(cells)];
            }
            // "The next two lines contain s and t"
            _ if pattern!(r"(?:two|three) lines").is_match(subject) => {
                block.extend(cells.into_iter().map(|cell| Item::Line(vec![cell])));
            }
            _ => block.push(Item::Line(cells)),
        }
    }

    fn variable(&mut self, name: Option<&Name>, words: &str, branch: Option<usize>) -> Id {
        let mut variable = Variable { branch, ..Variable::default() };
        if let Some(name) = name {
            (variable.base, variable.suffix, variable.has_index) =
                (name.base.clone(), suffix(name), !name.indices.is_empty());
        }
        variable.least = [("non-negative", 0), ("positive", 1)]
            .into_iter()
            .find(|it| words.contains(it.0))
            .map(|it| it.1);
        variable.is_text = pattern!(r"string|character|word|letter").is_match(words);
        variable.alphabet = words.contains("binary").then(|| "01".into());
        variable.is_prime = words.contains("prime");
        let id = self.input.declare(variable);
        self.declared.push(id);
        id
    }

    /// The values that `text` starts with, and the words after them.
    fn objects(&mut self, text: &str) -> Option<(Vec<Cell>, String)> {
        // A count, the words for what is counted, and the names.
        let object = pattern!(
            r"^(?:(?:(?:pair|triple|sequence|list|array) of|line,? (?:—|containing|with|(?:that|which) contains)|the|an?|one|only|single|exactly|just) )*(?:({VALUE}) )?((?:(?:two|three|four|five|six|seven|eight|nine|ten|space-separated|positive|non-negative|non-empty|binary|pairwise|distinct|different|unique|prime|initial|lowercase|uppercase|latin|english|integers?|numbers?|values?|strings?|characters?|letters?|digits|symbols|words?|elements|array|sequence|permutation|of test cases|of tests|of integers)\b ?)*)(?:each\b)?(?:,? ?separated by (?:a |single )*spaces?)?(?:[,:]? ?(?:— )?({NAMES}))?"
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
                pattern!(r"^ ?(?:,? ?followed by|,? ?and(?: then)?|, then) ").find(rest)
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
        let is_list = count.as_ref().is_some_and(|it| {
            it.small()
                .is_none_or(|it| it as usize != sentence.names(names.unwrap_or_default()).len())
        });
        let is_of_letters = pattern!(r"characters|letters|symbols|digits").is_match(words);
        let mut cells = Vec::new();
        if let [('l', list)] = pieces[..] {
            let ends = list
                .items()
                .first()
                .and_then(Expr::name)
                .zip(list.items().last().and_then(Expr::name));
            let Some((mut name, (run, at))) =
                ends.and_then(|(first, last)| Some((first.clone(), run_between(first, last)?)))
            else {
                return cells;
            };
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
            // `k, a_1, …, a_k` is not read.
        } else if let Some(names) = names {
            let length = pattern!(r"^,? (?:of|with) (?:length|size) ({VALUE})|^,? (?:consisting )?of ({VALUE}) (?:\S+ )?(?:integers|numbers|elements)").find(after);
            let length = length
                .and_then(|it| sentence.value(it.as_str()))
                .filter(|_| pattern!("array|sequence|permutation").is_match(words));
            for name in sentence.names(names) {
                let id = self.variable(Some(&name), words, None);
                self.input.variables[id].has_index |= length.is_some();
                cells.push(
                    length.clone().map_or(Cell::Value(id), |length| self.list(id, length, false)),
                );
            }
        } else if spelt.is_none()
            && pattern!(r"(?:integer|string|integer number|of test cases) ?$").is_match(words)
        {
            cells.push(Cell::Value(self.variable(None, words, None)));
        }
        for id in cells.iter().filter_map(Cell::id) {
            self.apply_adjectives(id, words, matches!(cells[0], Cell::List { .. }));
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

    /// Reads the kinds of query that a sentence gives, as "`1 x y`: add y" or "in the format `? x`".
    fn branches(&mut self, text: &str) -> Option<String> {
        let (mut left, mut has_any) = (text.to_owned(), false);
        for found in pattern!(r"@[qnxe]\d+(?: @[vqxe]\d+)*").find_iter(text) {
            let (before, after) = (&text[..found.start()], &text[found.end()..]);
            let is_introduced = pattern!(r"(?:^|^(?:query |type )+(?:of type )?@n\d+ ?[:—] |\b(?:format|forms?|as|is either):? )$").is_match(before)
                || has_any && pattern!(r"(?:\bor|,) $").is_match(before);
            if !is_introduced
                || !pattern!(r"^(?:$|[.,:;]| [—(]| (?:or\b|mean|denot|if|for))").is_match(after)
            {
                continue;
            }
            let sources = self.sentence.pieces_in(found.as_str()).into_iter().map(
                |(kind, piece)| match piece.source.split_once(' ') {
                    _ if kind != 'q'
                        || piece.source.starts_with(|it: char| it.is_ascii_digit()) =>
                    {
                        piece.source.clone()
                    }
                    Some((word, rest)) => format!("\\texttt{{{word}}} {rest}"),
                    None => format!("\\texttt{{{}}}", piece.source),
                },
            );
            let row = formula::row(&sources.collect::<Vec<_>>().join(" ")).unwrap_or_default();
            let ([(Expr::Number(word) | Expr::Text(word), _), names @ ..], Some(branch)) =
                (&row[..], self.next_branch())
            else {
                continue;
            };
            let Some(names) = names.iter().map(|it| it.0.name()).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut cells = vec![Cell::Word(word.clone())];
            cells.extend(
                names
                    .into_iter()
                    .map(|name| Cell::Value(self.variable(Some(name), "", Some(branch)))),
            );
            add_branch(&mut self.waiting()?.body, vec![Item::Line(cells)]);
            (left, has_any, self.is_description) =
                (left.replacen(found.as_str(), USED, 1), true, true);
        }
        has_any.then_some(left)
    }

    /// Whether the sentence gave kinds of query. Nothing else of it is read.
    pub(super) fn is_branch_alone(&mut self, sentence: &Sentence) -> bool {
        self.sentence = sentence.clone();
        self.branches(&sentence.text).is_some()
    }
}
