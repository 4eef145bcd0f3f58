//! Runs procedural macros, on stable Rust.
//!
//! Only the compiler can run one, and it shows no single macro's output. So the macro's crate is built
//! once more with a macro of ours added, which calls the others as functions and writes down what
//! they give.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::fmt::Write;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, DependencyKind};

use super::calls::Request;
use super::exports::{Export, Kind};
use crate::cargo::CargoOutput;
use crate::graph::{Crate, CrateId};
use crate::job::BundleJob;
use crate::load::CrateConfig;
use crate::request::folder;
use crate::source::edits::Edits;
use crate::source::lexer;
use crate::source::text::Text;
use crate::source::tokens::Token;
use crate::source::walk::walk;
use crate::toolchain;

const ADDITION: &str = include_str!("host.rs.txt");
const ERROR_LINES: usize = 20;
const OUTPUT_VARIABLE: &str = "TILTYARD_EXPANSIONS";
/// What the addition writes after each output, and before the message of a panic.
const END: char = '\0';
const PANIC: char = '\x01';

/// The output of each request, in order.
pub fn run(
    job: &BundleJob,
    caller: CrateId,
    owner: CrateId,
    exports: &[Export],
    requests: &[&Request],
) -> Result<Vec<String>> {
    let (caller, owner) = (&job.graph.crates[caller], &job.graph.crates[owner]);
    let library = build(job, owner, exports)?;
    let mut calls = "extern crate host;\nhost::tiltyard_expand! {\n".to_owned();
    for Request { export, arguments, input, .. } in requests {
        writeln!(calls, "{:?} ({arguments}\n) {{{input}\n}}", export.name)?;
    }
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let (source, outputs) = (scratch.path().join("calls.rs"), scratch.path().join("outputs"));
    fs::write(&source, calls + "}\n")?;
    let mut rustc = rustc_for(job, caller)?;
    rustc.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(scratch.path());
    rustc.arg("--extern").arg(OsString::from_iter(["host=".as_ref(), library.as_os_str()]));
    // Cargo builds a package that lies outside the workspace from its own folder.
    let (root, own) = (job.cargo.workspace_root(), folder(&caller.package));
    let start: &Path = if own.starts_with(root) { root } else { own.as_ref() };
    succeed(rustc.arg(source).env(OUTPUT_VARIABLE, &outputs).current_dir(start))?;

    let outputs = fs::read_to_string(outputs)?;
    let outputs: Vec<_> = outputs.split_terminator(END).map(str::to_owned).collect();
    if let Some(message) = outputs.iter().find_map(|output| output.strip_prefix(PANIC)) {
        bail!("it panicked: {message}");
    }
    ensure!(outputs.len() == requests.len(), "it ended early");
    Ok(outputs)
}

/// It is kept for as long as cargo's own build of the crate stays the same.
fn build(job: &BundleJob, krate: &Crate, exports: &[Export]) -> Result<PathBuf> {
    let built = job.cargo.check()?;
    let own = built.artifact(&krate.package, &krate.target)?;
    let addition = ADDITION.replace("ARMS", &exports.iter().map(arm).collect::<String>());
    let mut hasher = DefaultHasher::new();
    let times: Vec<_> = own
        .filenames
        .iter()
        .map(|file| file.metadata().and_then(|it| it.modified()).ok())
        .collect();
    (&own.filenames, times, &addition, &job.toolchain.release).hash(&mut hasher);
    let kept = job.cargo.own_folder().join("macros");
    let library =
        kept.join(format!("{DLL_PREFIX}{}-{:016x}{DLL_SUFFIX}", krate.name(), hasher.finish()));
    if library.exists() {
        return Ok(library);
    }

    fs::create_dir_all(&kept).with_context(|| format!("cannot make {}", kept.display()))?;
    let scratch = tempfile::tempdir_in(&kept)?;
    let (source, draft) = (scratch.path().join("root.rs"), scratch.path().join("library"));
    let root = krate.target.src_path.as_std_path();
    fs::write(&source, with_whole_paths(root)? + "\n" + &addition)?;
    let mut rustc = rustc_for(job, krate)?;
    rustc.args(["--crate-type=proc-macro", "--extern=proc_macro", "-o"]).arg(&draft);
    rustc.args(own.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
    if let Some(script) = built.script(&krate.package) {
        rustc.args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        rustc.envs(script.env.iter().cloned()).env("OUT_DIR", &script.out_dir);
    }
    rustc.args(dependencies(krate, built)).args(built.search_flags());
    // From standard input, its modules are looked for in the current folder.
    succeed(rustc.arg("-").stdin(File::open(source)?).current_dir(root.with_file_name("")))?;
    fs::rename(draft, &library).or_else(|error| library.exists().then_some(()).ok_or(error))?;
    Ok(library)
}

/// The text of `file`, to be read from standard input, where `include_str!` takes no relative path.
fn with_whole_paths(file: &Path) -> Result<String> {
    let (text, mut edits) = (Text::read(file)?, Edits::default());
    let tokens = lexer::lex(&text)?;
    walk(&tokens, &mut |cursor, _| {
        if let Some(call) = cursor.invocation().filter(|call| call.name.starts_with("include"))
            && let Some(literal) = start_of_path(call.arguments)
            && let Some(path) = literal.string().map(|it| file.with_file_name("").join(it))
            && path.exists()
        {
            edits.replace(literal.range.clone(), format!("{:?}", path.to_string_lossy()));
        }
    });
    Ok(edits.apply(&text, &tokens).as_str().into())
}

/// The whole of `"a.md"`, or the folder in `concat!("../doc/", $name)`.
fn start_of_path(arguments: &[Token]) -> Option<&Token> {
    match arguments {
        [name, _, parts, ..] if name.word() == Some("concat") => parts.group()?.first(),
        _ => arguments.first(),
    }
}

fn arm(Export { kind, name, function, .. }: &Export) -> String {
    let arguments = if *kind == Kind::Attribute { "_arguments, " } else { "" };
    format!("{name:?} => self::{function}({arguments}_input),\n")
}

/// With the crate's name, its edition, and the variables that cargo would set.
fn rustc_for(job: &BundleJob, krate: &Crate) -> Result<Command> {
    let mut rustc = Command::new(toolchain::rustc_of_this_folder()?);
    rustc.args([
        "--cap-lints=allow",
        "--color=never",
        "--edition",
        krate.target.edition.as_str(),
        "--crate-name",
        &krate.name(),
    ]);
    rustc.envs(CrateConfig::new(krate, job.cargo)?.variables());
    rustc.env("CARGO_MANIFEST_DIR", folder(&krate.package).components().as_path());
    Ok(rustc)
}

fn dependencies(krate: &Crate, built: &CargoOutput) -> Vec<String> {
    let declared = krate.package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
    let flags = declared.filter_map(|dependency| {
        let code = |artifact: &'_ Artifact| {
            let mut files = artifact.filenames.iter();
            files
                .find(|file| {
                    file.extension() == Some("rlib") || file.as_str().ends_with(DLL_SUFFIX)
                })
                .cloned()
        };
        // The program may have its own copy, which is optimised or has no code at all.
        let copies = built.libraries_for(dependency).filter(|it| code(it).is_some());
        let artifact = copies.max_by_key(|it| it.profile.opt_level == "0")?;
        let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name).replace('-', "_");
        Some(format!("--extern={name}={}", code(artifact)?))
    });
    flags.collect()
}

fn succeed(rustc: &mut Command) -> Result<()> {
    let output = rustc.output().context("cannot run rustc")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        Vec::from_iter(errors.lines().take(ERROR_LINES)).join("\n")
    );
    Ok(())
}
