//! The edits that any search can use.

use tiltyard_input::format::{RandomEdits, References, Value};

use crate::support::format;

const QUERIES: &str = "n: 1..=9, q: 1..=9; a[n]: 1..=99
    repeat q { either { 1, l: 1..=n, r: l..=n } or { 2, l: 1..=n } }";

#[test]
fn what_refers_to_an_edited_part_follows_it() {
    let format = format(QUERIES);
    let (editor, input) = (format.editor(), format.editable("3 1\n10 20 30\n1 2 3\n").unwrap());
    let [(n, 3), (_, 1)] = editor.sizes(&input)[..] else { panic!("the sizes are n and q") };
    let either = (0..).find(|&at| editor.branches(&input, at) == 2).unwrap();
    let (twenty, _) = input.values().find(|(_, value)| **value == Value::Number(20)).unwrap();
    for (edited, expected) in [
        (
            editor.remove(&input, n, |position| position == 0, References::Follow),
            "2 1\n20 30\n1 1 2\n",
        ),
        (editor.merge(&input, n, 1), "2 1\n30 30\n1 2 2\n"),
        (editor.set(&input, [(twenty, Value::Number(1000))]), "3 1\n10 99 30\n1 2 3\n"),
        (editor.set(&input, [(n, Value::Number(4))]), "4 1\n10 20 30 1\n1 2 3\n"),
        (editor.switch(&input, either, 1), "3 1\n10 20 30\n2 2\n"),
    ] {
        assert_eq!(edited.unwrap().text(), expected);
    }
}

#[test]
fn a_random_walk_stays_legal_and_gets_about() {
    for text in [
        QUERIES,
        "n: 2..=9, m: n-1..=20; graph(1..=n, m) simple connected { w: 1..=9 }",
        "t: 1..=5; repeat t { n: 1..=9; p[n]: 1..=n distinct; string(\"ab\", n) }; require sum(n) <= 12",
    ] {
        let format = format(text);
        let editor = format.editor();
        let mut input = format.editable(&format.small_inputs(1).nth(60).unwrap()).unwrap();
        let (mut edits, mut seen) =
            (RandomEdits::new(&editor, 1), std::collections::HashSet::new());
        for step in 0..400 {
            let edited =
                if step % 10 == 0 { edits.shortened(&input) } else { edits.changed(&input) };
            input = edited.unwrap_or(input);
            format.validate(input.text()).unwrap_or_else(|error| panic!("{}{error}", input.text()));
            seen.insert(input.text().to_owned());
        }
        assert!(seen.len() > 30, "only {} inputs of {text}", seen.len());
    }
}
