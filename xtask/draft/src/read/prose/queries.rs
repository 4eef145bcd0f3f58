//! Reads the kinds of line that a repeat of queries has.

use crate::formula::{self, Expr, Relation};
use crate::model::{Cell, Id, Item};
use crate::pattern::pattern;
use crate::read::block::add_branch;
use crate::read::{Reader, USED};
use crate::sentence::Sentence;

const MAX_KINDS: i128 = 9;

impl Reader {
    /// Reads the kinds of query that a sentence gives, as "`1 x y`: add y" or "in the format `? x`".
    pub(super) fn branches(&mut self, text: &str) -> Option<String> {
        let (mut left, mut has_any) = (text.to_owned(), false);
        for found in pattern!(r"@[qnxe]\d+(?: @[vqxe]\d+)*").find_iter(text) {
            let (before, after) = (&text[..found.start()], &text[found.end()..]);
            let is_introduced = pattern!(r"(?:^|^(?:query |type )+(?:of type )?@n\d+ ?[:—] |\b(?:format|forms?|as|either):? )$").is_match(before)
                || has_any && pattern!(r"(?:\bor|,) $").is_match(before);
            if !is_introduced
                || !pattern!(r"^(?:$|[.,:;]| [—(]| (?:or\b|mean|denot|if|for))").is_match(after)
            {
                continue;
            }
            let sources = self.sentence.pieces_in(found.as_str()).into_iter().map(
                |(kind, piece)| match piece.source.split_once(' ') {
                    _ if kind != 'q'
                        || piece.source.starts_with(|it: char| it.is_ascii_digit()) =>
                    {
                        piece.source.clone()
                    }
                    Some((word, rest)) => format!("\\texttt{{{word}}} {rest}"),
                    None => format!("\\texttt{{{}}}", piece.source),
                },
            );
            let row = formula::row(&sources.collect::<Vec<_>>().join(" ")).unwrap_or_default();
            let ([(Expr::Number(word) | Expr::Text(word), _), names @ ..], Some(branch)) =
                (&row[..], self.next_branch())
            else {
                continue;
            };
            let Some(names) = names.iter().map(|it| it.0.name()).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut cells = vec![Cell::Word(word.clone())];
            cells.extend(
                names
                    .into_iter()
                    .map(|name| Cell::Value(self.variable(Some(name), "", Some(branch)))),
            );
            add_branch(&mut self.waiting()?.body, vec![Item::Line(cells)]);
            // Bounds after the last kind are of all, unless the others have had their own.
            self.place.branch = Some(branch).filter(|_| !has_any && self.has_bounds_in_a_branch());
            (left, has_any, self.is_description) =
                (left.replacen(found.as_str(), USED, 1), true, true);
        }
        has_any.then(|| left.replace("either ", ""))
    }

    fn has_bounds_in_a_branch(&self) -> bool {
        let mut ids = self.input.conditions.iter().flat_map(|it| self.input.named_by(it));
        ids.any(|id| self.input.variables[id].branch.is_some())
    }

    /// "If t = 1, it is followed by two integers", where each line of a repeat starts with t.
    pub(super) fn branch_by_type(&mut self, text: &str) -> Option<String> {
        let found = pattern!(r"^(?:if|when) ({CONDITION}),? (?:then )?(?:(?:it|this|the line) (?:is followed by|(?:also |will )?contains?) (.*)|(.*?) follows?\b(.*))").captures(text)?;
        let chain = self.sentence.pieces_in(&found[1]).first()?.1.chains.first()?.clone();
        let ([Expr::Name(name), value], [Relation::Equal]) =
            (&chain.groups.concat()[..], &chain.relations[..])
        else {
            return None;
        };
        let (word, kind) = (value.small()?.to_string(), *self.input.namesakes(name).last()?);
        self.split_by_type(kind);
        let is_bare = |items: &Vec<Item>| matches!(&items[..], [Item::Line(cells)] if matches!(&cells[..], [Cell::Word(own)] if *own == word));
        let branch = self.last_branches()?.iter().position(is_bare)?;
        let part = |at| found.get(at).map_or("", |it| it.as_str());
        let (cells, left) = self.objects(&[part(2), part(3), part(4)].concat())?;
        self.declared.iter().for_each(|&id| self.input.variables[id].branch = Some(branch));
        self.last_branches()?[branch] = vec![Item::Line([vec![Cell::Word(word)], cells].concat())];
        (self.place.branch, self.is_description) = (Some(branch), true);
        Some(format!("{USED} {left}"))
    }

    /// If the last repeat holds only `kind`, with a few values, each of those becomes a branch.
    fn split_by_type(&mut self, kind: Id) -> Option<()> {
        let is_own = Vec::from_iter(
            self.input.conditions.iter().map(|it| self.input.named_by(it) == [kind]),
        );
        let mut own = self.input.conditions.iter().zip(&is_own).filter(|it| *it.1).map(|it| it.0);
        let (low, high) = (own.next()?, own.next()?);
        let is_a_range =
            own.next().is_none() && [low.relation, high.relation] == [Relation::AtMost; 2];
        let values = low.left.small().filter(|&it| it >= 0)?
            ..=high.right.small().filter(|&it| is_a_range && it <= MAX_KINDS)?;
        let Some(Item::Repeat(repeat)) = self.open_block().last_mut() else { return None };
        let [Item::Line(cells)] = &repeat.body[..] else { return None };
        matches!(cells[..], [Cell::Value(id)] if id == kind).then_some(())?;
        let bare = |value: i128| vec![Item::Line(vec![Cell::Word(value.to_string())])];
        repeat.body = vec![Item::Either(values.map(bare).collect())];
        let mut is_own = is_own.into_iter();
        self.input.conditions.retain(|_| is_own.next() == Some(false));
        Some(())
    }

    fn last_branches(&mut self) -> Option<&mut Vec<Vec<Item>>> {
        let Some(Item::Repeat(repeat)) = self.open_block().last_mut() else { return None };
        if let [Item::Either(branches)] = &mut repeat.body[..] { Some(branches) } else { None }
    }

    /// Whether the sentence gave kinds of query. Nothing else of it is read.
    pub(in crate::read) fn is_branch_alone(&mut self, sentence: &Sentence) -> bool {
        self.sentence = sentence.clone();
        self.branches(&sentence.text).is_some()
    }
}
