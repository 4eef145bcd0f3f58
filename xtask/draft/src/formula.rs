//! Parses a formula, in TeX or in the signs that a browser copies.

mod token;

pub use token::{Relation, TOUCHING};
use token::{Token, tokens};

const MAX_BYTES: usize = 1000;
const MAX_DEPTH: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(String),
    Name(Name),
    Text(String),
    Dots,
    Binary(Box<Expr>, char, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Gcd,
    /// A string's length too.
    Abs,
    Sum,
    Negate,
    Floor,
    Ceiling,
    Tuple,
    Set,
}

/// `1 ≤ a, b < n` has three groups, with a relation between each two.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub groups: Vec<Vec<Expr>>,
    pub relations: Vec<Relation>,
}

impl Expr {
    pub fn number(value: i128) -> Self {
        match value {
            ..0 => {
                Self::Call(Function::Negate, vec![Self::Number(value.unsigned_abs().to_string())])
            }
            _ => Self::Number(value.to_string()),
        }
    }

    pub fn with(self, sign: char, other: Self) -> Self {
        Self::Binary(self.into(), sign, other.into())
    }

    /// With the constants at its end gathered: `n - 1` plus 1 is `n`.
    pub fn plus(self, amount: i128) -> Self {
        let sum = |old: i128| old.saturating_add(amount);
        match self {
            _ if amount == 0 => self,
            _ if self.small().is_some() => Self::number(sum(self.small().unwrap_or(0))),
            Self::Binary(left, sign @ ('+' | '-'), right) if right.small().is_some() => {
                left.plus(sum(right.small().unwrap_or(0) * if sign == '-' { -1 } else { 1 }))
            }
            _ => {
                self.with(if amount < 0 { '-' } else { '+' }, Self::number(amount.saturating_abs()))
            }
        }
    }

    /// Its value, if it is a plain number of a few digits.
    pub fn small(&self) -> Option<i128> {
        match self {
            Self::Number(digits) if digits.len() < 6 => digits.parse().ok(),
            Self::Call(Function::Negate, inner) => Some(-inner[0].small()?),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub fn replaced(self, name: &Name, new: &Self) -> Self {
        match self {
            Self::Name(own) if own == *name => new.clone(),
            Self::Binary(left, sign, right) => {
                left.replaced(name, new).with(sign, right.replaced(name, new))
            }
            Self::Call(function, arguments) => Self::Call(
                function,
                arguments.into_iter().map(|it| it.replaced(name, new)).collect(),
            ),
            _ => self,
        }
    }

    /// This and all within it, but for indices.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Binary(left, _, right) => [left.parts(), right.parts()].concat(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::parts).collect(),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    pub fn names(&self) -> Vec<&Name> {
        self.parts().into_iter().filter_map(Self::name).collect()
    }
}

/// The chains of a formula. One with no relation is a chain of one group.
pub fn parse(formula: &str) -> Option<Vec<Chain>> {
    let mut tokens = tokens(Some(formula).filter(|it| it.len() <= MAX_BYTES)?)?;
    tokens.retain(|token| *token != Token::Space);
    // Braces around a whole condition only colour it.
    if let [Token::Sign('{'), inner @ .., Token::Sign('}')] = &tokens[..]
        && inner.iter().all(|token| *token != Token::Sign('{'))
    {
        tokens = inner.into();
    }
    separate_asides(&mut tokens);
    let mut chains = Vec::new();
    for part in tokens.split(|token| *token == Token::Sign(';')) {
        let part = part.strip_suffix(&[Token::Sign(',')]).unwrap_or(part);
        let part = part.strip_prefix(&[Token::Sign(',')]).unwrap_or(part);
        if !part.is_empty() {
            chains.extend(Parser { rest: part, depth: 0, is_in_bars: false }.chains()?);
        }
    }
    Some(chains).filter(|chains| !chains.is_empty())
}

/// What stands side by side, as in a line of a layout. Each says whether a space came before it.
pub fn row(formula: &str) -> Option<Vec<(Expr, bool)>> {
    let tokens = tokens(Some(formula).filter(|it| it.len() <= MAX_BYTES)?)?;
    let (mut parser, mut cells) =
        (Parser { rest: &tokens, depth: 0, is_in_bars: false }, Vec::new());
    loop {
        let is_spaced = parser.skip_spaces();
        let cell = match parser.rest {
            [] => return Some(cells),
            [Token::Sign(sign @ ('+' | '-' | '?' | '!' | '*')), rest @ ..] => {
                parser.rest = rest;
                Expr::Text(sign.to_string())
            }
            _ => parser.atom()?,
        };
        cells.push((cell, is_spaced));
    }
}

/// In `A_i ≤ 9 (1 ≤ i ≤ N)` the brackets hold a chain of their own.
fn separate_asides(tokens: &mut [Token]) {
    let mut open: Vec<(usize, bool)> = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at] {
            Token::Sign('(') => open.push((at, false)),
            Token::Sign('{') => open.push((usize::MAX, false)),
            Token::Sign('}') => drop(open.pop()),
            Token::Relation(_) => open.iter_mut().last().into_iter().for_each(|it| it.1 = true),
            Token::Sign(')') => match open.pop() {
                Some((start, true)) if start < at => {
                    (tokens[start], tokens[at]) = (Token::Sign(';'), Token::Sign(';'))
                }
                None => tokens[at] = Token::Sign(';'),
                _ => {}
            },
            _ => {}
        }
    }
    open.into_iter()
        .filter(|it| it.0 < usize::MAX)
        .for_each(|(at, _)| tokens[at] = Token::Sign(';'));
}

