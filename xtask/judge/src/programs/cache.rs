//! Built programs, kept under the content of every file that went into them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Error, Result, bail};
use sha2::{Digest, Sha256};
use tiltyard_input::stable_hash;
use walkdir::WalkDir;

use super::makefile;
use super::source_file::Built;
use crate::{interrupt, os, text};

const PROGRAMS: &str = "programs";
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// With other values, the same `#include` may mean another file.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"];
/// As GCC and Clang say it.
const UNKNOWN_FLAG: [&str; 2] = ["unrecognized command", "in '-std="];
const ERROR_LINES: usize = 40;

/// In the folder that a compiler writes to: a makefile's rule of all the sources that it read.
pub const RULE: &str = "program.d";

/// The compiler, its flags and the source, given the folder to write to.
type Words = Box<dyn Fn(&Path) -> Vec<OsString>>;

/// One way to build one file.
pub struct Compilation {
    pub words: Words,
    pub source: PathBuf,
    /// The compiler gets only a copy of the source, under this name. Otherwise it writes a [`RULE`].
    pub copy_name: Option<PathBuf>,
    /// Files whose change means a new build, though the compiler does not list them.
    pub libraries: Vec<PathBuf>,
    pub dialect: Option<String>,
    pub has_search_paths: bool,
}

impl Compilation {
    pub fn build(&self) -> Result<Built> {
        Ok(Built { folder: self.folder()?, dialect: self.dialect.clone(), lack: None })
    }

    fn folder(&self) -> Result<PathBuf> {
        let cache = cache_folder(PROGRAMS)?;
        let recipe = self.recipe();
        let rule = cache.join(format!("{recipe}.d"));
        let named = |rule: &Path| {
            let sources = self.sources(rule)?;
            let contents: Vec<_> =
                sources.iter().map(|it| fs::read(it).ok()).collect::<Option<_>>()?;
            // With the system's headers there are megabytes, so each gets a quick hash first.
            let hashes: Vec<_> =
                contents.iter().flat_map(|it| stable_hash(it).to_le_bytes()).collect();
            Some(cache.join(digest([recipe.as_bytes(), &hashes].into_iter())))
        };
        if let Some(folder) = named(&rule).filter(|folder| folder.is_dir()) {
            // What is in use must not be taken for old. A file that comes and goes renews a folder's time.
            let _ = tempfile::NamedTempFile::new_in(&folder);
            let _ = fs::File::options()
                .append(true)
                .open(rule)
                .and_then(|it| it.set_modified(SystemTime::now()));
            return Ok(folder);
        }

        forget_older_than(KEPT_FOR, &cache);
        // Built elsewhere and renamed, so that a program that exists is whole.
        let scratch = tempfile::tempdir_in(&cache).context("cannot make a temporary folder")?;
        let draft = scratch.path().join("built");
        fs::create_dir(&draft)?;
        // By the file system's own clock, which is coarser than ours.
        let started = draft.metadata()?.modified()?;
        self.compile(scratch.path(), &draft)?;
        let draft_rule = draft.join(RULE);
        let folder = named(&draft_rule).context("the compiler did not list the sources")?;
        let is_newer = |file: &PathBuf| {
            let saved = file.metadata().and_then(|file| file.modified());
            saved.is_ok_and(|saved| (started..=SystemTime::now()).contains(&saved))
        };
        if self.recipe() != recipe || self.sources(&draft_rule).iter().flatten().any(is_newer) {
            // A file was saved again meanwhile, so nobody knows which version this is.
            return self.folder();
        }
        if self.copy_name.is_none() {
            fs::rename(draft_rule, rule)?;
        }
        // Another run may have got there first.
        fs::rename(draft, &folder).or_else(|error| folder.is_dir().then_some(()).ok_or(error))?;
        Ok(folder)
    }

    fn sources(&self, rule: &Path) -> Option<Vec<PathBuf>> {
        if self.copy_name.is_some() {
            return Some(vec![self.source.clone()]);
        }
        Some(makefile::prerequisites(&os::decode_paths(fs::read(rule).ok()?)?))
    }

    /// Changes with the command, the source's content, and the time of any other file that it names.
    fn recipe(&self) -> String {
        let words = (self.words)("FOLDER".as_ref());
        let files = words.iter().map(Path::new).chain(self.libraries.iter().map(|it| &**it));
        let files =
            files.filter(|file| *file != self.source && Some(*file) != self.copy_name.as_deref());
        let versions = files.filter_map(|file| file.metadata().ok()).filter(fs::Metadata::is_file);
        let versions: Vec<_> = versions.map(|it| (it.len(), it.modified().ok())).collect();
        let versions = format!(
            "{versions:?}{:?}",
            self.has_search_paths.then(|| SEARCH_PATHS.map(env::var_os))
        );
        let source = fs::read(&self.source).unwrap_or_default();
        let words = words.iter().map(|word| word.as_encoded_bytes());
        digest(words.chain([versions.as_bytes(), &source]))
    }

    /// The first of `ways` that builds. The errors are those of the first that the compiler knows.
    pub fn first_of(ways: impl IntoIterator<Item = Self>) -> Result<Built> {
        let mut errors = Vec::new();
        for way in ways {
            match way.build() {
                Ok(built) => return Ok(built),
                Err(error) => errors.push(error),
            }
        }
        let is_too_new =
            |error: &Error| UNKNOWN_FLAG.iter().any(|sign| error.to_string().contains(sign));
        Err(errors.into_iter().min_by_key(is_too_new).context("there is no way to build it")?)
    }

    fn compile(&self, scratch: &Path, folder: &Path) -> Result<()> {
        let words = (self.words)(folder);
        let mut compiler = Command::new(&words[0]);
        compiler.args(&words[1..]).stdin(Stdio::null());
        for variable in SEARCH_PATHS.iter().filter(|_| !self.has_search_paths) {
            compiler.env_remove(variable);
        }
        if let Some(name) = &self.copy_name {
            fs::write(scratch.join(name), text::as_written(&text::read(&self.source)?))?;
            compiler.current_dir(scratch);
        }
        let ended = compiler.output().with_context(|| format!("cannot run {:?}", words[0]))?;
        interrupt::check()?;
        if !ended.status.success() {
            let errors =
                String::from_utf8_lossy(&[ended.stderr, ended.stdout].concat()).into_owned();
            bail!("\n{}", errors.lines().take(ERROR_LINES).collect::<Vec<_>>().join("\n"));
        }
        Ok(())
    }
}

/// Keeps a file of the tool's own at `name`, within the cache's folder `support`, and gives that folder.
pub fn support(name: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
    let support = cache_folder("support")?;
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

/// The folder `name` among the tool's own in the user's cache, made if need be.
pub fn cache_folder(name: &str) -> Result<PathBuf> {
    let caches = dirs::cache_dir().context("there is no folder for caches: set HOME")?;
    let folder = caches.join("tiltyard").join(name);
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
