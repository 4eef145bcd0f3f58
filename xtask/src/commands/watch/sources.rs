//! Which files a problem's verdicts depend on.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tiltyard_judge::programs::SOURCE_ENDINGS;
use walkdir::WalkDir;

use crate::problem::{self, ProblemCrate};

pub const MANIFEST: &str = "Cargo.toml";
/// Beside the endings of programs. A solution may write files of its own into its folder, and
/// those must not start another round.
const OTHER_ENDINGS: [&str; 4] = ["format", "toml", "h", "hpp"];
const EDITORS_ENDINGS: [&str; 7] = ["swp", "swx", "swo", "tmp", "bak", "bck", "crswap"];

/// All its paths are canonical, as are those of the events.
pub struct Sources {
    own: PathBuf,
    libraries: Vec<PathBuf>,
    root_manifest: PathBuf,
    targets: Vec<PathBuf>,
    /// What else a bundle was made from: `include!` and `#[path]` may take files from anywhere.
    pub outlying: BTreeSet<PathBuf>,
}

pub fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

impl Sources {
    pub fn of(problem: &ProblemCrate) -> Self {
        let libraries = problem.workspace.local_dependencies(problem.package);
        Self {
            own: canonical(&problem.folder()),
            libraries: libraries.iter().map(|folder| canonical(folder)).collect(),
            root_manifest: canonical(problem.workspace.root()).join(MANIFEST),
            targets: problem
                .package
                .targets
                .iter()
                .map(|it| canonical(it.src_path.as_ref()))
                .collect(),
            outlying: BTreeSet::new(),
        }
    }

    pub fn renew(&mut self, fresh: Self) {
        *self = Self { outlying: std::mem::take(&mut self.outlying), ..fresh };
    }

    /// Says whether any of the `files` of a bundle was unknown.
    pub fn note_bundled(&mut self, files: &[PathBuf]) -> bool {
        let unknown = files.iter().map(|file| canonical(file)).filter(|it| !self.include(it));
        let unknown = Vec::from_iter(unknown);
        self.outlying.extend(unknown.iter().cloned());
        !unknown.is_empty()
    }

    /// Cargo finds most targets by their files, with no word in the manifest.
    pub fn may_add_or_remove_a_target(&self, path: &Path) -> bool {
        let Ok(inner) = path.strip_prefix(&self.own) else { return false };
        let is_one_of = |names: &[&str]| names.iter().any(|name| inner == Path::new(name));
        let is_in_place = is_one_of(&["build.rs", "src/lib.rs", "src/main.rs", "tests/stress.rs"])
            || inner.starts_with("src/bin") && inner.extension() == Some("rs".as_ref());
        is_one_of(&["src", "src/bin", "tests"])
            || is_in_place && path.exists() != self.targets.iter().any(|it| it == path)
    }

    pub fn packages(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.own].into_iter().chain(&self.libraries)
    }

    /// Whether `path` is of the problem itself, and not of something that it shares with others.
    pub fn has_as_its_own(&self, path: &Path) -> bool {
        let Ok(inner) = path.strip_prefix(&self.own) else { return false };
        let cases = problem::cases_folder("".as_ref());
        let is_in_place = inner.starts_with("src")
            || inner.starts_with(&cases)
            || ["", "tests"].map(Path::new).contains(&inner);
        let is_source = |ending: &OsStr| {
            SOURCE_ENDINGS.iter().chain(&OTHER_ENDINGS).any(|it| ending.eq_ignore_ascii_case(it))
        };
        let inner = without_notepads_ending(inner);
        !is_noise(&inner) && (is_in_place || inner.extension().is_some_and(is_source))
    }

    pub fn include(&self, path: &Path) -> bool {
        let is_of_library = |folder: &PathBuf| {
            path.strip_prefix(folder).is_ok_and(|inner| {
                let is_code = inner.starts_with("src") || inner.extension() == Some("rs".as_ref());
                let is_aside =
                    ["tests", "examples", "benches"].iter().any(|it| inner.starts_with(it));
                !is_noise(inner) && !is_aside && (is_code || inner == Path::new(MANIFEST))
            })
        };
        self.has_as_its_own(path)
            || self.libraries.iter().any(is_of_library)
            || path == self.root_manifest
            || self.outlying.contains(path)
    }

    pub fn last_own_change(&self) -> SystemTime {
        last_change(&self.own, |path| self.has_as_its_own(path))
    }

    pub fn last_change(&self) -> SystemTime {
        let places = self.packages().chain([&self.root_manifest]);
        let times = places.map(|place| last_change(place, |path| self.include(path)));
        times.max().unwrap_or(SystemTime::UNIX_EPOCH)
    }
}

fn last_change(place: &Path, counts: impl Fn(&Path) -> bool) -> SystemTime {
    let entries = WalkDir::new(place).into_iter();
    let entries = entries.filter_entry(|it| it.depth() == 0 || !is_noise(it.file_name().as_ref()));
    let files = entries.flatten().filter(|it| !it.file_type().is_dir() && counts(it.path()));
    let times = files.filter_map(|file| file.path().metadata().ok()?.modified().ok());
    times.max().unwrap_or(SystemTime::UNIX_EPOCH)
}

fn without_notepads_ending(path: &Path) -> PathBuf {
    if path.extension() == Some("txt".as_ref()) { path.with_extension("") } else { path.into() }
}

/// What editors, cargo and Python make beside the user's files. `inner` starts within a package.
pub fn is_noise(inner: &Path) -> bool {
    let is_made = |name: &str| {
        name.starts_with(['.', '#']) || name.ends_with('~') || name.contains("___jb_")
            // Vim tries whether it can write a file of this name.
            || ["4913", "__pycache__"].contains(&name)
    };
    let is_draft = |ending: &OsStr| EDITORS_ENDINGS.iter().any(|it| ending == *it);
    inner.starts_with("target")
        || inner.iter().any(|name| is_made(&name.to_string_lossy()))
        || inner.extension().is_some_and(is_draft)
}
