//! Builds a file of Rust.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cache::{Compilation, RULE};
use super::purpose::Purpose;
use super::source_file::{Built, Job};
use super::stack;
use super::template::Template;
use super::tools::split;

/// What a Rust file may use.
#[derive(Clone, Default)]
pub struct RustCrates {
    pub edition: Option<String>,
    /// The names that it knows them by, and their libraries.
    pub direct: Vec<(String, PathBuf)>,
    /// The folders of all that those need.
    pub folders: Vec<PathBuf>,
}

pub fn build(job: &Job, command: &'static Template, crates: &RustCrates) -> Result<Built> {
    let mut words = job.tool(command)?;
    words.extend((job.purpose == Purpose::Brute).then(|| "-Coverflow-checks".into()));
    // A file's name need not be a crate's, and its warnings would only hide its errors.
    words.extend(split("--crate-name=program --emit=link -Awarnings"));
    // A judge refuses a solution for a lint such as `overflowing_literals`.
    words.extend((!job.purpose.is_solution()).then(|| "--cap-lints=allow".into()));
    words.extend(job.judge.rust_cfg.map(|cfg| format!("--cfg={cfg}").into()));
    words.extend(stack::rustc_flag().map(Into::into));
    for (name, library) in &crates.direct {
        words.push(joined(&format!("--extern={name}="), library));
    }
    words.extend(crates.folders.iter().map(|folder| joined("-Ldependency=", folder)));
    let editions = match (job.judge.rust_editions, crates.edition.as_deref()) {
        (editions @ [Some(_), _], _) if job.purpose.is_solution() => {
            editions.into_iter().flatten().collect()
        }
        (_, Some(edition)) => vec![edition],
        (_, None) => vec!["2021", "2024"],
    };
    let compilation = |edition: &str| {
        let before = [&words[..], &[format!("--edition={edition}").into()]].concat();
        let after = |folder: &Path| vec![joined("--emit=dep-info=", &folder.join(RULE))];
        Compilation {
            libraries: crates.direct.iter().map(|(_, library)| library.clone()).collect(),
            dialect: Some(edition.into()),
            ..job.compilation(before, command, after)
        }
    };
    Compilation::first_of(editions.into_iter().map(compilation))
}

fn joined(prefix: &str, path: &Path) -> OsString {
    [prefix.as_ref(), path.as_os_str()].into_iter().collect()
}
