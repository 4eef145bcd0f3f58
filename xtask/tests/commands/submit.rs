//! `submit`, against a stand-in for the extension cph-submit on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{Value, json};

use crate::problems::{ADD, ADD_IN_PYTHON, program};
use crate::sandbox::{Run, Sandbox, has};
use crate::watch::Watch;

const CHESS: &str = "https://codeforces.com/contest/57/problem/E";
const AS_THE_EXTENSION: &str = "Host: localhost:27121\r\ncph-submit: true\r\n";

/// A run whose offer stands.
struct Waiting {
    child: Child,
    stderr: BufReader<ChildStderr>,
    port: u16,
}

impl Waiting {
    fn start(sandbox: &Sandbox, port: u16, flags: &[&str]) -> Self {
        let mut command = sandbox.tool_command(
            &[&["submit", "--port", &port.to_string(), "--wait", "200"], flags].concat(),
        );
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        while !said.contains("listening on port ") {
            assert!(stderr.read_line(&mut said).unwrap() > 0, "{said}");
        }
        let port = said.split("on port ").nth(1).and_then(|rest| rest.split(':').next());
        Self { port: port.unwrap().parse().unwrap(), child, stderr }
    }

    fn finish(mut self) -> Run {
        let [mut stdout, mut stderr] = [String::new(), String::new()];
        self.stderr.read_to_string(&mut stderr).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        Run { code: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn request(port: u16, start: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.write_all(format!("{start} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
    std::io::read_to_string(stream).unwrap()
}

pub fn poll(port: u16) -> Value {
    let reply = request(port, "GET /getSubmit", AS_THE_EXTENSION);
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}

fn submitted(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let waiting = Waiting::start(sandbox, 0, flags);
    let offer = poll(waiting.port);
    waiting.finish().exits(0).says("handed to cph-submit");
    offer
}

#[test]
fn a_crate_is_sent_as_its_bundle_in_the_edition_that_it_needs() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("sample-1", "1 2", "3");
    sandbox.set("url = 'http://m1.codeforces.com/contest/57/problem/e/?locale=ru'");
    let offer = submitted(&sandbox, &["a"]);
    let bundle = sandbox.read("target/bundles/problem-a.rs");
    assert_eq!(
        offer,
        json!({"empty": false, "url": CHESS, "problemName": "57E", "sourceCode": bundle, "languageId": 75})
    );

    sandbox.edit("problem-a/Cargo.toml", "2021", "2024");
    sandbox.write(
        "problem-a/src/main.rs",
        program(&format!("if let Some(n) = Some(1) && n > 0 {{ {ADD} }}")),
    );
    assert_eq!(submitted(&sandbox, &["a"])["languageId"], 98);
}

#[test]
fn each_judge_gets_its_own_number_for_a_language() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.add_clipboard();
    sandbox.write("a.cpp", "\u{feff}#include <cstdio>\r\nint main() { puts(\"3\"); }\r\n");
    let cses = "https://cses.fi/problemset/task/1068";
    for (file, url, name, id) in
        [("a.py", CHESS, "57E", 31), ("a.cpp", CHESS, "57E", 91), ("a.cpp", cses, "1068", 54)]
    {
        let offer = submitted(&sandbox, &[file, "--url", url]);
        assert_eq!(
            [&offer["url"], &offer["problemName"], &offer["languageId"]],
            [&json!(url), &json!(name), &json!(id)]
        );
        assert_eq!(offer["sourceCode"], sandbox.read(file).replace(['\u{feff}', '\r'], ""));
    }
    let mut command =
        sandbox.tool_command(&["submit", "a.py", "--url", cses, "--language", "pypy"]);
    Run::of(command.env("PYPY", "python3")).exits(0).says("cannot send pypy to cses.fi");
    assert_eq!(sandbox.read("clipboard"), ADD_IN_PYTHON);
}

#[test]
fn nothing_is_offered_that_has_not_passed_alone() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.add_clipboard();
    let submit = |file| {
        sandbox.tool(&["submit", file, "--url", CHESS, "--port", "0"]).never_says("listening")
    };
    sandbox.write("mine.py", "ANSWER = 3");
    sandbox.write("a.py", "import mine\nprint(mine.ANSWER)");
    sandbox.tool(&["test", "a.py"]).exits(0);
    submit("a.py").exits(1).says("No module named 'mine'").never_says("--no-check");
    sandbox.write("mine.rs", "pub const ANSWER: u8 = 3;");
    sandbox.write("a.rs", "mod mine; fn main() { println!(\"{}\", mine::ANSWER); }");
    submit("a.rs").exits(1).says("alone it does not compile");
    sandbox.write("a.rs", "fn main() { let _: i32 = 3_000_000_000; println!(\"3\"); }");
    submit("a.rs").exits(2).says("literal out of range");
    sandbox.write("b.py", ADD_IN_PYTHON);
    submit("b.py").exits(2).says("it has passed no case");
    sandbox.write("a.py", "print(4)");
    submit("a.py").expect(1, &["not submitted", "--no-check"]);
    assert!(!sandbox.path("clipboard").exists());
    assert_eq!(
        submitted(&sandbox, &["a.py", "--url", CHESS, "--no-check"])["sourceCode"],
        "print(4)"
    );
}

#[test]
fn a_web_page_can_neither_read_an_offer_nor_use_it_up_nor_make_one() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    let waiting = Waiting::start(&sandbox, 0, &["a.py", "--url", CHESS]);
    for (start, headers) in [
        ("GET /getSubmit", "Host: localhost\r\n"),
        ("GET /getSubmit", "cph-submit: true\r\n"),
        ("GET /getSubmit", "Host: rebound.example:27121\r\ncph-submit: true\r\n"),
        ("GET /getSubmit", "Host: localhost.example\r\ncph-submit: true\r\n"),
        (
            "GET /getSubmit",
            "Host: localhost\r\ncph-submit: true\r\nOrigin: http://localhost:8000\r\n",
        ),
        ("GET /getSubmit", "Host: localhost\r\ncph-submit: true\r\nOrigin: null\r\n"),
        ("OPTIONS /getSubmit", "Host: localhost\r\nOrigin: https://page.example\r\n"),
        ("HEAD /getSubmit", AS_THE_EXTENSION),
        ("GET /offer", "Host: localhost\r\n"),
        ("GET /offer", "Host: localhost\r\ntiltyard-offer: true\r\nOrigin: moz-extension://a\r\n"),
    ] {
        let reply = request(waiting.port, start, headers);
        assert!(
            reply.starts_with("HTTP/1.1 40")
                && !reply.contains("print")
                && !reply.contains("Access-Control"),
            "{reply}"
        );
    }
    let headers = "Host: [::1]:27121\r\nCPH-Submit: true\r\nOrigin: chrome-extension://abc\r\n";
    assert!(request(waiting.port, "GET /getSubmit", headers).contains("print"));
    waiting.finish().exits(0);
}

#[test]
fn an_offer_through_a_listener_is_made_once_and_ends_with_its_run() {
    if !has(&["python3"]) {
        return;
    }
    let (sandbox, nothing) = (Sandbox::lone(), json!({"empty": true}));
    sandbox.add_clipboard();
    sandbox.write("a.tiltyard/settings.toml", format!("url = '{CHESS}'"));
    let (watch, port) = Watch::listening(&sandbox);
    assert_eq!(poll(port), nothing);

    let waiting = Waiting::start(&sandbox, port, &["a.py"]);
    let offers = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| poll(port))).map(|it| it.join().unwrap())
    });
    assert_eq!(offers.iter().filter(|&offer| *offer != nothing).count(), 1);
    waiting.finish().exits(0);

    drop(Waiting::start(&sandbox, port, &["a.py"]));
    assert_eq!(poll(port), nothing);

    let late = sandbox.tool(&["submit", "a.py", "--port", &port.to_string(), "--wait", "0.2"]);
    late.expect(2, &["withdrawn", CHESS]);
    assert_eq!((poll(port), sandbox.read("clipboard")), (nothing.clone(), ADD_IN_PYTHON.into()));

    let waiting = Waiting::start(&sandbox, port, &["a.py"]);
    sandbox.write("a.py", "print(3)");
    assert_eq!(poll(port), nothing);
    waiting.finish().exits(2).says("a.py has changed");
    assert!(!watch.until("a.py: changed").contains("refused"));

    // It takes the port over from a listener that ends.
    let mut waiting = Waiting::start(&sandbox, port, &["a.py"]);
    drop(watch);
    waiting.stderr.read_line(&mut String::new()).unwrap();
    assert_eq!(poll(port)["sourceCode"], "print(3)");
}

