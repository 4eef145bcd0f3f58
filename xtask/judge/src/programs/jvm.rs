//! What Java and Kotlin need beyond their rows: the class to start, and a heap that fits the limit.

use std::ffi::OsString;

use super::purpose::Conventions;
use super::tools::split;
use crate::JUDGE_STACK;

const USUAL_CLASS: &str = "Main";

/// Left to itself, a JVM lets garbage fill a quarter of the machine's memory. With the heap at the
/// limit it collects in time, and the small young generation leaves room for one huge array.
pub fn options(megabytes: u64, judge: Conventions) -> Vec<OsString> {
    let stack = JUDGE_STACK >> 20;
    let mut options = split(&format!(
        "-Xms{megabytes}m -Xmx{megabytes}m -Xss{stack}m -XX:NewRatio=11 -XX:+UseSerialGC \
         -XX:-UsePerfData -XX:MaxJavaStackTraceDepth=7 -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US"
    ));
    options.extend(judge.defines.iter().map(|name| format!("-D{name}=true").into()));
    options
}

#[derive(Debug, PartialEq)]
pub struct Classes {
    /// `javac` wants the file named after it.
    pub public: String,
    /// The one that has `main`, after its package.
    pub main: String,
}

impl Classes {
    pub fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let (mut public, mut main, mut package) = (None, None, String::new());
        // For each open brace, the class that it belongs to, if it is a class's.
        let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref name @ ..] if open.is_empty() => {
                    package =
                        name.iter().take_while(|&&it| it != ";").chain(&["."]).copied().collect();
                }
                ["public", ..] => is_public = open.is_empty(),
                ["class" | "enum" | "interface" | "record", name, ..] if is_word(name) => {
                    public = public.or(is_public.then_some(name));
                    declared = Some(name);
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => (_, is_public) = (open.pop(), false),
                ["void", "main", "(", ..] if main.is_none() || open == [public] => {
                    main = open.iter().copied().collect::<Option<Vec<_>>>().map(|it| it.join("$"));
                }
                _ => {}
            }
        }
        let public = public.unwrap_or(USUAL_CLASS).to_owned();
        let main = main.filter(|name| !name.is_empty()).unwrap_or_else(|| public.clone());
        Self { public, main: package + &main }
    }
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_a_word)
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

/// Words and signs, without comments and literals.
fn tokens(mut source: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| source.starts_with(start)) {
            source = after(&source[start.len()..], end, first != '/');
            continue;
        }
        let word = source.find(|letter| !is_in_a_word(letter)).unwrap_or(source.len());
        let token;
        (token, source) = source.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
    }
    tokens
}

fn after<'a>(text: &'a str, end: &str, has_escapes: bool) -> &'a str {
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        if let Some(rest) = text[at..].strip_prefix(end) {
            return rest;
        } else if letter == '\\' && has_escapes {
            letters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_found_whatever_the_file_is_called() {
        for (source, public, main) in [
            ("public final class A { public static void main(String[] a) {} }", "A", "A"),
            ("class Io { public class In {} } class B { static void main() {} }", "Main", "B"),
            ("package x.y; public class A { static class B { void main() {} } }", "A", "x.y.A$B"),
            ("class T { void main() {} } public class A { void main() {} }", "A", "A"),
            (
                "// public class X {\nclass A { char c = '{'; String s = \"\\\"{\"; void main() {} }",
                "Main",
                "A",
            ),
            ("/* class X { */ void main() { int.class.getName(); }", "Main", "Main"),
        ] {
            assert_eq!(Classes::of(source), Classes { public: public.into(), main: main.into() });
        }
    }
}
