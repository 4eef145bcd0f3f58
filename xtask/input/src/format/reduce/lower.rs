//! The passes that make values simpler.

use std::collections::BTreeMap;

use super::reducer::Reducer;
use crate::format::model::Alternative;
use crate::format::model::expr::{Bytes, NodeId};
use crate::format::run::values::{Entry, Value};
use crate::format::study::role::Purpose;

/// With more values than this, they are only lowered in large groups.
const MAX_VALUES_ONE_BY_ONE: usize = 600;
const MAX_GROUPS: usize = 16;

/// Afterwards no value of a short input can be the simplest, or one less, alone or with its equals.
pub fn all(reducer: &mut Reducer) -> bool {
    let comparable_fields = comparable_fields(reducer);
    let mut helped = ranks(reducer, &comparable_fields[0]);
    for (id, _) in reducer.spec.model.fields() {
        helped |= runs(reducer, id);
    }
    if reducer.weight.tokens_and_letters.0 + reducer.weight.tokens_and_letters.1
        <= MAX_VALUES_ONE_BY_ONE
    {
        for fields in &comparable_fields {
            helped |= ranks(reducer, fields) | together(reducer, fields);
        }
        helped |= equals(reducer) | equal_strings(reducer) | letters(reducer);
        let mut at = 0;
        while at < reducer.best.entries.len() {
            helped |= number(reducer, &[at]) | word(reducer, at) | branch(reducer, at);
            at += 1;
        }
    }
    helped
}

/// Sets of fields whose numbers may matter only in comparison: all that are neither sizes nor
/// positions, each of those alone, and each ceiling with what stays under it.
fn comparable_fields(reducer: &Reducer) -> Vec<Vec<NodeId>> {
    let fields = || reducer.spec.model.fields().map(|(id, _)| id);
    let is_plain = |&id: &NodeId| {
        let role = reducer.spec.roles[id];
        matches!(role.purpose, Purpose::Value | Purpose::Ceiling)
            && !role.is_index
            && reducer.spec.widest[id].width() > 5
    };
    let with_indices = |id: NodeId| {
        let is_under =
            |other: NodeId| reducer.editor.links[other].index.is_some_and(|index| index.0 == id);
        fields().filter(|&other| other == id || is_under(other)).collect()
    };
    let all = fields().filter(is_plain).collect();
    [all].into_iter().chain(fields().filter(is_plain).map(with_indices)).collect()
}

/// The indices and the numbers of some fields.
fn numbers_of(reducer: &Reducer, fields: &[NodeId]) -> Vec<(usize, i128)> {
    let own =
        reducer.best.entries.iter().enumerate().filter(|(_, entry)| fields.contains(&entry.node()));
    own.filter_map(|(at, entry)| Some((at, entry.number()?))).collect()
}

/// Keeps only the order and the signs of the values.
fn ranks(reducer: &mut Reducer, fields: &[NodeId]) -> bool {
    let numbers = numbers_of(reducer, fields);
    let mut sorted: Vec<_> = numbers.iter().map(|it| it.1).chain([0]).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |number| sorted.partition_point(|&it| it < number) as i128;
    reducer
        .try_values(numbers.iter().map(|&(at, number)| (at, Value::Number(rank(number) - rank(0)))))
}

/// Keeps the ratios of the values, or their differences.
fn together(reducer: &mut Reducer, fields: &[NodeId]) -> bool {
    let mut helped = false;
    for divisor in [1_000_000, 1000, 10, 7, 5, 3, 2] {
        let divided = |(at, number): (usize, i128)| (at, Value::Number(number / divisor));
        while reducer.try_values(numbers_of(reducer, fields).into_iter().map(divided)) {
            helped = true;
        }
    }
    // The largest values go down by as much each, for two of them, for three, and so on.
    for count in 2..=MAX_GROUPS {
        let mut numbers = numbers_of(reducer, fields);
        numbers.sort_by_key(|&(_, number)| std::cmp::Reverse(number.unsigned_abs()));
        if let Some(largest) = numbers.get(..count).filter(|it| it[count - 1].1.unsigned_abs() > 9)
        {
            helped |= number(reducer, &largest.iter().rev().map(|it| it.0).collect::<Vec<_>>());
        }
    }
    helped
}

/// Makes runs of a field's values the simplest: all of them, then halves, and so on.
fn runs(reducer: &mut Reducer, id: NodeId) -> bool {
    let Some(field) = reducer.spec.model.field(id) else { return false };
    if reducer.spec.roles[id].is_size() && field.alphabet().is_none()
        || reducer.spec.model.graph_of_vertex(id).is_some()
    {
        return false;
    }
    let simplest = |entry: &Entry| match (&field.choices[0], entry.text()) {
        (Alternative::Letters(alphabet, _), Some(text)) => {
            let plain = |&letter: &u8| {
                if field.once().contains(&letter) { letter } else { alphabet.letters[0] }
            };
            Value::Text(text.iter().map(plain).collect())
        }
        (Alternative::Word(word), _) => Value::Text(word.clone()),
        _ => Value::Number(0),
    };
    let mut helped = false;
    for groups in (0..).map(|power| 1 << power).take_while(|&groups| groups <= MAX_GROUPS) {
        for group in 0..groups {
            let entries = &reducer.best.entries;
            let all: Vec<_> = (0..entries.len())
                .filter(|&at| entries[at].node() == id && entries[at].value().is_some())
                .collect();
            let run = all.chunks(all.len().div_ceil(groups).max(2)).nth(group).unwrap_or_default();
            let values: Vec<_> = run.iter().map(|&at| (at, simplest(&entries[at]))).collect();
            helped |= reducer.try_values(values);
        }
    }
    helped
}

