//! What is judged is built and run as its judge will do it, and harms no file.

use crate::problems::{PLAIN_MANIFEST, program};
use crate::sandbox::{Run, Sandbox, has};

fn stress(sandbox: &Sandbox, variables: &str, answer: &str, subject: &str) -> Run {
    sandbox.shell(&format!(
        "{variables} $TOOL stress --input 1..=3 --brute 'echo {answer}' --against {subject}"
    ))
}

#[test]
fn a_solution_has_its_judges_cfg_but_in_run_and_debug() {
    let sandbox = Sandbox::plain("println!(\"{}\", cfg!(ONLINE_JUDGE));");
    sandbox.set("judge = 'codeforces'");
    sandbox.case("a", "1", "true");
    sandbox.write("problem-a/input.format", "1..=3");
    sandbox.tool(&["test"]).exits(0);
    sandbox.shell("RUSTFLAGS=-Awarnings $TOOL test").exits(0);
    sandbox.tool(&["stress", "a", "--brute", "echo true"]).exits(0);
    sandbox.tool(&["test", "--debug"]).exits(1);
    assert_eq!(sandbox.shell("$TOOL run < /dev/null").exits(0).stdout, "false\n");
    stress(&sandbox, "", "true", "problem-a/src/main.rs").exits(0);
}

#[test]
fn a_source_file_has_its_judges_defines_digit_limit_and_edition() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::plain("");
    sandbox.case("a", "", "5001");
    sandbox.write(
        "a.cpp",
        "#include <cstdio>\nint main() {\n#ifdef ATCODER\nputs(\"5001\");\n#endif\n}",
    );
    sandbox.write("a.py", "print(len(str(10 ** 5000)))");
    sandbox.tool(&["test", "--against", "a.cpp"]).exits(1);
    sandbox.set("url = 'https://atcoder.jp/contests/abc300/tasks/abc300_a'");
    sandbox.write("a.rs", "fn main() { if let Some(n) = Some(5001) && n > 0 { print!(\"{n}\") } }");
    for subject in ["a.cpp", "a.py", "a.rs"] {
        sandbox.tool(&["test", "--against", subject]).exits(0);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn cpp_has_its_newest_standard_its_usual_header_and_its_checks() {
    if !has(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let main = |body: &str| {
        sandbox.write("a.cpp", format!("#include <bits/stdc++.h>\nint main() {{ {body} }}"))
    };
    main("std::cout << std::string(\"ab\").contains('b'); new int[9];");
    stress(&sandbox, "ASAN_OPTIONS=color=never", "1", "a.cpp").exits(0);
    main("int n; std::cin >> n; volatile int power = pow(10, 4 * n); std::cout << 1;");
    stress(&sandbox, "", "1", "a.cpp").expect(1, &["runtime error"]);

    sandbox
        .write("bare", "#!/bin/sh\ncase \"$*\" in *-fsanitize=*) exit 1 ;; esac\nexec g++ \"$@\"");
    stress(&sandbox, "chmod +x bare; CXX=$PWD/bare", "1", "a.cpp")
        .expect(0, &["not tried", "sanitizer"]);

    // A library with no such header, as Clang's is.
    sandbox.write("plain", "#!/bin/sh\nexec g++ -nostdinc++ \"$@\"");
    sandbox.write(
        "a.cpp",
        "#if __has_include(<bits/stdc++.h>)\nint main() { __builtin_puts(\"1\"); }\n#endif",
    );
    stress(&sandbox, "chmod +x plain; CXX=$PWD/plain", "1", "a.cpp").exits(0);
}

#[test]
fn a_build_follows_a_header_on_the_search_path_even_one_saved_meanwhile() {
    if !has(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("a.cpp", "#include <cstdio>\n#include <mine.h>\nint main() { puts(WORD); }");
    let path = "CPLUS_INCLUDE_PATH=$PWD/library";
    for word in ["one", "two"] {
        sandbox.write("library/mine.h", format!("#define WORD \"{word}\""));
        stress(&sandbox, path, word, "a.cpp").exits(0);
    }
    let saves = "grep -q six library/mine.h || echo '#define WORD \"six\"' > library/mine.h";
    sandbox.write(
        "slow",
        format!("#!/bin/sh\ng++ \"$@\" || exit\ncase \"$*\" in *a.cpp*) {saves} ;; esac"),
    );
    stress(&sandbox, &format!("chmod +x slow; CXX=$PWD/slow {path}"), "six", "a.cpp").exits(0);
}

#[test]
fn a_brute_force_may_use_a_git_dependency() {
    if !has(&["git"]) {
        return;
    }
    let sandbox = Sandbox::plain("println!(\"{}\", far::SEVEN);");
    sandbox.write("far/Cargo.toml", "[package]\nname = 'far'\nversion = '0.1.0'\nedition = '2021'");
    sandbox.write("far/src/lib.rs", "pub const SEVEN: u8 = 7;");
    let commit = "git -c user.name=test -c user.email=test@example.com commit -qm first";
    sandbox.shell(&format!("cd far && git init -q && git add . && {commit}")).exits(0);
    let dependency = format!("far = {{ git = 'file://{}' }}", sandbox.path("far").display());
    sandbox.write("problem-a/Cargo.toml", format!("{PLAIN_MANIFEST}[dependencies]\n{dependency}"));
    sandbox.write("problem-a/brute.rs", program("println!(\"{}\", far::SEVEN);"));
    sandbox.shell("CARGO_HOME=$PWD/home $TOOL stress a --input 1..=3").expect(0, &["compared"]);
}

#[test]
fn what_is_judged_from_its_source_writes_to_a_scratch_folder() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox =
        Sandbox::plain("std::fs::write(\"output.txt\", \"lost\").unwrap(); println!(\"1\");");
    sandbox.case("a", "1", "1");
    sandbox.write("problem-a/input.format", "1..=3");
    sandbox.write("problem-a/brute.py", "open('output.txt', 'w').write('lost')\nprint(1)");
    sandbox.write("output.txt", "mine");
    for command in ["test", "stress", "bundle", "gen"] {
        sandbox.tool(&[command, "a"]).exits(0);
        assert_eq!(sandbox.read("output.txt"), "mine", "{command}");
    }
    sandbox.shell("$TOOL run < /dev/null").exits(0);
    assert_eq!(sandbox.read("output.txt"), "lost");
    stress(&sandbox, "", "lost", "'cat output.txt'").exits(0);
}
