//! What the bundler asks of cargo about one program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{
    Artifact, BuildScript, Dependency, Message, MetadataCommand, Package, Target,
};

use crate::request::Request;
use crate::toolchain::{self, Toolchain};

pub struct Cargo<'a> {
    request: &'a Request<'a>,
    checked: OnceLock<CargoOutput>,
    built: OnceLock<CargoOutput>,
    libraries: OnceLock<CargoOutput>,
}

/// What cargo made of the original sources.
#[derive(Default)]
pub struct CargoOutput {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
}

impl<'a> Cargo<'a> {
    pub fn new(request: &'a Request) -> Self {
        let (checked, built, libraries) = Default::default();
        Self { request, checked, built, libraries }
    }

    pub fn workspace_root(&self) -> &Path {
        self.request.workspace.workspace_root.as_std_path()
    }

    /// For what the bundler keeps between runs.
    pub fn own_folder(&self) -> PathBuf {
        self.request.workspace.target_directory.join("tiltyard").into()
    }

    /// A line for each dependency: its depth, the package, `|` and its features.
    pub fn tree(&self) -> Result<String> {
        let edges = if self.request.target.is_example() { "normal,dev" } else { "normal" };
        let mut command = self.on_package("tree");
        command.args(["--edges", edges, "--prefix=depth", "--no-dedupe", "--format={p}|{f}"]);
        Ok(String::from_utf8_lossy(&succeeded(run(command)?)?).into_owned())
    }

    /// The members and everything they depend on, downloaded if need be.
    pub fn all_packages(&self, toolchain: &Toolchain) -> Result<Vec<Package>> {
        let mut command = self.command("metadata");
        command.args(["--format-version=1", "--filter-platform", &toolchain.host]);
        Ok(MetadataCommand::parse(String::from_utf8_lossy(&succeeded(run(command)?)?))?.packages)
    }

    /// Has cargo check the original sources, once. Most bundles never need this.
    pub fn check(&self) -> Result<&CargoOutput> {
        self.built.get().map_or_else(|| self.compile("check", &[], &self.checked), Ok)
    }

    /// Has cargo make the machine code of the crates that are left to the judge. For the program
    /// itself, rustc only answers a question and stops.
    pub fn libraries(&self) -> Result<&CargoOutput> {
        self.compile("rustc", &["--", "--print=crate-name"], &self.libraries)
    }

    /// The program as cargo builds it.
    pub fn executable(&self) -> Result<PathBuf> {
        let built = self.compile("build", &[], &self.built)?;
        let path = built.artifacts.iter().rev().find_map(|it| it.executable.clone());
        Ok(path.context("cargo built no program")?.into())
    }

    /// What cargo has made so far.
    pub fn latest(&self) -> Option<&CargoOutput> {
        self.built.get().or(self.checked.get())
    }

    fn compile<'b>(
        &self,
        verb: &str,
        last: &[&str],
        known: &'b OnceLock<CargoOutput>,
    ) -> Result<&'b CargoOutput> {
        if let Some(build) = known.get() {
            return Ok(build);
        }
        let Request { package, target, .. } = self.request;
        let mut command = self.on_package(verb);
        command.args([if target.is_example() { "--example" } else { "--bin" }, &target.name]);
        command.args(["--release", "--message-format=json"]).args(last);
        // With either of these changed, a plain `rustc -O` cannot link what cargo builds.
        command
            .env("CARGO_PROFILE_RELEASE_PANIC", "unwind")
            .env("CARGO_PROFILE_RELEASE_LTO", "false");
        let output = run(command)?;
        let (mut build, mut errors) = (CargoOutput::default(), String::new());
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                    errors.extend(it.message.rendered);
                }
                _ => {}
            }
        }
        if !errors.is_empty() {
            bail!("{} does not compile:\n\n{}", package.name, errors.trim_end());
        }
        succeeded(output)?;
        Ok(known.get_or_init(|| build))
    }

    fn on_package(&self, verb: &str) -> Command {
        let (mut command, package) = (self.command(verb), self.request.package);
        // Older versions of cargo do not take the ID that they give.
        command.arg(format!("--package={}@{}", package.name, package.version));
        command
    }

    fn command(&self, verb: &str) -> Command {
        let Request { package, options, .. } = self.request;
        let mut command = toolchain::cargo(verb);
        command.arg("--color=never").arg("--manifest-path").arg(&package.manifest_path);
        command.args(options.features.iter().map(|feature| format!("--features={feature}")));
        // `metadata` would turn them off in every member, and is asked only for the packages.
        let is_bare = options.no_default_features && verb != "metadata";
        command.args(is_bare.then_some("--no-default-features"));
        command
    }
}

