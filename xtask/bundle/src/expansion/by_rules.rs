//! The calls of a `macro_rules!`, among items, that have to be written out.
//!
//! One kind hands its variables to a procedural macro, as to `paste!`. The other imports a crate by
//! a name that it is given, where a bundle would need a path.

use std::collections::HashSet;

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::Expr;

use super::{Program, output};
use crate::expand::{MacroRules, with_visible_groups};
use crate::graph::CrateId;
use crate::reach::{EntryId, is_primitive, path_at};
use crate::source::edits::Edits;
use crate::source::items::Item;
use crate::source::lexer;
use crate::source::tokens::{Attribute, Token, flatten, range_of, transcribers, words};
use crate::source::walk::walk;

pub fn expand(program: &Program) -> Result<IndexMap<CrateId, Edits>> {
    let mut edits = IndexMap::<CrateId, Edits>::new();
    for &id in program.reached.macros.keys() {
        let entry = &program.catalogue.entries[id];
        let text = &program.catalogue.crates[&entry.krate].source.text;
        if entry.may_be_a_call()
            && let Some(items) =
                expansion(program, id, &lexer::lex_part(text, entry.range.clone())?)?
        {
            edits.entry(entry.krate).or_default().replace(entry.range.clone(), items.trim_end());
        }
    }
    Ok(edits)
}

fn expansion(program: &Program, id: EntryId, tokens: &[Token]) -> Result<Option<String>> {
    let Program { catalogue, graph, reached, .. } = program;
    let Some(call) = Item::at(tokens).filter(|item| item.keyword == "!") else { return Ok(None) };
    let meant = reached.macros[&id].get(&path_at(Attribute::run(tokens, false).1).0);
    let Some(&definition) = meant.filter(|it| it.len() == 1).and_then(IndexSet::first) else {
        return Ok(None);
    };
    let (caller, owner) = (catalogue.entries[id].krate, catalogue.entries[definition].krate);
    let [own_text, owners_text] =
        [caller, owner].map(|krate| &catalogue.crates[&krate].source.text);
    let defined = lexer::lex_part(owners_text, catalogue.entries[definition].range.clone())?;
    let Some(defined) = Item::at(&defined).filter(|item| item.keyword == "macro_rules") else {
        return Ok(None);
    };
    let [arguments, rules] =
        [&call, &defined].map(|item| item.rest.iter().find_map(Token::group).unwrap_or_default());

    let dependencies = &graph.crates[caller].dependencies;
    let imports_a_crate =
        imports_a_variable(rules) && words(arguments).any(|it| dependencies.contains_key(it));
    let has_inner_macros =
        defined.attributes.iter().any(|it| words(it.meta).any(|it| it == "local_inner_macros"));
    let is_for_a_procedural = leads_to_a_procedural(program, definition);
    if !imports_a_crate && !is_for_a_procedural
        || has_inner_macros && caller != owner
        || may_capture(rules, arguments)
    {
        return Ok(None);
    }
    let root = match dependencies.iter().find(|(_, id)| **id == owner) {
        _ if caller == owner => Some("crate".to_owned()),
        found => found.map(|(name, _)| format!("::{name}")),
    };
    let written = || {
        let mut rules = owners_text.as_str()[range_of(rules)].to_owned();
        if rules.contains("$crate") {
            rules = rules.replace("$crate", root.as_ref()?);
        }
        let arguments = own_text.as_str()[range_of(arguments)].parse().ok()?;
        MacroRules::parse(rules.parse().ok()?)?.expand(arguments)
    };
    let guards = call.attributes.iter().filter(|it| it.name() == "cfg");
    let guards: String = guards.map(|it| &own_text.as_str()[it.range.clone()]).collect();
    let items =
        written().filter(|items| !is_for_a_procedural || !depends_on_grouping(items.clone()));
    Ok(items.map(|items| {
        output::laid_out(&output::guarded(&with_visible_groups(items).to_string(), &guards))
    }))
}

/// Whether a fragment such as `1 + 2` stands beside an operator. Its invisible brackets survive some
/// procedural macros and not others, so that `5 * $e` may be 15 or 7.
fn depends_on_grouping(stream: TokenStream) -> bool {
    let trees = Vec::from_iter(stream);
    let is_one_of = |tree: &TokenTree, signs: &str| matches!(tree, TokenTree::Punct(it) if signs.contains(it.as_char()));
    trees.iter().enumerate().any(|(at, tree)| {
        let TokenTree::Group(group) = tree else { return false };
        let follows_an_operator = match &trees[..at] {
            // The end of `==` or `<=`, but not of `=>`.
            [.., TokenTree::Punct(first), last] if first.spacing() == Spacing::Joint => {
                !(first.as_char() == '=' && is_one_of(last, ">"))
            }
            [.., last @ TokenTree::Punct(_)] => !is_one_of(last, ",;:="),
            _ => false,
        };
        let next = trees.get(at + 1);
        let is_exposed = match syn::parse2(group.stream()) {
            _ if group.delimiter() != Delimiter::None => false,
            Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_)) => {
                syn::parse2::<syn::Type>(group.stream()).is_err()
                    && (follows_an_operator || next.is_some_and(|it| !is_one_of(it, ",;")))
            }
            Ok(Expr::Unary(_) | Expr::Reference(_)) => next.is_some_and(|it| {
                is_one_of(it, ".?")
                    || matches!(it, TokenTree::Group(it) if it.delimiter() != Delimiter::Brace)
            }),
            _ => false,
        };
        is_exposed || depends_on_grouping(group.stream())
    })
}

/// As in `use $name` and `extern crate $name`.
fn imports_a_variable(rules: &[Token]) -> bool {
    flatten(rules)
        .windows(3)
        .any(|it| (it[0].is("use") || it[0].is("crate")) && it[1].is("$") && !it[2].is("crate"))
}

fn leads_to_a_procedural(program: &Program, definition: EntryId) -> bool {
    let (mut macros, mut next) = (IndexSet::from([definition]), 0);
    while let Some(&id) = macros.get_index(next) {
        if program.has_procedural_call(id) {
            return true;
        }
        macros.extend(program.reached.macros_in(id));
        next += 1;
    }
    false
}

/// Whether the rules may have a variable that, without hygiene, an argument would mean.
fn may_capture(rules: &[Token], arguments: &[Token]) -> bool {
    let given: HashSet<_> = words(arguments).collect();
    let mut is_shared = false;
    for body in transcribers(rules) {
        walk(body, &mut |cursor, _| {
            let Some(word) = cursor.token().word().filter(|it| given.contains(it)) else { return };
            let is_name = word.starts_with(|it: char| it.is_lowercase() || it == '_')
                && syn::parse_str::<syn::Ident>(word).is_ok();
            let is_other = ["$", ".", "::"].iter().any(|it| cursor.follows(it))
                || cursor.precedes("::")
                || cursor.precedes("!");
            is_shared |= is_name && !is_other && !is_primitive(word);
        });
    }
    is_shared
}
