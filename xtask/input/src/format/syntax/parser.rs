//! The parser's place in the tokens, and the model so far.

use super::spelling;
use super::token::{Mistake, Symbol, tokens};
use crate::format::model::expr::NodeId;
use crate::format::model::{Construct, Model, Node, ROOT, Span};

const MAX_NESTING: usize = 24;
const MAX_NODES: usize = 250;

pub type Parsed<T> = Result<T, Mistake>;

pub struct Parser<'a> {
    tokens: Vec<(Symbol<'a>, Span)>,
    pub at: usize,
    nesting: usize,
    pub model: Model,
    /// The innermost node that is open.
    pub block: NodeId,
    /// The list whose values are being described, before it is a node.
    pub list: Option<NodeId>,
    /// For each fold that is open, the names in it that have many values.
    pub folds: Vec<Vec<Ranging>>,
}

/// A use of a name that only a fold can give a value.
#[derive(Clone, Copy)]
pub struct Ranging {
    pub field: NodeId,
    /// It is a list with no index, rather than only a name whose block has ended.
    pub per_element: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Parsed<Self> {
        let (children, kind) = (Vec::new(), Construct::Block);
        let root = Node { span: 0..0, parent: ROOT, last: NodeId::MAX, children, kind };
        let model = Model {
            nodes: vec![root],
            running_totals: 0,
            has_sum_of_sums: false,
            pools: Vec::new(),
        };
        let tokens = tokens(text)?;
        Ok(Self { tokens, at: 0, nesting: 0, model, block: ROOT, list: None, folds: Vec::new() })
    }

    pub fn token(&self, at: usize) -> Symbol<'a> {
        self.tokens.get(at).map_or(Symbol::End, |token| token.0)
    }

    pub fn ahead(&self, count: usize) -> Symbol<'a> {
        self.token(self.at + count)
    }

    pub fn peek(&self) -> Symbol<'a> {
        self.ahead(0)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].1.clone()
    }

    /// From the token at `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        self.tokens[start].1.start..self.tokens[self.at.max(start + 1) - 1].1.end
    }

    /// Takes the next token if it is this sign or word.
    pub fn take(&mut self, wanted: &str) -> bool {
        let is_next = matches!(self.peek(), Symbol::Sign(it) | Symbol::Name(it) if it == wanted);
        self.at += usize::from(is_next);
        is_next
    }

    /// Like `take`, but it may stand on a later line.
    pub fn take_below(&mut self, wanted: &str) -> bool {
        let start = self.at;
        while self.take("\n") {}
        let is_next = self.ahead(1) != Symbol::Sign(":") || wanted == "{";
        let is_taken = is_next && self.take(wanted);
        if !is_taken {
            self.at = start;
        }
        is_taken
    }

    pub fn expect(&mut self, wanted: &str) -> Parsed<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let found = match self.peek() {
            Symbol::End => "the end of the format".into(),
            Symbol::Sign("\n") => "the end of the line".into(),
            Symbol::Sign(it) | Symbol::Name(it) => format!("`{it}`"),
            Symbol::Number { .. } | Symbol::Long { .. } => "a number".into(),
            Symbol::Quoted(_) => "a text".into(),
        };
        let around = [self.token(self.at.wrapping_sub(1)), self.peek(), self.ahead(1)];
        let mistake = Mistake::new(self.span(), format!("expected {what}, found {found}"));
        Mistake { help: spelling::for_tokens(around).map(Into::into), ..mistake }
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("blocks and brackets may nest at most {MAX_NESTING} deep");
            return Err(Mistake::new(self.span(), message));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// Adds to the open block a node that was written from the token at `start` on.
    pub fn add(&mut self, start: usize, kind: Construct) -> Parsed<NodeId> {
        let (id, span) = (self.model.nodes.len(), self.since(start));
        if id > MAX_NODES {
            let message = format!("a format may have {MAX_NODES} fields, blocks and conditions");
            return Err(Mistake::new(span, message));
        }
        self.model.nodes[self.block].children.push(id);
        let children = Vec::new();
        self.model.nodes.push(Node { span, parent: self.block, last: id, children, kind });
        Ok(id)
    }

    /// Runs `parse` with `id` as the open block.
    pub fn inside(
        &mut self,
        id: NodeId,
        parse: impl FnOnce(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let outer = std::mem::replace(&mut self.block, id);
        self.model.nodes[id].last = NodeId::MAX;
        self.nested(parse)?;
        self.model.nodes[id].last = self.model.nodes.len() - 1;
        self.block = outer;
        Ok(())
    }

    /// The innermost repeat that is open.
    pub fn repeat(&self) -> Option<NodeId> {
        self.model.outward(self.block).find(|&id| self.model.count(id).is_some())
    }

    /// Whether the name of `field` can be used at `place`.
    pub fn reaches(&self, field: NodeId, place: NodeId) -> bool {
        self.model.encloses(self.model.nodes[field].parent, place)
    }

    /// The table of this name that can be used here.
    pub fn table_named(&self, name: &str) -> Option<NodeId> {
        let is_row = |id: NodeId| self.model.field(id).is_some_and(|field| field.is_row);
        self.named(name).into_iter().find(|&id| is_row(id) && self.reaches(id - 1, self.block))
    }

    /// Takes the name for a new field or pool, if one comes next.
    pub fn new_name(&mut self) -> Parsed<Option<String>> {
        let Symbol::Name(name) = self.peek() else { return Ok(None) };
        if self.named(name).into_iter().any(|id| self.reaches(id, self.block))
            || self.table_named(name).or(self.pool_named(name)).is_some()
        {
            return Err(Mistake::new(self.span(), format!("the name `{name}` is taken")));
        }
        self.at += 1;
        Ok(Some(name.into()))
    }

    /// How far ahead the bracket is that closes the one so far ahead.
    pub fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        (opening..self.tokens.len() - self.at).find(|&count| {
            match self.ahead(count) {
                Symbol::Sign("(" | "[") => depth += 1,
                Symbol::Sign(")" | "]") => depth -= 1,
                _ => {}
            }
            depth <= 0
        })
    }

    /// The fields of this name, the latest first.
    pub fn named(&self, name: &str) -> Vec<NodeId> {
        let named = self.model.fields().filter(|(_, field)| field.name.as_deref() == Some(name));
        named.rev().map(|(id, _)| id).collect()
    }
}