fn run(mut command: Command) -> Result<Output> {
    command.output().context("cannot run cargo")
}

fn succeeded(output: Output) -> Result<Vec<u8>> {
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        bail!("{}", stderr.trim().trim_start_matches("error: "));
    }
    Ok(output.stdout)
}

impl CargoOutput {
    pub fn script(&self, package: &Package) -> Option<&BuildScript> {
        self.scripts.iter().rfind(|script| script.package_id == package.id)
    }

    pub fn artifact(&self, package: &Package, library: &Target) -> Result<&Artifact> {
        (self.artifacts.iter())
            .filter(|it| it.package_id == package.id && it.target.kind == library.kind)
            // A build script may have its own copy, which is not optimised.
            .max_by_key(|it| it.profile.opt_level != "0")
            .with_context(|| format!("cargo built no library for {}", package.name))
    }

    pub fn libraries_for(&self, dependency: &Dependency) -> impl Iterator<Item = &Artifact> {
        let libraries = self.artifacts.iter().filter(|it| !it.target.is_custom_build());
        libraries.filter(|artifact| is_built_for(artifact, dependency))
    }

    /// The flags that let rustc find the package's `library` as `name`.
    pub fn extern_flags(
        &self,
        name: &str,
        package: &Package,
        library: &Target,
    ) -> Result<Vec<String>> {
        let artifact = self.artifact(package, library)?;
        // The metadata may be in a file of its own, beside the code.
        let is_library = |extension| matches!(extension, "rlib" | "rmeta" | "so" | "dylib" | "dll");
        let files = artifact.filenames.iter().filter(|it| it.extension().is_some_and(is_library));
        Ok(files.map(|file| format!("--extern={name}={file}")).collect())
    }

    /// The flags that let rustc find what those libraries depend on, in one folder or in many.
    pub fn search_flags(&self) -> Vec<String> {
        let libraries = self.artifacts.iter().filter(|it| !it.target.is_custom_build());
        let files = libraries.flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        folders.iter().map(|folder| format!("-Ldependency={folder}")).collect()
    }
}

/// Whether `artifact` is of the package that `dependency` asks for.
pub fn is_built_for(artifact: &Artifact, dependency: &Dependency) -> bool {
    if let Some(path) = &dependency.path {
        return artifact.manifest_path.parent() == Some(path);
    }
    // An ID ends in `#name@version`, or in `#version` where the URL ends in the name. Before
    // Cargo 1.77 it is `name version (source)`.
    let id = artifact.package_id.repr.as_str();
    let (name, version) = match (id.split_once(' '), id.rsplit_once('#')) {
        (Some((name, rest)), _) => (name, rest.split(' ').next().unwrap_or_default()),
        (None, Some((url, fragment))) => {
            let in_url = url.split('?').next().and_then(|url| url.rsplit('/').next());
            fragment.split_once('@').unwrap_or((in_url.unwrap_or_default(), fragment))
        }
        (None, None) => return false,
    };
    let suits = |version| id.contains("git+") || dependency.req.matches(&version);
    name == dependency.name && version.parse().is_ok_and(suits)
}
