//! Says whose fault it is that a bundle does not compile.

use anyhow::{Error, anyhow};
use indexmap::IndexSet;

use crate::caveat::DoesNotCompile;
use crate::cfg::CfgSetting;
use crate::expansion;
use crate::graph::{Crate, CrateId, CrateKind, KeptFor, SLOW_CRATE_BYTES};
use crate::job::BundleJob;
use crate::prepare::Prepared;
use crate::rustc::Finding;
use crate::shake::Shaker;
use crate::source::text::Text;

const ERRORS_SHOWN: usize = 5;

/// Why `text` has `errors`: the author's mistake, a known obstacle, or a limit of the bundler.
pub fn explain(job: &BundleJob, program: &Prepared, errors: &[Finding], text: &Text) -> Error {
    let in_use = || anyhow::Ok(Shaker::new(&program.linked)?.by_names());
    let known = job.cargo.check().and_then(|_| program.report.caveats.check(&in_use()?));
    if let Err(error) = known {
        return error;
    }
    let list = |describe: fn(&Finding, &Text) -> String| {
        let distinct: IndexSet<_> = errors.iter().map(|error| describe(error, text)).collect();
        distinct.into_iter().take(ERRORS_SHOWN).collect::<Vec<_>>().join("\n")
    };
    let is_unresolved = |error: &Finding| {
        let openings = [
            "unresolved",
            "cannot find",
            "failed to resolve",
            "can't find crate",
            "expected attribute",
            "expected derive",
        ];
        openings.iter().any(|opening| error.message().starts_with(opening))
            || error.message().ends_with("is a procedural macro")
    };
    let macros =
        program.linked.parts.iter().filter_map(|&(id, _)| procedural_macro_advice(job, id));
    let advice: String =
        macros.chain(job.graph.crates.iter().filter_map(|it| size_advice(job, it))).collect();
    if errors.iter().any(is_unresolved) && !advice.is_empty() {
        return anyhow!("the bundle does not compile:\n{}{advice}", list(Finding::describe));
    }
    Error::new(DoesNotCompile(match unlike_cargo(job, program, errors, text) {
        Some(how) => format!("the bundle does not compile {how}:\n{}", list(Finding::describe)),
        None => DoesNotCompile::by_our_fault(&list(Finding::describe_as_rewritten)),
    }))
}

/// A way in which the code at fault is built otherwise than cargo has built it.
fn unlike_cargo(
    job: &BundleJob,
    program: &Prepared,
    errors: &[Finding],
    text: &Text,
) -> Option<String> {
    let (first, edition) = (errors.first()?, program.rustc.edition);
    if errors.iter().all(|error| error.setting.as_seen_by(text.as_str()) != CfgSetting::default()) {
        return Some(first.setting.to_string());
    }
    let cfg = job.judge_cfg().filter(|cfg| *cfg != CfgSetting::ONLINE_JUDGE);
    let tests =
        |cfg: &&str| ["(", ", "].iter().any(|it| text.as_str().contains(&format!("{it}{cfg}")));
    if let Some(cfg) = cfg.filter(tests) {
        return Some(format!("with --cfg={cfg}"));
    }
    let origin = first.highlights().find_map(|highlight| text.origin(highlight.range.start))?;
    let krate = job.graph.owner(origin.path())?;
    (krate.kind == CrateKind::Solution && krate.target.edition != edition)
        .then(|| format!("under edition {edition}"))
}

fn size_advice(job: &BundleJob, krate: &Crate) -> Option<String> {
    let CrateKind::Kept(KeptFor::SizeOf(large)) = krate.kind else { return None };
    let (name, large) = (&krate.package.name, &job.graph.crates[large].package.name);
    Some(format!(
        "\nthis use of {name} reaches over {} kB of {large}, which is too much to inline; use less \
         of it, or --keep-extern {name} if the judge provides it",
        SLOW_CRATE_BYTES / 1000
    ))
}

fn procedural_macro_advice(job: &BundleJob, id: CrateId) -> Option<String> {
    let krate = Some(&job.graph.crates[id]).filter(|it| it.kind == CrateKind::ProcMacro)?;
    let (name, way_out) = (&krate.package.name, expansion::way_out(job, id));
    Some(format!(
        "\nif that is a procedural macro of {name}, it could not be expanded there; {way_out}"
    ))
}
