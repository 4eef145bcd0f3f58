//! A library keeps its author's layout, but for an item that is crammed into long lines. A
//! published one loses its comments, which can be a quarter of it.

use std::collections::HashSet;
use std::panic;

use anyhow::Result;
use syn::spanned::Spanned;

use crate::graph::{Crate, CrateGraph, CrateKind};
use crate::source::edits::Edits;
use crate::source::lexer;
use crate::source::text::{Text, line_end, line_start};
use crate::source::tokens::{self, Token, TokenKind, flatten};
use crate::source::walk::walk;

/// No formatter leaves this many tokens on a line, unless they are a table of numbers.
const CRAMMED_TOKENS: usize = 48;

pub fn lay_out(text: &Text, graph: &CrateGraph) -> Result<Text> {
    untangle(&without_published_comments(text, graph)?, graph)
}

fn library_at<'a>(text: &Text, offset: usize, graph: &'a CrateGraph) -> Option<&'a Crate> {
    let owner = text.origin(offset).and_then(|origin| graph.owner(origin.path()));
    owner.filter(|krate| krate.kind == CrateKind::Library)
}

/// Only whole lines go, and each crate keeps every notice of copyright once.
fn without_published_comments(text: &Text, graph: &CrateGraph) -> Result<Text> {
    let (source, tokens) = (text.as_str(), lexer::lex(text)?);
    let leaves = flatten(&tokens).into_iter().filter(|token| token.group().is_none());
    let mut code = leaves.map(|token| &token.range).peekable();
    let (mut edits, mut notices, mut end) = (Edits::default(), HashSet::new(), 0);
    for line in source.split_inclusive('\n') {
        end += line.len();
        let (comment, start) = (line.trim(), end - line.trim_start().len());
        // The line may be in a string, or end a block comment.
        while code.next_if(|token| token.end <= start).is_some() {}
        let is_comment = comment.starts_with("//")
            && code.peek().is_none_or(|token| token.start >= end)
            && !comment.contains("*/")
            && !comment.contains("/*");
        if is_comment
            && let Some(krate) = library_at(text, start, graph)
            && krate.package.source.as_ref().is_some_and(|source| source.is_crates_io())
            && !(comment.contains("Copyright") && notices.insert((&krate.package.id, comment)))
        {
            edits.remove(start..start + comment.len());
        }
    }
    Ok(edits.apply(text, &tokens))
}

fn untangle(text: &Text, graph: &CrateGraph) -> Result<Text> {
    let tokens = lexer::lex(text)?;
    let crammed: Vec<usize> = crammed_lines(text.as_str(), &tokens)
        .filter(|&it| library_at(text, it, graph).is_some())
        .collect();
    if crammed.is_empty() {
        return Ok(text.clone());
    }
    let mut own_macros = HashSet::from(["macro_rules", "stringify"]);
    walk(&tokens, &mut |cursor, _| {
        own_macros.extend(cursor.definition().and_then(|it| it.name.word()))
    });
    let mut layout =
        Untangler { source: text.as_str(), crammed, own_macros, edits: Edits::default() };
    layout.items(&tokens::parse(text)?.items);
    Ok(layout.edits.apply(text, &tokens))
}

/// The offset of the first token of each crammed line.
fn crammed_lines(source: &str, tokens: &[Token]) -> impl Iterator<Item = usize> {
    let is_code = |token: &&Token| {
        !matches!(token.kind, TokenKind::Literal(_)) && !token.is(",") && !token.is("-")
    };
    let starts: Vec<usize> =
        flatten(tokens).into_iter().filter(is_code).map(|it| it.range.start).collect();
    let mut rest = &starts[..];
    let mut crammed = Vec::new();
    while let Some(&first) = rest.first() {
        let end = line_end(source, first);
        let count = rest.iter().take_while(|&&start| start < end).count().max(1);
        crammed.extend(
            (count >= CRAMMED_TOKENS && end - line_start(source, first) > 101).then_some(first),
        );
        rest = &rest[count..];
    }
    crammed.into_iter()
}

struct Untangler<'a> {
    source: &'a str,
    crammed: Vec<usize>,
    /// A macro can see the spacing of what it is given, through `stringify!`.
    own_macros: HashSet<&'a str>,
    edits: Edits,
}

impl Untangler<'_> {
    fn items(&mut self, items: &[syn::Item]) {
        for item in items {
            let range = item.span().byte_range();
            let line = line_start(self.source, range.start);
            if !self.crammed.iter().any(|first| (line..range.end).contains(first)) {
                continue;
            }
            let before = self.source[line..range.start].trim_end();
            if !before.is_empty() {
                self.edits.replace(line + before.len()..range.start, "\n");
            }
            if let syn::Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) = item {
                self.items(inner);
            } else if let Some(printed) = self.printed(item) {
                self.edits.replace(range, printed.trim_end());
            }
        }
    }

    fn printed(&self, item: &syn::Item) -> Option<String> {
        let tokens = tokens::tokens_of(item);
        let all = flatten(&tokens);
        let is_own_call = |pair: &[&Token]| {
            pair[1].is("!") && pair[0].word().is_some_and(|it| self.own_macros.contains(it))
        };
        if all.windows(2).any(is_own_call) {
            return None;
        }
        print(vec![item.clone()])
    }
}

/// Gives nothing for syntax that the printer does not know. On some it panics, and some it leaves
/// out, such as the last static of a `thread_local!` that has no semicolon.
pub fn print(items: Vec<syn::Item>) -> Option<String> {
    let file = syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items };
    let printed =
        panic::catch_unwind(panic::AssertUnwindSafe(|| prettyplease::unparse(&file))).ok()?;
    let (before, after) = (tokens::tokens_of(&file), tokens::from_stream(printed.parse().ok()?));
    tokens::words(&before).eq(tokens::words(&after)).then_some(printed)
}
