//! Turns a macro's output into text that means the same in place of its call.

use std::collections::HashSet;
use std::ops::Range;

use quote::ToTokens;
use syn::parse::Parser;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

use super::calls::{Call, Position};
use crate::format;
use crate::outline::mentions::identifiers;
use crate::reach::is_primitive;
use crate::source::edits::Edits;
use crate::source::lexer;
use crate::source::tokens::{Token, flatten};
use crate::source::walk::walk;

/// Follows each name that the macro has kept apart from its caller's.
const HYGIENIC: &str = "__hygienic";

/// A name that the output and its caller both have, and that text cannot keep apart.
pub struct Clash(pub String);

/// After a clash nothing is changed.
pub fn splice(call: &Call, output: &str, edits: &mut Edits) -> Result<(), Clash> {
    let input: String =
        call.requests.iter().map(|it| format!("{}\n{}\n", it.arguments, it.input)).collect();
    let output = without_marks(output, &input, &call.context)?;
    for (range, text) in &call.edits {
        if text.is_empty() {
            edits.remove(range.clone())
        } else {
            edits.replace(range.clone(), text)
        }
    }
    let expression = syn::parse_str::<Expr>(&output).ok();
    let text = match call.position {
        Position::Items => laid_out(&guarded(&output, &call.guards)),
        Position::Statements(has_semicolon) => {
            let is_open =
                has_semicolon && !output.trim().is_empty() && !output.trim_end().ends_with(';');
            guarded(&(output + if is_open { ";" } else { "" }), &call.guards)
        }
        Position::Value(true) if expression.is_some_and(|it| !is_atom(&it)) => {
            format!("({output})")
        }
        Position::Value(_) => output,
    };
    let text = with_calls_as_written(&indented(text.trim(), &call.line_break), &input);
    match (call.range.is_empty(), text.is_empty()) {
        (true, true) => {}
        (true, false) => edits.insert(call.range.end, format!("\n{}{text}", call.line_break)),
        (false, true) => edits.remove(call.range.clone()),
        (false, false) => edits.replace(call.range.clone(), text),
    }
    Ok(())
}

/// A call that has come through unchanged gets its own text back: `stringify!` shows its spacing.
fn with_calls_as_written(output: &str, input: &str) -> String {
    let (written, mut text, mut done) = (calls_in(input), String::new(), 0);
    let mut unused: Vec<_> = written.iter().collect();
    for (tokens, range) in calls_in(output) {
        let next = unused.iter().position(|it| it.0 == tokens).map(|at| unused.remove(at));
        if let Some((_, own)) = next.or(written.iter().find(|it| it.0 == tokens))
            && range.start >= done
        {
            text.extend([&output[done..range.start], &input[own.clone()]]);
            done = range.end;
        }
    }
    text + &output[done..]
}

/// The tokens of each call of a macro, and the range of what is in its brackets.
fn calls_in(text: &str) -> Vec<(Vec<&str>, Range<usize>)> {
    let (tokens, mut calls) = (lexer::lex(&text.into()).unwrap_or_default(), Vec::new());
    walk(&tokens, &mut |cursor, _| {
        let Some(call) = cursor.invocation() else { return };
        let spelling = |token: &&Token| match token.group() {
            // Its opening bracket, once more for each token that it holds.
            Some(inside) => vec![&text[token.range.start..][..1]; inside.len() + 1],
            None => vec![&text[token.range.clone()]],
        };
        let mut spelt = Vec::from_iter(flatten(call.arguments).iter().flat_map(spelling));
        spelt.push(&text[cursor.token().range.clone()]);
        calls.push((spelt, cursor.rest[2].range.start + 1..call.range.end - 1));
    });
    calls
}

/// Unless a string of several lines would change.
fn indented(text: &str, line_break: &str) -> String {
    let spans_lines =
        |token: &&Token| token.group().is_none() && text[token.range.clone()].contains('\n');
    let is_safe =
        lexer::lex(&text.into()).is_ok_and(|tokens| !flatten(&tokens).iter().any(spans_lines));
    if is_safe && line_break.starts_with('\n') {
        text.replace('\n', line_break)
    } else {
        text.into()
    }
}

pub fn laid_out(items: &str) -> String {
    let file = syn::parse_str::<syn::File>(items).ok();
    file.and_then(|file| format::print(file.items)).unwrap_or_else(|| items.into())
}

