//! Writes one field: its name, its kind and its properties.

use super::Writer;
use super::range::Side;
use crate::formula::Expr;
use crate::model::{Cell, GraphFact, Id, Place};

/// Of letters or digits in a row, from which on they are written as `a-e`.
const SHORTEST_RUN: usize = 5;

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    let printable = text.chars().filter(|it| it.is_ascii_graphic() || *it == ' ');
    printable.collect::<String>().replace('\\', "\\\\").replace('"', "\\\"")
}

fn alphabet(letters: &str) -> String {
    let mut seen = String::new();
    letters.chars().for_each(|letter| seen.extend(Some(letter).filter(|&it| !seen.contains(it))));
    let runs = seen.as_bytes().chunk_by(|one, next| {
        one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() && one + 1 == *next
    });
    let written = |run: &[u8]| match run {
        [first, .., last] if run.len() >= SHORTEST_RUN => {
            format!("{}-{}", *first as char, *last as char)
        }
        _ => escaped(&String::from_utf8_lossy(run)).replace('-', "\\-"),
    };
    format!("\"{}\"", runs.map(written).collect::<String>())
}

impl Writer<'_> {
    /// It is in scope afterwards.
    pub(super) fn field(&mut self, cell: &Cell) -> String {
        let (id, length, is_joined) = match cell {
            Cell::Word(word) if word.parse::<u32>().is_ok_and(|it| it.to_string() == *word) => {
                return word.clone();
            }
            Cell::Word(word) => return quoted(word),
            Cell::Value(id) => (*id, None, false),
            Cell::List { id, length, is_joined } => {
                (*id, Some(length), *is_joined != self.flips_spacing)
            }
        };
        self.names[id] = self.new_name(id);
        self.is_list[id] = length.is_some();
        let (name, count) = (self.names[id].clone(), length.map(|length| self.count(length)));
        let field = match (count, self.input.variables[id].characters().filter(|_| is_joined)) {
            (Some(count), Some(letters)) => {
                self.is_list[id] = false;
                self.use_bounds(id);
                format!("{name}: string({}, {count})", alphabet(&letters))
            }
            (Some(count), None) => match self.parents(id, &count) {
                Some(children) => format!("{name}: parents({children})"),
                None => format!("{name}[{count}]: {}", self.values(id, length)),
            },
            (None, _) => format!("{name}: {}", self.values(id, None)),
        };
        self.scope.push(id);
        field
    }

    /// The statement's own, in lower case unless that is taken.
    fn new_name(&self, id: Id) -> String {
        let variable = &self.input.variables[id];
        let own: String = format!("{}{}", variable.base, variable.suffix)
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .collect();
        let own = match (variable.is_nameless(), variable.is_text) {
            (true, true) => "s".into(),
            (true, false) => "a".into(),
            _ => own,
        };
        let numbered = (2..).map(|number| format!("{}{number}", own.to_lowercase()));
        let mut names = [own.to_lowercase(), own.clone()].into_iter().chain(numbered);
        names
            .find(|name| self.scope.iter().all(|&other| self.names[other] != *name))
            .unwrap_or_default()
    }

    /// The children's range, if the list is one of parents in any order.
    fn parents(&mut self, id: Id, count: &str) -> Option<String> {
        let has_tree = self.input.graph.iter().any(|it| it.0 == GraphFact::Tree);
        let vertices = count
            .strip_suffix("-1")
            .filter(|_| has_tree && self.input.variables[id].index_shift == 1)?;
        let range = [Side::Low, Side::High].map(|side| self.bound_as_text(id, side));
        let is_of_vertices =
            range[0].as_deref() == Some("1") && range[1].as_deref() == Some(vertices);
        if is_of_vertices || range[1].as_ref().is_some_and(|it| it.starts_with('i')) {
            self.use_graph_facts(&[GraphFact::Tree]);
        }
        if !is_of_vertices {
            return None;
        }
        self.use_bounds(id);
        Some(format!("2..={vertices}"))
    }

    fn values(&mut self, id: Id, length: Option<&Expr>) -> String {
        let variable = &self.input.variables[id];
        let mut text = if !variable.choices.is_empty() {
            self.choices(id)
        } else if variable.is_text {
            let name = self.names[id].clone();
            let letters = variable.alphabet.as_deref().map(alphabet);
            let letters = letters
                .unwrap_or_else(|| self.lack(format!("the characters of {name} were not found")));
            format!("string({letters}, {})", self.range(id))
        } else if let Some(places) = variable.places {
            self.decimal_range(id, places)
        } else if variable.is_real {
            self.lack(format!("the decimal places of {} were not found", self.names[id]))
        } else if let Some(length) =
            length.filter(|_| variable.is_permutation && self.bound(id, Side::High, 0).is_none())
        {
            format!("1..={}", self.count(length))
        } else {
            self.range(id)
        };
        let properties = [
            (variable.is_prime, " prime"),
            (variable.is_distinct || variable.is_permutation, " distinct"),
            (variable.is_sorted, " sorted"),
        ];
        text.extend(properties.into_iter().filter(|it| it.0).map(|it| it.1));
        text.extend(variable.times.map(|times| format!(" times {times}")));
        text
    }

    fn choices(&mut self, id: Id) -> String {
        let view = self.in_range_of(id, Place::default());
        let choice = |(first, last): &(Expr, Option<Expr>)| match last {
            Some(last) => Some(format!("{}..={}", self.text(first, view)?, self.text(last, view)?)),
            None => self.text(first, view),
        };
        let choices: Option<Vec<_>> = self.input.variables[id].choices.iter().map(choice).collect();
        choices.map_or_else(
            || self.lack(format!("the choices for {} were not understood", self.names[id])),
            |it| it.join(" | "),
        )
    }
}
