//! `new --listen`.

use std::io::Write;
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};

use serde_json::json;

use crate::extension::{THEATRE, metadata, new_ids, send, send_batch, task};
use crate::sandbox::Sandbox;
use crate::sandbox::listener::{Listener, exchange, from_extension, post};

#[test]
fn a_contest_lands_with_its_samples_limits_and_urls() {
    let sandbox = Sandbox::workspace();
    let urls = [
        THEATRE,
        THEATRE,
        "https://codeforces.com/gym/100001/problem/B",
        "https://atcoder.jp/contests/abc300/tasks/abc300_c",
        "https://judge.example/task/4",
    ];
    let batch = urls.map(|url| json!({ "url": url, "batch": { "id": "contest", "size": 4 } }));
    send_batch(&sandbox, &batch).exits(0).never_says("warning");
    assert_eq!(new_ids(&sandbox), ["100001b", "1a", "a-theatre-square", "abc300_c"]);
    let expected = json!({ "url": THEATRE, "time-limit-seconds": 1.5, "memory-limit-mb": 64 });
    assert_eq!(metadata(&sandbox, "1a"), expected);
    assert_eq!(sandbox.read("problem-1a/tests/cases/sample-1.in"), "6 6 4\n");
    assert_eq!(sandbox.read("problem-1a/tests/cases/sample-1.ans"), "4\n");
    sandbox.tool(&["test", "1a"]).exits(1).says("sample-1");
}

#[test]
fn the_hint_has_the_shape_of_the_samples_and_gives_way_to_a_draft() {
    let sandbox = Sandbox::workspace();
    send(&sandbox, json!({ "tests": [{ "input": "3\n7 8 9\n", "output": "1\n" }] })).exits(0);
    let hint = sandbox.read("problem-1a/input.format");
    assert!(hint.ends_with("//\n// n: ?..=?\n// a[n]: ?..=?\n"), "{hint}");
    let page = "Input\nThe first line contains $n$ ($1 \\le n \\le 5$). The next line has $n$ integers $a_i$ ($1 \\le a_i \\le 9$).";
    sandbox.write("page", page);
    sandbox.tool(&["draft", "1a", "--from", "page"]).exits(0);
    assert_eq!(sandbox.read("problem-1a/input.format"), "n: 1..=5\na[n]: 1..=9\n");
}

#[test]
fn any_name_stays_text() {
    let sandbox = Sandbox::workspace();
    let long = "[long] ".repeat(100_000);
    let names = [
        "../../up\\..\\away",
        "\"\"\"'''\n[dependencies]\nmissing = \"1\"",
        "*/\r\ncompile_error!(\"escaped\");\r//",
        "```\n    panic!()\n```",
        "\u{202e}שלום\u{2066} \x1b[2J\0",
        "两数之和 🎈 {name} CRATE <b> `",
        " ",
        &long,
    ];
    let batch = names.map(|name| {
        json!({ "name": name, "group": "", "url": name, "batch": { "id": "odd", "size": 8 } })
    });
    send_batch(&sandbox, &batch).exits(0).never_says("\x1b").never_says("\u{202e}");
    let title = |id| sandbox.package(id)["description"].clone();
    assert_eq!(title("up-away"), names[0]);
    assert_eq!(title("dependencies-missing-1"), "\"\"\"''' [dependencies] missing = \"1\"");
    assert_eq!(title("liang-shu-zhi-he-balloon-name-crate-b"), names[5]);
    assert_eq!(new_ids(&sandbox).len(), names.len());
    assert_eq!(sandbox.names(".").len(), names.len() + Sandbox::workspace().names(".").len());
    sandbox.cargo(&["fmt", "--check"]).exits(0);
    sandbox.cargo(&["clippy", "--locked", "--", "-Dwarnings"]).exits(0);
}

#[test]
fn interaction_and_files_are_pointed_out() {
    let changes = json!({
        "interactive": true,
        "input": { "type": "file", "fileName": "input.txt" },
        "output": { "type": "file", "fileName": "out\x1b.txt" },
    });
    let sandbox = Sandbox::workspace();
    let manifest = sandbox.read("Cargo.toml");
    sandbox
        .write("Cargo.toml", manifest + "[workspace.metadata.tiltyard]\ntemplate = \"contest\"\n");
    let run = send(&sandbox, changes).says("1a: it is interactive");
    assert_eq!(metadata(&sandbox, "1a")["interactive"], true);
    run.says("reads a file (input.txt)").says("writes a file (out\\u{1b}.txt)");
}

