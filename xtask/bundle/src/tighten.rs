//! Lays a bundle that is too large out more tightly, and no more so than it has to.
//!
//! Every line of code stays a line, and no name changes: judges ban obfuscated code.

use anyhow::Result;

use crate::judges::SizeLimit;
use crate::source::lexer;
use crate::source::text::Text;
use crate::source::tokens::flatten;

const SPACES_IN_A_TAB: usize = 4;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Tabs,
    NoBlankLines,
    NoIndentation,
}

/// The loosest layout that fits, or else the tightest, with words for a report. `None` if `text` fits.
pub fn to_fit(text: &Text, limit: SizeLimit) -> Result<Option<(Text, &'static str)>> {
    let mut tightened = None;
    for (tightness, words) in [
        (Tightness::Tabs, "indented by tabs"),
        (Tightness::NoBlankLines, "indented by tabs, with no blank lines"),
        (Tightness::NoIndentation, "with no indentation and no blank lines"),
    ] {
        let latest = tightened.as_ref().map_or(text, |(text, _)| text);
        if limit.exceeded_by(latest.as_str()).is_some() {
            tightened = Some((tighten(text, tightness)?, words));
        }
    }
    Ok(tightened)
}

fn tighten(text: &Text, tightness: Tightness) -> Result<Text> {
    let tokens = lexer::lex(text)?;
    let leaves = flatten(&tokens).into_iter().filter(|token| token.group().is_none());
    let mut leaves = leaves.map(|token| &token.range).peekable();
    let (mut tight, mut end) = (Text::default(), 0);
    for line in text.as_str().split_inclusive('\n') {
        let start = end;
        end += line.len();
        while leaves.next_if(|token| token.end <= start).is_some() {}
        let code = line.trim_start_matches([' ', '\t']);
        let indentation = &line[..line.len() - code.len()];
        if leaves.peek().is_some_and(|token| token.start < start) {
            // It is a part of a string.
            tight.push_part(text, start..end);
        } else if !code.trim().is_empty() || tightness == Tightness::Tabs {
            let width: usize =
                indentation.bytes().map(|it| if it == b'\t' { SPACES_IN_A_TAB } else { 1 }).sum();
            let depth = if tightness == Tightness::NoIndentation {
                0
            } else {
                width.div_ceil(SPACES_IN_A_TAB)
            };
            tight.push_str(&"\t".repeat(depth));
            tight.push_part(text, end - code.len()..end);
        }
    }
    Ok(tight)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_only_as_far_as_it_must_and_leaves_strings_alone() {
        let text = Text::from("fn f() {\n    let a = \"x\n    y\n\n\";\n\n        g();\n}\n");
        let fitted = |bytes| {
            to_fit(&text, SizeLimit::Bytes(bytes)).unwrap().map(|it| it.0.as_str().to_owned())
        };
        assert_eq!(fitted(text.len()), None);
        let tabs = "fn f() {\n\tlet a = \"x\n    y\n\n\";\n\n\t\tg();\n}\n";
        assert_eq!(fitted(text.len() - 1).unwrap(), tabs);
        assert_eq!(
            fitted(tabs.len() - 1).unwrap(),
            "fn f() {\n\tlet a = \"x\n    y\n\n\";\n\t\tg();\n}\n"
        );
        assert_eq!(fitted(1).unwrap(), "fn f() {\nlet a = \"x\n    y\n\n\";\ng();\n}\n");
    }
}
