//! `watch`, off a terminal.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::json;

use crate::problems::{ADD, PLAIN_MANIFEST, program};
use crate::sandbox::Sandbox;
use crate::sandbox::listener::{exchange, from_extension};

const MAIN: &str = "problem-a/src/main.rs";
const BUNDLE: &str = "target/bundles/problem-a.rs";
const PATIENCE: Duration = Duration::from_secs(240);

pub struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    pub fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let (output, writer) = io::pipe().unwrap();
        let mut command = sandbox.tool_command(&[&["watch"], flags].concat());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut read = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || read.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// With `--listen`, on the port that it gives.
    pub fn listening(sandbox: &Sandbox) -> (Self, u16) {
        let watch = Self::start(sandbox, &["--listen", "--port", "0"]);
        let opening = watch.until("listening on port ");
        let port = opening.split("port ").nth(1).and_then(|rest| rest.split(':').next());
        (watch, port.unwrap().parse().unwrap())
    }

    /// All that it prints up to a line with these `words`.
    #[track_caller]
    pub fn until(&self, words: &str) -> String {
        let mut text = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            text += &(line + "\n");
            if text.contains(words) {
                return text;
            }
        }
        panic!("no {words:?} in:\n{text}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn each_save_is_judged_and_only_a_right_one_leaves_a_bundle() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("sample-1", "1 2", "3");
    let watch = Watch::start(&sandbox, &[]);
    assert!(watch.until("a: stress: no format").contains("a: cases: 1 passed"));
    assert!(sandbox.read(BUNDLE).contains("a + b"));

    // As an editor that renames a draft into place saves it.
    sandbox.write("problem-a/src/.main.rs.draft", program(&ADD.replace("a + b", "a - b")));
    fs::rename(sandbox.path("problem-a/src/.main.rs.draft"), sandbox.path(MAIN)).unwrap();
    assert!(watch.until("a: cases: wrong answer on sample-1").contains("-3"));
    assert!(!sandbox.path(BUNDLE).exists());

    sandbox.write(MAIN, program("nonsense"));
    assert!(watch.until("a: build: error").contains("cannot find value `nonsense`"));

    // Right on the sample alone, and with a part that only the bundler knows of.
    sandbox.write("common/three.txt", "3");
    sandbox.write(MAIN, program("println!(\"{}\", include_str!(\"../../common/three.txt\"));"));
    watch.until("a: stress: no format");
    sandbox.write("common/three.txt", "4");
    watch.until("a: cases: wrong answer");

    sandbox.write(MAIN, program("println!(\"{}\", numbers()[0] + 2);"));
    sandbox.write("problem-a/brute.rs", program(ADD));
    sandbox.write("problem-a/input.format", "a: 1..=9, b: 1..=9");
    assert!(watch.until("a: stress: wrong answer").contains("input     1 1"));
}

