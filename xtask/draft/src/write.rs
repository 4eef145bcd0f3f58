//! Writes the model as a format, and says what it could not put into one.

mod decimal;
mod expression;
mod field;
mod graph;
mod range;

use crate::formula::{Expr, Function, Relation};
use crate::model::{Cell, Id, Input, Item, Repeat};
use crate::sentence::running;

pub struct Written {
    pub lines: Vec<String>,
    pub checks: Vec<String>,
    /// Every line has its fields, and every field its bounds.
    pub is_complete: bool,
}

struct Writer<'a> {
    input: &'a Input,
    /// A row of characters is taken to have spaces where its layout has none, and the other way round.
    flips_spacing: bool,
    /// The variables that can be named here, in order.
    scope: Vec<Id>,
    /// What the format calls each variable, and which are lists.
    names: Vec<String>,
    is_list: Vec<bool>,
    is_condition_used: Vec<bool>,
    /// Each condition that a variable's range says already.
    in_ranges: Vec<(usize, Id)>,
    is_graph_fact_used: Vec<bool>,
    depth: usize,
    written: Written,
}

pub fn format(input: &Input, flips_spacing: bool) -> Written {
    let count = input.variables.len();
    let mut writer = Writer {
        input,
        flips_spacing,
        scope: Vec::new(),
        names: vec![String::new(); count],
        is_list: vec![false; count],
        is_condition_used: vec![false; input.conditions.len()],
        in_ranges: Vec::new(),
        is_graph_fact_used: vec![false; input.graph.len()],
        depth: 0,
        written: Written { lines: Vec::new(), checks: input.checks.clone(), is_complete: true },
    };
    writer.items(&input.items);
    if input.items.is_empty() {
        writer.lack("no rule found what the lines of the input hold".into());
    }
    let conditions = input.conditions.iter().map(|it| &it.sentence).zip(&writer.is_condition_used);
    let facts = input.graph.iter().map(|it| &it.1).zip(&writer.is_graph_fact_used);
    let unused =
        conditions.chain(facts).filter(|(sentence, is_used)| !**is_used && !sentence.is_empty());
    writer.written.checks.extend(unused.map(|(sentence, _)| sentence.clone()));
    writer.written
}

