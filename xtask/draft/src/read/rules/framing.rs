//! Phrases that restrict nothing, or that say what the rest of a sentence is about.

use super::{NOTHING, Rule, rule};
use crate::formula::{Chain, Expr};

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "many-tests",
            "test|description|follow",
            r"^(?:each|the|this|input|there)\b[\w ]* (?:multiple|several|one or more|@v\d+) (?:independent )?(?:test cases|tests|sets of input data)(?: in the input)?\.?$|^[\w ,@]*\b(?:descriptions?|test cases)\b[\w @]*\bfollows?\b[\w ]*[.:]?$|^[\w ,]*\b(?:follow\w*)\b[\w ]* (?:descriptions?|test cases)\b[\w @]*[.:]?$|^each test case (?:consists of|is \w+ (?:by|in|on)|contains) (?:\w+|@n\d+|@[ve]\d+) lines[.:]?$|^[\w ]*lines[\w ]* (?:descriptions? of )?(?:the )?test cases\.?$|^then,? @v\d+ cases follow\.$|^each of them is \w+ as follows\.$",
            NOTHING,
        ),
        rule(
            "format-follows",
            "format|form|standard input|following",
            r"^[^¤]*(?:standard input|lines? is one of the following:$|following (?:\w+ )?(?:format|form)s?|formats? (?:below|described))[^¤]*$",
            |reader, _| (!reader.sentence.text.contains("guarantee")).then_some(()),
        ),
        rule(
            "all-integers",
            "integer",
            r"^(?:all|every|each|the|input)\b[\w ]* (?:are|is an|consists? of)(?: all)? integers?\b(?:\.|$)|^(?:each of |all )?{NAMES}(?: ?\([^)]*\))? (?:are|is)(?: all| both)?(?: an?)? (positive |non-negative )?integers?(?:\.|$)",
            |reader, found| {
                let least = found.get(1).map(|it| i128::from(it.as_str().starts_with('p')));
                let ids = reader.named(&found[0]).filter(|_| least.is_some()).unwrap_or_default();
                reader.mark(ids, |it| it.least = least)
            },
        ),
        rule(
            "no-promise",
            "not |may |can |might |there is no|there are no",
            r"(?:^[\w ]*)?(?:not necessarily|need not be|not guaranteed (?:to be|that [\w ]*? (?:is|are))) (?:{DISTINCT}|connected|sorted|simple)|(?:but )?(?:it |there |the graph )?(?:can|may|might) (?:be|contain|have) (?:multiple edges|parallel edges|(?:self-)?loops|negative|equal|repeated)(?: (?:and|or) (?:multiple edges|(?:self-)?loops))?|^note[^@]*(?:{NAME}[^@]*)?(?:can|may) be (?:negative|equal|zero)\.?$|^.*\bsum of .*(?:not (?:bounded|limited)|(?:may|can) exceed {VALUE}).*$|^.*there (?:is|are) no (?:additional )?(?:constraints?|limits?|bounds?) on the sum.*$",
            NOTHING,
        ),
        rule(
            "kinds-of-query",
            "type",
            r"^(?:for|in) (?:the |all )?(?:types? @n\d+(?:(?:,|,? and|,? or) @n\d+)+ quer(?:y|ies)|(?:an? )?quer(?:y|ies) of (?:the )?(?:types? @n\d+(?:(?:,|,? and|,? or) @n\d+)+|\w+ (?:and|or) \w+ types?)),?",
            NOTHING,
        ),
        rule(
            "kind-of-query",
            "quer|type",
            r"^(?:for|in) (?:an? |each |every |the |all )?(?:(?:quer(?:y|ies)|operations?) (?:of|in) (?:the )?(?:type (@n\d+)|(first|second|third|fourth) (?:type|kind|form\w*))|type[- ](@n\d+) quer(?:y|ies)|(first|second|third|fourth)[- ](?:type|kind)(?: of)? quer(?:y|ies)),?",
            |reader, found| {
                let ordinal = ["first", "second", "third", "fourth"]
                    .iter()
                    .position(|it| found[0].contains(it));
                let number =
                    || usize::try_from(reader.sentence.value(&found[0])?.small()? - 1).ok();
                reader.place.branch = Some(ordinal.or_else(number)?);
                Some(())
            },
        ),
        rule(
            "for-all-indices",
            "@c",
            r"\b(?:if|for(?: all| each| every| any)?|when|whenever|where) (?:@v\d+ (?:such that|with|satisfying) )?({CONDITION}),?(?: th[ea]n\b)?",
            |reader, found| {
                let chains = &reader.sentence.pieces_in(&found[1]).first()?.1.chains;
                let is_plain = |chain: &Chain| {
                    chain.groups.iter().flatten().all(|it| !matches!(it, Expr::Binary(_, '+', _)))
                };
                chains
                    .iter()
                    .all(|chain| reader.is_about_indices(chain) && is_plain(chain))
                    .then_some(())
            },
        ),
    ]
}
