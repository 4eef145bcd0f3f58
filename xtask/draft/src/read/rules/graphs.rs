//! Phrases on trees and graphs.

use super::{Rule, rule};
use crate::model::GraphFact;
use crate::pattern::pattern;

pub fn rules() -> Vec<Rule> {
    vec![
        rule(
            "tree",
            "tree",
            r"(?:(?:given|these|the|input|this) )*(?:graph|edges|roads|values?|structure|they)(?: in the input| in each test case| given)? (?:\w+ )?(?:is|forms?|describes?|represents?|defines?|makes?|constitutes?) an? (?:valid |correct |rooted |undirected )*tree(?: (?:with root|rooted at(?: vertex)?) @n\d+)?",
            |reader, _| reader.graph(&[GraphFact::Tree]),
        ),
        rule(
            "edge-of-a-tree",
            "tree",
            r"edges? (?:\S+ )?(?:of|in) (?:the|a) tree|tree edges?",
            |reader, _| {
                reader.input.graph.push((GraphFact::Tree, String::new()));
                Some(())
            },
        ),
        rule(
            "graph-is",
            "simple|connected|acyclic",
            r"(?:(?:given|the|input|this) )*graph(?: in each test case| given)? is (?:guaranteed to be )?(?:an? )?((?:(?:simple|connected|undirected|directed|acyclic|and|weighted),? ?)+)(?:graph)?",
            |reader, found| reader.graph(&GraphFact::named_in(&found[1])),
        ),
        rule(
            "no-loops-or-twins",
            "loop|multi|parallel|duplicate",
            r"(?:(?:given|the|input|this) )*(?:graph )?(?:(?:does not|do not) (?:contain|have)(?: any)?|(?:there are |contains |has )?(?:no|neither)|without) ((?:(?:self[- ]?loops?|loops|multiple edges|multi-edges|parallel edges|duplicate edges?)(?:,? (?:and|or|nor)(?: no)? )?)+)(?: in the (?:given )?graph| exists?)?",
            |reader, found| {
                let facts = [("loop", GraphFact::Loopless), ("edge", GraphFact::NoTwins)];
                reader.graph(&Vec::from_iter(
                    facts.into_iter().filter(|it| found[1].contains(it.0)).map(|it| it.1),
                ))
            },
        ),
        rule(
            "one-edge-for-a-pair",
            "at most one|no ",
            r"there is (?:at most|no more than) one (?:edge|road) between (?:any|each|every) (?:two|pair of) \w+|no (?:two|pair of) (?:edges|roads) (?:share|connect|have|join) the same [\w ]+",
            |reader, _| reader.graph(&[GraphFact::NoTwins]),
        ),
        rule(
            "edge-joins-two",
            "two |itself",
            r"(?:every|each|a) (?:road|edge|\w+ship|connection) (?:is (?:always )?between|connects) two (?:different|distinct) \w+|no (?:edge|road) (?:connects|leads from) an? \w+ (?:to|with) itself",
            |reader, _| reader.graph(&[GraphFact::Loopless]),
        ),
        rule(
            "all-reachable",
            "any |every |all ",
            r"^[\w ,]*\b(?:possible to|can) (?:travel|reach|get|move|go)\b[\w ]*\b(?:any|every|all)\b[\w ,]*\.?$",
            |reader, _| {
                let is_of_directions =
                    pattern!(r"directed|one-way").is_match(&reader.sentence.text);
                (!is_of_directions).then(|| reader.graph(&[GraphFact::Connected]))?
            },
        ),
    ]
}