struct Parser<'a> {
    rest: &'a [Token],
    depth: usize,
    is_in_bars: bool,
}

impl Parser<'_> {
    fn skip_spaces(&mut self) -> bool {
        let count = self.rest.iter().take_while(|token| **token == Token::Space).count();
        self.rest = &self.rest[count..];
        count > 0
    }

    fn take(&mut self, sign: char) -> bool {
        let rest = self.rest.strip_prefix(&[Token::Sign(sign)]);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn chains(&mut self) -> Option<Vec<Chain>> {
        let (mut chains, mut chain) =
            (Vec::new(), Chain { groups: vec![self.list()?], relations: Vec::new() });
        while let [Token::Relation(relation), rest @ ..] = self.rest {
            self.rest = rest;
            let mut group = self.list()?;
            chain.relations.push(*relation);
            if let [Token::Relation(next), ..] = self.rest
                && ends_chain(&chain, &group, *next)
            {
                let after = group.split_off(1);
                chain.groups.push(group);
                chains.push(std::mem::take(&mut chain));
                group = after;
            }
            chain.groups.push(group);
        }
        chains.push(chain);
        self.rest.is_empty().then_some(chains)
    }

    /// A comma may be left out beside dots.
    fn list(&mut self) -> Option<Vec<Expr>> {
        let mut items = vec![self.sum()?];
        loop {
            let is_by_dots = self.rest.first() == Some(&Token::Dots)
                || items.last() == Some(&Expr::Dots)
                    && matches!(self.rest, [Token::Word(_) | Token::Number(_), ..]);
            if !self.take(',') && !is_by_dots {
                return Some(items);
            }
            items.push(self.sum()?);
        }
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut sum = match self.take('-') {
            true => Expr::Call(Function::Negate, vec![self.product()?]),
            false => self.product()?,
        };
        while let Some(sign) = ['+', '-'].into_iter().find(|&sign| self.take(sign)) {
            sum = sum.with(sign, self.product()?);
        }
        // `A_1 + … + A_N`
        let parts = sum.parts();
        match parts
            .iter()
            .find_map(|part| part.name())
            .filter(|_| matches!(sum, Expr::Binary(_, '+', _)) && parts.contains(&&Expr::Dots))
        {
            Some(name) => {
                let each = Name { base: name.base.clone(), indices: Vec::new() };
                Some(Expr::Call(Function::Sum, vec![Expr::Name(each)]))
            }
            None => Some(sum),
        }
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        loop {
            let is_side_by_side = product != Expr::Dots
                && matches!(
                    self.rest,
                    [Token::Word(_) | Token::Function(_) | Token::Fraction | Token::Sign('('), ..]
                );
            let sign = ['*', '/', '%'].into_iter().find(|&sign| self.take(sign));
            let Some(sign) = sign.or(is_side_by_side.then_some('*')) else { return Some(product) };
            product = product.with(sign, self.power()?);
        }
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.atom()?;
        Some(if self.take('^') { base.with('^', self.script()?.pop()?) } else { base })
    }

    /// What follows `_` or `^`.
    fn script(&mut self) -> Option<Vec<Expr>> {
        self.skip_spaces();
        if self.take('{') {
            return self.enclosed('}');
        }
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        let alone = std::slice::from_ref(first);
        Some(vec![Parser { rest: alone, ..*self }.atom()?])
    }

    fn enclosed(&mut self, closing: char) -> Option<Vec<Expr>> {
        let mut depth = 0;
        let end = self.rest.iter().position(|token| {
            depth += i32::from(matches!(token, Token::Sign('(' | '{' | '⌊' | '⌈' | '⟨')));
            depth -= i32::from(matches!(token, Token::Sign(')' | '}' | '⌋' | '⌉' | '⟩')));
            depth < 0
        })?;
        let inside: Vec<_> =
            self.rest[..end].iter().filter(|it| **it != Token::Space).cloned().collect();
        let mut inner = Parser { rest: &inside, depth: self.depth + 1, is_in_bars: false };
        let items = inner.list().filter(|_| inner.rest.is_empty())?;
        self.rest = &self.rest[end..];
        self.take(closing).then_some(items)
    }

    fn atom(&mut self) -> Option<Expr> {
        let (first, rest) = self.rest.split_first().filter(|_| self.depth < MAX_DEPTH)?;
        self.rest = rest;
        let single = |mut items: Vec<Expr>| {
            if items.len() == 1 { items.remove(0) } else { Expr::Call(Function::Tuple, items) }
        };
        Some(match first {
            Token::Number(digits) => Expr::Number(digits.clone()),
            Token::Text(text) => Expr::Text(text.clone()),
            Token::Dots => Expr::Dots,
            Token::Word(base) => {
                let indices = if self.take('_') { self.script()? } else { Vec::new() };
                Expr::Name(Name { base: base.clone(), indices })
            }
            Token::Fraction => self.script()?.pop()?.with('/', self.script()?.pop()?),
            Token::Function(Function::Sum) => self.total()?,
            Token::Function(function) if self.take('⟨') => {
                Expr::Call(*function, self.enclosed('⟩')?)
            }
            Token::Function(function) => {
                Expr::Call(*function, self.take('(').then(|| self.enclosed(')'))??)
            }
            Token::Sign('(') => single(self.enclosed(')')?),
            Token::Sign('{') => match single(self.enclosed('}')?) {
                // `{\rm case}_1`
                Expr::Name(name) if self.take('_') => {
                    Expr::Name(Name { indices: self.script()?, ..name })
                }
                other => other,
            },
            Token::Sign('⟨') => Expr::Call(Function::Set, self.enclosed('⟩')?),
            Token::Sign('⌊') => Expr::Call(Function::Floor, vec![self.enclosed('⌋')?.pop()?]),
            Token::Sign('⌈') => Expr::Call(Function::Ceiling, vec![self.enclosed('⌉')?.pop()?]),
            Token::Sign('|') if !self.is_in_bars => {
                let mut inner = Parser { is_in_bars: true, ..*self };
                let inside = inner.sum().filter(|_| inner.take('|'))?;
                self.rest = inner.rest;
                Expr::Call(Function::Abs, vec![inside])
            }
            _ => return None,
        })
    }

    /// What follows `∑`. It is taken to run over all of its values, whatever its limits say.
    fn total(&mut self) -> Option<Expr> {
        while self.take('_') || self.take('^') {
            let is_braced = self.rest.first() == Some(&Token::Sign('{'));
            let end = if is_braced {
                self.rest.iter().position(|it| *it == Token::Sign('}'))?
            } else {
                0
            };
            self.rest = self.rest.get(end + 1..)?;
        }
        let mut inner = Parser { depth: self.depth + 1, ..*self };
        let term = inner.product()?;
        self.rest = inner.rest;
        Some(match term {
            Expr::Call(Function::Sum, _) => term,
            _ => Expr::Call(Function::Sum, vec![term]),
        })
    }
}

/// Whether a comma in `group` starts another chain, as in `1 ≤ k ≤ n, 1 ≤ m` but not `1 ≤ n, m ≤ 9`.
fn ends_chain(chain: &Chain, group: &[Expr], next: Relation) -> bool {
    let is_order = |relation: &Relation| {
        !matches!(relation, Relation::Equal | Relation::Unequal | Relation::In)
    };
    let is_subject =
        |item: &Expr| matches!(item, Expr::Name(_) | Expr::Dots | Expr::Call(Function::Abs, _));
    let is_indexed = |item: &Expr| item.names().iter().any(|name| !name.indices.is_empty());
    let ([first, second, ..], false) = (group, matches!(group, [_, Expr::Dots])) else {
        return false;
    };
    !group.iter().all(is_subject)
        || !chain.relations.iter().chain([&next]).all(is_order)
        || chain.groups.iter().flatten().any(|earlier| earlier == second)
        || chain.relations.len() > 1 && is_indexed(first) != is_indexed(second)
}
