//! How the judge is chosen, and what follows from it for the checks.

use crate::archive::Archive;
use crate::sandbox::Sandbox;

pub const TESTS: [(&str, fn()); 5] = [
    ("judge-is-chosen", the_judge_comes_from_the_flag_the_problem_its_url_or_the_workspace),
    ("judge-cfg-decides", the_cases_run_under_the_judges_cfg),
    ("judge-size-limit", the_size_limit_is_the_judges_in_its_own_unit),
    ("judge-kept-crates", the_manifests_say_which_crates_are_kept),
    ("choice-of-example", an_example_is_found_in_any_package),
];

const WRONG_ON_CODEFORCES: &str = r#"
-- app/src/main.rs --
fn main() {
    println!("{}", if cfg!(ONLINE_JUDGE) { 0 } else { kit::ONE });
}
-- app/tests/cases/one.in --
-- app/tests/cases/one.ans --
1
-- kit/src/lib.rs --
pub const ONE: u32 = 1;
"#;

fn with_settings(own: &str, shared: &str) -> Sandbox {
    let sandbox = Sandbox::new(&Archive::parse(WRONG_ON_CODEFORCES));
    for (file, table, keys) in
        [("app/Cargo.toml", "package", own), ("Cargo.toml", "workspace", shared)]
    {
        sandbox.write(file, format!("{}[{table}.metadata.tiltyard]\n{keys}\n", sandbox.read(file)));
    }
    sandbox
}

fn the_judge_comes_from_the_flag_the_problem_its_url_or_the_workspace() {
    let (url, shared) = ("url = 'https://dmoj.ca/problem/aplusb'", "judge = 'library-checker'");
    let named = with_settings(&format!("{url}\njudge = 'AtCoder'"), shared);
    named.bundle(&["--judge", "dmoj"]).exits(0).says("for dmoj");
    named.bundle(&[]).exits(0).says("for atcoder, which has Rust 1.89").says("--cfg atcoder");
    named.bundle(&["--judge", "topcoder"]).exits(2).says("codeforces, atcoder");
    with_settings(url, shared).bundle(&[]).exits(0).says("for dmoj");
    let unknown = with_settings("url = 'https://judge.example/1'", shared);
    unknown.bundle(&[]).exits(0).says("for library-checker");
    with_settings("judge = 'cf'", "").bundle(&[]).exits(2).says("no judge is called \"cf\"");
}

fn the_cases_run_under_the_judges_cfg() {
    with_settings("", "").bundle(&[]).exits(0).says("passed 1 of 1").never_says("for codeforces");
    let sandbox = with_settings("url = 'https://codeforces.com/contest/1/problem/A'", "");
    sandbox.bundle(&[]).exits(1).says("--cfg ONLINE_JUDGE").says("fails 1 of 1 cases");
    let stress = ["stress", "app", "--input", "n: 1..=9", "--brute", "echo 1", "--cases", "5"];
    sandbox.tool(&stress).exits(1);
    sandbox.tool(&[&stress[..], &["--bundle"]].concat()).exits(1);
}

fn the_size_limit_is_the_judges_in_its_own_unit() {
    let sandbox = with_settings("", "");
    let with_comment = |characters| {
        let comment = "é".repeat(characters);
        sandbox.write("app/src/main.rs", format!("fn main() {{\n// {comment}\nprintln!(\"1\") }}"));
    };
    with_comment(60_000);
    sandbox.bundle(&["--judge", "dmoj"]).exits(0);
    sandbox.bundle(&["--judge", "dmoj", "--max-bytes", "70000"]).exits(1);
    sandbox.bundle(&["--judge", "codeforces"]).exits(1).says("codeforces allows 64000 bytes");
    with_comment(66_000);
    sandbox.bundle(&["--judge", "dmoj"]).exits(1).says("dmoj allows 65536 characters");
}

fn the_manifests_say_which_crates_are_kept() {
    let provides = "needs a judge that provides kit";
    with_settings("", "keep-extern = ['kit', 'absent']").bundle(&[]).exits(0).says(provides);
    let overridden = with_settings("keep-extern = []", "keep-extern = ['kit']");
    overridden.bundle(&[]).exits(0).never_says(provides);
    let own = with_settings("keep-extern = ['kit']\njudge = 'dmoj'", "");
    own.bundle(&[]).exits(0).says(provides).says("dmoj, which is not known to provide it");
}

fn an_example_is_found_in_any_package() {
    let sandbox = with_settings("", "");
    sandbox.write("kit/examples/two.rs", "fn main() { println!(\"{}\", kit::ONE + 1); }");
    sandbox.bundle(&["--example", "two"]).exits(0).says("target/bundles/kit-two.rs");
    sandbox.bundle(&["kit", "--example", "six"]).exits(2).says("it has: [two]");
    sandbox.bundle(&["--example", "six"]).exits(2).says("no package here has an example");
}
