//! Settles the attributes that depend on cargo, and drops those a judge has no use for.

use super::config::CrateConfig;
use crate::cfg::Predicate;
use crate::graph::CrateKind;
use crate::source::edits::Edits;
use crate::source::text::{Text, line_break_at};
use crate::source::tokens::{Attribute, Token, range_of, split_commas};

/// An attribute as the compiler sees it, once every `cfg_attr` around it is unwrapped.
pub struct Effect<'a> {
    /// What the judge has to agree to.
    pub when: Predicate,
    pub meta: &'a [Token],
}

impl Effect<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.meta.first().is_some_and(|first| first.is(name))
    }

    fn arguments(&self) -> &[Token] {
        self.meta.get(1).and_then(Token::group).unwrap_or_default()
    }
}

pub struct Attributes<'a> {
    pub config: &'a CrateConfig<'a>,
    pub text: &'a Text,
}

impl Attributes<'_> {
    pub fn effects<'t>(&self, run: &[Attribute<'t>]) -> Vec<Effect<'t>> {
        run.iter().flat_map(|it| self.unwrap(it.meta, Predicate::Known(true))).collect()
    }

    /// When the thing that `run` stands on is part of the program.
    pub fn condition(&self, run: &[Attribute]) -> Predicate {
        let demands = self.effects(run).into_iter().filter_map(|effect| {
            let demand = if effect.is("cfg") {
                self.predicate(effect.arguments())
            } else {
                (effect.is("test") || effect.is("bench")).then_some(Predicate::Known(false))?
            };
            Some(Predicate::Any(vec![Predicate::Not(Box::new(effect.when)), demand]))
        });
        self.config.simplify(&Predicate::All(demands.collect()))
    }

    /// Rewrites one attribute outside any macro.
    pub fn settle(&self, attribute: &Attribute, edits: &mut Edits) {
        let effects = self.unwrap(attribute.meta, Predicate::Known(true));
        let kept: Vec<Text> = effects.iter().filter_map(|effect| self.rewritten(effect)).collect();
        if kept.is_empty() {
            return edits.remove(attribute.range.clone());
        }
        if !["cfg", "cfg_attr", "expect"].contains(&attribute.name()) {
            return;
        }
        let mut replacement = Text::default();
        for meta in &kept {
            if replacement.len() > 0 {
                replacement.push_str(&line_break_at(self.text.as_str(), attribute.range.start));
            }
            replacement.push_str(if attribute.is_inner { "#![" } else { "#[" });
            replacement.push(meta);
            replacement.push_str("]");
        }
        edits.replace(attribute.range.clone(), replacement);
    }

    fn predicate(&self, tokens: &[Token]) -> Predicate {
        self.config.simplify(&Predicate::parse(tokens, self.text.as_str()))
    }

    fn unwrap<'t>(&self, meta: &'t [Token], when: Predicate) -> Vec<Effect<'t>> {
        let arguments = meta.get(1).and_then(Token::group).filter(|_| meta[0].is("cfg_attr"));
        let Some(mut parts) = arguments.map(split_commas) else {
            return vec![Effect { when, meta }];
        };
        let own = self.predicate(parts.next().unwrap_or_default());
        match self.config.simplify(&Predicate::All(vec![when, own])) {
            Predicate::Known(false) => Vec::new(),
            when => parts.flat_map(|inner| self.unwrap(inner, when.clone())).collect(),
        }
    }

    fn rewritten(&self, effect: &Effect) -> Option<Text> {
        let is_library = self.config.krate.kind == CrateKind::Library;
        let is_for_other_tools = || {
            let is_theirs = |lint: &[Token]| lint[0].is("clippy") || lint[0].is("rustdoc");
            split_commas(effect.arguments()).all(is_theirs)
        };
        let mut meta = Text::default();
        match effect.meta.first().and_then(Token::word).unwrap_or_default() {
            "path" | "crate_name" | "crate_type" => return None,
            "doc" if is_library && !self.config.keeps_docs => return None,
            "warn" | "deny" | "forbid" if is_library => return None,
            "allow" | "expect" if is_library && is_for_other_tools() => return None,
            // Shaking may remove what was expected.
            "expect" if is_library => {
                meta.push_str("allow");
                meta.push_part(self.text, range_of(&effect.meta[1..]));
            }
            "cfg" => match self.predicate(effect.arguments()) {
                Predicate::Known(true) => return None,
                rest => meta.push_str(&format!("cfg({rest})")),
            },
            _ => meta.push_part(self.text, range_of(effect.meta)),
        }
        if effect.when == Predicate::Known(true) {
            return Some(meta);
        }
        let mut wrapped = Text::from(format!("cfg_attr({}, ", effect.when));
        wrapped.push(&meta);
        wrapped.push_str(")");
        Some(wrapped)
    }
}

/// The predicates in a `cfg` or `cfg_attr`, those of nested ones included.
pub fn predicates(meta: &[Token]) -> Vec<&[Token]> {
    let Some(arguments) = meta.get(1).and_then(Token::group) else { return Vec::new() };
    if meta[0].is("cfg_attr") {
        let mut parts = split_commas(arguments);
        parts.next().into_iter().chain(parts.flat_map(predicates)).collect()
    } else {
        meta[0].is("cfg").then_some(arguments).into_iter().collect()
    }
}
