//! Builds a file of C or C++.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::cache::{self, Compilation, RULE};
use super::command::CommandLine;
use super::languages::Family;
use super::process;
use super::purpose::Purpose;
use super::source_file::{Built, Job};
use super::stack::Linker;
use super::template::{Template, Values, program_in};
use super::tools::split;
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

struct Compiler<'a> {
    job: &'a Job,
    command: &'static Template,
    words: Vec<OsString>,
    users_flags: Vec<OsString>,
    is_c: bool,
}

pub fn build(job: &Job, command: &'static Template) -> Result<Built> {
    let compiler = Compiler::find(job, command)?;
    let standards: Vec<_> = if compiler.is_c {
        vec![(17, "-std=gnu17"), (11, "")]
    } else {
        STANDARDS.into_iter().filter(|(year, _)| *year <= job.judge.cpp_standard).collect()
    };
    let build = |sanitizers: &str| {
        Compilation::first_of(standards.iter().map(|(year, standard)| Compilation {
            dialect: Some(year.to_string()),
            ..compiler.compilation(&job.values.source, &format!("{standard} {sanitizers}"))
        }))
    };
    if !matches!(job.purpose, Purpose::Checks | Purpose::Brute) {
        return build("");
    }
    if let Some((sanitizers, lack)) = compiler.sanitizers(job.purpose)?
        && let Ok(built) = build(&sanitizers)
    {
        return Ok(Built { lack, ..built });
    }
    Ok(Built { lack: Some(NO_SANITIZER), ..build("")? })
}

impl<'a> Compiler<'a> {
    fn find(job: &'a Job, command: &'static Template) -> Result<Self> {
        let is_c = job.language.family == Some(Family::C);
        let mut words = job.tool(command)?;
        words.extend(Linker::of_c(&words).map(|linker| linker.stack_flag().into()));
        words.extend(job.judge.defines.iter().map(|name| format!("-D{name}").into()));
        let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        let everything: String = HEADERS.split_whitespace().map(include).collect();
        // This folder is searched last, so a compiler's own header wins.
        words.extend(["-idirafter".into(), cache::support("bits/stdc++.h", &everything)?.into()]);
        let mut users_flags =
            split(&env::var(if is_c { "CFLAGS" } else { "CXXFLAGS" }).unwrap_or_default());
        if !job.judge.has_users_libraries {
            users_flags = without_headers(users_flags);
        }
        Ok(Self { job, command, words, users_flags, is_c })
    }

    fn compilation(&self, source: &Path, flags: &str) -> Compilation {
        // The language is named, since a compiler knows few endings in capitals.
        let flags = split(&format!("-w {flags} -x {}", if self.is_c { "c" } else { "c++" }));
        let last = [split("-x none"), self.users_flags.clone(), split("-lm -MD -MF")].concat();
        let after = move |folder: &Path| [last.clone(), vec![folder.join(RULE).into()]].concat();
        let values = Values { source: source.into(), ..self.job.values.clone() };
        Job { values, ..*self.job }.compilation(
            [self.words.clone(), flags].concat(),
            self.command,
            after,
        )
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
            let built =
                CommandLine::program(&program_in(&self.compilation(&empty, flags).build()?.folder));
            anyhow::Ok(process::run(&built, b"", Limits::HELPER, Measure::No)?.fault.is_none())
        };
        Ok(choices.into_iter().find(|(flags, _)| works(flags).unwrap_or(false)))
    }
}

/// Without the flags that say where headers are, whose value may be the next word.
fn without_headers(flags: Vec<OsString>) -> Vec<OsString> {
    const FLAGS: [&str; 5] = ["-I", "-idirafter", "-include", "-iquote", "-isystem"];
    let (mut kept, mut flags) = (Vec::new(), flags.into_iter());
    while let Some(flag) = flags.next() {
        match FLAGS.iter().find(|start| flag.as_encoded_bytes().starts_with(start.as_bytes())) {
            Some(alone) if flag == *alone => drop(flags.next()),
            Some(_) => {}
            None => kept.push(flag),
        }
    }
    kept
}
