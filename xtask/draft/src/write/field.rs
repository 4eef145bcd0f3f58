//! Writes one field, with the bounds that the conditions give it.

use super::{Writer, has_sum};
use crate::formula::{Expr, Function, Name, Relation};
use crate::model::{Cell, GraphFact, Id, Place};
use crate::pattern::pattern;

/// A bound may come through so many later variables, as that of `a` does in `a ≤ b ≤ c ≤ 9`.
const LONGEST_DETOUR: usize = 4;
/// Of letters or digits in a row, from which on they are written as `a-e`.
const SHORTEST_RUN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

pub struct Bound {
    value: Expr,
    /// How far inside the value the bound lies: 1 for a `<`.
    inset: i128,
    place: Place,
    /// The condition that says just this.
    source: Option<usize>,
}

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

    /// Notes that its range says all that the conditions behind its bounds do.
    pub(super) fn use_bounds(&mut self, id: Id) {
        for source in [Side::Low, Side::High]
            .map(|side| self.bound(id, side, 0)?.source)
            .into_iter()
            .flatten()
        {
            self.is_condition_used[source] = true;
            self.in_ranges.push((source, id));
        }
    }

    /// Of its numbers, or of its strings' lengths.
    fn range(&mut self, id: Id) -> String {
        self.use_bounds(id);
        let [low, high] = [(Side::Low, "lower"), (Side::High, "upper")].map(|(side, word)| {
            let text = self.bound_as_text(id, side);
            text.unwrap_or_else(|| {
                self.lack(format!("no {word} bound of {} was found", self.names[id]))
            })
        });
        if self.input.is_flat
            && pattern!(r"^2(?:[1-3]\d|[56][0-3])$").is_match(&high)
            && high != "250"
        {
            self.written.checks.push(format!(
                "the bound {high} of {} may be 2^{}",
                self.names[id],
                &high[1..]
            ));
        }
        let is_open = self
            .bound(id, Side::High, 0)
            .is_some_and(|it| it.inset == 1 && it.value.small().is_none());
        match high.strip_suffix("-1").filter(|_| is_open) {
            _ if low == high && low != "?" => {
                if low[1..].contains('-') && !self.input.variables[id].is_text {
                    format!("({low})")
                } else {
                    low
                }
            }
            Some(end) => format!("{low}..{end}"),
            None => format!("{low}..={high}"),
        }
    }

    pub(super) fn bound_as_text(&self, id: Id, side: Side) -> Option<String> {
        let Bound { value, inset, place, .. } = self.bound(id, side, 0)?;
        let text = self.text(
            &value.plus(if side == Side::Low { inset } else { -inset }),
            self.in_range_of(id, place),
        )?;
        // For `p_2, …, p_n`, the statement's `i - 1` is the format's `i`.
        Some(text.replace("i+1-1", "i"))
    }

    /// The first bound that can be written here. `detours` counts the later variables passed through.
    pub(super) fn bound(&self, id: Id, side: Side, detours: usize) -> Option<Bound> {
        let variable = &self.input.variables[id];
        let (mut indirect, mut by_total) = (None, None);
        for at in self.conditions_about(id) {
            let condition = &self.input.conditions[at];
            let (place, inset) =
                (condition.place, i128::from(condition.relation == Relation::Less));
            let is_it = |name: &Name| {
                self.input.meant(name, place).contains(&id) && self.is_whole(name, id)
            };
            let is_own = |expr: &Expr| match expr {
                Expr::Call(Function::Abs, inner) if variable.is_text => {
                    inner[0].name().is_some_and(is_it)
                }
                _ => expr.name().is_some_and(is_it) && !variable.is_text,
            };
            let (left, right) = (&condition.left, &condition.right);
            let value = match (condition.relation, side, left) {
                (Relation::Unequal, ..) => continue,
                (Relation::Equal, ..) | (_, Side::High, _) if is_own(left) => right.clone(),
                (Relation::Equal, ..) | (_, Side::Low, _) if is_own(right) => left.clone(),
                (_, Side::High, Expr::Call(Function::Abs, inner)) if is_own(&inner[0]) => {
                    right.clone()
                }
                (_, Side::Low, Expr::Call(Function::Abs, inner)) if is_own(&inner[0]) => {
                    Expr::Call(Function::Negate, vec![right.clone()])
                }
                (_, Side::High, _) if left.parts().into_iter().any(is_own) && is_growing(left) => {
                    let bound = Bound { value: right.clone(), inset, place, source: None };
                    by_total =
                        by_total.or(self.text(right, self.in_range_of(id, place)).map(|_| bound));
                    continue;
                }
                _ => continue,
            };
            if !has_sum(&value) && self.text(&value, self.in_range_of(id, place)).is_some() {
                return Some(Bound {
                    value,
                    inset,
                    place,
                    source: Some(at).filter(|_| detours == 0),
                });
            }
            let later = value.name().or_else(|| {
                value
                    .names()
                    .first()
                    .copied()
                    .filter(|_| matches!(value, Expr::Call(Function::Abs, _)))
            });
            let later = later.and_then(|name| {
                self.input.meant(name, place).into_iter().find(|&other| other > id)
            });
            let further = later
                .filter(|_| detours < LONGEST_DETOUR && indirect.is_none())
                .and_then(|it| self.bound(it, side, detours + 1));
            indirect = indirect.or(further.map(|it| Bound { inset: it.inset + inset, ..it }));
        }
        let least = variable
            .least
            .or(variable.is_text.then_some(1))
            .or(variable.is_permutation.then_some(1))
            .filter(|_| side == Side::Low);
        let least = least.map(|it| Bound {
            value: Expr::number(it),
            inset: 0,
            place: Place::default(),
            source: None,
        });
        indirect.or(by_total).or(least)
    }

    /// `a_i` is all of a list, and `a_1` only an element.
    fn is_whole(&self, name: &Name, id: Id) -> bool {
        let is_element = |index: &Expr| {
            index.small().is_some()
                || index.name().is_none_or(|it| {
                    it.base != "i" && it.base != "j" && !self.input.namesakes(it).is_empty()
                })
        };
        !self.input.variables[id].suffix.is_empty() || !name.indices.iter().any(is_element)
    }
}

/// Whether it is a sum or a product, so that a bound on it bounds each of its positive parts.
fn is_growing(expr: &Expr) -> bool {
    expr.parts().iter().all(|part| {
        matches!(
            part,
            Expr::Name(_)
                | Expr::Binary(_, '+' | '*', _)
                | Expr::Call(Function::Sum | Function::Abs, _)
        )
    })
}
