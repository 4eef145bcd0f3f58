//! Makes the file out of a shaken program, and compiles it as the judge will.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, bail};
use cargo_metadata::Edition;

use crate::cfg::CfgSetting;
use crate::edition::GUARD_2024;
use crate::format;
use crate::graph::{Crate, CrateId};
use crate::job::BundleJob;
use crate::judge_version::{self, Review};
use crate::judges::are_compatible;
use crate::prepare::Prepared;
use crate::rustc::Finding;
use crate::shake::Shaken;
use crate::source::lexer;
use crate::source::text::Text;
use crate::source::tokens::words;
use crate::tighten;

/// How every bundle begins, by which one is told from a file of the user's own.
pub const MARK: &str = "// Bundled by Tiltyard";

/// One file that has been compiled alone.
pub struct Bundle {
    pub source: String,
    pub edition: Edition,
    /// What the compiler did with it, as lines for a report.
    pub checks: Vec<String>,
    /// The crates that the judge has to provide.
    pub externs: Vec<String>,
    pub warnings: Vec<String>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

pub enum Compiled {
    Runs(Bundle),
    /// The errors, and the text that has them.
    Fails(Vec<Finding>, Text),
}

/// An error is a refusal.
pub fn compile(
    job: &BundleJob,
    program: &Prepared,
    shaken: &Shaken,
    executable: &Path,
) -> Result<Compiled> {
    let too_large = job.graph.crates.iter().filter(|krate| krate.is_too_large());
    let rustc = &too_large.fold(program.rustc.clone(), |rustc, krate| rustc.without(&krate.name()));
    let report = &program.report;
    report.caveats.check(&shaken.text)?;
    refuse_hidden_features(job, program, &shaken.findings)?;
    let edition = rustc.edition;
    let mut text = Text::from(format!("{MARK} for Rust edition {edition}.\n"));
    text.push(&format::lay_out(&shaken.text, &job.graph)?.trimmed());
    text.push_str("\n");
    if edition == Edition::E2024 {
        text.push_str(GUARD_2024);
    }

    let (text, layout) = match tighten::to_fit(&text, job.options.size_limit)? {
        Some((tight, words)) => (tight, Some(format!("laid out to fit: {words}"))),
        None => (text, None),
    };

    let (source, setting) = (text.as_str(), job.setting());
    let mut others = CfgSetting::all_for(source);
    others.retain(|other| *other != setting.as_seen_by(source));
    let (mut findings, review) = thread::scope(|scope| {
        let checks = scope.spawn(|| {
            let review =
                |judge| judge_version::review(&text, judge, &job.toolchain, rustc, setting);
            let review = job.options.judge.map_or(Ok(Review::default()), review)?;
            anyhow::Ok((rustc.check(source, &others)?, review))
        });
        let findings =
            rustc.with(job.options.link_flag.as_slice()).run(source, setting, executable)?;
        let (more, review) = checks.join().expect("checking does not panic")?;
        anyhow::Ok((findings.into_iter().chain(more).collect::<Vec<_>>(), review))
    })?;
    findings.retain(Finding::is_error);
    if !findings.is_empty() {
        return Ok(Compiled::Fails(findings, text));
    }

    let kept = kept_crates(job, &text)?;
    let mut warnings = report.caveats.warnings(&shaken.text);
    warnings.extend(shaken.setback.iter().map(|cause| {
        format!(
            "some unused code is left in, because the bundle does not compile without it: {cause}"
        )
    }));
    warnings
        .extend(kept.iter().filter_map(|krate| not_provided(job, krate)).chain(review.warnings));
    warnings.extend(unix_only(job, &text)?);
    Ok(Compiled::Runs(Bundle {
        source: source.to_owned(),
        edition,
        checks: checks(job, edition, &others)
            .into_iter()
            .chain(review.check)
            .chain(layout)
            .collect(),
        externs: kept
            .iter()
            .map(|it| format!("{} {}", it.package.name, it.package.version))
            .collect(),
        warnings,
        sources: report.files.clone(),
    }))
}

fn checks(job: &BundleJob, edition: Edition, others: &[CfgSetting]) -> Vec<String> {
    let cfg = job.judge_cfg().map_or(String::new(), |cfg| format!(" --cfg {cfg}"));
    let compiled = format!("compiled alone with rustc --edition {edition} -O{cfg}");
    let mut lines = match job.options.judge {
        Some(judge) => {
            let theirs = judge.rust_minor.map(|minor| format!(", which has Rust 1.{minor}"));
            vec![
                format!("for {}{}", judge.name, theirs.unwrap_or_default()),
                format!("{compiled}, by Rust {}", job.toolchain.release),
            ]
        }
        None => vec![compiled],
    };
    if !others.is_empty() {
        let others: Vec<_> = others.iter().map(CfgSetting::to_string).collect();
        lines.push(format!("also checked {}", others.join(", ")));
    }
    lines
}

/// The kept crates that `text` names.
fn kept_crates<'a>(job: &'a BundleJob, text: &Text) -> Result<Vec<&'a Crate>> {
    let mut kept: Vec<_> =
        job.graph.crates.iter().filter(|it| it.is_kept() && !it.is_too_large()).collect();
    if !kept.is_empty() {
        let tokens = lexer::lex(text)?;
        let named: HashSet<_> = words(&tokens).collect();
        kept.retain(|krate| named.contains(krate.name().as_str()));
    }
    Ok(kept)
}

