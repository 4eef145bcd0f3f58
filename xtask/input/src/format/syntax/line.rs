//! Parses the lines and blocks of a format.

use super::parser::{Parsed, Parser};
use super::token::{Mistake, Symbol};
use crate::format::model::expr::NodeId;
use crate::format::model::{
    Alternative, Construct, Field, GraphSpec, Model, ROOT, RangeExpr, Repeat,
};
use crate::shape::Rules;

pub fn parse(text: &str) -> Parsed<Model> {
    let mut parser = Parser::new(text)?;
    parser.inside(ROOT, Parser::lines)?;
    if parser.peek() != Symbol::End {
        return Err(Mistake::new(parser.span(), "this brace closes no block"));
    }
    if parser.model.fields().next().is_none() {
        return Err(parser.expected("a field, such as `n: 1..=100`"));
    }
    Ok(parser.model)
}

impl Parser<'_> {
    fn lines(&mut self) -> Parsed<()> {
        loop {
            while self.take("\n") || self.take(";") {}
            if matches!(self.peek(), Symbol::End | Symbol::Sign("}")) {
                return Ok(());
            }
            self.line()?;
            let follows_block = self.token(self.at - 1) == Symbol::Sign("}")
                && matches!(self.peek(), Symbol::Name(_));
            if !follows_block
                && !matches!(self.peek(), Symbol::End | Symbol::Sign("\n" | ";" | "}"))
            {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    /// A field may be called `tests` too, but then no count follows the name.
    fn take_tests(&mut self) -> bool {
        let has_count =
            matches!(self.ahead(1), Symbol::Name(_) | Symbol::Number { .. } | Symbol::Sign("("));
        let is_property = matches!(self.ahead(1), Symbol::Name("distinct" | "sorted"));
        has_count && !is_property && self.take("tests")
    }

    fn line(&mut self) -> Parsed<()> {
        let start = self.at;
        if self.is_at_table() {
            self.table()
        } else if self.is_at_label() {
            self.fields()
        } else if self.take("repeat") || self.take_tests() {
            let is_of_tests = self.token(start) == Symbol::Name("tests");
            let (count, distinct) = (self.expression()?.integer()?, self.take("distinct"));
            let id = self.add(
                start,
                Construct::Repeat(Repeat { count, distinct, is_of_tests, graph: None }),
            )?;
            self.inside(id, Self::braces)
        } else if self.take("either") {
            let id = self.add(start, Construct::Either)?;
            self.inside(id, Self::branches)
        } else if self.take("require") {
            let condition = self.expression()?.truth()?;
            self.add(start, Construct::Require(condition)).map(drop)
        } else if self.take_call("tree") {
            self.edges(start, true)
        } else if self.take_call("graph") {
            self.edges(start, false)
        } else {
            self.fields()
        }
    }

    fn braces(&mut self) -> Parsed<()> {
        if !self.take_below("{") {
            return Err(self.expected("`{`"));
        }
        self.lines()?;
        self.expect("}")
    }

    fn branches(&mut self) -> Parsed<()> {
        loop {
            let id = self.add(self.at - 1, Construct::Block)?;
            self.inside(id, Self::braces)?;
            if !self.take_below("or") {
                let is_alone = self.model.nodes[self.block].children.len() == 1;
                return if is_alone { Err(self.expected("`or`")) } else { Ok(()) };
            }
        }
    }

    pub fn vertices(&mut self, help: &str) -> Parsed<RangeExpr> {
        let start = self.at;
        let vertices = self.range()?.integers()?;
        if !(start..self.at).any(|at| matches!(self.token(at), Symbol::Sign(".." | "..="))) {
            return Err(
                Mistake::new(self.since(start), "expected the vertices as a range").help(help)
            );
        }
        Ok(vertices)
    }

    fn is_at_table(&self) -> bool {
        let opening = usize::from(matches!(self.peek(), Symbol::Name(_)));
        self.is_at_label()
            && self.ahead(opening) == Symbol::Sign("[")
            && self.closing(opening).is_some_and(|end| self.ahead(end + 1) == Symbol::Sign("["))
    }

    /// `a[h][w]: …` is a repeat of h lists.
    fn table(&mut self) -> Parsed<()> {
        let (start, name) = (self.at, self.new_name()?);
        let (Some(count), length) = (self.length()?, self.length()?) else {
            return Err(self.expected("`[`"));
        };
        self.expect(":")?;
        let rows = Repeat { count, distinct: false, is_of_tests: false, graph: None };
        let id = self.add(start, Construct::Repeat(rows))?;
        self.inside(id, |parser| {
            let row = parser.described(Field { name, length, is_row: true, ..Field::default() })?;
            parser.add_to_line(start, row, true).map(drop)
        })
    }

    fn edges(&mut self, start: usize, is_tree: bool) -> Parsed<()> {
        let vertices = self.vertices("They are 1..=n, or 0..n if they count from zero.")?;
        let count = match is_tree {
            true => vertices.count().plus(-1),
            false => self.expect(",").and_then(|()| self.expression()?.integer())?,
        };
        self.expect(")")?;
        let rules = self.rules(is_tree)?;
        let graph = Some(GraphSpec { vertices: vertices.clone(), rules });
        let id = self.add(
            start,
            Construct::Repeat(Repeat { count, distinct: false, is_of_tests: false, graph }),
        )?;
        let has_more = self.peek() == Symbol::Sign("{");
        self.inside(id, |parser| {
            for _ in 0..2 {
                let choices = vec![Alternative::Numbers(vertices.clone())];
                parser.add(
                    start,
                    Construct::Field(Field { choices, series: id, ..Field::default() }),
                )?;
            }
            if has_more { parser.braces() } else { Ok(()) }
        })?;
        self.end_edge_line(id)
    }

    fn rules(&mut self, is_tree: bool) -> Parsed<Rules> {
        let mut rules = if is_tree { Rules::TREE } else { Rules::default() };
        while let Symbol::Name(property) = self.peek() {
            *match property {
                "ordered" => &mut rules.ordered,
                _ if is_tree => return Err(self.expected("`ordered`, `{` or the end of the line")),
                "simple" => &mut rules.simple,
                "connected" => &mut rules.connected,
                "directed" => &mut rules.directed,
                "acyclic" => &mut rules.acyclic,
                "loopless" => &mut rules.loopless,
                _ => {
                    return Err(
                        self.expected("simple, connected, directed, acyclic, loopless or ordered")
                    );
                }
            } = true;
            self.at += 1;
        }
        Ok(rules)
    }

    /// Checks that the block of the graph `id` only adds fields to an edge's line.
    fn end_edge_line(&mut self, id: NodeId) -> Parsed<()> {
        let mut has_ended = false;
        for node in &self.model.nodes[id + 3..] {
            match &node.kind {
                Construct::Require(_) => {}
                Construct::Field(field) if !has_ended && field.grid.is_none() => {
                    has_ended = field.ends_line;
                }
                _ => return Err(Mistake::new(node.span.clone(), "an edge has only one line")),
            }
        }
        if let Construct::Field(second) = &mut self.model.nodes[id + 2].kind {
            second.ends_line = !has_ended;
        }
        Ok(())
    }
}