/// With `guards` on each of its items or statements.
pub fn guarded(output: &str, guards: &str) -> String {
    let statements = Some(output)
        .filter(|_| !guards.is_empty())
        .and_then(|it| Block::parse_within.parse_str(it).ok());
    let guard = |statement: &Stmt| match (statement, statement.to_token_stream()) {
        // Few expressions may have an attribute.
        (Stmt::Expr(..), tokens) => format!("{guards} {{ {tokens} }}\n"),
        (_, tokens) => format!("{guards} {tokens}\n"),
    };
    statements.map_or(format!("{guards}{output}"), |all| all.iter().map(guard).collect())
}

fn is_atom(expression: &Expr) -> bool {
    use Expr::{Array, Call, Infer, Lit, Macro, MethodCall, Paren, Path, Tuple};
    let is_negative = expression.to_token_stream().to_string().starts_with(['-', '{']);
    !is_negative
        && matches!(
            expression,
            Array(_)
                | Call(_)
                | Infer(_)
                | Lit(_)
                | Macro(_)
                | MethodCall(_)
                | Paren(_)
                | Path(_)
                | Tuple(_)
        )
}

/// Hygiene holds for variables and labels alone. One whose name the `context` has too gets another.
fn without_marks(output: &str, input: &str, context: &str) -> Result<String, Clash> {
    let plain = output.replace(HYGIENIC, "");
    if plain.len() == output.len() {
        return Ok(plain);
    }
    let mut names = Names::default();
    match Block::parse_within.parse_str(&plain) {
        Ok(statements) => statements.iter().for_each(|it| names.visit_stmt(it)),
        Err(_) => names.in_macros.extend(identifiers(&plain).map(String::from)),
    }
    // A name in a format string is the macro's own, unless it came with the input.
    let code: String = output.split('"').step_by(2).collect();
    let around: HashSet<_> = identifiers(context).chain(identifiers(&code)).collect();
    let (mut text, mut pieces) = (String::new(), output.split(HYGIENIC).peekable());
    while let Some(piece) = pieces.next() {
        text += piece;
        let Some(after) = pieces.peek().map(|next| next.trim_start()) else { break };
        let before =
            piece.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        let (name, before) = (&piece[before.len()..], before.trim_end());
        if !may_be_a_variable(before, name, after) {
            continue;
        }
        // A format string of the macro's own would not follow a new name.
        let captures = |text: &str| {
            [format!("{{{name}}}"), format!("{{{name}:"), format!("{name}$")]
                .map(|it| text.matches(&it).count())
        };
        if !names.variables.contains(name) {
            if names.in_macros.contains(name) && identifiers(input).any(|it| it == name) {
                return Err(Clash(name.into()));
            }
        } else if around.contains(name) {
            if captures(output) != captures(input) {
                return Err(Clash(name.into()));
            }
            let mut endings = (1..).map(|number| format!("_{number}"));
            text.extend(endings.find(|ending| !around.contains(&*format!("{name}{ending}"))));
        }
    }
    Ok(text)
}

/// By the text `before` and `after` it.
fn may_be_a_variable(before: &str, name: &str, after: &str) -> bool {
    let is_member = before.ends_with("::") || before.ends_with('.') && !before.ends_with("..");
    let is_macro = after.starts_with('!') && !after.starts_with("!=");
    let is_name = syn::parse_str::<syn::Ident>(name).is_ok() && !is_primitive(name);
    // `None` looks like a variable in a pattern.
    is_name
        && !name.starts_with(char::is_uppercase)
        && !is_member
        && !is_macro
        && !after.starts_with("::")
}

#[derive(Default)]
struct Names {
    /// With labels.
    variables: HashSet<String>,
    /// Any of these may be a variable too, as in `matches!(a, Some(b))`.
    in_macros: HashSet<String>,
}

impl Visit<'_> for Names {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.variables.insert(label.name.ident.to_string());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.in_macros.extend(identifiers(&call.tokens.to_string()).map(String::from));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_macros_own_variable_is_kept_apart_or_else_refused() {
        for (output, input, expected) in [
            ("let x' = 1; a.x' + x' + x", "x", Ok("let x_1 = 1; a.x + x_1 + x")),
            ("let x' = 1; format!(\"{x}\") + y", "y", Ok("let x = 1; format!(\"{x}\") + y")),
            (
                "let x' = 1; format!(\"{x}\", x')",
                "\"{x}\"",
                Ok("let x_1 = 1; format!(\"{x}\", x_1)"),
            ),
            ("let x' = 1; format!(\"{x} {}\", x)", "x", Err("x")),
            ("matches!(a, Some'(x') if' x' == x)", "x", Err("x")),
        ] {
            let output = output.replace('\'', HYGIENIC);
            let plain = without_marks(&output, input, input);
            assert_eq!(plain.as_deref().map_err(|clash| clash.0.as_str()), expected, "{output}");
        }
    }
}