/// A warning if the judge builds on Windows, and `text` uses what only Unix has with no test for it.
fn unix_only(job: &BundleJob, text: &Text) -> Result<Option<String>> {
    let Some(judge) = job.options.judge.filter(|judge| judge.is_windows) else { return Ok(None) };
    let tokens = lexer::lex(text)?;
    let words: Vec<_> = words(&tokens).collect();
    let is_test = |pair: &[&str]| {
        matches!(
            pair,
            ["cfg" | "not" | "any" | "all", "unix" | "windows"]
                | [_, "target_os" | "target_family"]
        )
    };
    let used = words.windows(2).find(|pair| matches!(pair, ["os", "unix" | "linux" | "fd"]));
    Ok(used.filter(|_| !words.windows(2).any(is_test)).map(|pair| {
        format!(
            "{} builds on Windows, which has no std::os::{}; use std::io's own streams",
            judge.name, pair[1]
        )
    }))
}

/// A warning if the judge lacks the crate, or has another version of it.
fn not_provided(job: &BundleJob, krate: &Crate) -> Option<String> {
    let (judge, name, ours) = (job.options.judge?, &krate.package.name, &krate.package.version);
    let Some(theirs) = judge.version_of(name) else {
        return Some(format!("{name} is left to {}, which is not known to provide it", judge.name));
    };
    (!are_compatible(&theirs, ours)).then(|| {
        format!(
            "{} has {name} {theirs}, and the bundle was checked with {ours}; depend on \
             {name} = \"={theirs}\"",
            judge.name
        )
    })
}

/// A feature test that only a macro puts together would be false on the judge.
fn refuse_hidden_features(job: &BundleJob, program: &Prepared, findings: &[Finding]) -> Result<()> {
    let linked = &program.linked;
    let has_features = |(id, _): &(CrateId, _)| !job.graph.crates[*id].features.is_empty();
    let tests_feature = |finding: &&Finding| {
        finding.lint() == Some("unexpected_cfgs") && finding.message().contains("`feature`")
    };
    let highlight = findings.iter().filter(tests_feature).flat_map(Finding::highlights).next();
    match highlight.and_then(|highlight| linked.source.text.origin(highlight.site)) {
        Some(origin) if linked.parts.iter().any(has_features) => bail!(
            "{origin}: this macro builds a test of a cargo feature out of its arguments; write \
             `cfg(feature = \"name\")` out in full"
        ),
        _ => Ok(()),
    }
}