#[test]
fn decimal_answers_are_pointed_out_until_there_is_a_tolerance() {
    let sandbox = Sandbox::workspace();
    let answering = |output| json!({ "tests": [{ "input": "0.5", "output": output }] });
    send(&sandbox, answering("4 1e5 1. 10.0.0.1 #.# . inf")).never_says("tolerance");
    send(&sandbox, answering("YES\n-0.25")).says("like -0.25").says("tolerance = 1e-6");
    sandbox.edit("problem-1a/Cargo.toml", "time-limit", "tolerance = 1e-4\ntime-limit");
    send(&sandbox, answering("YES\n-0.25")).never_says("tolerance");
}

#[test]
fn absurd_limits_give_way_to_the_defaults() {
    let sandbox = Sandbox::workspace();
    let limits = [json!(0), json!(-1), json!(0.001), json!(1e300), json!(null), json!("soon")];
    for (index, limit) in limits.iter().enumerate() {
        let url = format!("https://codeforces.com/contest/{index}/problem/Z");
        let run = send(&sandbox, json!({ "url": url, "timeLimit": limit, "memoryLimit": limit }));
        run.says("check the time limit").says("check the memory limit");
        let expected = json!({ "url": url, "time-limit-seconds": 2, "memory-limit-mb": 256 });
        assert_eq!(metadata(&sandbox, &format!("{index}z")), expected);
    }
}

#[test]
fn a_bad_request_is_refused_and_the_next_is_taken() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox);
    let body = task(json!({ "url": "https://judge.example/refused" })).to_string();
    let extension = "moz-extension://1234";
    let head = |lines: &str| format!("POST / HTTP/1.1\r\n{lines}\r\n\r\n");
    for (status, request) in [
        (403, post("http://localhost:8000", &body)),
        (403, post("HTTPS://page.example", &body)),
        (403, post("https://chrome-extension", &body)),
        (403, post("null", &body)),
        (405, "OPTIONS / HTTP/1.1\r\n\r\n".into()),
        (404, post(extension, &body).replacen('/', "/other", 1)),
        (411, head("Transfer-Encoding: chunked")),
        (413, post(extension, &" ".repeat((32 << 20) + 1))),
        (400, head("Content-Length: -1")),
        (400, head(&format!("Long: {}", "x".repeat(1 << 20)))),
        (400, "\x16\x03\x01 not HTTP".into()),
        (400, post(extension, "")),
        (400, post(extension, "{}")),
        (400, post(extension, &body[..body.len() - 1])),
        (400, post(extension, &"[".repeat(100_000))),
        (400, from_extension(&task(json!({ "tests": [{ "input": 1 }] })))),
    ] {
        assert_eq!(exchange(listener.connect(), &request), status, "{request:.200}");
    }
    let mut cut_short = listener.connect();
    write!(cut_short, "{}{body}", head("Content-Length: 99999")).unwrap();
    cut_short.shutdown(Shutdown::Write).unwrap();
    assert_eq!(exchange(cut_short, ""), 400);

    assert_eq!(exchange(listener.connect(), &post(extension, &task(json!({})).to_string())), 200);
    listener.finish().exits(0).says("comes from a web page").says("larger than 32 MB");
    assert_eq!(new_ids(&sandbox), ["1a"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_stalled_client_holds_up_nobody_and_is_cut_off() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox);
    let batch = json!({ "id": "two", "size": 2 });
    let slow_request = from_extension(&task(json!({ "batch": batch })));
    let (start, end) = slow_request.split_at(slow_request.len() - 9);

    assert_eq!(exchange(listener.connect(), start), 408);
    let mut dripping = listener.connect();
    write!(dripping, "POST / HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n").unwrap();
    while dripping.write_all(b" ").is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }

    let (_silent, mut slow) = (listener.connect(), listener.connect());
    slow.write_all(start.as_bytes()).unwrap();
    listener.send(&task(json!({ "url": "https://judge.example/quick", "batch": batch })));
    assert_eq!(exchange(slow, end), 200);
    listener.finish().exits(0);
    assert_eq!(new_ids(&sandbox), ["1a", "a-theatre-square"]);
}