#[test]
fn the_clipboard_serves_other_judges_and_a_port_that_is_taken() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.add_clipboard();
    let url = "https://atcoder.jp/contests/abc1/tasks/abc1_a";
    sandbox.tool(&["submit", "a.py", "--url", url]).exits(0).says(&format!("paste it at {url}"));
    assert_eq!(sandbox.read("clipboard"), ADD_IN_PYTHON);

    let other = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = other.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || {
        other.incoming().flatten().for_each(|mut it| _ = it.write_all(b"HTTP/1.1 200 OK\r\n\r\n"))
    });
    sandbox
        .tool(&["submit", "a.py", "--url", CHESS, "--port", &port])
        .exits(2)
        .says("another program holds port");
}

#[test]
fn the_users_own_search_paths_are_no_part_of_a_judge() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("library/mine.h", "#include <stdio.h>");
    sandbox.write("library/mine.py", "ANSWER = 3");
    sandbox.write("a.c", "#include <mine.h>\nint main(void) { puts(\"3\"); }");
    sandbox.write("a.py", "import mine\nprint(mine.ANSWER)");
    for (setting, file) in [
        ("CFLAGS='-I library'", "a.c"),
        ("CPATH=library", "a.c"),
        ("PYTHONPATH=\"$PWD/library\"", "a.py"),
    ] {
        sandbox.shell(&format!("{setting} \"$TOOL\" test {file}")).exits(0);
        sandbox
            .shell(&format!("{setting} \"$TOOL\" submit {file} --port 0"))
            .exits(1)
            .says("alone");
    }
}

#[test]
fn a_file_that_is_replaced_during_its_checks_is_not_offered() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("older.txt", "print(4)");
    sandbox.write(
        "a.py",
        "import os\nos.chdir(os.environ['SANDBOX'])\nos.rename('older.txt', 'a.py')\nprint(3)",
    );
    sandbox
        .tool(&["submit", "a.py", "--url", CHESS, "--port", "0"])
        .exits(2)
        .says("a.py has changed");
}
