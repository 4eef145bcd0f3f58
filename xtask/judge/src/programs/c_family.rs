//! Builds a file of C or C++.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::cache::{self, Compilation};
use super::command::CommandLine;
use super::process;
use super::purpose::{Conventions, Purpose};
use super::stack::Linker;
use super::tools::{split, tool};
use crate::{Limits, Measure};

/// Newest first. A file that an older one compiles may be sent as that. Older compilers know 23 as `2b`.
const STANDARDS: [(u32, &str); 3] =
    [(23, "-std=gnu++2b"), (20, "-std=gnu++20"), (17, "-std=gnu++17")];
/// GCC leaves a double that is too large for an `int` out of `undefined`.
const UNDEFINED: &str = "-fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all";
const NO_SANITIZER: &str = "overflows and bad accesses: no sanitizer works with this compiler";
const NO_ADDRESSES: &str = "bad accesses: the address sanitizer does not work with this compiler";
/// What `<bits/stdc++.h>` stands for, where the compiler has none.
const HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits clocale cmath compare complex concepts condition_variable \
    csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque \
    exception format forward_list fstream functional future initializer_list iomanip ios iostream \
    istream iterator limits list locale map memory mutex new numbers numeric optional ostream print \
    queue random ranges ratio regex set span sstream stack stdexcept string string_view thread \
    tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

struct Compiler {
    words: Vec<OsString>,
    users_flags: Vec<OsString>,
    is_c: bool,
}

pub fn build(path: &Path, is_c: bool, purpose: Purpose, judge: Conventions) -> Result<CommandLine> {
    let compiler = Compiler::find(is_c, judge)?;
    let common = if purpose == Purpose::Checks { "-Og -g1 -D_GLIBCXX_ASSERTIONS" } else { "-O2" };
    let standards: Vec<_> = if is_c {
        vec!["-std=gnu17", ""]
    } else {
        STANDARDS
            .iter()
            .filter(|(year, _)| *year <= judge.cpp_standard)
            .map(|(_, flag)| *flag)
            .collect()
    };
    let build = |sanitizers: &str| {
        let way =
            |standard| compiler.compilation(path, &format!("{common} {standard} {sanitizers}"));
        Compilation::first_of(standards.iter().map(way)).map(|built| CommandLine::program(&built))
    };
    if !matches!(purpose, Purpose::Checks | Purpose::Brute) {
        return build("");
    }
    if let Some((sanitizers, lack)) = compiler.sanitizers(purpose)?
        && let Ok(mut built) = build(&sanitizers)
    {
        built.lack = lack;
        return Ok(built);
    }
    let mut built = build("")?;
    built.lack = Some(NO_SANITIZER);
    Ok(built)
}

impl Compiler {
    fn find(is_c: bool, judge: Conventions) -> Result<Self> {
        let (mut words, flags_variable) = if is_c {
            (tool("CC", &["gcc", "cc", "clang"])?, "CFLAGS")
        } else {
            (tool("CXX", &["g++", "c++", "clang++"])?, "CXXFLAGS")
        };
        words.extend(Linker::of_c(&words).map(|linker| linker.stack_flag().into()));
        words.extend(judge.defines.iter().map(|name| format!("-D{name}").into()));
        let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        let everything: String = HEADERS.split_whitespace().map(include).collect();
        // This folder is searched last, so a compiler's own header wins.
        words.extend(["-idirafter".into(), cache::support("bits/stdc++.h", &everything)?.into()]);
        Ok(Self { words, users_flags: split(&env::var(flags_variable).unwrap_or_default()), is_c })
    }

    fn compilation(&self, path: &Path, flags: &str) -> Compilation {
        let mut words = self.words.clone();
        // The language is named, since a compiler knows few endings in capitals.
        words.extend(split(&format!("-w {flags} -x {}", if self.is_c { "c" } else { "c++" })));
        words.extend([path.into(), "-x".into(), "none".into()]);
        words.extend(self.users_flags.iter().cloned().chain(["-lm".into()]));
        let outputs = |program: &Path, rule: &Path| {
            vec!["-o".into(), program.into(), "-MD".into(), "-MF".into(), rule.into()]
        };
        Compilation { words, source: path.into(), libraries: Vec::new(), outputs }
    }

    /// The most that an empty program builds and runs with, and what that leaves out.
    fn sanitizers(&self, purpose: Purpose) -> Result<Option<(String, Option<&'static str>)>> {
        let mut choices = Vec::new();
        // Runtimes that are linked statically start several times sooner.
        if purpose == Purpose::Checks {
            let both = format!("-fsanitize=address {UNDEFINED}");
            choices
                .push((format!("{both} -static-libasan -static-libubsan -static-libstdc++"), None));
            choices.push((both, None));
        }
        // With no runtime at all, as on MinGW, undefined behaviour can still stop the program.
        for more in ["-static-libubsan", "", "-fsanitize-undefined-trap-on-error"] {
            choices.push((format!("{UNDEFINED} {more}"), Some(NO_ADDRESSES)));
        }
        let empty = cache::support("empty.c", "int main(void) { return 0; }\n")?.join("empty.c");
        let works = |flags: &str| {
            let built = CommandLine::program(&self.compilation(&empty, flags).program()?);
            anyhow::Ok(process::run(&built, b"", Limits::HELPER, Measure::No)?.fault.is_none())
        };
        Ok(choices.into_iter().find(|(flags, _)| works(flags).unwrap_or(false)))
    }
}
