//! Parses the fields of a line.

use super::expression::{Type, Typed};
use super::parser::{Parsed, Parser};
use super::spelling;
use super::token::{Mistake, Symbol};
use crate::format::model::expr::{Arithmetic, Bytes, Expr, NodeId, Op};
use crate::format::model::interval::Interval;
use crate::format::model::{
    Alphabet, Alternative, Construct, Field, PoolSpec, PoolUse, ROOT, RangeExpr,
};
use crate::shape::{alphabet, unescaped};

/// Of a number of 128 bits, with its sign.
const SHORT_LENGTH: i128 = 40;

/// A range whose decimal places are not settled yet.
pub struct Range {
    low: Typed,
    high: Typed,
    has_end: bool,
}

impl Range {
    fn places(&self) -> Parsed<u32> {
        Ok(self.low.places()?.max(self.high.places()?))
    }

    fn scaled(self, places: u32) -> Parsed<RangeExpr> {
        let (low, high) = (self.low.scaled(places)?, self.high.scaled(places)?);
        Ok(RangeExpr { low, high: if self.has_end { high } else { high.plus(-1) } })
    }

    pub fn integers(self) -> Parsed<RangeExpr> {
        self.low.clone().integer().and(self.high.clone().integer())?;
        self.scaled(0)
    }
}

enum Written {
    Range(Box<Range>),
    Other(Alternative),
}