impl Writer<'_> {
    fn push(&mut self, line: String) {
        self.written.lines.push("    ".repeat(self.depth) + &line);
    }

    /// Gives what stands in the format for the missing part.
    fn lack(&mut self, what: String) -> String {
        self.written.checks.push(what);
        self.written.is_complete = false;
        "?".into()
    }

    fn count(&mut self, count: &Expr) -> String {
        let text = self.text(count, self.at_top());
        text.unwrap_or_else(|| self.lack("a count was not understood".into()))
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Line(cells) => {
                    let (line, conditions) = self.line(cells);
                    std::iter::once(line).chain(conditions).for_each(|line| self.push(line));
                }
                Item::Repeat(repeat) => self.repeat(repeat),
                Item::Either(branches) => self.either(branches),
            }
        }
    }

    /// The line of fields, and the conditions that follow it.
    fn line(&mut self, cells: &[Cell]) -> (String, Vec<String>) {
        let (mut fields, mut conditions) = (Vec::new(), Vec::new());
        for cell in cells {
            fields.push(self.field(cell));
            if let Some(id) = cell.id() {
                conditions.extend(self.conditions_on(id));
                conditions.extend(self.letter_counts(id));
                conditions.extend(self.totals(&[id], false));
            }
        }
        (fields.join(", "), conditions)
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let (count, outer) = (self.count(&repeat.count), self.scope.len());
        let is_distinct =
            variables(&repeat.body).iter().any(|&id| self.input.variables[id].has_distinct_rounds);
        let is_distinct = is_distinct && !repeat.is_of_tests;
        if !self.graph(repeat, &count, is_distinct) && !self.table(repeat, &count) {
            let word = if repeat.is_of_tests { "tests" } else { "repeat" };
            self.push(format!("{word} {count}{} {{", if is_distinct { " distinct" } else { "" }));
            self.depth += 1;
            self.items(&repeat.body);
            if repeat.body.is_empty() {
                let lack =
                    self.lack(format!("no rule found what each of the {count} rounds holds"));
                self.push(lack);
            }
            self.depth -= 1;
            self.push("}".into());
            self.scope.truncate(outer);
        }
        let inner = variables(&repeat.body);
        self.totals(&inner, repeat.is_of_tests).into_iter().for_each(|line| self.push(line));
    }

    /// Rows that are all alike are a table or a grid. Says whether they were.
    fn table(&mut self, repeat: &Repeat, height: &str) -> bool {
        let ([Item::Line(cells)], false) = (&repeat.body[..], repeat.is_of_tests) else {
            return false;
        };
        let [cell] = &cells[..] else { return false };
        let Some(id) = cell.id() else { return false };
        if matches!(cell, Cell::List { length, .. } if length.parts().contains(&&running())) {
            return false;
        }
        let variable = &self.input.variables[id];
        let (used, checks) = (self.is_condition_used.clone(), self.written.checks.len());
        let (is_complete, field) = (self.written.is_complete, self.field(cell));
        let has_conditions =
            !self.conditions_on(id).is_empty() || variable.is_sorted || variable.is_permutation;
        let (name, rest) = field.split_at(field.find([':', '[']).unwrap_or(0));
        let row = rest
            .strip_prefix(": string(")
            .and_then(|it| it.strip_suffix(')'))
            .and_then(|it| it.rsplit_once("\", "));
        let line = match row {
            _ if has_conditions || variable.has_distinct_rounds => None,
            Some((letters, width)) if !width.contains("..") => {
                Some(format!("{name}: grid({height}, {width}, {letters}\")"))
            }
            _ => rest.starts_with('[').then(|| format!("{name}[{height}]{rest}")),
        };
        self.scope.pop();
        let Some(line) = line else {
            (self.is_condition_used, self.written.is_complete) = (used, is_complete);
            self.written.checks.truncate(checks);
            return false;
        };
        self.push(line);
        self.letter_counts(id).into_iter().for_each(|line| self.push(line));
        // Its name stays taken, though a condition cannot use it as one value.
        self.is_list[id] = true;
        self.scope.push(id);
        self.conditions_on(id).into_iter().for_each(|line| self.push(line));
        true
    }

    fn either(&mut self, branches: &[Vec<Item>]) {
        if let [only] = branches {
            self.written.checks.push("only one kind of query was found".into());
            return self.items(only);
        }
        for (at, branch) in branches.iter().enumerate() {
            let (outer, start) = (self.scope.len(), self.written.lines.len());
            self.items(branch);
            let lines: Vec<_> =
                self.written.lines.drain(start..).map(|it| it.trim().to_owned()).collect();
            let word = if at == 0 { "either" } else { "or" };
            self.push(format!(
                "{word} {{ {} }}",
                lines.join("; ").replace("{;", "{").replace("; }", " }")
            ));
            self.scope.truncate(outer);
        }
    }

    /// The conditions with no sum that have become known with `id`, and are no part of its range.
    fn conditions_on(&mut self, id: Id) -> Vec<String> {
        let mut lines = Vec::new();
        for at in self.conditions_about(id) {
            let condition = &self.input.conditions[at];
            if has_sum(&condition.left)
                || has_sum(&condition.right)
                || self.in_ranges.contains(&(at, id))
            {
                continue;
            }
            let view = self.as_element(id, condition.place);
            let Some([left, right]) = self.sides(at, view) else { continue };
            let is_own = |word: &str| word == self.names[id];
            let names_it = |side: &String| {
                side.split(|it: char| !it.is_ascii_alphanumeric() && it != '[').any(is_own)
            };
            let line = match self.is_list[id] && (names_it(&left) || names_it(&right)) {
                // No element may break it.
                true => format!(
                    "require sum({left} {} {right}) == 0",
                    sign(opposite(condition.relation))
                ),
                false => format!("require {left} {} {right}", sign(condition.relation)),
            };
            lines.extend(Some(line).filter(|line| !lines.contains(line)));
            self.is_condition_used[at] = true;
        }
        lines
    }

    /// The conditions on sums of `inner`, whose list or repeat has just ended.
    fn totals(&mut self, inner: &[Id], is_of_tests: bool) -> Vec<String> {
        let has_tests =
            self.input.items.iter().any(|it| matches!(it, Item::Repeat(it) if it.is_of_tests));
        let is_list_alone = matches!(inner, [id] if self.scope.last() == Some(id));
        if is_list_alone && !self.is_list[inner[0]] {
            return Vec::new();
        }
        let mut lines = Vec::new();
        for at in inner.iter().flat_map(|&id| self.conditions_about(id)).collect::<Vec<_>>() {
            let condition = &self.input.conditions[at];
            let is_due = is_of_tests || !(condition.is_overall && has_tests);
            if self.is_condition_used[at]
                || !is_due
                || !has_sum(&condition.left) && !has_sum(&condition.right)
            {
                continue;
            }
            if let Some([left, right]) = self.sides(at, self.over(inner, condition.place)) {
                lines.push(format!("require {left} {} {right}", sign(condition.relation)));
                self.is_condition_used[at] = true;
            }
        }
        lines
    }

    fn letter_counts(&mut self, id: Id) -> Vec<String> {
        let mut lines = Vec::new();
        for (letter, relation, count) in &self.input.variables[id].counts {
            let (letter, count) = (field::quoted(&letter.to_string()), self.count(count));
            lines.push(format!(
                "require count({}, {letter}) {} {count}",
                self.names[id],
                sign(*relation)
            ));
        }
        lines.dedup();
        lines
    }
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
        Relation::Equal | Relation::In => "==",
        Relation::Unequal => "!=",
    }
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Less => Relation::AtLeast,
        Relation::AtMost => Relation::Greater,
        Relation::Greater => Relation::AtMost,
        Relation::AtLeast => Relation::Less,
        Relation::Equal | Relation::In => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
    }
}

fn has_sum(expr: &Expr) -> bool {
    expr.parts().iter().any(|part| matches!(part, Expr::Call(Function::Sum, _)))
}

fn variables(items: &[Item]) -> Vec<Id> {
    let of_item = |item: &Item| match item {
        Item::Line(cells) => cells.iter().filter_map(Cell::id).collect(),
        Item::Repeat(repeat) => variables(&repeat.body),
        Item::Either(branches) => branches.iter().flat_map(|branch| variables(branch)).collect(),
    };
    items.iter().flat_map(of_item).collect()
}