#[test]
#[ignore = "slow"]
fn the_search_goes_on_after_a_round_until_the_next_save() {
    // Each run leaves a mark, so that the test sees the search at work.
    let marking = format!(
        "std::fs::write(std::env::var(\"SANDBOX\").unwrap() + \"/ran\", \"\").unwrap(); {ADD}"
    );
    let sandbox = Sandbox::plain(&marking);
    sandbox.case("sample-1", "1 2", "3");
    sandbox.write("problem-a/brute.rs", program(ADD));
    sandbox.write("problem-a/input.format", "a: 1..=1e6, b: 1..=1e6");
    let watch = Watch::start(&sandbox, &[]);
    watch.until("a: stress");
    fs::remove_file(sandbox.path("ran")).unwrap();
    sandbox.shell("for i in $(seq 600); do [ -e ran ] && exit; sleep 0.1; done; false").exits(0);
    sandbox.write(MAIN, program("println!(\"0\");"));
    assert!(!watch.until("a: cases: wrong answer").contains("a: search"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_ends_an_endless_loop_and_its_bundle_is_copied() {
    let sandbox = Sandbox::plain(
        "let pid = std::env::var(\"SANDBOX\").unwrap() + \"/pid\";
        std::fs::write(pid, std::process::id().to_string()).unwrap();
        loop { std::thread::park() }",
    );
    sandbox.set("time-limit-seconds = 600");
    sandbox.case("sample-1", "1 2", "3");
    sandbox.add_clipboard();
    let watch = Watch::start(&sandbox, &["a", "--copy"]);
    watch.until("a: build: ok");
    sandbox.shell("until [ -s pid ]; do sleep 0.01; done").exits(0);

    sandbox.write(MAIN, program(ADD));
    watch.until("copied to the clipboard");
    assert_eq!(sandbox.read("clipboard"), sandbox.read(BUNDLE));
    assert!(!crate::processes::is_running(&sandbox.read("pid")));
}

#[test]
fn a_change_to_a_library_takes_away_the_bundles_that_use_it() {
    let sandbox = Sandbox::plain("println!(\"{}\", common::ANSWER);");
    let uses_it = format!("{PLAIN_MANIFEST}[dependencies]\ncommon.path = \"../common\"\n");
    sandbox.write("problem-a/Cargo.toml", uses_it);
    sandbox.write("common/Cargo.toml", "[package]\nname = \"common\"\nedition = \"2021\"\n");
    sandbox.write("common/src/lib.rs", "pub const ANSWER: u8 = 3;");
    sandbox.case("sample-1", "", "3");
    let watch = Watch::start(&sandbox, &[]);
    watch.until("a: stress");
    sandbox.write("common/src/lib.rs", "pub const ANSWER: u8 = 4;");
    watch.until("a: cases: wrong answer");
    assert!(!sandbox.path(BUNDLE).exists());

    fs::create_dir(sandbox.path("problem-oops")).unwrap();
    watch.until("problem-oops has no Cargo.toml");
    sandbox.write("common/src/lib.rs", "pub const ANSWER: u8 = 3;");
    fs::remove_dir(sandbox.path("problem-oops")).unwrap();
    watch.until("a: stress");

    // Its time says that it is older than the bundle.
    drop(watch);
    sandbox.write(MAIN, program("println!(\"5\");"));
    let file = fs::File::options().write(true).open(sandbox.path(MAIN)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    Watch::start(&sandbox, &[]).until("a: cases: wrong answer");
    assert!(!sandbox.path(BUNDLE).exists());
}

#[test]
fn problems_come_from_the_browser_round_after_round() {
    let sandbox = Sandbox::workspace();
    let (watch, port) = Watch::listening(&sandbox);
    for (letter, is_interactive, mark) in
        [("A", false, "run_contest"), ("B", true, "run_interactive")]
    {
        let task = json!({
            "name": letter, "url": format!("https://codeforces.com/contest/9/problem/{letter}"),
            "interactive": is_interactive, "tests": [{"input": "1\n1\n5\n", "output": "5\n"}],
            "batch": {"id": letter, "size": 1},
        });
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        assert_eq!(exchange(stream, &from_extension(&task)), 200);
        let id = format!("9{}", letter.to_lowercase());
        watch.until(&format!("made problem-{id}"));
        assert!(sandbox.read(&format!("problem-{id}/src/main.rs")).contains(mark));
    }
    watch.until("9a: build: ok");
    sandbox.edit("problem-9a/src/main.rs", "output.words(a)", "output.line(a.len())");
    watch.until("9a: cases: wrong answer on sample-1");
}

#[test]
fn a_save_that_sends_no_event_is_seen_too() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("sample-1", "1 2", "3");
    // A write through this other name tells the problem's folder nothing, as one over a network does.
    sandbox
        .shell(&format!("touch -t 202001010000 {MAIN}; mkdir away; ln {MAIN} away/main.rs"))
        .exits(0);
    let watch = Watch::start(&sandbox, &[]);
    watch.until("a: stress: no format");
    fs::write(sandbox.path("away/main.rs"), program("println!(\"4\");")).unwrap();
    watch.until("a: cases: wrong answer");
    fs::write(sandbox.path("away/main.rs"), program("println!(\"3\");  ")).unwrap();
    watch.until("a: cases: 1 passed");
}
