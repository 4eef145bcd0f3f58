//! The text of a page as a judge serves it, or as a browser copies it once its formulas are drawn.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::FENCE;

/// Stands between two formulas that touch, so that their `$$` is not taken for one sign.
pub const JOINT: &str = "\u{1}";
const VOID: [&str; 9] = ["area", "base", "br", "col", "hr", "img", "input", "link", "meta"];
const UNSEEN: [&str; 7] = ["head", "style", "script", "button", "select", "svg", "annotation-xml"];
/// The other language, a formula's drawing beside its source, and the buttons on samples.
const UNSEEN_CLASSES: [&str; 6] =
    ["lang-ja", "katex-html", "MathJax_Preview", "input-output-copier", "btn-copy", "div-btn-copy"];
const BLOCKS: [&str; 13] = [
    "p",
    "div",
    "section",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "center",
    "blockquote",
    "h1",
    "h2",
    "h3",
];
const MAX_DEPTH: usize = 200;

#[derive(Default)]
struct Reader {
    text: String,
    open: Vec<Element>,
    keeps_lines: bool,
    /// Where the latest formula starts and ends, with its `$`.
    formula: (usize, usize),
}

#[derive(Clone, Default)]
struct Element {
    name: String,
    /// What is written when it ends.
    closing: String,
    children: usize,
    is_unseen: bool,
    is_in_formula: bool,
    is_in_block: bool,
    is_in_literal: bool,
}

/// In Markdown that has some HTML, the line breaks still count.
pub fn text(html: &str, keeps_lines: bool) -> String {
    let mut reader = Reader { keeps_lines, ..Reader::default() };
    reader.read(html);
    reader.text
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map(|value| String::from_utf8_lossy(value).into()).unwrap_or_default()
}

impl Reader {
    fn read(&mut self, html: &str) {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => self.start(&tag),
                Token::EndTag(tag) => self.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) if !self.top().is_unseen => {
                    let (text, top) = (String::from_utf8_lossy(&text), self.top());
                    self.text += &match top.is_in_formula {
                        true => text.replace('$', "").replace('\n', " "),
                        false if top.is_in_block || self.keeps_lines => text.into(),
                        false => text.replace('\n', " "),
                    };
                }
                _ => {}
            }
        }
    }

    fn top(&self) -> Element {
        self.open.last().cloned().unwrap_or_default()
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let (name, outer) = (String::from_utf8_lossy(&tag.name).into_owned(), self.top());
        if VOID.contains(&&*name) || tag.self_closing || self.open.len() == MAX_DEPTH {
            self.text += if name == "br" && !outer.is_unseen { "\n" } else { "" };
            return;
        }
        let classes = attribute(tag, "class");
        let has_class = |wanted: &str| classes.split(' ').any(|class| class == wanted);
        let is_source = name == "script" && attribute(tag, "type").starts_with("math/tex");
        let mut element = Element { name, closing: String::new(), children: 0, ..outer.clone() };
        element.is_unseen |= UNSEEN.contains(&&*element.name) && !is_source
            || UNSEEN_CLASSES.into_iter().any(has_class)
            || outer.is_in_formula && attribute(tag, "aria-hidden") == "true";
        if element.is_unseen {
            return self.open.push(element);
        }
        let is_formula = is_source
            || ["var", "math", "mjx-container"].contains(&&*element.name)
            || ["katex", "MathJax", "MathJax_CHTML", "MathJax_SVG", "tex-span", "math"]
                .into_iter()
                .any(has_class);
        if is_formula && !outer.is_in_formula {
            self.start_formula(is_source);
            (element.is_in_formula, element.closing) = (true, "$".into());
            // MathJax 2 draws a formula, and keeps its MathML in an attribute.
            let mathml = attribute(tag, "data-mathml");
            if !mathml.is_empty() {
                let formula = text(&mathml.replace("data-mathml", ""), false).replace('$', "");
                (element.is_unseen, element.closing) = (true, formula + "$");
            }
        } else {
            let (opening, closing) = self.marks(&mut element, &has_class);
            self.text += &opening;
            element.closing = closing;
        }
        self.open.push(element);
    }

    /// A formula's TeX takes the place of the drawing just before it.
    fn start_formula(&mut self, is_source: bool) {
        if is_source && self.formula.1 > 0 && self.formula.1 == self.text.len() {
            self.text.truncate(self.formula.0);
        }
        self.formula = (self.text.len(), 0);
        match self.text.strip_suffix('$').map(str::len) {
            Some(length) => self.text.replace_range(length.., JOINT),
            None => self.text.push('$'),
        }
    }

    /// What stands before and after an element's own text.
    fn marks(
        &mut self,
        element: &mut Element,
        has_class: &dyn Fn(&str) -> bool,
    ) -> (String, String) {
        let pair = |opening: &str, closing: &str| (opening.to_owned(), closing.to_owned());
        if element.is_in_formula {
            return self.marks_in_formula(&element.name);
        }
        let is_title = has_class("section-title") || has_class("title");
        match &*element.name {
            "pre" => {
                element.is_in_block = true;
                pair(&format!("\n{FENCE}\n"), &format!("\n{FENCE}\n"))
            }
            "div" if element.is_in_block => pair("", "\n"),
            "sup" => pair("^{", "}"),
            "sub" => pair("_{", "}"),
            _ if element.is_in_block || element.is_in_literal => pair("", ""),
            name if matches!(name, "code" | "tt" | "kbd") || has_class("tex-font-style-tt") => {
                element.is_in_literal = true;
                pair("`", "`")
            }
            _ if has_class("input-specification") => pair("\n\nInput\n\n", "\n\n"),
            _ if has_class("output-specification") => pair("\n\nOutput\n\n", "\n\n"),
            name if BLOCKS.contains(&name) || name == "h4" || is_title => pair("\n\n", "\n\n"),
            _ => pair("", ""),
        }
    }

    /// MathML becomes TeX, unless it comes with its own.
    fn marks_in_formula(&mut self, name: &str) -> (String, String) {
        let Some(outer) = self.open.last_mut() else { return Default::default() };
        outer.children += 1;
        let (opening, closing) = match (&*outer.name, outer.children, name) {
            (_, _, "annotation") => {
                let rest = &self.text[self.formula.0.min(self.text.len())..];
                let mark = rest.find(['$', '\u{1}']).map_or(0, |at| at + 1);
                self.text.truncate(self.formula.0 + mark);
                ("", "")
            }
            ("msub" | "msubsup" | "munder" | "munderover", 2, _) | (_, _, "sub") => ("_{", "}"),
            ("msup", 2, _) | ("msubsup" | "munderover", 3, _) | (_, _, "sup") => ("^{", "}"),
            ("mfrac", 1, _) => ("\\frac{", "}"),
            ("mfrac", 2, _) => ("{", "}"),
            (_, _, "mspace") => (" ", ""),
            (_, _, "mtext") => ("\\text{", "}"),
            _ => ("", ""),
        };
        (opening.into(), closing.into())
    }

    /// Those within it end too, since HTML lets a `<p>` go without its `</p>`.
    fn end(&mut self, name: &str) {
        let Some(at) = self.open.iter().rposition(|element| element.name == name) else { return };
        for element in self.open.drain(at..).rev() {
            self.text += &element.closing;
            if element.is_in_formula && element.closing.ends_with('$') {
                self.formula.1 = self.text.len();
            }
        }
    }
}
