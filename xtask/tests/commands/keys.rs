//! `watch` in a pseudo-terminal.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use crate::problems::ADD_IN_PYTHON;
use crate::sandbox::{Sandbox, has};
use crate::submit::poll;

const PATIENCE: Duration = Duration::from_secs(120);
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
/// Leaves the tool's ID in `pid`, and says afterwards how it ended and whether the terminal is as it was.
const SCRIPT: &str = r#"before=$(stty -g)
sh -c 'echo $$ > pid; exec "$TOOL" watch --listen --port 0'
echo "status $?"; [ "$before" = "$(stty -g)" ] && echo restored || echo spoilt"#;

struct Terminal {
    pty: Arc<Pty>,
    shell: Child,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
}

impl Terminal {
    fn watch(sandbox: &Sandbox) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(40, 120)).unwrap();
        let model = sandbox.command("sh", &[]);
        let variables = model.get_envs().filter_map(|(name, value)| Some((name, value?)));
        let command = Command::new("sh").args(["-c", SCRIPT]).current_dir(&sandbox.root);
        let shell = command.envs(variables).env("TERM", "xterm").spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self { pty, shell, output, screen: vt100::Parser::new(40, 120, 0) }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The screen, once it has all these `phrases`.
    #[track_caller]
    fn shows(&mut self, phrases: &[&str]) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = self.screen.screen().contents();
            if phrases.iter().all(|phrase| text.contains(phrase)) {
                return text;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) => panic!("no {phrases:?} in:\n{text}"),
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = (&*self.pty).write_all(b"\x03");
        let _ = self.shell.kill().and_then(|()| self.shell.wait());
    }
}

#[test]
fn the_arrows_show_each_problems_own_failures() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("a.py", "print('first')");
    sandbox.write("a.tiltyard/sample-2.in", "20 22\n");
    sandbox.write("a.tiltyard/sample-2.ans", "42\n");
    sandbox.write("b.tiltyard/1.in", "1");
    sandbox.write("b.tiltyard/1.ans", "1");
    sandbox.write("b.py", "print('second')");
    let mut terminal = Terminal::watch(&sandbox);
    terminal.shows(&["q quit", "wrong answer on sample-1, and 1 more", "wrong answer on 1"]);
    sandbox.write("b.py", "print('latest')");
    terminal.shows(&["> b.py", "── b.py: cases ──", "\"latest\""]);
    terminal.press(UP).shows(&["> a.py", "failure 1 of 2", "input     1 2"]);
    terminal.press(RIGHT).shows(&["failure 2 of 2", "input     20 22"]);
    terminal.press("s").shows(&["a.py fails its cases"]);
    terminal.press("c").shows(&["a.py has no checked file"]);
    terminal.press(DOWN).shows(&["> b.py", "\"latest\""]);
    terminal.press("q").shows(&["status 0", "restored"]);
}

#[test]
fn a_round_goes_from_the_statement_to_the_judge_by_keys() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.add_clipboard();
    sandbox.write(
        "clipboard",
        "Input\nThe only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 9$).",
    );
    sandbox.write("a.py", "a, b = map(int, input().split())\nprint(a + b + (a == 5))");
    sandbox.write("a.tiltyard/brute.py", ADD_IN_PYTHON);
    sandbox.write("a.tiltyard/settings.toml", "url = 'https://codeforces.com/contest/9/problem/A'");
    let mut terminal = Terminal::watch(&sandbox);
    let screen = terminal.shows(&["no format"]);
    let port = screen.split("port ").nth(1).and_then(|rest| rest.split(':').next());
    let port: u16 = port.unwrap().parse().unwrap();

    terminal.press("d").shows(&["wrote a.tiltyard/input.format", "── a.py: stress ──"]);
    terminal.press("s").shows(&["though stress has failed?"]);
    terminal.press("n").shows(&["not submitted"]);
    terminal.press("a").shows(&[
        "saved a.tiltyard/stress-",
        "wrong answer on stress-",
        "input     5 1",
    ]);
    sandbox.write("a.py", ADD_IN_PYTHON);
    terminal.shows(&["2 passed", "38 bytes"]);
    terminal.press("c").shows(&["copied to the clipboard"]);
    assert_eq!(sandbox.read("clipboard"), ADD_IN_PYTHON);

    terminal.press("s").shows(&["Submit a.py?"]);
    assert_eq!(poll(port)["empty"], true);
    terminal.press("y").shows(&["waiting up to 30 s"]);
    assert_eq!(poll(port)["sourceCode"], ADD_IN_PYTHON);
    terminal.shows(&["handed to cph-submit as 9A"]);
    terminal.press("\x03").shows(&["status 130", "restored"]);
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    // Not a hang-up, which the tool rightly ignores if the tests are run under `nohup`.
    for signal in ["TERM", "INT"] {
        let sandbox = Sandbox::empty();
        let mut terminal = Terminal::watch(&sandbox);
        terminal.press("s").shows(&["q quit", "there is no problem yet"]);
        sandbox.shell(&format!("kill -{signal} $(cat pid)")).exits(0);
        terminal.shows(&["status 130", "restored"]);
    }
}
