//! One step of `macro_rules!` expansion, to learn which items an invocation stands for.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

/// In token trees. Without a limit, each fragment of a long list would copy the rest of it.
const MAX_FRAGMENT: usize = 256;

/// The rules of one macro: each a matcher and a transcriber.
pub struct MacroRules(Vec<(Vec<Part>, Vec<Part>)>);

enum Part {
    /// One token, which for `::` or `'a` is more than one tree.
    Token(Vec<TokenTree>),
    Group(Group, Vec<Part>),
    /// `$name:fragment` in a matcher, `$name` in a transcriber.
    Variable {
        dollar: TokenTree,
        name: Ident,
        fragment: String,
    },
    Repetition {
        body: Vec<Part>,
        separator: Vec<TokenTree>,
        operator: char,
    },
}

#[derive(Clone)]
enum Matched {
    One(Vec<TokenTree>),
    Many(Vec<Matched>),
}

type Matches = HashMap<String, Matched>;

impl MacroRules {
    pub fn parse(rules: TokenStream) -> Option<Self> {
        let bodies: Vec<Vec<TokenTree>> = (rules.into_iter())
            .filter_map(|tree| match tree {
                TokenTree::Group(group) => Some(trees(group.stream())),
                _ => None,
            })
            .collect();
        let rule =
            |pair: &[Vec<TokenTree>]| Some((parts(&pair[0], true)?, parts(&pair[1], false)?));
        bodies.chunks_exact(2).map(rule).collect::<Option<_>>().map(Self)
    }

    /// Tokens keep the spans they were written with. Hygiene is lost.
    pub fn expand(&self, arguments: TokenStream) -> Option<TokenStream> {
        let arguments = trees(arguments);
        self.0.iter().find_map(|(matcher, transcriber)| {
            let mut captures = Matches::new();
            match_parts(matcher, &arguments, &mut captures).filter(|rest| rest.is_empty())?;
            Some(transcribe(transcriber, &captures, false).into_iter().collect())
        })
    }
}

fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is_mark(tree: &TokenTree, marks: &str) -> bool {
    matches!(tree, TokenTree::Punct(punct) if marks.contains(punct.as_char()))
}

/// Splits off what rustc sees as the first token.
fn split_token(input: &[TokenTree]) -> Option<(&[TokenTree], &[TokenTree])> {
    const OPERATORS: &str =
        "<<= >>= ... ..= :: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> ..";
    if is_mark(input.first()?, "'") {
        return input.split_at_checked(2);
    }
    let mut glued = String::new();
    for tree in input.iter().take(3) {
        let TokenTree::Punct(punct) = tree else { break };
        glued.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    let operator = OPERATORS.split(' ').find(|operator| glued.starts_with(operator));
    Some(input.split_at(operator.map_or(1, str::len)))
}

fn parts(mut input: &[TokenTree], is_matcher: bool) -> Option<Vec<Part>> {
    let mut parsed = Vec::new();
    while let Some((token, after)) = split_token(input) {
        let (part, rest) = match input {
            [dollar, TokenTree::Ident(name), rest @ ..] if is_mark(dollar, "$") => {
                let (fragment, rest) = match is_matcher {
                    true => (rest.get(1)?.to_string(), &rest[2..]),
                    false => (String::new(), rest),
                };
                (Part::Variable { dollar: dollar.clone(), name: name.clone(), fragment }, rest)
            }
            [dollar, TokenTree::Group(body), rest @ ..] if is_mark(dollar, "$") => {
                let (first, after_first) = split_token(rest)?;
                let (separator, rest) = match first {
                    [only] if is_mark(only, "*+?") => (Vec::new(), rest),
                    _ => (first.to_vec(), after_first),
                };
                let TokenTree::Punct(operator) = rest.first()? else { return None };
                let body = parts(&trees(body.stream()), is_matcher)?;
                (Part::Repetition { body, separator, operator: operator.as_char() }, &rest[1..])
            }
            [TokenTree::Group(group), ..] => {
                (Part::Group(group.clone(), parts(&trees(group.stream()), is_matcher)?), after)
            }
            _ => (Part::Token(token.to_vec()), after),
        };
        parsed.push(part);
        input = rest;
    }
    Some(parsed)
}

/// Gives back the input that is left.
fn match_parts<'a>(
    parts: &[Part],
    mut input: &'a [TokenTree],
    captures: &mut Matches,
) -> Option<&'a [TokenTree]> {
    for part in parts {
        input = match part {
            Part::Token(token) => match_token(token, input)?,
            Part::Group(wanted, inside) => {
                let [TokenTree::Group(group), rest @ ..] = input else { return None };
                let matches = group.delimiter() == wanted.delimiter()
                    && match_parts(inside, &trees(group.stream()), captures)?.is_empty();
                matches.then_some(rest)?
            }
            Part::Variable { name, fragment, .. } => {
                let (taken, rest) = input.split_at(fragment_length(fragment, input)?);
                let taken = match fragment.as_str() {
                    "tt" | "ident" | "lifetime" => taken.to_vec(),
                    _ => vec![Group::new(Delimiter::None, taken.iter().cloned().collect()).into()],
                };
                captures.insert(name.to_string(), Matched::One(taken));
                rest
            }
            Part::Repetition { body, separator, operator } => {
                let mut rounds = Vec::new();
                while *operator != '?' || rounds.is_empty() {
                    let mut round = Matches::new();
                    let start = match rounds.is_empty() || separator.is_empty() {
                        true => Some(input),
                        false => match_token(separator, input),
                    };
                    match start.and_then(|start| match_parts(body, start, &mut round)) {
                        Some(rest) if rest.len() < input.len() => input = rest,
                        _ => break,
                    }
                    rounds.push(round);
                }
                for name in variables(body) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(&name)).collect();
                    captures.insert(name, Matched::Many(each));
                }
                (*operator != '+' || !rounds.is_empty()).then_some(input)?
            }
        };
    }
    Some(input)
}

