//! Parses expressions, and checks what their operands are.

use super::parser::{Parsed, Parser, Ranging};
use super::token::{Mistake, Symbol};
use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op, Relation};
use crate::format::model::{Alternative, Field, Span, long};
use crate::shape::unescaped;

const MAX_NODES: usize = 300;
const SUMS: [(&str, Arithmetic); 2] = [("+", Arithmetic::Add), ("-", Arithmetic::Subtract)];
const PRODUCTS: [(&str, Arithmetic); 3] =
    [("*", Arithmetic::Multiply), ("/", Arithmetic::Divide), ("%", Arithmetic::Remainder)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// With this many decimal places.
    Number(u32),
    Truth,
    /// Made by `string` or `grid`.
    String,
    Word,
    /// A field that is at times a number and at times a text.
    Mixed(u32),
    /// An integer that is too long for 128 bits. Its value is its text.
    Long,
}

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub of: Type,
    pub span: Span,
}

impl Type {
    pub fn of(field: &Field) -> Self {
        let numbers =
            field.choices.iter().filter(|it| matches!(it, Alternative::Numbers(_))).count();
        match numbers {
            _ if field.long.is_some() => Self::Long,
            0 if field.alphabet().is_some() => Self::String,
            0 => Self::Word,
            _ if numbers == field.choices.len() => Self::Number(field.places),
            _ => Self::Mixed(field.places),
        }
    }

    fn may_be_text(self) -> bool {
        matches!(self, Self::String | Self::Word | Self::Mixed(_) | Self::Long)
    }
}

impl Typed {
    fn mistake(&self, message: &str) -> Mistake {
        Mistake::new(self.span.clone(), message)
    }

    pub fn places(&self) -> Parsed<u32> {
        match self.of {
            Type::Number(places) | Type::Mixed(places) => Ok(places),
            Type::Truth => Ok(0),
            Type::String | Type::Word => Err(self.mistake("expected a number, found a text")),
            Type::Long => Err(self.mistake("this is too long for a 128-bit integer").help(
                "A long integer can only be compared, or be a bound of a field with one range.",
            )),
        }
    }

    /// Long or not.
    pub fn any_integer(self) -> Parsed<Expr> {
        if self.of == Type::Long { Ok(self.expr) } else { self.integer() }
    }

    /// Its text, if it is a constant integer.
    fn digits(&self) -> Option<Vec<u8>> {
        match (&self.expr.op, self.of) {
            (Op::Number(number), Type::Number(0)) => Some(number.to_string().into_bytes()),
            (Op::Text(digits), Type::Long) => Some(digits.to_vec()),
            _ => None,
        }
    }

    fn long(digits: Vec<u8>, span: Span) -> Self {
        Self { expr: Expr::new(Op::Text(digits.into()), Vec::new()), of: Type::Long, span }
    }

    /// The number in units of `places`, which are at least its own.
    pub fn scaled(self, places: u32) -> Parsed<Expr> {
        match 10_i128.checked_pow(places - self.places()?) {
            Some(1) => Ok(self.expr),
            Some(scale) => Ok(self.expr.with(Arithmetic::Multiply, Expr::number(scale))),
            None => Err(self.mistake("this needs too many decimal places")),
        }
    }

    pub fn integer(self) -> Parsed<Expr> {
        match self.places()? {
            0 => Ok(self.expr),
            _ => Err(self.mistake("expected an integer, found a decimal")),
        }
    }

    pub fn truth(self) -> Parsed<Expr> {
        match self.of {
            Type::Truth => Ok(self.expr),
            _ => Err(self.mistake("expected a condition, such as `a < b`")),
        }
    }

    pub fn text(self) -> Parsed<Expr> {
        match self.of.may_be_text() {
            true => Ok(self.expr),
            false => Err(self.mistake("expected a text, found a number")),
        }
    }

    pub fn with(self, arithmetic: Arithmetic, other: Self) -> Parsed<Self> {
        let span = self.span.start..other.span.end;
        let short = self.expr.constant().zip(other.expr.constant());
        if short.and_then(|(left, right)| arithmetic.apply(left, right)).is_none()
            && let Some((left, right)) = self.digits().zip(other.digits())
            && let Some(digits) = long::apply(arithmetic, &left, &right)
        {
            return Ok(Self::long(digits, span));
        }
        let (left, right) = (self.places()?, other.places()?);
        let (left, right, places) = match arithmetic {
            Arithmetic::Multiply => (self.expr, other.expr, left + right),
            Arithmetic::Divide | Arithmetic::Power | Arithmetic::Gcd => {
                (self.integer()?, other.integer()?, 0)
            }
            _ => (self.scaled(left.max(right))?, other.scaled(left.max(right))?, left.max(right)),
        };
        let is_constant = left.constant().is_some() && right.constant().is_some();
        let expr = left.with(arithmetic, right);
        if is_constant && expr.constant().is_none() {
            let mistake = Mistake::new(span, "this has no value as a 128-bit integer");
            let is_fraction =
                matches!(&expr.args[..], [_, exponent] if exponent.constant() < Some(0));
            return Err(if is_fraction { mistake.help("Write 10^-6 as 1e-6.") } else { mistake });
        }
        Self::checked(expr, Type::Number(places), span)
    }

