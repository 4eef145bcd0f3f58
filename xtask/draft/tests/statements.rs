//! Statements in the judges' styles, written for these tests, and what is drafted from them.
//!
//! In `examples/`, each statement follows a line `=== NAME`, and its format a line `--- format`.

use std::collections::BTreeSet;

use tiltyard_draft::{MAX_BYTES, Refusal, Sample, Settings, draft, rule_names, skeleton};
use tiltyard_input::Draw;
use tiltyard_input::format::Format;

const FILES: [&str; 3] = [
    include_str!("examples/blocks.txt"),
    include_str!("examples/prose.txt"),
    include_str!("examples/pages.txt"),
];

/// Each one's name, statement and format.
fn examples() -> Vec<(&'static str, &'static str, &'static str)> {
    let example = |text: &'static str| {
        let (name, rest) = text.split_once('\n').unwrap();
        let (statement, format) = rest.split_once("--- format").unwrap();
        (name, statement, format.trim())
    };
    FILES.iter().flat_map(|file| file.split("=== ").skip(1)).map(example).collect()
}

#[test]
fn each_example_gives_its_format_and_each_rule_has_one() {
    let (mut unused, mut wrong) = (BTreeSet::from_iter(rule_names()), String::new());
    for (name, statement, format) in examples() {
        let drafted = draft(statement, &[]).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
        if !drafted.text.lines().eq(format.lines()) {
            wrong += &format!("{name}:\n{}\n", drafted.text);
        }
        assert_eq!(drafted.is_usable, !Format::is_blank(&drafted.text), "{name}");
        unused.retain(|rule| !drafted.rules_used.contains(rule));
    }
    assert!(wrong.is_empty() && unused.is_empty(), "{wrong}rules with no example: {unused:?}");
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    for (name, statement, _) in examples() {
        let saved = format!("\u{feff}{}", statement.replace('\n', "\r\n"));
        assert_eq!(draft(&saved, &[]).unwrap().text, draft(statement, &[]).unwrap().text, "{name}");
    }
}

const INPUT: &str = "\n\nInput\n\nThe line contains $n$ ($1 \\le n \\le 9$).\n\nOutput\n\n";

#[test]
fn limits_and_the_way_to_compare_are_read() {
    let settings =
        |top: &str, output: &str| draft(&format!("{top}{INPUT}{output}"), &[]).unwrap().settings;
    let limits = |top| (settings(top, "").seconds, settings(top, "").megabytes);
    assert_eq!(limits("Time Limit: 2.5 sec / Memory Limit: 1024 MiB"), (Some(2.5), Some(1024)));
    assert_eq!(
        limits("time limit per test3 seconds\nmemory limit per test256 megabytes"),
        (Some(3.0), Some(256))
    );
    assert_eq!(
        limits("* **Time limit:** 500 ms\n* **Memory limit:** 1 GB"),
        (Some(0.5), Some(1024))
    );
    assert_eq!(
        settings("", "An absolute or relative error of at most $10^{-6}$ is allowed.").tolerance,
        Some(1e-6)
    );
    assert_eq!(
        settings("", "You may print each letter in any case."),
        Settings { ignores_case: true, ..Settings::default() }
    );
    assert!(settings("", "If there are several answers, print any of them.").has_several_answers);
    assert_eq!(
        settings("", "If there are multiple answers, print the smallest."),
        Settings::default()
    );
}

#[test]
fn samples_are_read_and_saved_ones_come_first() {
    let sample = Sample { input: "7\n".into(), output: "a b\nc\n".into() };
    for examples in [
        "Print it.\n\nExample\nInputCopy\n7\nOutputCopy\na b\nc\nNote\nSo it is.",
        "Print it.\n\nSample Input 1\nCopy\n7\n\nSample Output 1\nCopy\na b\nc\n\nSo it is.",
        "Print it.\n\n```input1\n7\n```\n\n```output1\na b\nc\n```\n\nSo it is.",
    ] {
        let page = format!("{INPUT}{examples}");
        assert_eq!(draft(&page, &[]).unwrap().samples, std::slice::from_ref(&sample), "{examples}");
        let drafted = draft(&page, &[("case big".into(), "10\n".into())]).unwrap();
        assert!(!drafted.is_usable && drafted.checks[0].contains("rejects case big"));
    }
}