impl Parser<'_> {
    /// One line of the input.
    pub fn fields(&mut self) -> Parsed<()> {
        let first = self.model.nodes.len();
        loop {
            if self.is_at_tuple() {
                self.tuple()?;
            } else {
                let (start, field) = (self.at, self.field()?);
                self.add_to_line(start, field, self.model.nodes.len() == first)?;
            }
            if !self.take(",") {
                return Ok(());
            }
        }
    }

    /// Adds a field that was written from `start` on, with the `into` after it.
    pub fn add_to_line(&mut self, start: usize, field: Field, is_first: bool) -> Parsed<NodeId> {
        let takes_the_rest = field.alphabet().is_some_and(|alphabet| alphabet.allows(b' '));
        let (is_list, has_lines) = (field.length.is_some(), field.grid.is_some() || field.is_row);
        let id = self.add(start, Construct::Field(field))?;
        let is_grid = self.model.field(id).is_some_and(|field| field.grid.is_some());
        self.put_into_pool(&[id])?;
        let ends_line = self.end_field(id);
        let message = if has_lines && !(is_first && ends_line) {
            if is_grid { "a grid takes whole lines" } else { "a table takes whole lines" }
        } else if !is_grid && takes_the_rest && (is_list || !ends_line) {
            "a string that may have spaces must be the last value of its line"
        } else {
            return Ok(id);
        };
        Err(Mistake::new(self.since(start), message))
    }

    /// Notes whether the field is the last of its line, and says so.
    pub fn end_field(&mut self, id: NodeId) -> bool {
        let ends_line = self.peek() != Symbol::Sign(",");
        if let Construct::Field(field) = &mut self.model.nodes[id].kind {
            field.ends_line = ends_line;
        }
        ends_line
    }

    /// Whether the next tokens are `name:`, `name[…]:` or `[…]:`.
    pub fn is_at_label(&self) -> bool {
        let mut depth = 0;
        let skipped = usize::from(matches!(self.peek(), Symbol::Name(_)));
        for token in (skipped..).map(|count| self.ahead(count)) {
            match token {
                Symbol::Sign("[") => depth += 1,
                Symbol::Sign("]") if depth > 0 => depth -= 1,
                Symbol::Sign(":") => return true,
                Symbol::End | Symbol::Sign("\n" | ";") => break,
                _ if depth == 0 => break,
                _ => {}
            }
        }
        false
    }

    pub fn field(&mut self) -> Parsed<Field> {
        let mut field = Field::default();
        if self.is_at_label() {
            (field.name, field.length) = (self.new_name()?, self.length()?);
            if self.peek() == Symbol::Sign("[") {
                return Err(Mistake::new(self.span(), "a table takes whole lines"));
            }
            self.expect(":")?;
        }
        self.described(field)
    }

    /// What stands in square brackets, if they come next.
    pub fn length(&mut self) -> Parsed<Option<Expr>> {
        if !self.take("[") {
            return Ok(None);
        }
        let length = self.expression()?.integer()?;
        self.expect("]").map(|()| Some(length))
    }

    /// Adds to a field's name and length all that follows its colon.
    pub fn described(&mut self, mut field: Field) -> Parsed<Field> {
        let id: NodeId = self.model.nodes.len();
        field.series = self.repeat().unwrap_or(ROOT);
        if field.length.is_none() && self.take_call("grid") {
            return self.grid(Field { series: id, ..field });
        }
        if field.length.is_none() && self.take_call("parents") {
            return self.parents(Field { series: id, ..field });
        }
        if field.length.is_some() {
            (field.series, self.list) = (id, Some(id));
        }
        match self.take_access(1)? {
            Some((pool, access)) => {
                self.make_member(&mut field, PoolUse { pool, column: 0, access })
            }
            None => self.choices(&mut field)?,
        }
        self.list = None;
        self.properties(&mut field)?;
        Ok(field)
    }

    fn properties(&mut self, field: &mut Field) -> Parsed<()> {
        while let Symbol::Name(property @ ("distinct" | "sorted" | "prime" | "times")) = self.peek()
        {
            let (is_own_list, range) = (field.length.is_some() && !field.is_row, field.range());
            let is_short = |it: &RangeExpr| it.high.constant() <= Some(u64::MAX.into());
            let need = match property {
                "distinct" | "sorted" if field.series == ROOT => {
                    "a list, or a repeat around the field"
                }
                "sorted" if field.is_row => "a list, and this is a table",
                "sorted" if field.long.is_some() => "numbers that fit in 128 bits",
                "prime" if field.places > 0 || !range.is_some_and(is_short) => {
                    "one range of integers below 2^64"
                }
                "times" if !is_own_list || field.pool.is_some() || field.times.is_some() => {
                    "a list of its own values"
                }
                _ => "",
            };
            if !need.is_empty() {
                return Err(Mistake::new(self.span(), format!("`{property}` needs {need}")));
            }
            self.at += 1;
            match property {
                "distinct" => field.distinct = true,
                "sorted" => field.sorted = true,
                "prime" => field.prime = true,
                _ => {
                    field.times = Some((self.sum()?.integer()?, self.model.pools.len()));
                    let (scope, columns) = (field.series, vec![field.series]);
                    self.model.pools.push(PoolSpec { name: None, scope, columns });
                }
            }
        }
        Ok(())
    }

    fn parents(&mut self, field: Field) -> Parsed<Field> {
        let children = self.vertices("They are 2..=n, or 1..n if the root is 0.")?;
        self.expect(")")?;
        let vertices =
            RangeExpr { low: children.low.clone().plus(-1), high: children.high.clone() };
        // As `n - 1`, the shrinker can follow it.
        let length = children.high.with(Arithmetic::Subtract, vertices.low.clone());
        let choices = vec![Alternative::Numbers(vertices)];
        Ok(Field { length: Some(length), choices, is_parents: true, ..field })
    }

    pub fn take_call(&mut self, name: &str) -> bool {
        self.ahead(1) == Symbol::Sign("(") && self.take(name) && self.take("(")
    }

    fn choices(&mut self, field: &mut Field) -> Parsed<()> {
        let mut written = vec![self.choice()?];
        while self.take("|") {
            written.push(self.choice()?);
        }
        if let [Written::Range(range)] = &written[..]
            && [range.low.of, range.high.of].contains(&Type::Long)
        {
            return self.long_integer(field, range);
        }
        for choice in &written {
            if let Written::Range(range) = choice {
                field.places = field.places.max(range.places()?);
            }
        }
        if 10_u64.checked_pow(field.places).is_none() {
            return Err(Mistake::new(self.since(self.at - 1), "this has too many decimal places"));
        }
        for choice in written {
            field.choices.push(match choice {
                Written::Range(range) => Alternative::Numbers(range.scaled(field.places)?),
                Written::Other(choice) => choice,
            });
        }
        Ok(())
    }

    /// It is a string of digits to all that deals in sizes.
    fn long_integer(&self, field: &mut Field, range: &Range) -> Parsed<()> {
        let mut high = range.high.clone();
        if !range.has_end {
            let one = Typed { expr: Expr::number(1), of: Type::Number(0), span: high.span.clone() };
            high = high.with(Arithmetic::Subtract, one)?;
        }
        let bounds = RangeExpr { low: range.low.clone().any_integer()?, high: high.any_integer()? };
        let length = |bound: &Expr| match &bound.op {
            Op::Text(number) => number.len() as i128,
            Op::Name(id) | Op::At(id) => {
                let lengths = self
                    .model
                    .field(*id)
                    .filter(|it| it.long.is_some())
                    .and_then(|it| it.bounds().next());
                lengths.and_then(|it| it.high.constant()).unwrap_or(SHORT_LENGTH)
            }
            _ => bound.constant().map_or(SHORT_LENGTH, |it| it.to_string().len() as i128),
        };
        let longest = length(&bounds.low).max(length(&bounds.high));
        let lengths = RangeExpr { low: Expr::number(1), high: Expr::number(longest) };
        field.choices =
            vec![Alternative::Letters(Alphabet::new(b"0123456789".into(), b"-"), lengths)];
        field.long = Some(bounds);
        Ok(())
    }

    fn choice(&mut self) -> Parsed<Written> {
        if self.take_call("string") {
            let alphabet = Alphabet::new(self.letters()?, &[]);
            self.expect(",")?;
            let length = self.range()?.integers()?;
            self.expect(")")?;
            return Ok(Written::Other(Alternative::Letters(alphabet, length)));
        }
        if let (Symbol::Name(name @ ("tree" | "graph" | "grid")), Symbol::Sign("(")) =
            (self.peek(), self.ahead(1))
        {
            let message = format!("a {name} takes whole lines, and cannot be this field's value");
            return Err(Mistake::new(self.span(), message));
        }
        let neighbours = [self.token(self.at.wrapping_sub(1)), self.ahead(1)];
        if let Symbol::Quoted(quoted) = self.peek()
            && let Some(help) =
                spelling::of_word(&unescaped(quoted), !neighbours.contains(&Symbol::Sign("|")))
        {
            let message = "this is a word that always stands as it is";
            return Err(Mistake::new(self.span(), message).help(help));
        }
        let range = self.range()?;
        match &range.low.expr.op {
            _ if range.low.of == Type::Long => Ok(Written::Range(Box::new(range))),
            Op::Text(word) if range.low.span == range.high.span => {
                Ok(Written::Other(Alternative::Word(tidy_word(word, &range.low)?)))
            }
            Op::Text(_) => Err(Mistake::new(range.low.span, "expected a number, found a text")
                .help("One letter is string(\"a-z\", 1).")),
            _ => Ok(Written::Range(Box::new(range))),
        }
    }

    /// A single value is a range too.
    pub fn range(&mut self) -> Parsed<Range> {
        let (start, low) = (self.at, self.sum()?);
        let has_end = !self.take("..");
        if !has_end || self.take("..=") {
            return Ok(Range { low, high: self.sum()?, has_end });
        }
        let end = std::mem::replace(&mut self.at, start);
        let is_meant_as_range = self.is_range_with_a_dash() == Some(true);
        self.at = end;
        if is_meant_as_range {
            return Err(Mistake::new(low.span, "this is a subtraction, and so a single value")
                .help("A range is written 1..=100. To subtract, put it in brackets."));
        }
        Ok(Range { high: low.clone(), low, has_end })
    }

    /// `1-100`, `-5-5`, `0-n-1` and `l-r` are, but `10^9-1`, `n-1` and `100-a` are differences.
    fn is_range_with_a_dash(&mut self) -> Option<bool> {
        let totals = self.model.running_totals;
        let ends = self.product().ok().zip(self.take("-").then(|| self.sum().ok()).flatten());
        self.model.running_totals = totals;
        let (low, high) = ends?;
        let places = low.places().ok()?.max(high.places().ok()?);
        let (low, high) = (low.scaled(places).ok()?, high.scaled(places).ok()?);
        if let (Op::Name(low), Op::Name(high)) = (&low.op, &high.op) {
            let least = &self.model.field(*high)?.range()?.low;
            let starts_at_low = |it: &Expr| matches!(it.op, Op::Name(id) if id == *low);
            let is_above = matches!(least.op, Op::Arithmetic(Arithmetic::Add));
            return Some(starts_at_low(if is_above { &least.args[0] } else { least }));
        }
        let (low, high) = (low.constant()?, self.rough_bounds(&high)?);
        let is_one_below = low < -1000 && high.only_value() == Some(1);
        Some(high.high > low && (high.low >= low || low <= 2) && !is_one_below)
    }

    /// What an expression of numbers and of fields with a plain range may come to.
    fn rough_bounds(&self, expr: &Expr) -> Option<Interval> {
        match (&expr.op, &expr.args[..]) {
            (Op::Number(value), _) => Some(Interval::point(*value)),
            (Op::Arithmetic(arithmetic), [left, right]) => {
                Some(self.rough_bounds(left)?.apply(*arithmetic, self.rough_bounds(right)?))
            }
            (Op::Name(id), _) => {
                let range = self.model.field(*id)?.range()?;
                let high = range.high.constant().unwrap_or(i128::MAX);
                Some(Interval::new(range.low.constant().unwrap_or(1), high))
            }
            _ => None,
        }
    }

    fn grid(&mut self, field: Field) -> Parsed<Field> {
        let height = self.expression()?.integer()?;
        self.expect(",")?;
        let width = self.expression()?.integer()?;
        self.expect(",")?;
        let (span, letters) = (self.span(), self.letters()?);
        self.expect(")")?;
        let once = if self.take("once") { self.letters()? } else { Vec::new() };
        let once = Alphabet::new(once, &[]).letters;
        let alphabet = Alphabet::new(letters, &once);
        if alphabet.letters.is_empty() {
            return Err(Mistake::new(span, "expected a character that may stand more than once"));
        }
        let choices =
            vec![Alternative::Letters(alphabet, RangeExpr { low: width.clone(), high: width })];
        Ok(Field { length: Some(height), choices, grid: Some(once), ..field })
    }

    fn letters(&mut self) -> Parsed<Vec<u8>> {
        let Symbol::Quoted(quoted) = self.peek() else {
            return Err(self.expected("characters in quotes, such as \"a-z\""));
        };
        if quoted.is_empty() || !quoted.is_ascii() {
            return Err(Mistake::new(self.span(), "expected one or more ASCII characters")
                .help("A run has a plain hyphen: \"a-z\"."));
        }
        let letters = alphabet(quoted).map_err(|(first, last)| {
            let help = match first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() {
                true => "Put the lower one first.",
                false => "A minus sign is written \\-.",
            };
            Mistake::new(self.span(), format!("no characters run from {first} to {last}"))
                .help(help)
        })?;
        if let Some((message, help)) = spelling::of_alphabet(&unescaped(quoted)) {
            return Err(Mistake::new(self.span(), message).help(help));
        }
        self.at += 1;
        Ok(letters)
    }
}

fn tidy_word(word: &Bytes, written: &Typed) -> Parsed<Bytes> {
    if word.split(|&byte| byte == b' ').any(<[u8]>::is_empty) {
        let message = "expected a word, or words with single spaces between them";
        return Err(Mistake::new(written.span.clone(), message));
    }
    Ok(word.clone())
}
