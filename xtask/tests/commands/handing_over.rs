//! What `bundle`, `gen` and `--save` leave on disk when things go wrong.

use crate::problems::{ADD, program};
use crate::sandbox::Sandbox;

const BUNDLE: &str = "target/bundles/problem-a.rs";

#[test]
fn only_an_unedited_bundle_is_ever_replaced() {
    let sandbox = Sandbox::plain(ADD);
    for mine in ["problem-a/gen.py", "mine.rs", "target/mine.rs", "Cargo.toml"] {
        let text = format!("{}# Mine.", sandbox.read("Cargo.toml"));
        sandbox.write(mine, &text);
        sandbox.tool(&["bundle", "-o", mine]).expect(2, &["one of your sources"]);
        assert_eq!(sandbox.read(mine), text);
    }
    // Where the tool chose the name, it makes way.
    for (ending, kept) in [("", ".old"), ("", ".old2"), (".stale", ".stale.old")] {
        sandbox.tool(&["bundle"]).exits(0);
        let edited = format!("{}// {kept}\n", sandbox.read(BUNDLE));
        sandbox.write(&format!("{BUNDLE}{ending}"), &edited);
        sandbox.tool(&["bundle"]).expect(0, &["may hold work of yours"]);
        assert_eq!(sandbox.read(&format!("{BUNDLE}{kept}")), edited);
    }

    let file = "sent.rs";
    for _ in 0..2 {
        sandbox.tool(&["bundle", "-o", file]).exits(0);
    }
    let edited = sandbox.read(file) + "// By hand.\n";
    sandbox.write(file, &edited);
    sandbox.tool(&["bundle", "-o", file]).expect(2, &["has been edited"]);
    assert_eq!(sandbox.read(file), edited);

    let without_checksum = "// Bundled by Tiltyard for Rust edition 2021.\nfn main() {}\n";
    sandbox.write(file, without_checksum);
    sandbox.tool(&["bundle", "-o", file]).expect(0, &["sent.rs.old"]);
    assert_eq!(sandbox.read(&format!("{file}.old")), without_checksum);
}

#[test]
fn a_mistyped_flag_leaves_the_bundle_where_it_is() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.tool(&["bundle"]).exits(0);
    for words in ["a --bin", "--bin", "--example", "a --features", "--keep-extern", "--judge", ""] {
        sandbox.shell(&format!("$TOOL bundle {words} nope")).expect(2, &["nope"]);
        assert_eq!(sandbox.names("target/bundles"), ["problem-a.rs"], "{words}");
    }
}

#[test]
fn however_it_fails_no_old_bundle_keeps_the_name_to_submit() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.tool(&["bundle"]).exits(0);
    let bundle = sandbox.read(BUNDLE);
    let fails = |line: &str, status| {
        sandbox.write(BUNDLE, &bundle);
        sandbox.shell(line).exits(status);
        assert_eq!(sandbox.names("target/bundles"), ["problem-a.rs.stale"], "{line}");
    };
    sandbox.set("nonsense = 1");
    fails("$TOOL bundle a", 2);
    sandbox.set("[");
    fails("$TOOL bundle A", 2);
    fails("cd problem-a && $TOOL bundle .", 2);
    fails("cd problem-a/src && $TOOL bundle", 2);

    sandbox.set("time-limit-seconds = 600");
    sandbox.case("a", "", "");
    let started = sandbox.path("started");
    let waits =
        format!("std::fs::write({started:?}, \"\").unwrap(); loop {{ std::thread::park() }}");
    sandbox.write("problem-a/src/main.rs", program(&waits));
    let interrupted = "mkdir temporary; TMPDIR=$PWD/temporary $TOOL bundle &
        until [ -e started ] || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!";
    fails(interrupted, 130);
    assert!(
        sandbox.names("temporary").is_empty() && sandbox.names("target/tiltyard/runs").is_empty()
    );
}

#[test]
fn a_link_is_written_through_and_features_choose_the_answers() {
    let sandbox = Sandbox::plain("println!(\"{}\", cfg!(feature = \"on\"));");
    sandbox.set("[features]\ndefault = [\"on\"]\non = []");
    sandbox.case("a", "", "false");
    sandbox.write("problem-a/tests/cases/a.on.ans", "true");
    sandbox.shell("ln -s sent.rs link.rs && $TOOL bundle -o link.rs").exits(0);
    let first = sandbox.read("sent.rs");
    sandbox.tool(&["bundle", "-o", "link.rs", "--no-default-features"]).expect(0, &["passed 1"]);
    assert!(sandbox.path("link.rs").is_symlink() && sandbox.read("sent.rs") != first);
}

#[test]
fn no_check_still_compiles_and_copy_reaches_the_clipboard() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("a", "1", "2");
    sandbox.write("bin/pbcopy", "#!/bin/sh\ncat > clipboard");
    let ran = sandbox.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH $TOOL bundle --no-check --copy");
    ran.expect(0, &["NOT CHECKED", "skipped 1 cases"]);
    assert_eq!(sandbox.read("clipboard"), sandbox.read(BUNDLE));
    sandbox.write("problem-a/src/main.rs", program("nonsense"));
    sandbox.tool(&["bundle", "--no-check"]).exits(2);
}

#[test]
fn a_file_that_cannot_be_written_whole_is_not_written() {
    let sandbox = Sandbox::plain("println!(\"{}\", numbers().len());");
    sandbox.write("problem-a/input.format", "a[100000]: 100..=999");
    sandbox.tool(&["gen"]).exits(0);
    let before = sandbox.shell("cksum bench-data/*.sha256 bench-data/a/*").exits(0).stdout;
    // The last file that `gen` writes now has a folder in its way, which fails as a full disk does.
    sandbox.write("problem-a/input.format", "a[100000]: 10..=99");
    sandbox.shell("mv bench-data/a.sha256 . && mkdir bench-data/a.sha256").exits(0);
    sandbox.tool(&["gen", "--bless"]).expect(2, &["cannot write"]);
    sandbox.shell("rmdir bench-data/a.sha256 && mv a.sha256 bench-data").exits(0);
    assert_eq!(sandbox.shell("cksum bench-data/*.sha256 bench-data/a/*").stdout, before);
    assert!(!sandbox.names("bench-data/a").iter().any(|name| name.starts_with('.')));
}