fn equals(reducer: &mut Reducer) -> bool {
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, entry) in reducer
        .best
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| !reducer.spec.roles[entry.node()].is_size())
    {
        if let Some(number) =
            entry.number().filter(|_| reducer.spec.widest[entry.node()].width() > 5)
        {
            groups.entry((reducer.spec.roles[entry.node()].is_index, number)).or_default().push(at);
        }
    }
    groups
        .values()
        .filter(|group| group.len() > 1)
        .fold(false, |helped, group| helped | number(reducer, group))
}

/// Cuts a string short wherever it stands.
fn equal_strings(reducer: &mut Reducer) -> bool {
    let mut groups: BTreeMap<Bytes, Vec<usize>> = BTreeMap::new();
    for (at, entry) in reducer.best.entries.iter().enumerate() {
        if let Some(text) = entry.text().filter(|text| text.len() > 1) {
            groups.entry(text.clone()).or_default().push(at);
        }
    }
    groups.iter().filter(|(_, group)| group.len() > 1).any(|(text, group)| {
        [&text[..1], &text[1..], &text[..text.len() - 1]]
            .into_iter()
            .any(|part| reducer.try_values(group.iter().map(|&at| (at, Value::Text(part.into())))))
    })
}

/// Moves the number at the first index toward zero, and those at the others by as much.
fn number(reducer: &mut Reducer, indices: &[usize]) -> bool {
    let numbers: Option<Vec<_>> =
        indices.iter().map(|&at| reducer.best.entries.get(at)?.number()).collect();
    let Some(numbers) = numbers else { return false };
    let (original, length) = (numbers[0], reducer.best.entries.len());
    let origin = reducer.spec.widest[reducer.best.entries[indices[0]].node()].nearest(0);
    let (sign, mut high) =
        (if original < origin { -1 } else { 1 }, original.saturating_sub(origin).saturating_abs());
    let mut set = |distance: i128| {
        let moved = |number: &i128| {
            number.saturating_add((origin + sign * distance).saturating_sub(original))
        };
        reducer.best.entries.len() == length
            && reducer.try_values(
                indices.iter().copied().zip(numbers.iter().map(moved).map(Value::Number)),
            )
    };
    if (0..high.min(4)).any(&mut set) || sign < 0 && set(-high) {
        return true;
    }
    // Short and round numbers read best, and if no neighbour fails then halving would be in vain.
    let rounds = (1..39).map(|power| 10_i128.pow(power) - origin.saturating_abs());
    let mut helped = false;
    if let Some(round) = rounds.take_while(|&it| it < high).filter(|&it| it > 3).find(|&it| set(it))
    {
        (high, helped) = (round, true);
    }
    while high > 9
        && let Some(shorter) =
            [high / 10, high % 10_i128.pow(high.ilog10())].into_iter().find(|&it| set(it))
    {
        (high, helped) = (shorter, true);
    }
    let Some(below) = [high / 2, high - 1, high - 2].into_iter().find(|&it| it > 3 && set(it))
    else {
        return helped;
    };
    let mut low = 4;
    high = below;
    while low < high {
        let middle = low + (high - low) / 2;
        if set(middle) { high = middle } else { low = middle + 1 }
    }
    true
}

fn word(reducer: &mut Reducer, at: usize) -> bool {
    let field = reducer
        .best
        .entries
        .get(at)
        .filter(|entry| entry.value().is_some())
        .and_then(|entry| reducer.spec.model.field(entry.node()));
    field.iter().flat_map(|field| &field.choices).any(|choice| match choice {
        Alternative::Word(word) => reducer.try_values([(at, Value::Text(word.clone()))]),
        Alternative::Numbers(range) => {
            range.low.constant().is_some_and(|low| reducer.try_values([(at, Value::Number(low))]))
        }
        Alternative::Letters(..) => false,
    })
}

/// Turns each letter into an early one: everywhere at once, and then place by place.
fn letters(reducer: &mut Reducer) -> bool {
    let (mut helped, mut at) = (false, 0);
    while let Some(entry) = reducer.best.entries.get(at) {
        let alphabet = reducer.spec.model.field(entry.node()).and_then(|field| field.alphabet());
        for column in 0..entry.text().filter(|_| alphabet.is_some()).map_or(0, |text| text.len()) {
            for &new in alphabet.iter().flat_map(|alphabet| &alphabet.letters).take(3) {
                let Some(text) = reducer
                    .best
                    .entries
                    .get(at)
                    .and_then(Entry::text)
                    .filter(|it| column < it.len())
                else {
                    break;
                };
                let (mut text, entries) = (text.to_vec(), &reducer.best.entries);
                let old = std::mem::replace(&mut text[column], new);
                let swap = |&letter: &u8| {
                    if letter == old {
                        new
                    } else if letter == new {
                        old
                    } else {
                        letter
                    }
                };
                let swapped = (0..entries.len()).filter_map(|at| {
                    Some((at, Value::Text(entries[at].text()?.iter().map(swap).collect())))
                });
                let swapped: Vec<_> = swapped.collect();
                helped |= reducer.try_values([(at, Value::Text(text.into()))])
                    || reducer.try_values(swapped);
            }
        }
        at += 1;
    }
    helped
}

fn branch(reducer: &mut Reducer, at: usize) -> bool {
    let branches = reducer.editor.branches(&reducer.best, at);
    (0..branches).any(|branch| reducer.try_edit(|editor, best| editor.switch(best, at, branch)))
}
