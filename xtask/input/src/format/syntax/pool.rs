//! Parses what puts values into a pool, takes them from it, or counts them.

use super::expression::{Type, Typed};
use super::parser::{Parsed, Parser};
use super::token::{Mistake, Symbol};
use crate::format::model::expr::{Expr, NodeId, Op};
use crate::format::model::{
    Access, Alphabet, Alternative, Construct, Field, PoolSpec, PoolUse, ROOT, RangeExpr,
};

impl Parser<'_> {
    pub fn pool_named(&self, name: &str) -> Option<usize> {
        let is_here = |pool: &PoolSpec| self.model.encloses(pool.scope, self.block);
        self.model.pools.iter().position(|pool| pool.name.as_deref() == Some(name) && is_here(pool))
    }

    pub fn is_at_pool(&self) -> bool {
        matches!(self.peek(), Symbol::Name(name) if self.pool_named(name).is_some())
    }

    /// Whether `(…) into` or `(…):` comes next.
    pub fn is_at_tuple(&self) -> bool {
        let follows = |end| matches!(self.ahead(end + 1), Symbol::Name("into") | Symbol::Sign(":"));
        self.peek() == Symbol::Sign("(") && self.closing(0).is_some_and(follows)
    }

    pub fn tuple(&mut self) -> Parsed<()> {
        let is_taken = self.closing(0).is_some_and(|end| self.ahead(end + 1) == Symbol::Sign(":"));
        let (mut ids, series) = (Vec::new(), self.repeat().unwrap_or(ROOT));
        self.expect("(")?;
        while ids.is_empty() || self.take(",") {
            let start = self.at;
            let field = match is_taken {
                true => {
                    let name = self.new_name()?.ok_or_else(|| self.expected("a name"))?;
                    Field { name: Some(name), series, ..Field::default() }
                }
                false => self.field()?,
            };
            if field.length.is_some() {
                return Err(Mistake::new(self.since(start), "expected one value, found a list"));
            }
            ids.push(self.add(start, Construct::Field(field))?);
        }
        self.expect(")")?;
        if is_taken {
            self.expect(":")?;
            let (pool, access) =
                self.take_access(ids.len())?.ok_or_else(|| self.expected("`from` or `in`"))?;
            for (column, &id) in ids.iter().enumerate() {
                let mut field = self.field_mut(id).map(std::mem::take).unwrap_or_default();
                self.make_member(&mut field, PoolUse { pool, column, access });
                self.model.nodes[id].kind = Construct::Field(field);
            }
        } else {
            self.put_into_pool(&ids)?;
        }
        self.end_field(ids[ids.len() - 1]);
        Ok(())
    }

    fn field_mut(&mut self, id: NodeId) -> Option<&mut Field> {
        if let Construct::Field(field) = &mut self.model.nodes[id].kind {
            Some(field)
        } else {
            None
        }
    }

    /// Takes `into NAME`, if that comes next, for these fields.
    pub fn put_into_pool(&mut self, ids: &[NodeId]) -> Parsed<()> {
        let start = self.at;
        if !self.take("into") {
            return Ok(());
        }
        let pool = if self.is_at_pool() { self.take_pool(ids.len())? } else { self.new_pool(ids)? };
        for (column, &id) in ids.iter().enumerate() {
            let kinds =
                [id, self.model.pools[pool].columns[column]].map(|id| kind(self.model.field(id)?));
            let message = match kinds {
                [None, _] => "a pool holds numbers of 128 bits, or else words without spaces",
                [own, first] if own != first => "this is not of the kind that the pool holds",
                _ if self.model.field(id).is_some_and(|it| it.pool.is_some()) => {
                    "a field has only one pool"
                }
                _ => {
                    let into = PoolUse { pool, column, access: Access::Into };
                    self.field_mut(id).into_iter().for_each(|field| field.pool = Some(into));
                    continue;
                }
            };
            return Err(Mistake::new(self.since(start), message));
        }
        Ok(())
    }

    fn new_pool(&mut self, columns: &[NodeId]) -> Parsed<usize> {
        let name = self.new_name()?.ok_or_else(|| self.expected("the name of a pool"))?;
        let scope =
            self.model.outward(self.block).find(|&id| self.model.is_tests(id)).unwrap_or(ROOT);
        self.model.pools.push(PoolSpec { name: Some(name), scope, columns: columns.into() });
        Ok(self.model.pools.len() - 1)
    }

    /// Takes the name of a pool whose members have so many parts.
    fn take_pool(&mut self, parts: usize) -> Parsed<usize> {
        let Symbol::Name(name) = self.peek() else {
            return Err(self.expected("the name of a pool"));
        };
        let Some(pool) = self.pool_named(name) else {
            return Err(Mistake::new(self.span(), format!("no earlier field goes into `{name}`"))
                .help(format!("Put the line or the branch with `into {name}` first.")));
        };
        let own = self.model.pools[pool].columns.len();
        if own != parts {
            let message = format!("a member of `{name}` has {own} of these values, not {parts}");
            return Err(Mistake::new(self.span(), message));
        }
        self.at += 1;
        Ok(pool)
    }

    /// Takes `from NAME` or `in NAME`. A field may have either name too, but then no pool follows.
    pub fn take_access(&mut self, parts: usize) -> Parsed<Option<(usize, Access)>> {
        let access = match (self.peek(), self.ahead(1)) {
            (_, Symbol::Name("distinct" | "sorted" | "prime" | "times" | "into")) => {
                return Ok(None);
            }
            (Symbol::Name("from"), Symbol::Name(_)) => Access::From,
            (Symbol::Name("in"), Symbol::Name(_)) => Access::In,
            _ => return Ok(None),
        };
        self.at += 1;
        Ok(Some((self.take_pool(parts)?, access)))
    }

    /// Its one choice allows anything of its kind, since the pool decides.
    pub fn make_member(&self, field: &mut Field, from: PoolUse) {
        let first = self.model.field(self.model.pools[from.pool].columns[from.column]);
        let from_to = |low, high| RangeExpr { low: Expr::number(low), high: Expr::number(high) };
        field.pool = Some(from);
        field.choices = vec![match first.and_then(kind) {
            Some(Type::Number(places)) => {
                field.places = places;
                Alternative::Numbers(from_to(i128::MIN, i128::MAX))
            }
            _ => Alternative::Letters(
                Alphabet::new((b'!'..=b'~').collect(), &[]),
                from_to(1, u32::MAX.into()),
            ),
        }];
    }

    /// What follows `len(` or `count(` before a pool's name.
    pub fn members(&mut self, start: usize, has_member: bool) -> Parsed<Typed> {
        let Symbol::Name(name) = self.peek() else {
            return Err(self.expected("the name of a pool"));
        };
        let pool = self.pool_named(name).filter(|_| self.folds.is_empty());
        let pool = pool.ok_or_else(|| {
            Mistake::new(self.span(), "a pool cannot stand in a sum, min, max or count")
        })?;
        self.at += 1;
        let mut args = Vec::new();
        for id in self.model.pools[pool].columns.clone().into_iter().filter(|_| has_member) {
            self.expect(",")?;
            let value = self.expression()?;
            args.push(match self.model.field(id).and_then(kind) {
                Some(Type::Number(places)) if value.places()? <= places => value.scaled(places)?,
                Some(Type::Number(_)) => {
                    return Err(Mistake::new(value.span, "this has too many decimal places"));
                }
                _ => value.text()?,
            });
        }
        let mut members = self.typed(start, Op::Members(pool), args, Type::Number(0))?;
        // Any field up to here may change the pool.
        members.expr.latest = members.expr.latest.max(self.model.nodes.len() - 1);
        Ok(members)
    }
}

/// `None` for a field that no pool can hold.
fn kind(field: &Field) -> Option<Type> {
    let is_word = |choice: &Alternative| match choice {
        Alternative::Word(word) => word.iter().all(u8::is_ascii_graphic),
        Alternative::Letters(alphabet, lengths) => {
            !alphabet.allows(b' ') && lengths.low.constant() != Some(0)
        }
        Alternative::Numbers(_) => false,
    };
    match Type::of(field) {
        number @ Type::Number(_) => Some(number),
        Type::String | Type::Word if field.choices.iter().all(is_word) => Some(Type::Word),
        _ => None,
    }
}
