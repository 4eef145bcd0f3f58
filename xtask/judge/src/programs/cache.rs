//! Built programs, kept under the content of every file that went into them.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Error, Result, bail};
use sha2::{Digest, Sha256};
use tiltyard_input::stable_hash;
use walkdir::WalkDir;

use super::makefile;
use crate::{interrupt, os};

const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// With other values, the same `#include` may mean another file.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"];
/// As GCC and Clang say it.
const UNKNOWN_FLAG: [&str; 2] = ["unrecognized command", "in '-std="];
const ERROR_LINES: usize = 40;

/// One way to build one file.
pub struct Compilation {
    /// The compiler, its flags and the source.
    pub words: Vec<OsString>,
    pub source: PathBuf,
    /// Files whose change means a new build, though the compiler does not list them.
    pub libraries: Vec<PathBuf>,
    /// The flags that write the program and a makefile's rule of its sources to these two paths.
    pub outputs: fn(&Path, &Path) -> Vec<OsString>,
}

impl Compilation {
    pub fn program(&self) -> Result<PathBuf> {
        let folder = folder()?;
        let recipe = self.recipe();
        let rule = folder.join(format!("{recipe}.d"));
        let named = |rule: &Path| {
            let sources = sources(rule)?;
            let contents: Vec<_> =
                sources.iter().map(|it| fs::read(it).ok()).collect::<Option<_>>()?;
            // With the system's headers there are megabytes, so each gets a quick hash first.
            let hashes: Vec<_> =
                contents.iter().flat_map(|it| stable_hash(it).to_le_bytes()).collect();
            let name = digest([recipe.as_bytes(), &hashes].into_iter());
            Some(folder.join(name + env::consts::EXE_SUFFIX))
        };
        let before = named(&rule);
        if let Some(program) = before.as_ref().filter(|program| program.exists()) {
            // What is in use must not be taken for old. Windows refuses while it runs.
            for file in [program, &rule] {
                let opened = File::options().write(cfg!(windows)).read(true).open(file);
                let _ = opened.and_then(|it| it.set_modified(SystemTime::now()));
            }
            return Ok(program.clone());
        }

        forget_older_than(KEPT_FOR, &folder);
        // Built elsewhere and renamed, so that a program that exists is whole.
        let scratch = tempfile::tempdir_in(&folder).context("cannot make a temporary folder")?;
        let draft = scratch.path().join(format!("program{}", env::consts::EXE_SUFFIX));
        let draft_rule = scratch.path().join("program.d");
        // By the file system's own clock, which is coarser than ours.
        let started = scratch.path().metadata()?.modified()?;
        self.compile((self.outputs)(&draft, &draft_rule))?;
        let program = named(&draft_rule).context("the compiler did not list the sources")?;
        let is_newer = |file: &PathBuf| {
            let saved = file.metadata().and_then(|file| file.modified());
            saved.is_ok_and(|saved| (started..=SystemTime::now()).contains(&saved))
        };
        if self.recipe() != recipe || sources(&draft_rule).iter().flatten().any(is_newer) {
            // A file was saved again meanwhile, so nobody knows which version this is.
            return self.program();
        }
        fs::rename(draft_rule, rule)?;
        if !program.exists() {
            fs::rename(draft, &program)?;
        }
        Ok(program)
    }

    /// Changes with the command, the source's content, and the time of any other file that it names.
    fn recipe(&self) -> String {
        let files = self.words.iter().map(Path::new).chain(self.libraries.iter().map(|it| &**it));
        let files = files.filter(|file| *file != self.source);
        let versions = files.filter_map(|file| file.metadata().ok()).filter(fs::Metadata::is_file);
        let versions: Vec<_> = versions.map(|it| (it.len(), it.modified().ok())).collect();
        let versions = format!("{versions:?}{:?}", SEARCH_PATHS.map(env::var_os));
        let source = fs::read(&self.source).unwrap_or_default();
        let words = self.words.iter().map(|word| word.as_encoded_bytes());
        digest(words.chain([versions.as_bytes(), &source]))
    }

    /// The first of `ways` that builds. The errors are those of the first that the compiler knows.
    pub fn first_of(ways: impl IntoIterator<Item = Self>) -> Result<PathBuf> {
        let mut errors = Vec::new();
        for way in ways {
            match way.program() {
                Ok(built) => return Ok(built),
                Err(error) => errors.push(error),
            }
        }
        let is_too_new =
            |error: &Error| UNKNOWN_FLAG.iter().any(|sign| error.to_string().contains(sign));
        Err(errors.into_iter().min_by_key(is_too_new).context("there is no way to build it")?)
    }

    fn compile(&self, outputs: Vec<OsString>) -> Result<()> {
        let mut compiler = Command::new(&self.words[0]);
        compiler.args(&self.words[1..]).args(outputs).stdin(Stdio::null());
        let ended = compiler.output().with_context(|| format!("cannot run {:?}", self.words[0]))?;
        interrupt::check()?;
        if !ended.status.success() {
            let errors = String::from_utf8_lossy(&ended.stderr);
            bail!("\n{}", errors.lines().take(ERROR_LINES).collect::<Vec<_>>().join("\n"));
        }
        Ok(())
    }
}

fn sources(rule: &Path) -> Option<Vec<PathBuf>> {
    Some(makefile::prerequisites(&os::decode_paths(fs::read(rule).ok()?)?))
}

/// Keeps a file of the tool's own at `name`, within the cache's folder `support`, and gives that folder.
pub fn support(name: &str, text: &str) -> Result<PathBuf> {
    let support = folder()?.with_file_name("support");
    let file = support.join(name);
    if !fs::read(&file).is_ok_and(|kept| kept == text.as_bytes()) {
        fs::create_dir_all(file.with_file_name(""))?;
        let draft = tempfile::NamedTempFile::new_in(&support)?.into_temp_path();
        fs::write(&draft, text)?;
        draft.persist(&file).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(support)
}

fn digest<'a>(parts: impl Iterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part.len().to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn folder() -> Result<PathBuf> {
    let caches = dirs::cache_dir().context("there is no folder for caches: set HOME")?;
    let folder = caches.join("tiltyard").join("programs");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Deletes what lies in `folder` and has not changed for `time`, as far as it can.
pub fn forget_older_than(time: Duration, folder: &Path) {
    for entry in WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten() {
        let age = entry.metadata().ok().and_then(|it| it.modified().ok()?.elapsed().ok());
        if age.is_some_and(|age| age > time) {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }
}
