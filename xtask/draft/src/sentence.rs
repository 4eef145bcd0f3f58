//! Cuts a section into blocks and sentences, and puts a placeholder for each formula and literal.
//!
//! "Then $n$ integers $a_1, …, a_n$ follow" becomes `then @v0 integers @l1 follow`.
//!
//! | Placeholder | Stands for |
//! |---|---|
//! | `@v` | one name or several |
//! | `@l` | a list with dots |
//! | `@n`, `@e` | a number, and any other value |
//! | `@c` | a condition |
//! | `@q` | a literal, such as `#` in quotes |
//! | `@x` | a formula that could not be parsed |

use regex_lite::Captures;

use crate::formula::{self, Chain, Expr, Function, Name, TOUCHING};
use crate::page::FENCE;
use crate::pattern::pattern;

const MAX_PARTS: usize = 150;
/// The same words in another spelling.
const SPELLINGS: [(&str, &str); 13] = [
    ("’", "'"),
    ("n't", " not"),
    ("wo not", "will not"),
    ("ca not", "can not"),
    ("it's", "it is"),
    ("testcase", "test case"),
    ("test-case", "test case"),
    ("space separated", "space-separated"),
    ("first-line", "first line"),
    ("guarantied", "guaranteed"),
    (" - ", " — "),
    ("–", "—"),
    ("—", " — "),
];

pub enum Part {
    /// Its lines are formulas, as in AtCoder's layout.
    Block(Vec<String>),
    Sentence(Sentence),
}

#[derive(Clone, Default)]
pub struct Sentence {
    pub original: String,
    /// In lower case, with placeholders.
    pub text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Default)]
pub struct Piece {
    pub source: String,
    pub chains: Vec<Chain>,
}

