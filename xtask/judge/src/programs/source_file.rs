//! A program given as one file of Rust, C++, C or Python.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::Compilation;
use super::command::CommandLine;
use super::purpose::{Conventions, Purpose};
use super::tools::{split, tool};
use super::{c_family, stack};
use crate::{Deferred, os};

/// In any letter case.
pub const SOURCE_ENDINGS: [&str; 6] = ["rs", "cpp", "cc", "cxx", "c", "py"];

/// What a Rust file may use.
#[derive(Clone, Default)]
pub struct RustCrates {
    pub edition: Option<String>,
    /// The names that it knows them by, and their libraries.
    pub direct: Vec<(String, PathBuf)>,
    /// The folders of all that those need.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct SourceFile(PathBuf);

impl SourceFile {
    pub fn new(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        SOURCE_ENDINGS.contains(&ending.as_str()).then(|| Self(path.into()))
    }

    pub fn is_compiled(&self) -> bool {
        !self.has_ending("py")
    }

    pub fn build(
        &self,
        purpose: Purpose,
        judge: Conventions,
        crates: &Deferred<RustCrates>,
    ) -> Result<CommandLine> {
        let shown = self.0.display();
        anyhow::ensure!(self.0.is_file(), "cannot start {shown}: there is no such file");
        let path = std::path::absolute(&self.0)?;
        let placed = |line: CommandLine| {
            if purpose == Purpose::Helper { line.in_users_folder() } else { line }
        };
        if !self.is_compiled() {
            let words = python()?;
            let mut line = words[1..]
                .iter()
                .fold(CommandLine::program(words[0].as_ref()), CommandLine::with_argument);
            if judge.lifts_digit_limit {
                line = line.with_variable("PYTHONINTMAXSTRDIGITS", "0");
            }
            if purpose == Purpose::Helper {
                line = line.with_fixed_hashing();
            }
            let is_solution = matches!(purpose, Purpose::Solution | Purpose::Checks);
            return Ok(placed(line).with_script(&path, is_solution));
        }
        let built = if self.has_ending("rs") {
            Compilation::first_of(rust(&path, purpose, judge, crates.get()?)?)
                .map(|built| CommandLine::program(&built))
        } else {
            // To a compiler, `.C` is C++.
            c_family::build(&path, path.extension() == Some("c".as_ref()), purpose, judge)
        };
        built.map(placed).with_context(|| format!("{shown} does not compile"))
    }

    fn has_ending(&self, ending: &str) -> bool {
        self.0.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }
}

/// A version manager's shim takes several times as long to start as the interpreter behind it.
fn python() -> Result<Vec<OsString>> {
    let mut words = tool("PYTHON", &os::PYTHON_NAMES)?;
    if Path::new(&words[0]).parent().is_some_and(|folder| folder.ends_with("shims")) {
        let asked =
            Command::new(&words[0]).args(["-c", "import sys; print(sys.executable)"]).output();
        let named = asked.map(|it| PathBuf::from(String::from_utf8_lossy(&it.stdout).trim()));
        if let Some(interpreter) = named.ok().filter(|it| it.is_file()) {
            words[0] = interpreter.into();
        }
    }
    Ok(words)
}

fn rust(
    path: &Path,
    purpose: Purpose,
    judge: Conventions,
    crates: &RustCrates,
) -> Result<Vec<Compilation>> {
    let mut words = tool("RUSTC", &["rustc"])?;
    words.extend(split(match purpose {
        Purpose::Solution | Purpose::Helper => "-Copt-level=3 -Cstrip=debuginfo",
        Purpose::Checks => "-Copt-level=1 -Cdebug-assertions -Coverflow-checks",
        Purpose::Brute => "-Copt-level=3 -Cstrip=debuginfo -Coverflow-checks",
    }));
    // A file's name need not be a crate's, and its warnings would only hide its errors.
    words.extend(split("--crate-name=program --cap-lints=allow"));
    words.extend(judge.rust_cfg.map(|cfg| format!("--cfg={cfg}").into()));
    words.extend(stack::rustc_flag().map(Into::into));
    for (name, library) in &crates.direct {
        words.push(joined(&format!("--extern={name}="), library));
    }
    words.extend(crates.folders.iter().map(|folder| joined("-Ldependency=", folder)));
    let is_solution = matches!(purpose, Purpose::Solution | Purpose::Checks);
    let editions = match (judge.rust_editions, crates.edition.as_deref()) {
        (editions @ [Some(_), _], _) if is_solution => editions.into_iter().flatten().collect(),
        (_, Some(edition)) => vec![edition],
        (_, None) => vec!["2021", "2024"],
    };
    let compilation = |edition| Compilation {
        words: [&words[..], &[format!("--edition={edition}").into(), path.into()]].concat(),
        source: path.into(),
        libraries: crates.direct.iter().map(|(_, library)| library.clone()).collect(),
        outputs: |program, rule| {
            vec![
                "-o".into(),
                program.into(),
                "--emit=link".into(),
                joined("--emit=dep-info=", rule),
            ]
        },
    };
    Ok(editions.into_iter().map(compilation).collect())
}

fn joined(prefix: &str, path: &Path) -> OsString {
    [prefix.as_ref(), path.as_os_str()].into_iter().collect()
}
