//! What the rules on strings share: which strings are meant, and the characters that a phrase names.

use super::Reader;
use crate::formula::{Expr, Function, Name, Relation};
use crate::model::Id;
use crate::pattern::pattern;
use crate::sentence::Sentence;

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";

impl Reader {
    /// The strings that the sentence is about: those that it declares or names, or else the latest.
    pub(super) fn strings(&self) -> Option<Vec<Id>> {
        let texts = |ids: &[Id]| {
            Some(
                ids.iter()
                    .copied()
                    .filter(|&id| {
                        self.input.variables[id].is_text
                            || self.input.variables[id]
                                .choices
                                .iter()
                                .any(|it| matches!(it.0, Expr::Text(_)))
                    })
                    .collect::<Vec<_>>(),
            )
            .filter(|it| !it.is_empty())
        };
        let first_names = pattern!("{NAMES}").find(&self.sentence.text);
        let is_subject = first_names.is_some_and(|it| {
            pattern!(r"^(?:(?:it is guaranteed|that|each|every|all|of|the|in|characters?|strings?|length|letters?) )*$")
                .is_match(&self.sentence.text[..it.start()])
        });
        let named = first_names.and_then(|it| self.named(it.as_str())).unwrap_or_default();
        let all: Vec<_> = (0..self.input.variables.len()).collect();
        let is_of_all = self.place.horizon.is_none()
            || pattern!(r"\b(?:strings|both)\b").is_match(&self.sentence.text);
        texts(&self.declared)
            .or_else(|| texts(&named))
            .or_else(|| Some(named).filter(|it| is_subject && !it.is_empty()))
            .or_else(|| texts(if is_of_all { &all } else { &self.latest }))
    }

    /// `|s|`, for a variable that is a string from now on.
    pub(super) fn length_of(&mut self, id: Id) -> Expr {
        let variable = &mut self.input.variables[id];
        variable.is_text = true;
        if variable.base.is_empty() {
            variable.base = format!("#{id}");
        }
        Expr::Call(Function::Abs, vec![self.input.name(id)])
    }

    /// In "a string of length n" with no n in the input, n is only a name for that length.
    pub(super) fn bound_length(&mut self, id: Id, relation: Relation, bound: Expr) {
        let length = self.length_of(id);
        let is_unknown =
            |name: &&Name| name.base.len() == 1 && self.input.namesakes(name).is_empty();
        match bound.name().filter(is_unknown).filter(|_| relation == Relation::Equal) {
            Some(name) if self.aliases.iter().all(|it| it.0 != *name) => {
                self.aliases.push((name.clone(), length))
            }
            _ => self.require(length, relation, bound),
        }
    }

    /// Gives it to a new string whose own sentence has no length.
    pub(super) fn take_told_length(&mut self) {
        if let [id] = self.declared[..]
            && self.input.variables[id].is_text
            && let Some(length) = self.told_length.take()
            && !self.input.is_bounded(id)
        {
            self.bound_length(id, Relation::Equal, self.input.name(length));
        }
    }

    /// Each bound is a placeholder.
    pub(super) fn bound_lengths(&mut self, bounds: &[(Relation, &str)]) -> Option<()> {
        for id in self.strings()? {
            for &(relation, bound) in bounds {
                self.bound_length(id, relation, self.sentence.value(bound)?);
            }
        }
        Some(())
    }

    pub(super) fn set_alphabet(&mut self, phrase: &str) -> Option<()> {
        let alphabet = self.alphabet(phrase)?;
        for id in self.strings()? {
            let variable = &mut self.input.variables[id];
            (variable.is_text, variable.alphabet) = (true, Some(alphabet.clone()));
        }
        Some(())
    }

    /// `None` if the phrase names no characters, or something that is none.
    pub(super) fn alphabet(&self, phrase: &str) -> Option<String> {
        // The n of "consists of n rows" is no letter.
        if self.named(phrase).is_some() && !pattern!("letter|character").is_match(phrase) {
            return None;
        }
        let mut letters = String::new();
        for found in pattern!(r"(@\w+)(?: (?:to|through) (@\w+))?").captures_iter(phrase) {
            let listed = self.characters(&found[1])?;
            letters += &match (listed.parse::<char>(), found.get(2)) {
                (Ok(first), Some(last)) => {
                    (first..=self.characters(last.as_str())?.parse().ok()?).collect()
                }
                _ => listed,
            };
        }
        // In "lowercase letters `a` and `b`" the words only say what kind those are.
        let has_own = |is_of_kind: fn(&char) -> bool| {
            letters.chars().any(|it| is_of_kind(&it))
                && !pattern!(r"(?:letters?|digits?),? (?:and|or)|, and (?:\w+ )*(?:letters|digits)")
                    .is_match(phrase)
        };
        let kinds = [
            (
                pattern!(r"lower|small").is_match(phrase) && !has_own(char::is_ascii_lowercase),
                LOWER.into(),
            ),
            (
                pattern!(r"upper|capital").is_match(phrase) && !has_own(char::is_ascii_uppercase),
                LOWER.to_uppercase(),
            ),
            (phrase.contains("digit") && !has_own(char::is_ascii_digit), "0123456789".into()),
            (pattern!(r"zeroe?s (?:and|or|and/or) ones").is_match(phrase), "01".into()),
            (
                pattern!(r"brackets|bracket sequence|parentheses").is_match(phrase)
                    && letters.is_empty(),
                "()".into(),
            ),
        ];
        let named: String = kinds.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        Some(named + &letters).filter(|all| !all.is_empty())
    }

    /// Those that a placeholder lists.
    fn characters(&self, placeholder: &str) -> Option<String> {
        let listed = self.sentence.pieces_in(placeholder).first()?.1.source.split(", ");
        listed.map(|it| it.parse::<char>().ok().filter(char::is_ascii_graphic)).collect()
    }

    /// For the strings whose characters only the story gives.
    pub(super) fn find_alphabets(&mut self, story: &[Sentence]) {
        let phrase = pattern!(
            r"(binary) string|(?:consist\w*(?: only)? of|string of) (?:{VALUE} )?({LETTERS})"
        );
        for sentence in story {
            self.sentence = sentence.clone();
            let found = phrase.captures(&sentence.text);
            let alphabet = found.and_then(|it| {
                if it.get(1).is_some() { Some("01".into()) } else { self.alphabet(&it[2]) }
            });
            for variable in
                self.input.variables.iter_mut().filter(|it| it.is_text && it.choices.is_empty())
            {
                variable.alphabet = variable.alphabet.take().or(alphabet.clone());
            }
        }
    }
}
