//! Finds the macro that an invocation calls, and the text that its output was made from.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Punct, Spacing, TokenStream, TokenTree};

use crate::expand::MacroRules;
use crate::source::tokens::{Token, range_of};

/// Stops a macro that calls itself without end.
const MAX_EXPANSIONS: usize = 20_000;
/// The compiler's own default limit on macros within macros.
pub const MAX_EXPANSION_DEPTH: usize = 128;

#[derive(Default)]
pub struct Macros {
    /// Every definition in the program, wherever it is.
    anywhere: HashMap<String, Vec<TokenStream>>,
    /// Those in scope, oldest first. One that a `cfg` may take away has no rules.
    pub in_scope: Vec<(String, Option<Rc<MacroRules>>)>,
    expansions: usize,
    /// Each `a as b` of the program, of which some import a macro under another name.
    renames: Vec<(String, String)>,
    implementing: HashMap<String, bool>,
}

/// One part of a call's arguments, and the output that it alone gives.
pub struct Clause {
    pub arguments: TokenStream,
    pub output: TokenStream,
}

impl Macros {
    pub fn collect(&mut self, stream: TokenStream) {
        let trees: Vec<TokenTree> = stream.into_iter().collect();
        for (index, tree) in trees.iter().enumerate() {
            if let [TokenTree::Ident(old), TokenTree::Ident(word), TokenTree::Ident(new), ..] =
                &trees[index..]
                && word == "as"
            {
                self.renames.push((old.to_string(), new.to_string()));
            }
            let TokenTree::Group(group) = tree else { continue };
            if let [.., TokenTree::Ident(keyword), _, TokenTree::Ident(name)] = &trees[..index]
                && keyword == "macro_rules"
            {
                self.anywhere.entry(name.to_string()).or_default().push(group.stream());
            }
            self.collect(group.stream());
        }
    }

    /// Call it once all files are collected.
    pub fn follow_renames(&mut self) {
        while let Some(at) =
            self.renames.iter().position(|(old, _)| self.anywhere.contains_key(old))
        {
            let (old, new) = self.renames.swap_remove(at);
            if old != new {
                let rules = self.anywhere[&old].clone();
                self.anywhere.entry(new).or_default().extend(rules);
            }
        }
    }

    /// Gives nothing unless it is certain which macro is meant.
    pub fn expand(&mut self, call: &syn::Macro) -> Option<TokenStream> {
        self.expansions += 1;
        let name = call.path.segments.last()?.ident.to_string();
        let textual =
            self.in_scope.iter().rfind(|it| it.0 == name && call.path.segments.len() == 1);
        let rules = match (textual, self.anywhere.get(&name).map(Vec::as_slice)) {
            _ if self.expansions > MAX_EXPANSIONS => return None,
            (Some((_, rules)), _) => rules.clone()?,
            (None, Some([only])) => Rc::new(MacroRules::parse(only.clone())?),
            (None, None) if name == "thread_local" => return Some(terminated(call.tokens.clone())),
            _ => return None,
        };
        rules.expand(call.tokens.clone())
    }

    /// Whether the call is of the program's own macro, and an impl is written in all that it leads to.
    pub fn may_implement(&mut self, call: &syn::Macro) -> bool {
        let name = call.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        let Some(rules) = self.anywhere.get(&name) else { return false };
        let leads_to_impl = |text: &TokenStream| {
            has_impl(text.clone(), &self.anywhere, &mut HashSet::from([name.clone()]))
        };
        *self.implementing.entry(name.clone()).or_insert_with(|| rules.iter().any(leads_to_impl))
            || leads_to_impl(&call.tokens)
    }

    /// The parts of a call such as `forward! { a; b; }`, if each gives its own share of `output`
    /// whether or not the others are there.
    pub fn clauses(&mut self, call: &syn::Macro, output: &TokenStream) -> Option<Vec<Clause>> {
        let trees: Vec<_> = call.tokens.clone().into_iter().collect();
        let parts: Vec<_> = trees.split_inclusive(is_semicolon).collect();
        let clause = |part: &&[TokenTree]| {
            let arguments: TokenStream = part.iter().cloned().collect();
            let output = self.expand(&syn::Macro { tokens: arguments.clone(), ..call.clone() })?;
            Some(Clause { arguments, output })
        };
        let clauses: Vec<_> =
            (parts.len() > 1).then_some(&parts)?.iter().map(clause).collect::<Option<_>>()?;
        let joined: TokenStream = clauses.iter().map(|clause| clause.output.clone()).collect();
        (joined.to_string() == output.to_string()).then_some(clauses)
    }
}

/// In `text`, or in a macro that it names. `impl Trait` as a type does not count.
fn has_impl(
    text: TokenStream,
    macros: &HashMap<String, Vec<TokenStream>>,
    followed: &mut HashSet<String>,
) -> bool {
    let mut is_in_type = false;
    text.into_iter().any(|tree| {
        let is_found = match &tree {
            TokenTree::Group(group) => has_impl(group.stream(), macros, followed),
            TokenTree::Ident(word) if word == "impl" => !is_in_type,
            TokenTree::Ident(word) => (macros.get_key_value(&word.to_string()))
                .filter(|(name, _)| followed.insert(name.to_string()))
                .is_some_and(|(_, all)| {
                    all.iter().any(|it| has_impl(it.clone(), macros, followed))
                }),
            _ => false,
        };
        is_in_type = matches!(&tree, TokenTree::Punct(it) if ":<>&".contains(it.as_char()))
            || matches!(&tree, TokenTree::Ident(it) if it == "mut");
        is_found
    })
}

fn is_semicolon(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Punct(it) if it.as_char() == ';')
}

/// `thread_local!` takes statics as they are written, except that the last needs no semicolon.
fn terminated(mut items: TokenStream) -> TokenStream {
    if !items.clone().into_iter().last().is_some_and(|last| is_semicolon(&last)) {
        items.extend([TokenTree::from(Punct::new(';', Spacing::Alone))]);
    }
    items
}

/// Whether `range` is a run of sibling tokens that can be cut and still leave a valid macro.
pub fn is_cuttable(tokens: &[Token], range: &Range<usize>) -> bool {
    let first = tokens.partition_point(|token| token.range.end <= range.start);
    let Some(token) = tokens.get(first) else { return false };
    if token.range.start == range.start {
        return tokens[first..].iter().any(|last| last.range.end == range.end);
    }
    let is_repetition = first > 0 && tokens[first - 1].is("$");
    let would_be_empty = |inside: &[Token]| is_repetition && range_of(inside) == *range;
    token.group().is_some_and(|inside| !would_be_empty(inside) && is_cuttable(inside, range))
}
