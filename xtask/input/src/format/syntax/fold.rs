//! Parses calls, and finds what `sum`, `min`, `max` and `count` run over.

use super::expression::{Type, Typed};
use super::parser::{Parsed, Parser, Ranging};
use super::token::{Mistake, Symbol};
use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op, Relation};
use crate::format::model::{Construct, Span};

impl Parser<'_> {
    /// What follows the opening bracket.
    pub fn call(&mut self, start: usize, name: &str) -> Parsed<Typed> {
        let called = match name {
            // As one sum it can be bounded while it is made, and so shared out.
            "sum" if self.folds.is_empty() && self.is_at_lone_sum() => {
                self.model.has_sum_of_sums = true;
                self.at += 2;
                self.nested(|inner| inner.call(start, name))
            }
            "len" | "count" if self.is_at_pool() => self.members(start, name == "count"),
            "sum" => self.total(start, Arithmetic::Add),
            "min" if !self.has_more_arguments() => self.total(start, Arithmetic::Min),
            "max" if !self.has_more_arguments() => self.total(start, Arithmetic::Max),
            "min" => self.combined(Arithmetic::Min),
            "max" => self.combined(Arithmetic::Max),
            "gcd" => self.combined(Arithmetic::Gcd),
            "count" => self.count(start),
            "abs" => {
                let number = self.expression()?;
                let of = Type::Number(number.places()?);
                self.typed(start, Op::Abs, vec![number.expr], of)
            }
            "len" => {
                let text = self.expression()?.text()?;
                self.typed(start, Op::Len, vec![text], Type::Number(0))
            }
            _ => Err(Mistake::new(self.since(start), format!("there is no function `{name}`"))
                .help("There are min, max, abs, gcd, len, count and sum.")),
        }?;
        self.expect(")")?;
        Ok(Typed { span: self.since(start), ..called })
    }

    /// Whether a `sum(…)` comes next, and then the closing bracket of the call around it.
    fn is_at_lone_sum(&self) -> bool {
        let end = self.closing(1);
        self.peek() == Symbol::Name("sum")
            && end.is_some_and(|end| end > 1 && self.ahead(end + 1) == Symbol::Sign(")"))
    }

    fn has_more_arguments(&self) -> bool {
        let mut depth = 0;
        for token in (0..).map(|count| self.ahead(count)) {
            match token {
                Symbol::Sign(",") if depth == 0 => return true,
                Symbol::Sign("(") => depth += 1,
                Symbol::Sign(")") if depth > 0 => depth -= 1,
                Symbol::Sign(")") | Symbol::End => break,
                _ => {}
            }
        }
        false
    }

    fn combined(&mut self, arithmetic: Arithmetic) -> Parsed<Typed> {
        let mut left = self.expression()?;
        self.expect(",")?;
        loop {
            left = left.with(arithmetic, self.expression()?)?;
            if !self.take(",") {
                return Ok(left);
            }
        }
    }

    fn term(&mut self) -> Parsed<(Typed, Vec<Ranging>)> {
        self.folds.push(Vec::new());
        let term = self.expression()?;
        Ok((term, self.folds.pop().unwrap_or_default()))
    }

    fn total(&mut self, start: usize, arithmetic: Arithmetic) -> Parsed<Typed> {
        let (term, ranging) = self.term()?;
        let of = Type::Number(term.places()?);
        let expr = self.fold(arithmetic, term.expr, ranging, term.span)?;
        Typed::checked(expr, of, self.since(start))
    }

    fn count(&mut self, start: usize) -> Parsed<Typed> {
        let (subject, mut ranging) = self.term()?;
        self.expect(",")?;
        // What is counted is one value, whatever folds are open.
        let open = std::mem::take(&mut self.folds);
        let wanted = self.expression()?;
        self.folds = open;
        let span = subject.span.clone();
        if subject.of != Type::String {
            let term = subject.compared(Relation::Equal, wanted)?;
            let expr = self.fold(Arithmetic::Add, term, ranging, span)?;
            return Typed::checked(expr, Type::Number(0), self.since(start));
        }
        if ranging.is_empty() && matches!(&wanted.expr.op, Op::Text(text) if text.len() != 1) {
            return Err(Mistake::new(wanted.span, "expected one character"));
        }
        let is_one_string = !ranging.iter().any(|it| it.per_element);
        if let (Op::Name(field), true) = (&subject.expr.op, self.folds.is_empty()) {
            // As a fold it is counted once, however many lines use it.
            ranging.push(Ranging { field: *field, per_element: false });
        }
        let term = Expr::new(Op::Occurrences, vec![subject.expr, wanted.text()?]);
        let expr = match self.folds.last_mut() {
            Some(outer) if is_one_string => {
                outer.extend(ranging);
                term
            }
            _ if ranging.is_empty() => term,
            _ => self.fold(Arithmetic::Add, term, ranging, span)?,
        };
        Typed::checked(expr, Type::Number(0), self.since(start))
    }

    fn fold(
        &mut self,
        arithmetic: Arithmetic,
        term: Expr,
        ranging: Vec<Ranging>,
        span: Span,
    ) -> Parsed<Expr> {
        let lists = ranging.iter().filter(|it| it.per_element).map(|it| it.field);
        let (last_list, last) = (lists.max(), ranging.iter().map(|it| it.field).max());
        let ended = ranging.iter().filter(|it| !self.reaches(it.field, self.block));
        let ended: Vec<_> = ended.map(|it| Ranging { per_element: false, ..*it }).collect();
        // In `max(sum(a))` the inner fold runs over the list, and the outer one over the rounds.
        let outer = self.folds.last_mut().filter(|_| last_list.is_some());
        if let Some(list) = last_list.filter(|_| outer.is_some() || ended.is_empty()) {
            outer.into_iter().for_each(|outer| outer.extend(&ended));
            let part = self.model.fold(list, list, true, term);
            return Ok(self.model.folded(arithmetic, vec![part]));
        }
        let Some(driver) = last_list.or(last) else {
            return Err(Mistake::new(
                span,
                "expected a list, or a name from a repeat that has ended",
            )
            .help("A condition on all the rounds of a repeat stands after its closing brace."));
        };
        let outward = self.model.outward(driver);
        let root = outward.take_while(|&id| !self.model.encloses(id, self.block)).last();
        let root = root.unwrap_or(driver);
        let is_beside =
            |it: &Ranging| self.reaches(it.field, driver) && self.model.encloses(root, it.field);
        if !ended.iter().all(is_beside) {
            return Err(Mistake::new(span, "these names do not belong to the same rounds"));
        }
        let mut parts = Vec::new();
        for namesake in self.namesakes(root, driver) {
            let term = match namesake == driver {
                true => Some(term.clone()),
                false => self.renamed(&term, root, namesake, &span)?,
            };
            parts.extend(term.map(|it| self.model.fold(root, namesake, last_list.is_some(), it)));
        }
        Ok(self.model.folded(arithmetic, parts))
    }

    /// `field`, and those of its name in the other branches of an `either` within `root`.
    fn namesakes(&self, root: NodeId, field: NodeId) -> Vec<NodeId> {
        let name = self.model.field(field).and_then(|field| field.name.as_deref());
        let mut named = self.named(name.unwrap_or_default());
        named.retain(|&other| {
            let shared = self.model.outward(other).find(|&id| self.model.encloses(id, field));
            let is_branching = |id: NodeId| {
                self.model.encloses(root, id)
                    && matches!(self.model.nodes[id].kind, Construct::Either)
            };
            other == field || shared.is_some_and(is_branching)
        });
        named
    }

    /// `term` with the names that reach `place`, or `None` if that branch lacks one of them.
    fn renamed(
        &self,
        term: &Expr,
        root: NodeId,
        place: NodeId,
        span: &Span,
    ) -> Parsed<Option<Expr>> {
        let unclear = || {
            Mistake::new(span.clone(), "a name here means different things in different branches")
                .help("Give each branch a name of its own.")
        };
        let mut op = term.op.clone();
        match &mut op {
            Op::Fold(..) => return Err(unclear()),
            Op::Name(id) | Op::At(id) | Op::Element(id) if self.model.encloses(root, *id) => {
                let mut namesakes = self.namesakes(root, *id).into_iter();
                let Some(other) = namesakes.find(|&it| self.reaches(it, place)) else {
                    return Ok(None);
                };
                let sort = |id| (self.model.field(id).map(Type::of), self.model.is_list(id));
                if other > place || sort(other) != sort(*id) {
                    return Err(unclear());
                }
                *id = other;
            }
            _ => {}
        }
        let args = term.args.iter().map(|arg| self.renamed(arg, root, place, span));
        Ok(args.collect::<Parsed<Option<_>>>()?.map(|args| Expr::new(op, args)))
    }
}
