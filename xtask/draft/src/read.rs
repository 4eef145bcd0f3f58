//! Reads the sections of a statement into a model, and keeps track of the words that it has used.

mod block;
mod conditions;
mod prose;
mod rules;
mod strings;

use std::collections::BTreeSet;

use regex_lite::Captures;

use crate::formula::{Expr, Name};
use crate::model::{GraphFact, Id, Input, Item, Place, Repeat};
use crate::pattern::pattern;
use crate::sentence::{self, Part, Sentence};
use crate::statement::Statement;
pub use rules::rule_names;

/// What a rule leaves in place of the words that it has used.
const USED: &str = "¤";
/// Words that add nothing to what a rule has read.
const FILLERS: &str = "a an the it is are be will that and also all each every for of in to this these its their \
    given input guaranteed note additionally additional furthermore moreover besides you may can assume always \
    holds hold satisfied satisfies here where test tests case cases file single one do please constraint \
    constraints on as well inclusive following then data respectively both neither any with there them over across";

#[derive(Default)]
pub struct Reader {
    input: Input,
    sentence: Sentence,
    place: Place,
    /// The variables that the present sentence declares, and those of the latest one that did.
    declared: Vec<Id>,
    latest: Vec<Id>,
    /// The present sentence tells what the input looks like, or what its values stand for.
    is_description: bool,
    speaks_of_tests: bool,
    /// Names that stand for something else: `n` for a string's length, or `p_{i+1}` for each `p`.
    aliases: Vec<(Name, Expr)>,
    /// The latest value that was called "the number of" something, with that noun.
    counted: Option<(Id, String)>,
    /// The value that was called "the length of the string", until a string comes.
    told_length: Option<Id>,
    /// What "each query consists of two lines" has said of the latest repeat.
    lines_of_round: usize,
    rules_used: BTreeSet<&'static str>,
}

pub fn input(statement: &Statement) -> (Input, BTreeSet<&'static str>) {
    let speaks_of_tests =
        pattern!(r"(?:each|every|multiple|several) test ?case").is_match(&statement.input);
    let mut reader = Reader { speaks_of_tests, ..Reader::default() };
    let (parts, story) =
        (sentence::parts(&statement.input, false), sentence::parts(&statement.story, false));
    let has_blocks = matches!(parts.iter().find(|part| matches!(part, Part::Block(_))), Some(Part::Block(rows)) if !rows.is_empty())
        && pattern!(r"(?i)standard input|following format").is_match(&statement.input);
    let mut rest = Vec::new();
    for part in parts {
        match part {
            Part::Block(rows) => reader.block(&rows),
            Part::Sentence(sentence) if has_blocks => rest.push(sentence),
            Part::Sentence(sentence) => reader.read(sentence, true),
        }
    }
    let story: Vec<_> = story.into_iter().filter_map(Part::sentence).collect();
    if has_blocks {
        rest.retain(|sentence| !reader.is_branch_alone(sentence));
    }
    if reader.awaits_lines() {
        story.iter().for_each(|sentence| _ = reader.is_branch_alone(sentence));
    }
    reader.place = Place::default();
    rest.into_iter().for_each(|sentence| reader.read(sentence, false));
    for part in sentence::parts(&statement.constraints, statement.has_lost_bullets) {
        match part {
            Part::Sentence(sentence) => reader.read(sentence, false),
            Part::Block(rows) => reader.input.checks.extend(rows),
        }
    }
    reader.consult(&story);

    let all = format!("{} {}", statement.story, statement.input).to_lowercase();
    reader.input.has_edges = pattern!(r"\b(?:edge|road|graph|flight|tree)s?\b").is_match(&all);
    reader.input.has_directions =
        pattern!(r"\b(?:directed|one-way|unidirectional)\b").is_match(&all);
    reader.input.is_flat = statement.is_flat;
    (reader.input, reader.rules_used)
}

impl Reader {
    /// With `may_declare`, it may add to the layout.
    fn read(&mut self, sentence: Sentence, may_declare: bool) {
        let (mut text, asides) = without_asides(&sentence.text);
        (self.sentence, self.is_description) = (sentence, false);
        self.declared.clear();
        self.place.branch = None;
        if may_declare {
            text = self.declare(&text);
            self.place.horizon = Some(self.input.variables.len());
        }
        if !self.declared.is_empty() {
            self.latest = self.declared.clone();
        }
        let is_description = self.is_description;
        let mut is_used_up = true;
        for aside in asides {
            let left = self.apply_rules(aside, true);
            is_used_up &= has_only_fillers(&left) || !has_alarm(&left);
        }
        let left = self.apply_rules(text, false);
        is_used_up &=
            has_only_fillers(&left) || (is_description || self.is_description) && !has_alarm(&left);
        self.take_told_length();
        if !is_used_up {
            self.input.checks.push(self.sentence.quoted());
        }
    }

