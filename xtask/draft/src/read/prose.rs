//! Reads a layout that is told in sentences, as those of Codeforces and CSES are.

mod objects;
mod queries;

use super::{Reader, USED};
use crate::formula::{Expr, Name};
use crate::model::{Cell, Item, Repeat, Variable};
use crate::pattern::pattern;

const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// That which `words` start with.
pub(super) fn spelt_number(words: &str) -> Option<usize> {
    NUMBERS.iter().position(|number| words.starts_with(number)).map(|at| at + 2)
}

impl Reader {
    /// Adds to the layout what the sentence tells of it, and gives the words that are left.
    pub(super) fn declare(&mut self, text: &str) -> String {
        let text = self.open_lines(text);
        if let Some(left) = self.branches(&text).or_else(|| self.branch_by_type(&text)) {
            return left;
        }
        self.declare_word(&text);
        let passive = pattern!(
            r"^(?:for each test case,? |then |next,? |[io]n (?:the|a) [\w ]*?line(?: of (?:each|the) (?:test case|input))?,? )*((?:\S+ ){1,3}{NAMES}) (?:(?:is|are) given|follows?)\b"
        );
        let text = passive.replace(&text, "the next line contains $1").into_owned();
        let verbs = pattern!(
            r"\b(?:contain(?:s|ing)?|consist(?:s|ing)? of|has|have|holds?|includes?|with|there (?:is|are)|(?:is|are|be) (?:given|described|represented|specified|defined)(?: [io]n an? \w+ line)?(?: (?:by|as|with))?|you are given|(?:the )?form(?:at)?|follows?|gives?|comes?|is)\b:? "
        );
        let is_about_lines = |before: &str| {
            pattern!(r"\b(?:lines?|input|test case|description|(?:first|second|third|last) one|of them|of these|of which|after this|then|next|row|each \w+|ith \w+)\b").is_match(before)
                && !pattern!(r"guaranteed|\bif\b|\bsum\b|^note|ith (?:character|symbol|number|integer|element)|each (?:character|symbol)|—").is_match(before)
        };
        for verb in verbs.find_iter(&text).filter(|verb| is_about_lines(&text[..verb.start()])) {
            let (before, after) = (&text[..verb.start()], &text[verb.end()..]);
            let is_weak = matches!(verb.as_str().trim(), "is" | "with" | "has" | "have");
            let has_noun = pattern!(r"^(?:\S+ ){0,4}(?:integer|number|string|pattern|character)")
                .is_match(after)
                && !after.starts_with("the number of");
            if (!is_weak || has_noun && pattern!("line|input|case|there").is_match(before))
                && let Some((cells, left)) = self.objects(after)
            {
                self.open_counted(before);
                let cells = self.one_for_each_line(cells);
                self.add_line(cells, before);
                self.is_description = true;
                self.open_tests(&text);
                self.note_counted(&left);
                return format!("{USED} {left}");
            }
        }
        text
    }

    /// Opens a repeat if the sentence counts lines, and then speaks of "each line" in their place.
    fn open_lines(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        let alike = pattern!(
            r"\b(?:next|following|consists of|are) (\w+|{VALUE}) lines(,? each\b| of {VALUE}| contain {VALUE} (?:\S+ )?\w+ each\b)"
        );
        let of_a_round = pattern!(
            r"^each (?:query|operation|description) (?:consists of|is \w+ (?:by|in|on)) (\w+|@n\d+) lines"
        );
        if let Some(found) = of_a_round.captures(&text) {
            self.lines_of_round = self.small_count(&found[1]).unwrap_or_default();
            self.is_description = true;
        } else if let Some(found) = alike.captures(&text)
            && let Some(count) = spelt_number(&found[1]).map(|it| Expr::number(it as i128)).or_else(|| self.sentence.value(&found[1]))
            && !text[found.get(2).map_or(0, |it| it.start())..].contains("test case")
        {
            self.open_counted(&text);
            self.open_repeat(count);
            text = format!("each line{}", &text[found.get(2).map_or(0, |it| it.start())..]);
            self.is_description = true;
        } else if let Some(found) = pattern!(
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
        pattern!(r"^each line of ({VALUE} (?:\S+ )?(?:characters|integers|numbers))")
            .replace(&text, "each line contains $1")
            .into()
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
            self.lines_of_round = 0;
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

    /// "The next n lines contain s_1, …, s_n" has one on each line, and is no table.
    fn one_for_each_line(&mut self, cells: Vec<Cell>) -> Vec<Cell> {
        let is_of_each = pattern!(r"\b(?:each|every|ith)\b").is_match(&self.sentence.text);
        let lists = self.sentence.pieces_in(&self.sentence.text);
        let is_flat = lists.iter().any(|(kind, list)| {
            *kind == 'l'
                && list.items().first().and_then(Expr::name).is_some_and(|it| it.indices.len() == 1)
        });
        match (&cells[..], self.waiting()) {
            ([Cell::List { id, length, .. }], Some(repeat))
                if is_flat && !is_of_each && !repeat.is_of_tests && repeat.count == *length =>
            {
                vec![Cell::Value(*id)]
            }
            _ => cells,
        }
    }

    /// "Each word consists of letters" may be all that is said of the lines of a repeat.
    fn declare_word(&mut self, text: &str) {
        let is_said = pattern!(r"^each (?:word|string)\b[^@]* consists of (?:only )?(?:characters|letters|lowercase|uppercase)").is_match(text);
        if is_said && self.awaits_lines() {
            let word = Cell::Value(self.variable(None, "string", None));
            self.add_line(vec![word], "");
        }
    }

    /// `meaning` has the words after a line's values, as in "— the number of games".
    fn note_counted(&mut self, meaning: &str) {
        let noun =
            pattern!(r"^[ ,:—]*(?:denoting )?the number of (\w+?)(?:ies|s)\b").captures(meaning);
        self.counted = match (&self.declared[..], noun) {
            ([id], Some(noun)) => Some((*id, noun[1].into())),
            _ => None,
        };
        let is_a_length =
            pattern!(r"^[ ,:—]*the length of (?:the )?(?:\w+ )?string(?: @v\d+)?\.?$")
                .is_match(meaning);
        if let ([id], true) = (&self.declared[..], is_a_length) {
            self.told_length = Some(*id);
        }
    }

    /// After the number of games, "each game is described by…" is a repeat.
    fn open_counted(&mut self, subject: &str) {
        let Some((id, noun)) = self.counted.take() else { return };
        let is_of_each = subject.contains(&format!("each {noun}"));
        if is_of_each && matches!(self.open_block().last(), Some(Item::Line(_))) {
            let count = self.input.name(id);
            let is_of_tests = id == 0 && self.input.variables[id].base.eq_ignore_ascii_case("t");
            self.open_block().push(Item::Repeat(Repeat { count, body: Vec::new(), is_of_tests }));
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
        let lines_of_round = self.lines_of_round.max(1);
        let block = self.open_block();
        match block.last_mut() {
            Some(Item::Repeat(repeat)) if repeat.body.len() < lines_of_round || is_of_a_round => {
                repeat.body.push(Item::Line(cells))
            }
            Some(Item::Repeat(repeat)) if is_said_again && repeat.body.iter().all(is_nameless) => {
                repeat.body = vec![Item::Line(cells)];
            }
            // "The next two lines contain s and t"
            _ if pattern!(r"(?:two|three|and (?:the )?(?:second|third|fourth)) lines")
                .is_match(subject) =>
            {
                block.extend(cells.into_iter().map(|cell| Item::Line(vec![cell])));
            }
            _ => block.push(Item::Line(cells)),
        }
    }
}
