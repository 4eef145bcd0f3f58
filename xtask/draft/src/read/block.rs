//! Reads a layout that is printed as a block, as AtCoder's is.

use super::Reader;
use crate::formula::{self, Expr, Name};
use crate::model::{Cell, Item, Repeat, Variable, plain_index};
use crate::sentence::running;

/// The most lines that one round of a layout has.
const LONGEST_ROUND: usize = 3;

#[derive(Clone, PartialEq)]
enum Entry {
    Value(Name),
    /// Its name has the indices that stay the same along it.
    List {
        name: Name,
        run: Run,
        is_joined: bool,
    },
    Word(String),
}

/// The indices from a first to a last.
#[derive(Clone, PartialEq)]
pub struct Run {
    pub count: Expr,
    /// The first index, less one.
    pub shift: i128,
}

/// `None` is a line of dots.
type Row = Option<Vec<Entry>>;

/// The run between two names that differ in one index, and which index that is.
pub fn run_between(first: &Name, last: &Name) -> Option<(Run, usize)> {
    let pairs = first.indices.iter().zip(&last.indices);
    let mut differing = pairs.enumerate().filter(|(_, (one, other))| one != other);
    let (at, (from, to)) = differing.next().filter(|_| first.base == last.base)?;
    let shift = from.small()? - 1;
    Some((Run { count: to.clone().plus(-shift), shift }, at))
}

fn row(line: &str) -> Option<Row> {
    let mut cells = formula::row(line)?.into_iter().peekable();
    let mut entries: Vec<Entry> = Vec::new();
    let mut is_joined = false;
    while let Some((cell, is_spaced)) = cells.next() {
        match cell {
            Expr::Dots if entries.is_empty() => return Some(None),
            Expr::Dots => {
                let last = cells.next()?.0.name()?.clone();
                let is_of_list = |entry: &Entry| matches!(entry, Entry::Value(name) if name.base == last.base && !name.indices.is_empty());
                let start =
                    entries.iter().rposition(|entry| !is_of_list(entry)).map_or(0, |at| at + 1);
                let Entry::Value(mut name) = entries.drain(start..).next()? else { return None };
                // `A_1 … A_{N-1} A_N`
                let last = cells
                    .next_if(|it| it.0.name().is_some_and(|it| it.base == last.base))
                    .and_then(|it| it.0.name().cloned())
                    .unwrap_or(last);
                let (run, at) = run_between(&name, &last)?;
                name.indices.remove(at);
                entries.push(Entry::List { name, run, is_joined: is_joined || !is_spaced });
            }
            Expr::Name(name) => {
                is_joined = !is_spaced && !entries.is_empty();
                entries.push(Entry::Value(name));
            }
            Expr::Number(word) | Expr::Text(word) => entries.push(Entry::Word(word)),
            _ => return None,
        }
    }
    Some(Some(entries))
}

impl Entry {
    fn name(&self) -> Option<&Name> {
        if let Self::Value(name) | Self::List { name, .. } = self { Some(name) } else { None }
    }
}

/// Whether two stretches of lines have the same names in the same places.
fn are_alike(one: &[Row], other: &[Row]) -> bool {
    let bases = |row: &Row| {
        Some(row.as_ref()?.iter().map(|it| it.name().map(|it| it.base.clone())).collect::<Vec<_>>())
    };
    one.len() == other.len()
        && one.iter().zip(other).all(|(one, other)| one.is_some() && bases(one) == bases(other))
}

impl Reader {
    /// The first block is the input. A later one is a test case, or a kind of query.
    pub(super) fn block(&mut self, lines: &[String]) {
        let rows: Option<Vec<Row>> = lines.iter().map(|line| row(line)).collect();
        let starts_with_word = |row: &Row| matches!(row.as_deref(), Some([Entry::Word(_), ..]));
        if lines.len() > 1 && rows.as_ref().is_some_and(|rows| rows.iter().all(starts_with_word)) {
            return lines.chunks(1).for_each(|line| self.block(line));
        }
        let is_branch = rows.as_ref().and_then(|rows| rows.first()).is_some_and(starts_with_word);
        let branch = is_branch.then(|| self.next_branch()).flatten();
        let items = rows.and_then(|rows| self.items(&rows, branch));
        let is_first = self.input.items.is_empty();
        match (items, self.waiting().map(|repeat| &mut repeat.body)) {
            (Some(items), _) if is_first => self.input.items = items,
            (Some(items), Some(body)) if is_branch => add_branch(body, items),
            (Some(items), Some(body)) if body.is_empty() => *body = items,
            _ => self.input.checks.push(format!("the layout {}", lines.join(" / "))),
        }
    }

    /// The number that the next kind of query gets, if any is awaited.
    pub(super) fn next_branch(&mut self) -> Option<usize> {
        let body = &self.waiting().filter(|repeat| !repeat.is_of_tests)?.body;
        Some(if let [Item::Either(branches)] = &body[..] { branches.len() } else { 0 })
    }

