//! The command around the bundler: what it picks, where it writes, and what it does on failure.

use crate::archive::Archive;
use crate::sandbox::Sandbox;

pub const TESTS: [(&str, fn()); 8] = [
    ("deep-syntax", deep_syntax_is_no_trouble),
    ("cases-decide", a_bundle_has_to_pass_the_cases),
    ("same-sources-same-bytes", same_sources_give_the_same_bytes),
    ("stale-bundle", a_failure_sets_the_previous_bundle_aside),
    ("sources-are-not-overwritten", sources_are_not_overwritten),
    ("choice-of-package", the_package_and_binary_are_found_or_asked_for),
    ("too-large", too_large_a_bundle_is_broken_down),
    ("too-large-a-crate", too_large_a_crate_is_refused_only_if_it_is_used),
];

const DOUBLING: &str = r#"
-- app/src/main.rs --
fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", kit::double(line.parse().unwrap()));
}
-- kit/src/lib.rs --
#[path = "../../elsewhere.rs"]
mod elsewhere;
pub use elsewhere::double;
-- elsewhere.rs --
pub fn double(x: u32) -> u32 {
    2 * x
}
"#;

/// On Linux, the name `sqrt` leads into all of `libc`.
const RANDOM_ROOT: &str = r#"
-- app/src/main.rs --
fn main() {
    println!("{} {}", kit::Residue::new(10).0, 4f64.sqrt());
}
-- kit/Cargo.toml --
[dependencies]
rand = "0.8"
-- kit/src/lib.rs --
extern crate rand;

use rand::Rng;

pub struct Residue(pub u32);

impl Residue {
    pub fn new(value: u32) -> Self {
        Self(value % 7)
    }

    pub fn sqrt(&self) -> Self {
        Self::new(rand::thread_rng().gen())
    }
}
"#;

const DEFAULT: &str = "target/bundles/app.rs";

fn doubling() -> Sandbox {
    Sandbox::new(&Archive::parse(DOUBLING))
}

fn same_sources_give_the_same_bytes() {
    let case = Archive::parse(include_str!("cases/macro-use-extern-crate.txt"));
    let (here, there) = (Sandbox::new(&case), Sandbox::new(&case));
    here.bundle(&[]).exits(0).says(DEFAULT).says("compiled alone with rustc --edition 2021 -O");
    let manifest = there.path("Cargo.toml");
    let printed = here.bundle(&["--manifest-path", manifest.to_str().unwrap(), "-o", "-"]).exits(0);
    assert_eq!(printed.stdout, here.read(DEFAULT));
}

fn a_failure_sets_the_previous_bundle_aside() {
    let sandbox = doubling();
    sandbox.bundle(&[]).exits(0);
    let previous = sandbox.read(DEFAULT);
    sandbox.write("elsewhere.rs", "pub fn double(x: u32) -> u32 {\n    2 * y\n}\n");
    sandbox.bundle(&[]).exits(2).says("elsewhere.rs:2:9").says("out of date");
    assert!(!sandbox.path(DEFAULT).exists());
    assert_eq!(sandbox.read(&format!("{DEFAULT}.stale")), previous);

    sandbox.write("sent.rs", &previous);
    sandbox.write("Cargo.toml", "[");
    sandbox.bundle(&["-o", "sent.rs"]).exits(2).says("out of date");
    sandbox.write("notes.txt", "mine");
    sandbox.bundle(&["-o", "notes.txt"]).exits(2);
    assert_eq!(sandbox.read("notes.txt"), "mine");
}

fn a_bundle_has_to_pass_the_cases() {
    let cases = "-- app/tests/cases/one.in --\n4\n-- app/tests/cases/one.ans --\n8\n";
    let sandbox = Sandbox::new(&Archive::parse(&format!("{DOUBLING}{cases}")));
    sandbox.bundle(&[]).exits(0).says("passed 1 of 1 cases");
    sandbox.write("app/tests/cases/one.ans", "9\n");
    sandbox.bundle(&[]).exits(1).says("fails 1 of 1 cases, first one");
    assert!(!sandbox.path(DEFAULT).exists());
}

fn deep_syntax_is_no_trouble() {
    let sandbox = doubling();
    let (sum, names) = ("x + ".repeat(3000), "name ".repeat(120));
    let muncher = "macro_rules! eat { () => {}; ($first:tt $($rest:tt)*) => { eat!($($rest)*); } }";
    let source = format!("{muncher}\neat!({names});\npub fn double(x: u32) -> u32 {{ {sum}0 }}\n");
    sandbox.write("elsewhere.rs", &source);
    sandbox.bundle(&[]).exits(0);
    assert_eq!(sandbox.read(DEFAULT).matches('+').count(), 3000);
}

fn sources_are_not_overwritten() {
    let sandbox = doubling();
    for source in ["app/src/main.rs", "kit/../kit/Cargo.toml", "elsewhere.rs"] {
        let before = sandbox.read(source);
        sandbox.bundle(&["-o", source]).exits(2).says("one of your sources");
        assert_eq!(sandbox.read(source), before);
    }
    sandbox.bundle(&["-o", "app"]).exits(2).says("cannot write app");
}

fn the_package_and_binary_are_found_or_asked_for() {
    let files = ["one/src/main.rs", "two/src/bin/a.rs", "two/src/bin/b.rs"];
    let program = |path| format!("-- {path} --\nfn main() {{\n    // in {path}\n}}\n");
    let sandbox =
        Sandbox::new(&Archive::parse(&(files.map(program).concat() + "-- kit/src/lib.rs --\n")));
    sandbox.bundle(&[]).exits(2).says("one of one, two");
    sandbox.bundle(&["kit"]).exits(2).says("no binary");
    sandbox.bundle(&["two"]).exits(2).says("choose one of a, b with --bin");
    sandbox.bundle(&["two", "--bin", "c"]).exits(2).says("only a, b");
    sandbox.bundle(&["one", "--features", "absent"]).exits(2).says("absent");
    sandbox.bundle(&["one", "--keep-extern", "absent"]).exits(2).says("no such crate");
    sandbox.bundle_in("one/src", &["-o", "-"]).exits(0).says("// in one/src/main.rs");
    sandbox.bundle(&["--bin", "b"]).exits(0);
    assert!(sandbox.read("target/bundles/two-b.rs").contains("// in two/src/bin/b.rs"));
}

fn too_large_a_bundle_is_broken_down() {
    let sandbox = doubling();
    sandbox.bundle(&[]).exits(0);
    let size = sandbox.read(DEFAULT).len();
    sandbox.bundle(&["--max-bytes", &size.to_string()]).exits(0);
    assert_eq!(sandbox.read(DEFAULT).len(), size);
    sandbox.bundle(&["--max-bytes", &(size - 1).to_string()]).exits(0).says("laid out to fit");
    assert!(sandbox.read(DEFAULT).len() < size);
    let failed = sandbox.bundle(&["--max-bytes", "100"]).exits(1);
    failed.says("allows 100 bytes").says("kit::elsewhere::double");
    assert!(!sandbox.path(DEFAULT).exists());
}

fn too_large_a_crate_is_refused_only_if_it_is_used() {
    let sandbox = Sandbox::new(&Archive::parse(RANDOM_ROOT));
    sandbox.bundle(&[]).exits(0).never_says("warning").never_says("provides");
    assert!(!sandbox.read(DEFAULT).contains("rand"));
    if cfg!(target_os = "linux") {
        sandbox.edit("app/src/main.rs", "new(10)", "new(10).sqrt()");
        sandbox.bundle(&[]).exits(2).says("kB of libc").says("--keep-extern rand");
    }
}
