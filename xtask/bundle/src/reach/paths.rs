//! The paths and the member names in a piece of code.

use proc_macro2::Delimiter;

use crate::outline::mentions::{format_arguments, implied_method, takes_expressions};
use crate::source::tokens::{Token, is_keyword};
use crate::source::walk::Cursor;

/// A leading `::` is an empty first segment, `$crate` is one segment, and any other variable of a
/// macro is [`VARIABLE`].
pub type Segments = Vec<String>;

pub const VARIABLE: &str = "$";

/// The path that `tokens` begin with, and the number of its tokens.
pub fn path_at(tokens: &[Token]) -> (Segments, usize) {
    let (mut path, mut length) = (Segments::new(), 0);
    if tokens.first().is_some_and(|first| first.is("::")) {
        (path, length) = (vec![String::new()], 1);
    }
    loop {
        let (segment, width) = match &tokens[length..] {
            [dollar, name, ..] if dollar.is("$") && name.is("crate") => ("$crate", 2),
            [dollar, name, ..] if dollar.is("$") && name.word().is_some() => (VARIABLE, 2),
            [name, ..] if !is_keyword(name) => match name.word() {
                Some(word) => (word, 1),
                None => return (path, length),
            },
            _ => return (path, length),
        };
        path.push(segment.to_owned());
        length += width;
        if !tokens.get(length).is_some_and(|next| next.is("::")) {
            return (path, length);
        }
        length += 1;
    }
}

/// One name that a `use` brings in, or with no name a glob.
pub fn import_leaf(tree: &[Token], prefix: &[String]) -> (Segments, Option<String>) {
    let mut path = [prefix, &path_at(tree).0].concat();
    if path.len() > 1 && path.last().is_some_and(|last| last == "self") {
        path.pop();
    }
    let name = match tree {
        [.., star] if star.is("*") => None,
        [.., keyword, alias] if keyword.is("as") => alias.word().map(str::to_owned),
        _ => path.last().cloned(),
    };
    (path, name)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PathUse {
    Plain,
    /// A macro is called by it, or it is in an attribute and so one may be.
    Call,
    /// A macro is given it, and may make anything of it.
    Argument,
}

#[derive(Default)]
pub struct References {
    pub paths: Vec<(Segments, PathUse)>,
    /// Those of the `use`s inside the code.
    pub imports: Vec<(Segments, Option<String>)>,
    /// Names that may be those of members in use.
    pub called: Vec<String>,
    /// Names of the members that the code may define.
    pub defined: Vec<String>,
    /// The code has a module in it, from which `super` leads elsewhere.
    pub has_module: bool,
}

impl References {
    pub fn of(tokens: &[Token]) -> Self {
        let mut found = Self::default();
        found.scan(tokens, PathUse::Plain, &mut Vec::new());
        found
    }

    /// `variables` are those of the `let` statements that have ended, in this block and around it.
    fn scan<'a>(&mut self, tokens: &'a [Token], usage: PathUse, variables: &mut Vec<&'a str>) {
        let (outer, mut declared, mut index) = (variables.len(), None, 0);
        while index < tokens.len() {
            let cursor = Cursor::new(tokens, index);
            let (token, rest) = (cursor.token(), cursor.rest);
            index += 1;
            declared = declared_variable(cursor).or(declared);
            if token.is(";") {
                variables.extend(declared.take());
            } else if let Some(inside) = token.group() {
                let is_call = matches!(cursor.before, [.., name, bang] if bang.is("!")
                    && !is_keyword(name) && name.word().is_some_and(|it| !takes_expressions(it)));
                let usage = match usage {
                    _ if is_call => PathUse::Argument,
                    PathUse::Plain if cursor.follows("#") => PathUse::Call,
                    usage => usage,
                };
                self.scan(inside, usage, variables);
            } else if token.is("use") || (token.is("crate") && cursor.follows("extern")) {
                let end = rest.iter().position(|it| it.is(";")).unwrap_or(rest.len());
                self.import(&rest[1..end], &[]);
            } else if token.word().is_some() || token.is("::") || token.is("$") {
                let (path, length) = path_at(rest);
                index += length.saturating_sub(1);
                let last = Cursor::new(tokens, index - 1);
                self.called.extend(implied_method(last).map(str::to_owned));
                self.has_module |= token.is("mod");
                if length > 0 {
                    self.path(path, cursor, rest.get(length), usage, variables);
                }
            } else {
                self.paths.extend(
                    format_arguments(token).into_iter().map(|it| (vec![it], PathUse::Plain)),
                );
            }
        }
        variables.truncate(outer);
    }

    fn path(
        &mut self,
        path: Segments,
        cursor: Cursor,
        next: Option<&Token>,
        usage: PathUse,
        variables: &[&str],
    ) {
        let is_method = matches!(cursor.before, [.., other, dot] if dot.is(".") && !other.is("."));
        let is_loose = is_method || usage == PathUse::Argument;
        self.called.extend_from_slice(&path[usize::from(!is_loose)..]);
        if cursor.follows("fn") || cursor.follows("const") {
            self.defined.push(path[0].clone());
        }
        // A variable is often named like a function that it has nothing to do with.
        if let Some(word) = cursor.token().word().filter(|_| path.len() == 1)
            && word.starts_with(char::is_lowercase)
            && !next.is_some_and(|next| next.group().is_some() || next.is("!") || next.is("::"))
            && usage == PathUse::Plain
            && (variables.contains(&word)
                || declared_variable(cursor).is_some()
                || next.is_some_and(|next| next.is(":")))
        {
            return;
        }
        if !is_method && !cursor.follows("fn") {
            let is_call = next.is_some_and(|next| next.is("!"));
            self.paths.push((
                path,
                if is_call && usage == PathUse::Plain { PathUse::Call } else { usage },
            ));
        }
    }

    fn import(&mut self, tree: &[Token], prefix: &[String]) {
        match tree.last().and_then(Token::group) {
            Some(list) => {
                let prefix = [prefix, &path_at(tree).0].concat();
                let parts = list.split(|token| token.is(",")).filter(|part| !part.is_empty());
                parts.for_each(|part| self.import(part, &prefix));
            }
            None => self.imports.push(import_leaf(tree, prefix)),
        }
    }
}

/// The `name` at `cursor`, in a statement that begins `let name =` or `let mut name:`.
fn declared_variable(cursor: Cursor<'_>) -> Option<&str> {
    let before =
        cursor.before.split_last().filter(|it| it.0.is("mut")).map_or(cursor.before, |it| it.1);
    let (keyword, earlier) = before.split_last()?;
    let is_statement =
        earlier.last().is_none_or(|it| it.is(";") || it.inside(Delimiter::Brace).is_some());
    let is_alone = cursor.precedes("=") || cursor.precedes(":");
    cursor.token().word().filter(|_| keyword.is("let") && is_statement && is_alone)
}
