//! Parses the lines and blocks of a format.

use super::parser::{Parsed, Parser};
use super::token::{Mistake, Symbol};
use crate::format::model::expr::NodeId;
use crate::format::model::{Alternative, Construct, Field, GraphSpec, Model, ROOT, Repeat};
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

    fn line(&mut self) -> Parsed<()> {
        let start = self.at;
        if self.is_at_label() {
            self.fields()
        } else if self.take("repeat") {
            let (count, distinct) = (self.expression()?.integer()?, self.take("distinct"));
            let id = self.add(start, Construct::Repeat(Repeat { count, distinct, graph: None }))?;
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

    fn edges(&mut self, start: usize, is_tree: bool) -> Parsed<()> {
        let range = self.at;
        let vertices = self.range()?.integers()?;
        if !(range..self.at).any(|at| matches!(self.token(at), Symbol::Sign(".." | "..="))) {
            return Err(Mistake::new(self.since(range), "expected the vertices as a range")
                .help("They are 1..=n, or 0..n if they count from zero."));
        }
        let count = match is_tree {
            true => vertices.count().plus(-1),
            false => self.expect(",").and_then(|()| self.expression()?.integer())?,
        };
        self.expect(")")?;
        let rules = self.rules(is_tree)?;
        let graph = Some(GraphSpec { vertices: vertices.clone(), rules });
        let id = self.add(start, Construct::Repeat(Repeat { count, distinct: false, graph }))?;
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
                _ => return Err(self.expected("simple, connected, directed, acyclic or ordered")),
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
