//! The released format between the tool and a workspace's harness.

use serde_json::{Value, json};
use tiltyard_input::Plan;
use tiltyard_judge::protocol::{Call, Reply};
use tiltyard_judge::stress_file::{Description, Role};
use tiltyard_judge::{Limits, Verdict};
use tiltyard_stress::sweep::Swept;

use crate::problems::{ADD, PLAIN_MANIFEST};
use crate::sandbox::Sandbox;

#[test]
fn calls_and_replies_keep_the_shape_of_version_2() {
    let plan = Plan { seed: 1, families: vec!["a".into()] };
    let call = Call::Batch { role: Role::Wrong(2), limits: Limits::DEFAULT, plan, ordinals: 3..5 };
    let limits = json!({ "time": { "secs": 2, "nanos": 0 }, "memory_bytes": 268_435_456 });
    let expected = json!({ "Batch": {
        "role": { "Wrong": 2 }, "limits": limits,
        "plan": { "seed": 1, "families": ["a"] }, "ordinals": { "start": 3, "end": 5 },
    } });
    assert_eq!(serde_json::to_value(call).unwrap(), expected);

    fn read<T: serde::de::DeserializeOwned>(reply: Value) -> T {
        serde_json::from_value::<Reply<T>>(json!({ "Ok": reply })).unwrap().unwrap()
    }
    let description: Description = read(json!({
        "small": ["a"], "large": [{ "name": "b", "size": 9 }], "variants": [],
        "has_brute": true, "has_reference": false, "checking": "Checker", "format": null,
    }));
    assert!(description.has_checker() && description.missing().is_none());
    let judged = json!({
        "output": "2", "usage": { "time": { "secs": 0, "nanos": 5 }, "cpu": { "secs": 0, "nanos": 0 }, "peak_bytes": null },
        "fault": { "verdict": "WrongAnswer", "detail": "token 1" },
    });
    let swept: Swept = read(json!({
        "tallies": [{ "cases": 4, "unchecked": 0, "silent": 0, "answers": { "7": ["1", 4] }, "first_input": 3, "inputs_vary": true }],
        "stop": [3, { "Ok": { "input": "0", "answer": "1", "judged": judged } }],
    }));
    assert_eq!(swept.cases(), 4);
    assert_eq!(swept.stop.unwrap().1.unwrap().verdict(), Some(Verdict::WrongAnswer));
}

fn with_stress_file(main: &str) -> Sandbox {
    let sandbox = Sandbox::plain(ADD);
    let target = "[[test]]\nname = \"stress\"\nharness = false\n";
    sandbox.write("problem-a/Cargo.toml", format!("{PLAIN_MANIFEST}{target}"));
    sandbox.write("problem-a/tests/stress.rs", format!("fn main() {{ {main} }}"));
    sandbox
}

#[test]
fn the_tool_refuses_a_later_harness() {
    let hello = r#"let channel = std::env::var("TILTYARD_CHANNEL").unwrap();
        let replies = format!("/dev/fd/{}", channel.split(' ').nth(1).unwrap());
        std::fs::write(replies, "{\"version\": 99}\n").unwrap();"#;
    with_stress_file(hello).tool(&["stress"]).expect(2, &["version 99", "newer tool"]);
}

#[test]
fn a_harness_of_version_1_is_refused_only_where_it_is_needed() {
    let sandbox = with_stress_file("std::io::stdin().lines().for_each(drop);");
    sandbox.case("a", "1 2", "3");
    sandbox.tool(&["test"]).expect(0, &["1 passed"]);
    sandbox.case("b", "1 2", "4");
    for command in ["test", "stress", "gen", "bench"] {
        sandbox.tool(&[command]).expect(2, &["version 1", "upgrade the workspace"]);
    }
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn the_harness_refuses_a_tool_of_another_version() {
    let sandbox = Sandbox::sum();
    for mode in ["worker-1", "worker-99"] {
        let line = format!("TILTYARD_MODE={mode} cargo test -q --test stress");
        sandbox.shell(&line).expect(2, &["version", "cargo xtask"]);
    }
}
