//! Time, signals and children: what happens around a running subject.
#![cfg(target_os = "linux")]

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::{Run, Sandbox, TOOL};
use crate::stress_commands::stress;

pub fn is_running(pid: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
}

fn wait_until(is_done: impl Fn() -> bool) {
    let is_met = (0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        is_done()
    });
    assert!(is_met, "it never happened");
}

/// Starts the tool on `subject`, and waits until that has written to the file `pids`.
fn start(sandbox: &Sandbox, launcher: &str, subject: &str, flags: &[&str]) -> Child {
    let mut tool = sandbox.command(launcher, &[TOOL, "stress", "--generator", "echo"]);
    tool.args(["--brute", "cat", "--seed", "0", "--against", subject]).args(flags);
    let tool = tool.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| sandbox.path("pids").metadata().is_ok_and(|it| it.len() > 0));
    tool
}

fn signal(sandbox: &Sandbox, name: &str, pids: impl std::fmt::Display) {
    sandbox.shell(&format!("kill -{name} {pids}")).exits(0);
}

fn finish(tool: Child) -> Run {
    tool.wait_with_output().unwrap().into()
}

#[test]
fn children_left_holding_the_output_are_ended() {
    let sandbox = Sandbox::empty();
    let escapes =
        "setsid sh -c 'echo $$ > escaped; exec sleep 600' & until [ -s escaped ]; do :; done";
    stress(&sandbox, &format!("sleep 600 & echo $! > stayed; {escapes}; cat"), &[]).expect(0, &[]);
    assert!(!is_running(&sandbox.read("stayed")) && !is_running(&sandbox.read("escaped")));
}

#[test]
fn ctrl_c_gives_a_summary_and_leaves_nothing_running() {
    let sandbox = Sandbox::empty();
    let subject = "read n; [ $((n % 20)) != 1 ] && echo $n || { echo $$ >> pids; exec sleep 600; }";
    let tool = start(&sandbox, "env", subject, &["--time", "600", "--time-limit", "600"]);
    signal(&sandbox, "INT", tool.id());
    finish(tool).expect(130, &["interrupted", "small cases"]);
    assert!(!sandbox.read("pids").lines().any(is_running));
}

#[test]
fn subjects_end_when_the_tool_is_killed() {
    let sandbox = Sandbox::empty();
    let subject = "env -i sleep 60 & a=$!; setsid sleep 60 & echo $a $! $$ > pids; wait";
    let tool = start(&sandbox, "env", subject, &["--cases", "1", "--time-limit", "600"]);
    signal(&sandbox, "KILL", tool.id());
    finish(tool);
    wait_until(|| !sandbox.read("pids").split(' ').any(is_running));
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let sandbox = Sandbox::empty();
    let subject = "echo $$ > pids; until [ -e go ]; do sleep 0.01; done; cat";
    let tool = start(&sandbox, "nohup", subject, &["--cases", "1", "--time-limit", "600"]);
    signal(&sandbox, "HUP", tool.id());
    sleep(Duration::from_millis(50));
    sandbox.write("go", "");
    finish(tool).exits(0);
}

#[test]
fn suspended_time_is_not_charged_but_sleep_is() {
    let flags = ["--cases", "1", "--time-limit", "0.5"];
    for stops_the_tool in [true, false] {
        let sandbox = Sandbox::empty();
        let tool = start(&sandbox, "env", "echo $$ > pids; kill -STOP $$; cat", &flags);
        let pids = format!("{} {}", tool.id(), sandbox.read("pids").trim());
        if stops_the_tool {
            signal(&sandbox, "STOP", tool.id());
        }
        sleep(Duration::from_secs(1));
        signal(&sandbox, "CONT", pids);
        finish(tool).exits(0);
    }
    stress(&Sandbox::empty(), "sleep 1; cat", &flags).expect(1, &["time limit"]);
}

#[test]
fn waiting_for_a_core_is_not_charged() {
    // The subject works until it has had 0.2 s of one core, which it shares with four others.
    let sandbox = Sandbox::empty();
    let work =
        "until [ $t -ge 20 ]; do read -r s < /proc/$$/stat; set -- $s; t=$((${14} + ${15})); done";
    sandbox.write("work", format!("t=0; {work}; cat"));
    let script = "core=$(taskset -cp $$ | sed 's/.*[ ,-]//'); taskset -cp $core $$ > /dev/null
        for i in 1 2 3 4; do timeout 20 sh -c 'while :; do :; done' & hogs=\"$hogs $!\"; done
        $TOOL stress --generator echo --brute cat --against 'sh work' --cases 1 --time-limit 0.5
        status=$?; kill $hogs; exit $status";
    sandbox.shell(script).exits(0);
}