    fn items(&mut self, rows: &[Row], branch: Option<usize>) -> Option<Vec<Item>> {
        let Some(dots) = rows.iter().position(Option::is_none) else {
            return Some(rows.iter().flatten().map(|row| self.line(row, None, branch)).collect());
        };
        let (before, after) = (&rows[..dots], &rows[dots + 1..]);
        if let Some((start, triangle, end)) = self.triangle(before, after) {
            let first = self.items(&before[..start], branch)?;
            return Some(
                first
                    .into_iter()
                    .chain([triangle])
                    .chain(self.items(&after[end..], branch)?)
                    .collect(),
            );
        }
        let fits = |&length: &usize| {
            length <= dots
                && after.get(..length).is_some_and(|it| are_alike(it, &before[dots - length..]))
        };
        let length = (1..=LONGEST_ROUND).find(fits)?;
        let rounds_before =
            before.rchunks(length).take_while(|it| are_alike(it, &after[..length])).count();
        let rounds_after =
            after.chunks(length).take_while(|it| are_alike(it, &after[..length])).count();
        let (start, end) = (dots - rounds_before * length, rounds_after * length);
        let (first, last) = (&before[start..start + length], &after[end - length..end]);
        let name_of = |round: &[Row]| round[0].as_ref()?.iter().find_map(|it| it.name().cloned());
        let (run, _) = run_between(&name_of(first)?, &name_of(last)?)?;

        let mut items = self.items(&before[..start], branch)?;
        let stands_for = name_of(first)?.base.to_lowercase();
        let is_of_tests = stands_for.contains("case") || stands_for.contains("test");
        let is_placeholder = is_of_tests
            || ["query", "event", "operation"].contains(&&*stands_for)
            || stands_for == "op" && first[0].as_ref()?.len() == 1;
        let pairs = first.iter().flatten().zip(last.iter().flatten()).filter(|_| !is_placeholder);
        let body =
            pairs.map(|(first, last)| self.line(last, Some((first, run.shift)), branch)).collect();
        items.push(Item::Repeat(Repeat { count: run.count, body, is_of_tests }));
        items.extend(self.items(&after[end..], branch)?);
        Some(items)
    }

    /// Rows around the dots that grow from one value, or shrink to one. With the rows before its
    /// start, and those up to its end.
    fn triangle(&mut self, before: &[Row], after: &[Row]) -> Option<(usize, Item, usize)> {
        let base = &after.first()?.as_ref()?.first()?.name()?.base;
        let is_of_it = |row: &&Row| {
            row.as_ref().is_some_and(|row| {
                row.iter().all(|it| it.name().is_some_and(|it| it.base == *base))
            })
        };
        let start = before.len() - before.iter().rev().take_while(is_of_it).count();
        let end = after.iter().take_while(is_of_it).count();
        let (first, last) =
            (before.get(start)?.as_deref()?, after.get(end.checked_sub(1)?)?.as_deref()?);
        let (count, length) = match (first, last) {
            ([Entry::Value(top)], [Entry::List { run, .. }]) if top.indices.len() == 2 => {
                (&run.count, running())
            }
            ([Entry::List { run, .. }], [Entry::Value(tip)]) if tip.indices.len() == 2 => {
                (&run.count, run.count.clone().plus(1).with('-', running()))
            }
            _ => return None,
        };
        let id = self.input.declare(Variable {
            base: base.clone(),
            has_index: true,
            ..Variable::default()
        });
        let body = vec![Item::Line(vec![Cell::List { id, length, is_joined: false }])];
        Some((start, Item::Repeat(Repeat { count: count.clone(), body, is_of_tests: false }), end))
    }

    /// A line of the last round comes with that of the first, and the shift of the rounds' index.
    fn line(
        &mut self,
        row: &[Entry],
        first: Option<(&Vec<Entry>, i128)>,
        branch: Option<usize>,
    ) -> Item {
        let cell = |(at, entry): (usize, &Entry)| {
            let Some(name) = entry.name() else {
                return Cell::Word(if let Entry::Word(word) = entry {
                    word.clone()
                } else {
                    String::new()
                });
            };
            let earlier = first.and_then(|(row, _)| row[at].name()).unwrap_or(name);
            let fixed =
                name.indices.iter().zip(&earlier.indices).filter(|(one, other)| one == other);
            let suffix =
                fixed.filter_map(|(index, _)| plain_index(index)).filter(|it| *it != "i").collect();
            let (index_shift, has_index) = (first.map_or(0, |it| it.1), !name.indices.is_empty());
            let variable = Variable {
                base: name.base.clone(),
                suffix,
                has_index,
                index_shift,
                branch,
                ..Variable::default()
            };
            match entry {
                Entry::List { run, is_joined, .. } => {
                    let id = self.input.declare(Variable {
                        has_index: true,
                        index_shift: run.shift,
                        ..variable
                    });
                    Cell::List { id, length: without_indices(&run.count), is_joined: *is_joined }
                }
                _ => Cell::Value(self.input.declare(variable)),
            }
        };
        Item::Line(row.iter().enumerate().map(cell).collect())
    }
}

/// The last row of `K_N A_{N,1} … A_{N,K_N}` stands for any.
fn without_indices(length: &Expr) -> Expr {
    match length {
        Expr::Name(name) if name.indices.iter().any(|it| it.small().is_none()) => {
            Expr::Name(Name { base: name.base.clone(), indices: vec![running()] })
        }
        _ => length.clone(),
    }
}

pub fn add_branch(body: &mut Vec<Item>, branch: Vec<Item>) {
    match &mut body[..] {
        [Item::Either(branches)] => branches.push(branch),
        _ => body.push(Item::Either(vec![branch])),
    }
}
