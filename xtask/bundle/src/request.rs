//! What a caller asks for, and how the bundler gets back to it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Edition, Metadata, Package, Target};

use crate::judges::{OnlineJudge, SizeLimit};

/// One program to bundle.
pub struct Request<'a> {
    /// It need not list the members' dependencies.
    pub workspace: &'a Metadata,
    pub package: &'a Package,
    /// A binary or an example.
    pub target: &'a Target,
    pub options: BuildOptions,
}

/// How the program is to be built.
pub struct BuildOptions {
    pub features: Vec<String>,
    pub no_default_features: bool,
    /// Crates that are not inlined, because the judge provides them.
    pub keep_extern: Vec<String>,
    /// The same, but it is no error if the program does not depend on them.
    pub keep_extern_if_present: Vec<String>,
    pub judge: Option<&'static OnlineJudge>,
    /// Instead of the judge's. With neither, it is 2021 unless the code needs a later one.
    pub edition: Option<Edition>,
    /// A file that is larger is laid out more tightly.
    pub size_limit: SizeLimit,
    /// For the `rustc` that makes the executable which is tried.
    pub link_flag: Option<&'static str>,
}

/// The caller's part in making a bundle.
pub struct Caller<'a> {
    /// Whether this executable of the bundle behaves. It may be asked many times.
    pub passes: &'a mut (dyn FnMut(&Path) -> Result<bool> + Send),
    /// Shows a warning that cannot wait for the bundle.
    pub warn: &'a (dyn Fn(&str) + Sync),
}

pub fn folder(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().with_file_name("")
}