    pub fn compared(self, comparison: Relation, other: Self) -> Parsed<Expr> {
        if self.of == Type::Long || other.of == Type::Long {
            let args = vec![self.any_integer()?, other.any_integer()?];
            return Ok(Expr::new(Op::CompareLong(comparison), args));
        }
        let is_text = |it: &Self| matches!(it.of, Type::String | Type::Word);
        if is_text(&self) || is_text(&other) {
            let quote = |mistake: Mistake| mistake.help("A character stands in quotes: \"1\".");
            let args = vec![self.text().map_err(quote)?, other.text().map_err(quote)?];
            return Ok(Expr::new(Op::CompareText(comparison), args));
        }
        let op = match self.of.may_be_text() || other.of.may_be_text() {
            true => Op::CompareText(comparison),
            false => Op::Compare(comparison),
        };
        let places = self.places()?.max(other.places()?);
        Ok(Expr::new(op, vec![self.scaled(places)?, other.scaled(places)?]))
    }

    pub fn checked(expr: Expr, of: Type, span: Span) -> Parsed<Self> {
        if expr.nodes > MAX_NODES {
            let message = format!("an expression may have at most {MAX_NODES} parts");
            return Err(Mistake::new(span, message));
        }
        Ok(Self { expr, of, span })
    }
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Typed> {
        self.nested(|it| it.joined("||", Op::Or, |it| it.joined("&&", Op::And, Self::comparison)))
    }

    pub fn typed(&self, start: usize, op: Op, args: Vec<Expr>, of: Type) -> Parsed<Typed> {
        Typed::checked(Expr::new(op, args), of, self.since(start))
    }

