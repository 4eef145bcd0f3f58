//! Phrases that only tell what the values stand for.

use super::{NOTHING, Rule, rule};

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "meaning",
            "denot|represent|mean|describ|indicat|correspond|stands for|numbered| is | are the ",
            r"\b(?:denot(?:es?|ing)|represent(?:s|ing)?|means?|meaning|describ(?:es?|ing)|indicat(?:es?|ing)|corresponds?|stands for|are numbered)\b|^(?:here,? |where |in other words, )?(?:{NAMES}|the ith \w+(?: of them)?) (?:is|are) the\b|^the [\w @]+ is {NAME}\.?$",
            |reader, _| {
                reader.is_description = true;
                Some(())
            },
        ),
        rule("task", "you ", r"^you (?:need to|have to|should|must) ", |reader, _| {
            reader.is_description = true;
            Some(())
        }),
        rule(
            "more-constraints",
            "constraint",
            r"^additional constraints?(?: on the input)?",
            NOTHING,
        ),
        rule(
            "directions",
            "one-way|two-way|directional|directed",
            r"^(?:all|each|the) \w+ (?:are|is) (?:one-way|two-way|bidirectional|undirected|directed)(?: \w+)?\.?$",
            NOTHING,
        ),
    ]
}