#[test]
fn what_is_no_statement_is_refused() {
    let refusal = |page: &str| draft(page, &[]).err();
    assert_eq!(refusal(" \n"), Some(Refusal::Empty));
    assert_eq!(refusal("<p>Sign in to see this page.</p>"), Some(Refusal::NoStatement));
    assert_eq!(refusal(&"x".repeat(MAX_BYTES + 1)), Some(Refusal::TooLong));
}

#[test]
fn samples_alone_give_a_shape() {
    let shape =
        |samples: &[&str]| skeleton(samples).map(|lines| lines.join("; ").replace("?..=?", "_"));
    assert_eq!(shape(&["3 9\n5 6 7\n", "1 1\n4\n"]).unwrap(), "n: _, m: _; a[n]: _");
    assert_eq!(shape(&["4\n1 2\n2 3\n1 4\n"]).unwrap(), "n: _; repeat n-1 { u: _, v: _ }");
    assert_eq!(
        shape(&["2\n1\n7\n3\n7 8 9\n"]).unwrap(),
        "t: _; tests t {;     n: _;     a[n]: _; }"
    );
    assert_eq!(
        shape(&["2 4\n.#..\n....\n"]).unwrap(),
        r#"n: _, m: _; repeat n { u: string("?", ?) }"#
    );
    assert_eq!(shape(&["1 2\n", "a\nb c d\n"]), None);
}

#[test]
fn mutated_html_gives_a_format_or_only_comments() {
    fuzz(|name| name.starts_with("HTML"));
}

#[test]
fn mutated_copied_text_does_too() {
    fuzz(|name| name.starts_with("text") || name == "plain text");
}

#[test]
fn mutated_markdown_does_too() {
    fuzz(|name| !name.starts_with("HTML") && !name.contains("text"));
}

/// `TILTYARD_FUZZ=N` goes on for N times as long.
fn fuzz(is_chosen: fn(&str) -> bool) {
    let pages: Vec<_> = examples()
        .into_iter()
        .filter(|it| is_chosen(it.0))
        .map(|it| it.1.chars().collect::<Vec<_>>())
        .collect();
    let oddities = [
        "$",
        "`",
        "```",
        "\n",
        "\n\n",
        "(",
        ")",
        "{",
        "}",
        "|",
        "\"",
        "\\",
        "_",
        "^",
        "<",
        "</",
        "é",
        "𝑛",
        "@v9",
        "…",
        ",",
        "0",
        "99999999999999999999",
        "\u{1}",
        "\n}; x: 1 //",
    ];
    let (mut usable, rounds) =
        (0, std::env::var("TILTYARD_FUZZ").map_or(1, |times| times.parse().unwrap()));
    for seed in 0..150 * rounds {
        let draw = &mut Draw::seeded(seed);
        let mut page = pages[seed as usize % pages.len()].clone();
        for _ in 0..draw.int(1..=4) {
            let other = &pages[draw.int(0..=pages.len() - 1)];
            let piece = other
                .iter()
                .copied()
                .skip(draw.int(0..=other.len()))
                .take(draw.pick(&[0, 3, 20, 100]));
            let new: Vec<_> = if draw.int(0..=1) == 0 {
                piece.collect()
            } else {
                draw.pick(&oddities).chars().collect()
            };
            let at = draw.int(0..=page.len());
            page.splice(at..page.len().min(at + draw.pick(&[0, 1, 1, 5, 30])), new);
        }
        let page = String::from_iter(page);
        let drafted = std::panic::catch_unwind(|| draft(&page, &[]))
            .unwrap_or_else(|_| panic!("seed {seed}:\n{page}"));
        let Ok(drafted) = drafted else { continue };
        usable += usize::from(drafted.is_usable);
        let is_sound = if drafted.is_usable {
            Format::parse("draft", &drafted.text).is_ok()
        } else {
            Format::is_blank(&drafted.text) && !drafted.checks.is_empty()
        };
        assert!(is_sound, "seed {seed}:\n{page}\n{}", drafted.text);
    }
    assert!(usable > 10, "{usable}");
}
