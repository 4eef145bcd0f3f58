//! Regular expressions that are compiled when first used, with short names for their common parts.

use std::sync::OnceLock;

use regex_lite::Regex;

/// Each may use those below it. `sentence` says what a placeholder such as `@v3` stands for.
const PARTS: [(&str, &str); 9] = [
    ("{NAMES}", r"{NAME}(?:(?:,|,? and)? {NAME})*"),
    ("{LITERALS}", r"{LITERAL}(?:(?:,|,? (?:and/or|and|or)) {LITERAL})*"),
    (
        "{LETTERS}",
        r"(?:(?:(?:only|the|an?|of|either|one|english|latin|alphabets?|(?:lower|upper)(?:[- ]?case)?|small|capital|letters?|characters?|symbols?|digits?|decimal|zeroe?s|ones|and/or|and|or|from|to|through|following|(?:round )?brackets|parentheses|opening|closing)\b|@[qnv]\d+s?|[,:()]) ?)+",
    ),
    (
        "{AT_MOST}",
        r"(?:(?:does|do|will|can|must|should|shall) ?not exceeds?|(?:never|not) exceed(?:s|ing)|(?:(?:is|are|will be) )?(?:at most|up to|not? (?:more|greater|larger|longer) than|less than or equal to|bounded by))",
    ),
    ("{DISTINCT}", r"(?:pairwise |mutually )?(?:distinct|different|unique)"),
    ("{NAME}", r"@[vl]\d+"),
    ("{VALUE}", r"@[ven]\d+"),
    ("{LITERAL}", r"@[qn]\d+"),
    ("{CONDITION}", r"@c\d+"),
];

pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub fn get(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let expand = |text: String, (name, part): &(&str, &str)| {
                text.replace(name, &format!("(?:{part})"))
            };
            Regex::new(&PARTS.iter().fold(self.source.into(), expand))
                .expect("each pattern has a test")
        })
    }
}

macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: $crate::pattern::Pattern = $crate::pattern::Pattern::new($source);
        PATTERN.get()
    }};
}
pub(crate) use pattern;
