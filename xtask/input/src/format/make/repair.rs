//! Meets a condition on letters by changing them, where drawing again would hardly ever do.

use crate::format::model::expr::{Expr, NodeId, Op, Relation};
use crate::format::run::eval::Evaluated;
use crate::format::run::values::Values;
use crate::shape::{Random, RandomSource};

const MAX_CHANGES: usize = 60;

/// Whether anything was changed. That may have broken an earlier rule.
pub fn repair(values: &mut Values, condition: &Expr, random: &mut Random) -> bool {
    if values.holds(condition) {
        return false;
    }
    let args = &condition.args;
    match condition.op {
        Op::And => {
            // Twice, since a count may change the cell that another part has set.
            (0..4).fold(false, |changed, at| changed | repair(values, &args[at % 2], random))
        }
        Op::Or => {
            let first = random.index(2);
            repair(values, &args[first], random) || repair(values, &args[1 - first], random)
        }
        Op::CompareText(comparison) => (0..2).rev().any(|side| {
            set_letter(values, comparison, &args[side], &args[1 - side], random).is_some()
        }),
        Op::Compare(_) => change_count(values, condition, random).is_some(),
        _ => false,
    }
}

fn text_of(values: &Values, expr: &Expr) -> Option<Vec<u8>> {
    if let Evaluated::Text(text) = values.evaluate(expr)? { Some(text.to_vec()) } else { None }
}

fn put(values: &mut Values, (at, column): (usize, usize), letter: u8) -> Option<u8> {
    let mut text = values.entries[at].text()?.to_vec();
    let old = std::mem::replace(text.get_mut(column)?, letter);
    values.overwrite(at, text.into());
    Some(old)
}

/// For `g[y][x] == "."` and its like.
fn set_letter(
    values: &mut Values,
    comparison: Relation,
    cell: &Expr,
    other: &Expr,
    random: &mut Random,
) -> Option<()> {
    let (Op::Letter, [string, column]) = (&cell.op, &cell.args[..]) else { return None };
    let (id, at) = match string.op {
        Op::Name(id) => (id, values.start(id)?),
        Op::At(id) => (id, values.element(id, values.number(&string.args[0])?)?),
        _ => return None,
    };
    let column = usize::try_from(values.number(column)?).ok()?.checked_sub(1)?;
    let field = values.model.field(id)?;
    let (alphabet, other) = (field.alphabet()?, text_of(values, other)?);
    let letter = match (comparison, &other[..]) {
        (Relation::Equal, &[letter]) if alphabet.allows(letter) => letter,
        (Relation::Equal, _) => return None,
        _ => (0..20).map(|_| random.one_of(&alphabet.letters)).find(|&it| other != [it])?,
    };
    // A letter that stands once changes places instead.
    let rows =
        (values.start(id)?..values.entries.len()).filter(|&row| values.entries[row].node() == id);
    let mut places = rows.filter_map(|row| {
        Some((row, values.entries[row].text()?.iter().position(|&it| it == letter)?))
    });
    let place = if field.once().contains(&letter) { places.next() } else { None };
    let old = put(values, (at, column), letter)?;
    place.and_then(|place| put(values, place, old));
    Some(())
}

/// For `count(s, "1") == k` and its like: adds or removes the letter until the sides agree.
fn change_count(values: &mut Values, condition: &Expr, random: &mut Random) -> Option<()> {
    let mut counted = Vec::new();
    condition.visit(&mut |expr| {
        let Op::Fold(_, parts) = &expr.op else { return };
        counted.extend(parts.iter().filter(|part| matches!(part.term.op, Op::Occurrences)));
    });
    let fold = *counted.get(random.index(counted.len().max(1)))?;
    let [letter] = text_of(values, &fold.term.args[1])?[..] else { return None };
    let start = values.start(fold.root)?;
    let gap = |values: &Values| {
        Some(values.number(&condition.args[0])?.abs_diff(values.number(&condition.args[1])?))
    };
    let (mut adds, mut divisor, mut before) = (random.one_in(2), 1, gap(values)?);
    for _ in 0..MAX_CHANGES {
        let changes = u64::try_from(before / divisor).unwrap_or(u64::MAX).max(1);
        flip(values, (fold.driver, start), letter, adds, changes, random)?;
        let Some(after) = gap(values).filter(|_| !values.holds(condition)) else { break };
        if after >= before {
            (adds, divisor) = (!adds, (divisor * 2).min(4));
        }
        before = after;
    }
    Some(())
}

/// Makes `changes` random letters of a field's strings, from an index of the entries on, into `letter` or into others.
fn flip(
    values: &mut Values,
    (id, start): (NodeId, usize),
    letter: u8,
    adds: bool,
    mut changes: u64,
    random: &mut Random,
) -> Option<()> {
    let mut others = values.model.field(id)?.alphabet()?.letters.clone();
    others.retain(|&other| other != letter);
    if others.is_empty() || !values.model.field(id)?.alphabet()?.letters.contains(&letter) {
        return None;
    }
    let may_change = |it: u8| if adds { others.contains(&it) } else { it == letter };
    let rows =
        (start..values.entries[start].end(start)).filter(|&at| values.entries[at].node() == id);
    let rows: Vec<_> =
        rows.filter_map(|at| Some((at, values.entries[at].text()?.to_vec()))).collect();
    let mut left = rows.iter().flat_map(|row| &row.1).filter(|&&it| may_change(it)).count() as u64;
    for (at, mut text) in rows {
        for it in text.iter_mut().filter(|it| may_change(**it)) {
            if random.below(left) < changes {
                *it = if adds { letter } else { random.one_of(&others) };
                changes -= 1;
            }
            left -= 1;
        }
        values.overwrite(at, text.into());
    }
    Some(())
}
