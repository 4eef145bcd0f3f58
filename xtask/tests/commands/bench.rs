//! `gen` and `bench`. No test here depends on a time being short.

use crate::problems::{ADD, MAIN};
use crate::sandbox::Sandbox;

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn checksums_catch_drift_until_it_is_blessed() {
    let sandbox = Sandbox::sum();
    sandbox.tool(&["gen", "--check"]).expect(1, &["is missing"]);
    sandbox.tool(&["gen"]).expect(0, &[]);
    let input = sandbox.read("bench-data/sum/long.in");
    let sum: u64 = input.split_whitespace().skip(1).map(|it| it.parse::<u64>().unwrap()).sum();
    assert_eq!(sandbox.read("bench-data/sum/long.ans"), format!("{sum}\n"));
    #[cfg(target_os = "linux")]
    sandbox.shell("cd bench-data && sha256sum -c sum.sha256").expect(0, &["long.in: OK"]);

    sandbox.write("bench-data/sum/long.in", &input[..100]);
    sandbox.tool(&["gen"]).expect(0, &[]);
    assert_eq!(sandbox.read("bench-data/sum/long.in"), input);

    sandbox.shell("BUG=drift $TOOL gen").expect(0, &["warning", "drifted"]);
    sandbox.shell("BUG=drift $TOOL gen --check").expect(1, &["sum/long.in"]);
    sandbox
        .shell("export BUG=drift; $TOOL gen --bless && $TOOL gen --check")
        .expect(0, &["matches"]);
}

#[test]
fn a_family_of_another_version_or_a_new_one_is_no_drift() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("problem-a/input.format", "a: 1..=1e8");
    sandbox.tool(&["gen"]).exits(0);
    let (file, check) = ("bench-data/a.sha256", || sandbox.tool(&["gen", "--check"]));
    let pinned = sandbox.read(file);
    let without = |words: &str| -> String {
        pinned.split_inclusive('\n').filter(|line| !line.contains(words)).collect()
    };
    let hash = &pinned.lines().find(|line| line.ends_with("a/random.in")).unwrap()[..64];
    let other_input = |text: &str| text.replace(hash, &"0".repeat(64));

    sandbox.write(file, without("version"));
    check().expect(0, &["matches"]);
    sandbox.write(file, other_input(&without("version")));
    check().expect(1, &["drifted", "a/random.in"]);
    sandbox.write(file, without("a/least"));
    check().expect(0, &["new: a/least", "--bless"]);
    sandbox.write(file, other_input(&pinned).replace("random version 1", "random version 0"));
    check().expect(0, &["made differently now: a/random", "--bless"]);
    // The families whose version is the same are still compared.
    sandbox.write("problem-a/input.format", "a: 1..=1e7");
    check().expect(1, &["drifted", "a/greatest.in"]);
    sandbox.write(file, "<<<<<<< HEAD");
    check().expect(2, &["a.sha256", "line 1"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_baseline_of_another_input_is_not_compared() {
    let sandbox = Sandbox::sum();
    sandbox.tool(&["bench", "sum", "--save-baseline", "kept"]).exits(0);
    let line = "$TOOL bench sum --baseline kept --json";
    let other = sandbox.shell(&format!("BUG=drift {line}")).expect(0, &["another input"]);
    assert!(other.never_says("change:").json()["baseline_seconds"].is_null());
    assert!(sandbox.shell(line).expect(0, &["change:"]).json()["baseline_seconds"].is_f64());
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_wrong_program_gets_no_time() {
    let sandbox = Sandbox::sum();
    for line in ["$TOOL bench --json --against 'echo 1'", "BUG=wrong $TOOL bench --json"] {
        assert_eq!(sandbox.shell(line).expect(1, &["wrong answer", "no time"]).stdout, "");
    }
    let wrong_when_small =
        "awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s + (NF < 20) }'";
    sandbox
        .tool(&["bench", "--scaling", "--against", wrong_when_small])
        .expect(1, &["wrong answer at n = 15"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_revision_is_compared_without_touching_the_checkout() {
    let sandbox = Sandbox::sum();
    let commit = "git -c user.name=test -c user.email=test@example.org commit -qm first";
    sandbox
        .shell(&format!("$TOOL gen && git init -q && git add Cargo.* problem-sum && {commit}"))
        .expect(0, &[]);
    let sleep = "{ std::thread::sleep(std::time::Duration::from_millis(100));";
    sandbox.write("problem-sum/src/main.rs", MAIN.replace('{', sleep));
    let state =
        || sandbox.shell("git diff; git diff --cached; git worktree list; git stash list").stdout;
    let before = state();

    let ran = sandbox.tool(&["bench", "--rev", "HEAD", "--max-slowdown", "5", "--json"]);
    let found = ran.expect(1, &["at most 5% is allowed"]).json();
    assert_eq!((&found["input"], &found["verdict"]), (&"long".into(), &"slower".into()));
    assert!(found["high"].as_f64().unwrap() < 1.0);
    assert_eq!(state(), before);
    sandbox.tool(&["bench", "--rev", "nope"]).expect(2, &["no revision \"nope\""]);
}

#[test]
fn criterions_own_name_for_a_baseline_is_refused() {
    Sandbox::empty().tool(&["bench", "--save-baseline", "base"]).expect(2, &["overwrites"]);
}

#[test]
fn two_comparisons_with_one_revision_do_not_collide() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("problem-a/input.format", "5");
    let commit = "git -c user.name=test -c user.email=test@example.org commit -qm first";
    sandbox.shell(&format!("git init -q && git add . && {commit}")).expect(0, &[]);
    let both = "$TOOL bench --rev HEAD --scaling & $TOOL bench --rev HEAD --scaling && wait $!";
    sandbox.shell(both).expect(0, &["holds"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn scaling_does_not_wait_for_a_hopeless_program_and_draws_it() {
    let sandbox = Sandbox::sum();
    sandbox.write("slow.awk", r#"NR == 1 { system("sleep " $1 * $1 / 3000) } NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s }"#);
    let ran = sandbox.tool(&["bench", "--scaling", "--json", "--against", "awk -f slow.awk"]);
    let ran = ran.expect(1, &["not hold"]);
    let found: Vec<serde_json::Value> = ran.stdout.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!((&found[0]["holds"], &found[1]["holds"]), (&true.into(), &false.into()));
    assert!(sandbox.read(found[0]["plot"].as_str().unwrap()).contains("<svg"));
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
#[cfg(target_os = "linux")]
fn peak_memory_is_the_programs_own() {
    let sandbox = Sandbox::sum();
    let hog = "sh -c 'head -c 50000000 /dev/zero | tail > /dev/null; cat bench-data/sum/long.ans'";
    let found = sandbox.tool(&["bench", "--json", "--against", hog]).expect(0, &[]).json();
    // The tool itself holds more than this.
    assert!(found["peak_bytes"].as_u64().unwrap() < 4_000_000, "{found}");
    assert!(found["other_peak_bytes"].as_u64().unwrap() > 50_000_000, "{found}");
}