#[test]
fn a_sender_that_does_not_wait_loses_nothing() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox);
    listener.connect().write_all(from_extension(&task(json!({}))).as_bytes()).unwrap();
    listener.finish().exits(0);
    assert_eq!(new_ids(&sandbox), ["1a"]);
}

#[test]
fn a_failure_to_write_follows_the_reply_and_costs_no_other_problem() {
    let sandbox = Sandbox::workspace();
    sandbox.tool(&["new", "1a"]).exits(0);
    std::fs::remove_dir(sandbox.path("problem-1a/tests/cases")).unwrap();
    sandbox.write("problem-1a/tests/cases", "a file in the folder's place");
    let urls = [THEATRE, "https://codeforces.com/contest/1/problem/B"];
    let batch = urls.map(|url| json!({ "url": url, "batch": { "id": "two", "size": 2 } }));
    send_batch(&sandbox, &batch).exits(2).says("A. Theatre Square: cannot make");
    assert_eq!(new_ids(&sandbox), ["1a", "1b"]);
}

#[test]
fn a_batch_left_incomplete_is_reported() {
    let batches = [json!({ "batch": { "id": "lost", "size": 3 } }), json!({ "batch": null })];
    send_batch(&Sandbox::workspace(), &batches).exits(0).says("only 1 of a batch of 3 arrived");
}

#[cfg(unix)]
#[test]
fn ctrl_c_loses_no_problem_that_was_acknowledged() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox);
    for name in ["a", "b", "c", "d"] {
        listener.send(&task(json!({ "name": name, "url": "", "batch": { "id": "", "size": 9 } })));
    }
    listener.interrupt();
    listener.finish().exits(130).says("only 4 of a batch of 9 arrived");
    assert_eq!(new_ids(&sandbox), ["a", "b", "c", "d"]);
}

#[test]
fn it_listens_on_the_two_loopback_addresses_alone() {
    let sandbox = Sandbox::workspace();
    let listener = Listener::start(&sandbox);
    if cfg!(target_os = "linux") {
        // A listener on every address would hold this one too.
        assert!(TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), listener.port)).is_ok());
    }
    let stream = match TcpListener::bind((Ipv6Addr::LOCALHOST, 0)) {
        Ok(_) => TcpStream::connect((Ipv6Addr::LOCALHOST, listener.port)).unwrap(),
        Err(_) => {
            eprintln!("this system has no IPv6 loopback, so only IPv4 is tried");
            listener.connect()
        }
    };
    assert_eq!(exchange(stream, &from_extension(&task(json!({})))), 200);
    listener.finish().exits(0);
}

#[test]
fn a_taken_port_is_named() {
    let sandbox = Sandbox::workspace();
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    for holder in [ipv4].into_iter().chain(TcpListener::bind((Ipv6Addr::LOCALHOST, 0))) {
        let port = holder.local_addr().unwrap().port().to_string();
        let run = sandbox.tool(&["new", "--listen", "--port", &port]);
        run.exits(2).says(&format!("port {port} is taken")).says("10043");
    }
    sandbox.tool(&["new", "--help"]).exits(0).says("[default: 27121]");
}

#[test]
fn samples_that_differ_only_in_spaces_are_both_kept_and_once_only() {
    let sandbox = Sandbox::workspace();
    let tests =
        json!([{ "input": "#  \n", "output": "2\n" }, { "input": "# \n", "output": "1\n" }]);
    let cases = || sandbox.names("problem-1a/tests/cases").len();
    for _ in 0..2 {
        send(&sandbox, json!({ "tests": tests })).never_says("not the answer sent");
        assert_eq!(cases(), 4);
    }
    sandbox.write("problem-1a/tests/cases/sample-1.in", "#\r\n");
    send(&sandbox, json!({ "tests": tests })).never_says("not the answer sent");
    assert_eq!(cases(), 4);
}

#[test]
fn the_limits_that_stand_for_none_are_doubted_on_an_unknown_site() {
    let sandbox = Sandbox::workspace();
    let sent = |url| send(&sandbox, json!({ "url": url, "timeLimit": 1000, "memoryLimit": 1024 }));
    sent("https://judge.example/1").says("check the limits");
    sent("https://open.kattis.com/problems/hello").never_says("check the limits");
}