    /// Takes from the story what the other sections have left open, and notes what it may restrict.
    fn consult(&mut self, story: &[Sentence]) {
        self.find_alphabets(story);
        let has_unordered_list = self
            .input
            .variables
            .iter()
            .any(|it| it.has_index && !it.is_distinct && !it.is_permutation && !it.is_text);
        for sentence in story {
            let (text, quoted) = (&sentence.text, sentence.quoted());
            let is_about_input =
                pattern!(r"\b(?:given|has|have|there (?:is|are)|consists?|gave|found)\b")
                    .is_match(text);
            let has_order =
                pattern!(r"\b(?:an?|two|the) permutations?\b|@v\d+ (?:pairwise )?distinct")
                    .is_match(text);
            // What is promised of a fraction is about the answer.
            let is_promise = pattern!(r"guaranteed|(?:may|can) assume").is_match(text)
                && !text.contains("irreducible fraction");
            let kinds = pattern!(r"(?:given|there is|have) an? ((?:(?:simple|connected|undirected|directed|weighted|unweighted|acyclic|and),? )+)graph").captures(text);
            if is_promise && !text.ends_with(':') {
                self.read(sentence.clone(), false);
            } else if is_promise || has_unordered_list && is_about_input && has_order {
                self.input.checks.push(quoted.clone());
            }
            let mut facts = kinds.map(|kinds| GraphFact::named_in(&kinds[1])).unwrap_or_default();
            facts.extend(
                (is_about_input && pattern!(r"\btree\b").is_match(text)).then_some(GraphFact::Tree),
            );
            self.input.graph.extend(facts.into_iter().map(|fact| (fact, String::new())));
            let may_restrict = pattern!(
                r"\b(?:simple|connected) (?:\w+ ){0,3}graph|graph is (?:simple|connected)|self-loop|multiple edges|at most one (?:\w+ )?(?:road|edge)|(?:reach|travel|get) [^.]*\bany\b|acyclic"
            );
            self.input
                .doubts_on_graph
                .extend((!is_promise && may_restrict.is_match(text)).then_some(quoted));
        }
    }

    /// The variables that the names in a part of the sentence mean. `None` if one means nothing.
    fn named(&self, part: &str) -> Option<Vec<Id>> {
        let each =
            |name: &Name| Some(self.input.meant(name, self.place)).filter(|ids| !ids.is_empty());
        let all: Option<Vec<_>> = self.sentence.names(part).iter().map(each).collect();
        all.map(|all| all.concat()).filter(|ids| !ids.is_empty())
    }

    /// The list that the next line goes into.
    fn open_block(&mut self) -> &mut Vec<Item> {
        let items = &mut self.input.items;
        if !matches!(items.last(), Some(Item::Repeat(tests)) if tests.is_of_tests) {
            return items;
        }
        match items.last_mut() {
            Some(Item::Repeat(tests)) => &mut tests.body,
            _ => unreachable!("it was matched above"),
        }
    }

    /// The first repeat that has no lines yet, or only kinds of query.
    fn waiting(&mut self) -> Option<&mut Repeat> {
        fn find(items: &mut [Item]) -> Option<&mut Repeat> {
            items.iter_mut().find_map(|item| match item {
                Item::Repeat(repeat) => match repeat.body[..] {
                    [] | [Item::Either(_)] => Some(repeat),
                    _ => find(&mut repeat.body),
                },
                _ => None,
            })
        }
        find(&mut self.input.items)
    }

    fn awaits_lines(&mut self) -> bool {
        self.waiting().is_some_and(|repeat| repeat.body.is_empty())
    }
}

/// Takes out the brackets that hold a condition, as in "an integer n (1 ≤ n ≤ 9)", or an explanation.
fn without_asides(text: &str) -> (String, Vec<String>) {
    let text = &*pattern!(r"(@q\d+) \([a-z ]+\)").replace_all(text, "$1");
    let aside = pattern!(
        r" ?\(+([^()]*{CONDITION}[^()]*|(?:(?:[a-z,'-]+|@[vq]\d+,?) ){2,}(?:[a-z]+|@q\d+)|{VALUE} (?:is|denotes) the length of[^()]*)\)+| \(([^()—]*{CONDITION}) (—)"
    );
    let asides = aside
        .captures_iter(text)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned()));
    let without =
        aside.replace_all(text, |found: &Captures| if found.get(3).is_some() { " —" } else { "" });
    (without.into(), asides.collect())
}

fn has_only_fillers(text: &str) -> bool {
    let mut words =
        text.split(|it: char| !it.is_ascii_alphanumeric() && it != '@').filter(|it| !it.is_empty());
    words.all(|word| FILLERS.split(' ').any(|filler| filler == word))
}

/// Whether a description has a word that may well restrict the input.
fn has_alarm(text: &str) -> bool {
    pattern!(
        r"@c|\b(?:guarantee|distinct\b|unique|pairwise|sorted|increasing|decreasing|ascending|descending|permutation|prime\b|coprime|even\b|odd\b|divisible|real\b|decimal|fraction|leading zero|balanced|regular|palindrom|convex|clockwise|no two|at least one|exactly one|valid\b|correct\b|followed by|either|if\b.*\bfollow|non-zero|nonzero|chronological|coincide|intersect\b|overlap)"
    )
    .is_match(&pattern!(r"number of (?:\w+ )?(?:distinct|unique)|(?:amount|count) of distinct|(?:size|length)s? of (?:the |a )?permutations?|in the permutations?|decimal (?:representation|notation)|prime factori|strictly (?:in|de)creasing sub").replace_all(text, ""))
}