    fn joined(
        &mut self,
        sign: &str,
        op: Op,
        part: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let (start, mut left) = (self.at, part(self)?);
        while self.take(sign) {
            while self.take("\n") {}
            let args = vec![left.truth()?, part(self)?.truth()?];
            left = self.typed(start, op.clone(), args, Type::Truth)?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed<Typed> {
        let (start, mut left) = (self.at, self.sum()?);
        let mut chain: Option<Typed> = None;
        while let Symbol::Sign(sign @ ("==" | "!=" | "<" | "<=" | ">" | ">=")) = self.peek() {
            self.at += 1;
            let right = self.sum()?;
            let link = match sign {
                "==" => left.compared(Relation::Equal, right.clone()),
                "!=" => left.compared(Relation::Unequal, right.clone()),
                "<" => left.compared(Relation::Less, right.clone()),
                "<=" => left.compared(Relation::AtMost, right.clone()),
                ">" => right.clone().compared(Relation::Less, left),
                _ => right.clone().compared(Relation::AtMost, left),
            }?;
            let expr = match chain {
                Some(chain) => Expr::new(Op::And, vec![chain.expr, link]),
                None => link,
            };
            chain = Some(Typed::checked(expr, Type::Truth, self.since(start))?);
            left = right;
        }
        Ok(chain.unwrap_or(left))
    }

    /// An expression with no comparison outside brackets.
    pub fn sum(&mut self) -> Parsed<Typed> {
        self.operations(&SUMS, Self::product)
    }

    pub fn product(&mut self) -> Parsed<Typed> {
        self.operations(&PRODUCTS, Self::unary)
    }

    fn operations(
        &mut self,
        signs: &[(&str, Arithmetic)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let mut left = operand(self)?;
        while let Some(&(_, arithmetic)) = signs.iter().find(|(sign, _)| self.take(sign)) {
            left = left.with(arithmetic, operand(self)?)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Typed> {
        let start = self.at;
        if self.take("-") {
            let zero = self.typed(start, Op::Number(0), Vec::new(), Type::Number(0))?;
            return zero.with(Arithmetic::Subtract, self.nested(Self::unary)?);
        }
        if self.take("!") {
            let operand = self.nested(Self::unary)?.truth()?;
            return self.typed(start, Op::Not, vec![operand], Type::Truth);
        }
        let mut base = self.atom()?;
        while self.take("[") {
            let args = vec![base.text()?, self.index()?];
            base = self.typed(start, Op::Letter, args, Type::Word)?;
        }
        match self.take("^") {
            true => base.with(Arithmetic::Power, self.nested(Self::unary)?),
            false => Ok(base),
        }
    }

    fn index(&mut self) -> Parsed<Expr> {
        let index = self.expression()?;
        if index.expr.constant().is_some_and(|index| index < 1) {
            return Err(index.mistake("positions count from 1"));
        }
        self.expect("]")?;
        index.integer()
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let (start, token) = (self.at, self.peek());
        if matches!(token, Symbol::End) || matches!(token, Symbol::Sign(sign) if sign != "(") {
            return Err(self.expected("a number, a name or a text"));
        }
        self.at += 1;
        match token {
            Symbol::Number { value, places } => {
                self.typed(start, Op::Number(value), Vec::new(), Type::Number(places))
            }
            Symbol::Long { digits, zeros } => {
                match long::shifted(digits.as_bytes(), zeros as usize) {
                    Some(digits) => Ok(Typed::long(digits, self.since(start))),
                    None => {
                        Err(Mistake::new(self.since(start), "a number may have 2 million digits"))
                    }
                }
            }
            Symbol::Quoted(quoted) => {
                let text = unescaped(quoted).into_iter().map(|(byte, _)| byte).collect();
                self.typed(start, Op::Text(text), Vec::new(), Type::Word)
            }
            Symbol::Name(name) if self.take("(") => self.call(start, name),
            Symbol::Name(name) => self.name(start, name),
            _ => {
                let inner = self.expression()?;
                self.expect(")")?;
                Ok(Typed { span: self.since(start), ..inner })
            }
        }
    }

    fn name(&mut self, start: usize, name: &str) -> Parsed<Typed> {
        let (span, named) = (self.since(start), self.named(name));
        let in_scope = named.iter().copied().find(|&id| self.reaches(id, self.block));
        if name == "i" && in_scope.is_none() {
            return self.position(start);
        }
        if let Some(id) = self.table_named(name)
            && let Some(of) = self.model.field(id).map(Type::of)
            && self.take("[")
        {
            let row = self.index()?;
            let args = vec![row, self.expect("[").and_then(|()| self.index())?];
            return self.typed(start, Op::At(id), args, of);
        }
        if self.pool_named(name).is_some() {
            return Err(Mistake::new(span, format!("expected one value, but `{name}` is a pool"))
                .help(format!("Write `x: in {name}`, len({name}) or count({name}, x).")));
        }
        let id = in_scope.or(named.first().copied());
        let Some((id, field)) = id.and_then(|id| Some((id, self.model.field(id)?))) else {
            let help = match name {
                "permutation" | "perm" => "A permutation is `p[n]: 1..=n distinct`.".into(),
                "string" | "str" | "char" => "A string is `string(\"a-z\", 1..=100)`.".into(),
                "int" | "integer" => "An integer is its range: `1..=1e9`.".into(),
                "tree" | "graph" => "Write `tree(1..=n)` or `graph(1..=n, m)` as a line.".into(),
                _ => format!("A field is named as in `{name}: 1..=9`, and a word is quoted."),
            };
            return Err(
                Mistake::new(span, format!("no earlier field is named `{name}`")).help(help)
            );
        };
        let (of, is_list) = (Type::of(field), field.length.is_some());
        let per_element = is_list && !self.take("[");
        if per_element || in_scope.is_none() {
            self.note_ranging(Ranging { field: id, per_element }, name, span)?;
        }
        let (op, args) = match (is_list, per_element) {
            (_, true) => (Op::Element(id), Vec::new()),
            (true, _) => (Op::At(id), vec![self.index()?]),
            _ => (Op::Name(id), Vec::new()),
        };
        self.typed(start, op, args, of)
    }

    fn note_ranging(&mut self, ranging: Ranging, name: &str, span: Span) -> Parsed<()> {
        let has_ended = !self.reaches(ranging.field, self.block);
        let Some(fold) = self.folds.last_mut() else {
            return Err(match has_ended {
                true => Mistake::new(span, format!("`{name}` ended with its block"))
                    .help(format!("Only sum, min, max and count can use it: sum({name}).")),
                false => Mistake::new(span, format!("expected one value, but `{name}` is a list"))
                    .help(format!("Write {name}[i], or use sum, min, max or count.")),
            });
        };
        fold.push(ranging);
        Ok(())
    }

    fn position(&self, start: usize) -> Parsed<Typed> {
        let series: Option<NodeId> = self.list.or(self.repeat());
        let op = match series {
            _ if !self.folds.is_empty() => Op::TermPosition,
            Some(series) => Op::Position(series),
            None => {
                let message = "`i` is a position, but there is no list or repeat around it";
                return Err(Mistake::new(self.since(start), message));
            }
        };
        self.typed(start, op, Vec::new(), Type::Number(0))
    }
}
