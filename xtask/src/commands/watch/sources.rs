//! Which files a problem's verdicts depend on.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tiltyard_judge::programs::Language;
use walkdir::WalkDir;

use crate::files::{canonical, has_ending};
use crate::problem::{self, Problem};
use crate::workspace::MANIFEST;

/// Beside the endings of programs. A solution may write files of its own into its folder, and
/// those must not start another round.
const OTHER_ENDINGS: [&str; 4] = ["format", "toml", "h", "hpp"];
const CASE_ENDINGS: [&str; 3] = ["in", "ans", "out"];
const EDITORS_ENDINGS: [&str; 7] = ["swp", "swx", "swo", "tmp", "bak", "bck", "crswap"];

/// All its paths are canonical, as are those of the events.
pub struct Sources {
    /// Its crate's folder, if it is a whole crate.
    own: Option<PathBuf>,
    /// Otherwise its source file, its home, and what other tools keep for it.
    parts: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    root_manifest: Option<PathBuf>,
    targets: Vec<PathBuf>,
    /// What else a bundle was made from: `include!` and `#[path]` may take files from anywhere.
    pub outlying: BTreeSet<PathBuf>,
}

impl Sources {
    pub fn of(problem: &Problem) -> Self {
        let (mut parts, mut libraries, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(source) = problem.source() {
            // The home need not exist yet.
            let home = canonical(&source.with_file_name(""))
                .join(problem.home().file_name().unwrap_or_default());
            parts.extend([source.into(), home].into_iter().chain(problem.others_paths()));
            parts.extend(problem.kept().into_iter().flat_map(|kept| kept.paths));
            libraries.extend(problem.package().map(problem::Crate::folder));
        }
        if let Some(it) = problem.package() {
            libraries.extend(it.workspace.local_dependencies(&it.package));
            targets.extend(it.package.targets.iter().map(|target| target.src_path.clone().into()));
        }
        let [parts, libraries, targets] =
            [parts, libraries, targets].map(|paths| paths.iter().map(|it| canonical(it)).collect());
        Self {
            own: problem.source().is_none().then(|| canonical(&problem.home())),
            parts,
            libraries,
            root_manifest: problem
                .package()
                .map(|it| canonical(it.workspace.root()).join(MANIFEST)),
            targets,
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
        let Some(inner) = self.within_its_crate(path) else { return false };
        let is_one_of = |names: &[&str]| names.iter().any(|name| inner == Path::new(name));
        let is_in_place = is_one_of(&["build.rs", "src/lib.rs", "src/main.rs", "tests/stress.rs"])
            || inner.starts_with("src/bin") && inner.extension() == Some("rs".as_ref());
        is_one_of(&["src", "src/bin", "tests"])
            || is_in_place && path.exists() != self.targets.iter().any(|it| it == path)
    }

    /// The files and the folders that all its files are among, but for the outlying ones.
    pub fn places(&self) -> impl Iterator<Item = &PathBuf> {
        self.own.iter().chain(&self.parts).chain(&self.libraries)
    }

    fn within_its_crate<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.strip_prefix(self.own.as_ref()?).ok()
    }

    /// Whether `path` is of the problem itself, and not of something that it shares with others.
    pub fn has_as_its_own(&self, path: &Path) -> bool {
        let Some(inner) = self.within_its_crate(path) else {
            let mut inners = self.parts.iter().filter_map(|part| path.strip_prefix(part).ok());
            return inners.any(|inner| {
                let is_case = has_ending(inner, &CASE_ENDINGS) || has_ending(inner, &["txt"]);
                !is_noise(inner) && (inner.as_os_str().is_empty() || is_case || is_users(inner))
            });
        };
        let is_in_place = inner.starts_with("src")
            || inner.starts_with(problem::cases_folder("".as_ref()))
            || ["", "tests"].map(Path::new).contains(&inner);
        let inner = without_notepads_ending(inner);
        !is_noise(&inner) && (is_in_place || is_users(&inner))
    }

    pub fn include(&self, path: &Path) -> bool {
        let is_of_library = |folder: &PathBuf| {
            path.strip_prefix(folder).is_ok_and(|inner| {
                let is_code = inner.starts_with("src") || inner.extension() == Some("rs".as_ref());
                let is_aside = ["tests", "examples", "benches", "src/bin"]
                    .iter()
                    .any(|it| inner.starts_with(it));
                !is_noise(inner) && !is_aside && (is_code || inner == Path::new(MANIFEST))
            })
        };
        let is_header_beside_it = || {
            self.parts.first().is_some_and(|source| source.parent() == path.parent())
                && has_ending(path, &["h", "hpp"])
        };
        self.has_as_its_own(path)
            || self.libraries.iter().any(is_of_library)
            || self.root_manifest.as_deref() == Some(path)
            || is_header_beside_it()
            || self.outlying.contains(path)
    }

    pub fn last_own_change(&self) -> SystemTime {
        let places = self.own.iter().chain(&self.parts);
        let times = places.map(|place| last_change(place, |path| self.has_as_its_own(path)));
        times.max().unwrap_or(SystemTime::UNIX_EPOCH)
    }

    pub fn last_change(&self) -> SystemTime {
        let places = self.places().chain(&self.root_manifest);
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

/// Whether it is a program, a format or the like, and so not what a program has written.
fn is_users(path: &Path) -> bool {
    Language::of_file(path, None).is_some() || has_ending(path, &OTHER_ENDINGS)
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
