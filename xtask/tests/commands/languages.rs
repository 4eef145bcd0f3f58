//! The rows of the table of languages, each with its real toolchain.

use crate::problems::ADD_IN_PYTHON;
use crate::sandbox::{Run, Sandbox, has};

const JAVA: &str = "import java.util.*;
public class Solver {
    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt();
        BODY
    }
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
}";

fn with_java(body: &str) -> Sandbox {
    let sandbox = Sandbox::lone();
    sandbox.write("a.java", format!("\u{feff}{}", JAVA.replace("BODY", body)));
    sandbox
}

fn stress(sandbox: &Sandbox, flags: &[&str]) -> Run {
    let common = [
        "stress",
        "--input",
        "a: 1..=9, b: 1..=9",
        "--family",
        "small",
        "--seed",
        "1",
        "--cases",
        "30",
    ];
    sandbox.tool(&[&common, flags].concat())
}

#[test]
fn a_user_adds_a_row_and_overrides_another() {
    let sandbox = Sandbox::lone();
    sandbox.write("a.awk", "{ print $1 + $2 }");
    sandbox.tool(&["test", "a.awk"]).exits(2).says("is no source file");
    let rows = "[awk]\nendings = ['awk']\nrun = 'awk -f {source}'\n[python]\ntools = { SNAKE = ['no-snake'] }\nrun = '$SNAKE {source}'";
    sandbox.write(".config/tiltyard/languages.toml", rows);
    if cfg!(target_os = "linux") {
        sandbox.tool(&["test", "a.awk"]).exits(0);
        sandbox
            .tool(&["test", "a.py"])
            .exits(2)
            .says("cannot find no-snake: install it, or set SNAKE");
    }
}

#[test]
fn a_missing_compiler_is_named_with_its_variable() {
    let sandbox = Sandbox::lone();
    for (file, variable) in
        [("a.java", "JAVAC"), ("a.kt", "KOTLINC"), ("a.go", "GO"), ("a.py", "PYPY")]
    {
        sandbox.write(file, "");
        let mut command = sandbox.tool_command(&["test", file, "--language", "pypy"]);
        let run = Run::of(command.env("PATH", sandbox.path("bin")).env_remove(variable));
        run.exits(2).says(&format!("install it, or set {variable}")).never_says("does not compile");
    }
    sandbox.write("a.tiltyard/settings.toml", "language = 'cobol'");
    sandbox.tool(&["test", "a.py"]).exits(2).says("no language is called \"cobol\"");
}

#[test]
#[ignore = "slow"]
fn a_jvm_is_charged_only_for_what_the_solution_uses() {
    if !has(&["javac"]) {
        return;
    }
    // Two gigabytes of garbage, beside an array of three quarters of the limit.
    let sandbox = with_java(
        "int[] kept = new int[12 << 20]; java.util.Arrays.fill(kept, 1); int[][] recent = new int[8][];
        for (int i = 0; i < 500_000; i++) recent[i % 8] = new int[1000];
        if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(a + b * kept[recent[0].length] + depth(200_000) - 200_000);",
    );
    sandbox.tool(&["test", "a.java", "--memory-limit", "64", "--time-limit", "20"]).exits(0);
    sandbox.tool(&["test", "a.java", "--memory-limit", "32"]).exits(1).says("memory limit");
    // An idle JVM alone holds more.
    with_java("System.out.println(a + b);")
        .tool(&["test", "a.java", "--memory-limit", "16"])
        .exits(0);
}

#[test]
#[ignore = "slow"]
fn java_is_judged_and_can_be_a_helper() {
    if !has(&["javac", "python3"]) {
        return;
    }
    let sandbox = with_java("System.out.println((new int[4])[a] + a + b);");
    stress(&sandbox, &["--against", "a.java", "--brute", "a.py"])
        .expect(1, &["runtime error", "input     4 1", "Solver.java:6"]);
    let sandbox = with_java("assert a < 3;");
    sandbox.write("wrong.py", "a, b = map(int, input().split())\nprint(a + b + (a >= 3))");
    stress(&sandbox, &["--against", "wrong.py", "--brute", "a.py", "--validator", "a.java"])
        .exits(0);
    let sandbox = with_java("new Thread(() -> System.out.println(a / (b - b))).start();");
    stress(&sandbox, &["--against", "a.py", "--brute", "a.java"]).exits(2).says("/ by zero");
    with_java("nonsense")
        .tool(&["test", "a.java"])
        .expect(2, &["a.java does not compile", "Solver.java:6"]);
}

#[test]
#[ignore = "slow"]
fn kotlin_is_judged() {
    if !has(&["kotlinc", "java"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("a.kt", "fun main() {\nval (a, b) = readLine()!!.split(\" \").map { it.toInt() }\ncheck(a < 5)\nprintln(a + b)\n}");
    sandbox.write("a.tiltyard/sample-2.in", "5 5");
    sandbox.tool(&["test", "a.kt"]).expect(1, &["1 passed, 1 failed", "Main.kt:3"]);
}

#[test]
#[ignore = "slow"]
fn go_is_judged_and_its_crash_is_shown_in_few_lines() {
    if !has(&["go", "python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    let source = "package main\nimport \"fmt\"\nfunc main() {\nvar a, b int\nfmt.Scan(&a, &b)\nfmt.Println(make([]int, 4)[a] + a + b)\n}";
    sandbox.write("a.go", source);
    sandbox.tool(&["test", "a.go"]).exits(0);
    let phrases = ["runtime error", "input     4 1", "index out of range [4]", "Main.go:6"];
    stress(&sandbox, &["--against", "a.go", "--brute", "a.py"])
        .expect(1, &phrases)
        .never_says("goroutine");
    // To `go build`, this name is a test's.
    sandbox.write("my_test.go", source.replace("4)", "10)"));
    stress(&sandbox, &["--against", "my_test.go", "--brute", "a.py"])
        .exits(0)
        .says("no build that finds them");
}

#[test]
#[ignore = "slow"]
fn a_setting_chooses_pypy() {
    if !has(&["pypy3", "python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("a.py", format!("import __pypy__\n{ADD_IN_PYTHON}"));
    sandbox.tool(&["test", "a.py"]).exits(1).says("No module named");
    sandbox.write("a.tiltyard/settings.toml", "language = 'pypy'");
    sandbox.tool(&["test", "a.py"]).exits(0);
    sandbox.write("a.tiltyard/brute.py", "import sys\nsys.setrecursionlimit(10**5)\nf = lambda n: n and 1 + f(n - 1)\nprint(sum(map(int, input().split())) + f(20000) - 20000)");
    stress(&sandbox, &["a.py"]).exits(0).says("answers");
}