/// With `is_list`, each line is a sentence of its own.
pub fn parts(section: &str, is_list: bool) -> Vec<Part> {
    let (mut parts, mut paragraph, mut is_fenced) = (Vec::new(), String::new(), false);
    let mut is_in_block = false;
    for line in section.lines().chain([""]).map(str::trim) {
        let is_fence = line.starts_with(FENCE);
        is_fenced ^= is_fence;
        let quoted = line.strip_prefix('>').filter(|_| !is_fenced);
        let item = pattern!(r"^(?:[-*•]|\d\.) +").find(line).filter(|_| !is_fenced);
        // In copied text a layout is known only by its lines, which have no words.
        let is_bare =
            (is_in_block || paragraph.trim_end().ends_with([':', '.']) || paragraph.is_empty())
                && pattern!(r"^(?:\$[^$≤≥<>=≠∈\\]*\$\s*|[A-Za-z]\b\s*|:)+$").is_match(line);
        let is_row = !is_fence && (is_fenced || quoted.is_some() || is_bare);
        let is_own_line = is_list && !paragraph.trim_end().ends_with(',');
        if is_row || is_fence || line.is_empty() || item.is_some() || is_own_line {
            parts.extend(sentences(&std::mem::take(&mut paragraph)).map(Part::Sentence));
        }
        if !is_row {
            is_in_block = false;
            paragraph += if is_fence { "" } else { &line[item.map_or(0, |it| it.end())..] };
            paragraph += if paragraph.is_empty() { "" } else { " " };
            continue;
        }
        if !std::mem::replace(&mut is_in_block, true) {
            parts.push(Part::Block(Vec::new()));
        }
        let row = pattern!(r"`([^`]*)`")
            .replace_all(quoted.unwrap_or(line), r"\texttt{$1}")
            .replace("$$", &TOUCHING.to_string())
            .replace('$', "");
        if let (Some(Part::Block(rows)), false) = (parts.last_mut(), row.trim().is_empty()) {
            rows.push(row);
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

fn sentences(paragraph: &str) -> impl Iterator<Item = Sentence> + use<> {
    // A clause on another line is read as a sentence of its own.
    let clause = pattern!(
        r"(?:[;,]|,? and) the ((?:second|third|next|last) (?:input )?(?:line|one) (?:contains|has) )"
    );
    let paragraph = &*clause.replace_all(paragraph, ". The $1");
    let (mut all, mut start, mut open) = (Vec::new(), 0, None);
    for (at, character) in paragraph.char_indices() {
        match (character, open) {
            ('$' | '`', None) => open = Some(character),
            (_, Some(mark)) => open = open.filter(|_| character != mark),
            ('.', None) if ends_sentence(paragraph, at) => {
                all.push(&paragraph[std::mem::replace(&mut start, at + 1)..=at]);
            }
            _ => {}
        }
    }
    all.push(&paragraph[start..]);
    all.retain(|it| it.contains(char::is_alphanumeric));
    Vec::from_iter(all.into_iter().map(Sentence::new)).into_iter()
}

/// Whether the full stop at `at` does.
fn ends_sentence(paragraph: &str, at: usize) -> bool {
    let is_within = [".", "i.e", "e.g", "i. e"].iter().any(|it| paragraph[..at].ends_with(it));
    !is_within && pattern!(r"^\. +[A-Z$`]").is_match(&paragraph[at..])
}

impl Part {
    pub fn sentence(self) -> Option<Sentence> {
        if let Self::Sentence(sentence) = self { Some(sentence) } else { None }
    }
}

impl Sentence {
    /// As a person would type it.
    pub fn quoted(&self) -> String {
        let signs = [
            ("leq", "<="),
            ("le", "<="),
            ("lt", "<"),
            ("geq", ">="),
            ("ge", ">="),
            ("neq", "!="),
            ("ne", "!="),
            ("cdot", "*"),
            ("times", "*"),
        ];
        let text = pattern!(r"\\([a-z]+)").replace_all(&self.original, |found: &Captures| {
            let sign = signs.iter().find(|(command, _)| *command == &found[1]).map(|it| it.1);
            sign.unwrap_or(if found[1].ends_with("dots") { "..." } else { &found[0] }).to_owned()
        });
        text.replace('$', "")
    }

    fn new(original: &str) -> Self {
        let mut sentence = Self { original: original.trim().into(), ..Self::default() };
        let text = pattern!(r"\$([a-z])\$ ?-?(?:th|st)\b|\$([a-z])\^\{?(?:\\text\{)?th\}*\$")
            .replace_all(original, "ith");
        let text = pattern!(r"\b(?:a ?(?:[-–]|\.\.\.?) ?z|(A) ?(?:[-–]|\.\.\.?) ?Z)\b")
            .replace_all(&text, |found: &Captures| {
                if found.get(1).is_some() { "uppercase letters" } else { "lowercase letters" }
            });
        let text =
            pattern!(r"digits [`$]?0[`$]? ?[-–] ?[`$]?9\b[`$]?").replace_all(&text, "digits");
        // Copied text has lost the marks around the characters in "either L or R".
        let text = pattern!(
            r"\b(?:either|letters|characters|symbols) [A-Z](?:, [A-Z])*,? (?:and|or) [A-Z]\b"
        )
        .replace_all(&text, |found: &Captures| {
            pattern!(r"\b[A-Z]\b").replace_all(&found[0], "`$0`").into_owned()
        });
        // AtCoder leaves a formula for these words: `$1 ≤ ($the length of $S) ≤ 9$`.
        let text = pattern!(r"\((?:\{\})? ?\$ ?(?:the )?length of \$([^()$]+)\)")
            .replace_all(&text, "|$1|");
        // `$a_1$, $a_2$, ..., $a_n$` is one list.
        let list =
            pattern!(r"(?:\$[^$≤<]+\$ ?,? ?)+(?:\.\.\.|…|\$\\[lc]?dots\$|\$…\$) ?,? ?\$[^$≤<]+\$");
        let text =
            list.replace_all(&text, |found: &Captures| format!("${}$", found[0].replace('$', " ")));
        let piece = pattern!(
            r#"["'“‘«]?(?:\$([^$]*)\$|`([^`]*)`)["'”’»]?|["“«]([^"”»]{1,20})["”»]|\B['‘]([^'’]{1,12})['’]\B|\b(\d+(?: 000)*)\b(?:-?(st|nd|rd|th)\b)?|@"#
        );
        let text = piece.replace_all(&text, |found: &Captures| {
            let literal = [2, 3, 4].into_iter().find_map(|at| found.get(at));
            match (found.get(1).or(found.get(5)), literal) {
                _ if found.get(6).is_some() => "nth".into(),
                (Some(formula), _) => sentence.formula(formula.as_str()),
                (_, Some(literal)) => {
                    sentence.add('q', literal.as_str().replace('$', ""), Vec::new())
                }
                _ => " ".into(),
            }
        });
        let text = SPELLINGS
            .iter()
            .fold(text.replace(['*', '"', '“', '”'], "").to_lowercase(), |text, (old, new)| {
                text.replace(old, new)
            });
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        sentence.text = pattern!(r" ([,.;:)])|(\() ").replace_all(&text, "$1$2").into();
        sentence
    }

    fn formula(&mut self, source: &str) -> String {
        let Some(chains) = formula::parse(source) else {
            return self.add('x', source.into(), Vec::new());
        };
        let is_name = |item: &Expr| item.name().is_some();
        let kind = match &chains[0].groups[0][..] {
            _ if chains.iter().any(|chain| !chain.relations.is_empty()) => 'c',
            [Expr::Text(text)] => return self.add('q', text.clone(), Vec::new()),
            [Expr::Call(Function::Tuple | Function::Set, items)] if items.contains(&Expr::Dots) => {
                'l'
            }
            [Expr::Call(Function::Tuple, items)] if items.iter().all(is_name) => 'v',
            items if items.contains(&Expr::Dots) => 'l',
            items if items.iter().all(is_name) => 'v',
            [only] if only.small().is_some() => 'n',
            _ => 'e',
        };
        let source = source.trim();
        // `S_i (1 ≤ i ≤ N)` is a name with a condition in brackets.
        if let Some(at) =
            source.find('(').filter(|&at| at > 0 && kind == 'c' && chains[0].relations.is_empty())
        {
            return format!("{} {}", self.formula(&source[..at]), self.formula(&source[at..]));
        }
        let is_aside = kind == 'c' && pattern!(r"^\((?:[^()]|\([^()]*\))*\)$").is_match(source);
        let placeholder = self.add(kind, source.into(), chains);
        if is_aside { format!("({placeholder})") } else { placeholder }
    }

    fn add(&mut self, kind: char, source: String, chains: Vec<Chain>) -> String {
        self.pieces.push(Piece { source, chains });
        format!("@{kind}{}", self.pieces.len() - 1)
    }

    /// What the placeholders in a part of the text stand for, each with its kind.
    pub fn pieces_in(&self, part: &str) -> Vec<(char, &Piece)> {
        let piece = |found: Captures| {
            Some((found[1].chars().next()?, self.pieces.get(found[2].parse::<usize>().ok()?)?))
        };
        pattern!(r"@([a-z])(\d+)").captures_iter(part).filter_map(piece).collect()
    }

    /// The value of the first placeholder there.
    pub fn value(&self, part: &str) -> Option<Expr> {
        match self.pieces_in(part).first()?.1.items() {
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    /// A list with dots gives its name once, with no index.
    pub fn names(&self, part: &str) -> Vec<Name> {
        let mut names = Vec::new();
        for (kind, piece) in self.pieces_in(part) {
            let all = piece.items().iter().filter_map(Expr::name);
            match kind {
                'l' => names.extend(
                    all.take(1).map(|it| Name { base: it.base.clone(), indices: vec![running()] }),
                ),
                'v' => names.extend(all.cloned()),
                _ => {}
            }
        }
        names
    }
}

/// The index `i`.
pub fn running() -> Expr {
    Expr::Name(Name { base: "i".into(), indices: Vec::new() })
}

impl Piece {
    /// What stands between its commas.
    pub fn items(&self) -> &[Expr] {
        match self.chains.first().map(|chain| &chain.groups[0][..]) {
            Some([Expr::Call(Function::Tuple | Function::Set, items)]) => items,
            items => items.unwrap_or_default(),
        }
    }
}