fn match_token<'a>(wanted: &[TokenTree], input: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
    let (token, rest) = split_token(input).filter(|it| !matches!(it.0, [TokenTree::Group(_)]))?;
    token
        .iter()
        .map(TokenTree::to_string)
        .eq(wanted.iter().map(TokenTree::to_string))
        .then_some(rest)
}

fn fragment_length(fragment: &str, input: &[TokenTree]) -> Option<usize> {
    match fragment {
        "tt" => return Some(split_token(input)?.0.len()),
        "ident" => return matches!(input.first()?, TokenTree::Ident(it) if it != "_").then_some(1),
        _ => {}
    }
    let input = &input[..input.len().min(MAX_FRAGMENT)];
    let left_over = |stream: ParseStream| {
        match fragment {
            "block" => drop(stream.parse::<syn::Block>()?),
            "expr" | "expr_2021" => drop(stream.parse::<syn::Expr>()?),
            "item" => drop(stream.parse::<syn::Item>()?),
            "lifetime" => drop(stream.parse::<syn::Lifetime>()?),
            "literal" => drop(stream.parse::<syn::Lit>()?),
            "meta" => drop(stream.parse::<syn::Meta>()?),
            "pat" => drop(syn::Pat::parse_multi_with_leading_vert(stream)?),
            "pat_param" => drop(syn::Pat::parse_single(stream)?),
            "path" => drop(stream.parse::<syn::Path>()?),
            "stmt" => drop(stream.parse::<syn::Stmt>()?),
            "ty" => drop(stream.parse::<syn::Type>()?),
            "vis" => drop(stream.parse::<syn::Visibility>()?),
            _ => return Err(stream.error("unknown fragment")),
        }
        Ok(stream.parse::<TokenStream>()?.into_iter().count())
    };
    input.len().checked_sub(left_over.parse2(input.iter().cloned().collect()).ok()?)
}

fn variables(parts: &[Part]) -> Vec<String> {
    let of_part = |part: &Part| match part {
        Part::Token(_) => Vec::new(),
        Part::Variable { name, .. } => vec![name.to_string()],
        Part::Group(_, body) | Part::Repetition { body, .. } => variables(body),
    };
    parts.iter().flat_map(of_part).collect()
}

/// `in_rules` is set within a macro that is itself being defined, where `$crate` stays as it is.
fn transcribe(parts: &[Part], captures: &Matches, in_rules: bool) -> Vec<TokenTree> {
    let mut output = Vec::new();
    for part in parts {
        match part {
            Part::Token(token) => output.extend_from_slice(token),
            Part::Group(group, inside) => {
                let opens_rules =
                    matches!(&output[..], [.., TokenTree::Ident(it), _, _] if it == "macro_rules");
                let inside = transcribe(inside, captures, in_rules || opens_rules);
                let mut filled = Group::new(group.delimiter(), inside.into_iter().collect());
                filled.set_span(group.span());
                output.push(filled.into());
            }
            Part::Variable { dollar, name, .. } => match captures.get(&name.to_string()) {
                Some(Matched::One(taken)) => output.extend_from_slice(taken),
                _ if name == "crate" && !in_rules => {
                    let span = dollar.span().join(name.span()).unwrap_or(name.span());
                    output.push(Ident::new("crate", span).into());
                }
                _ => output.extend([dollar.clone(), name.clone().into()]),
            },
            Part::Repetition { body, separator, .. } => {
                let used: Vec<_> = variables(body)
                    .iter()
                    .filter_map(|name| captures.get_key_value(name))
                    .collect();
                let lengths = used.iter().filter_map(|(_, capture)| match capture {
                    Matched::Many(each) => Some(each.len()),
                    Matched::One(_) => None,
                });
                for index in 0..lengths.min().unwrap_or(0) {
                    let in_round = |&(name, capture): &(&String, &Matched)| match capture {
                        Matched::Many(each) => (name.clone(), each[index].clone()),
                        Matched::One(_) => (name.clone(), capture.clone()),
                    };
                    let round = used.iter().map(in_round).collect();
                    if index > 0 {
                        output.extend_from_slice(separator);
                    }
                    output.extend(transcribe(body, &round, in_rules));
                }
            }
        }
    }
    output
}

/// Printing drops the invisible brackets around a fragment, which `$a * 2` needs for `1 + 1`.
pub fn with_visible_groups(stream: TokenStream) -> TokenStream {
    let visible = |tree| match tree {
        TokenTree::Group(group) => {
            let inside = with_visible_groups(group.stream());
            let is_compound = || {
                use syn::Expr::{Binary, Cast, Closure, Range, Unary};
                let is_operation =
                    |it| matches!(it, Binary(_) | Cast(_) | Closure(_) | Range(_) | Unary(_));
                syn::parse2(inside.clone()).is_ok_and(is_operation)
                    && syn::parse2::<syn::Type>(inside.clone()).is_err()
            };
            let needs_parentheses = group.delimiter() == Delimiter::None && is_compound();
            let delimiter =
                if needs_parentheses { Delimiter::Parenthesis } else { group.delimiter() };
            Group::new(delimiter, inside).into()
        }
        other => other,
    };
    stream.into_iter().map(visible).collect()
}
