//! `draft`: a problem's `input.format` from its statement.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tiltyard_draft::{Draft, MAX_BYTES};
use tiltyard_judge::text;

use crate::cases::Cases;
use crate::flags::Flags;
use crate::problem::{Problem, Selection};
use crate::scaffold::{self, Sample};
use crate::settings::edit;
use crate::setup::{self, Setup};
use crate::status::Status;
use crate::{clipboard, files, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask draft 1a
  cargo xtask draft 1a --from statement.html
  cargo xtask draft --from - --print < page.txt")]
pub struct Args {
    /// An ID, a package name, a folder or a source file [default: the problem whose folder you are in]
    #[arg(value_name = "P")]
    problem: Option<String>,
    /// The statement as HTML, Markdown or copied text; - is standard input [default: the clipboard]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write nothing, and put only the format on standard output
    #[arg(long)]
    print: bool,
    /// Replace an input.format that has been written or edited
    #[arg(long, conflicts_with = "print")]
    force: bool,
}

pub fn run(args: Args) -> Result<Status> {
    if args.print && args.problem.is_none() {
        return Ok(print(&drafted(args.from.as_deref(), &[])?));
    }
    let selection = Selection { names: Vec::from_iter(args.problem), features: Vec::new() };
    let problem =
        &selection.only_problem("draft for").context("without --print, `draft` needs a problem")?;
    let flags = Flags::default();
    let setup = Setup::new(Some(problem), &flags)?;
    let cases = Cases::of(&setup)?.list;
    let saved: Vec<_> = cases
        .iter()
        .map(|case| Ok((format!("case {}", case.name), case.input()?)))
        .collect::<Result<_>>()?;
    let wanted = problem.home().join(setup::FORMAT_FILE);
    let file = files::saved_as(&wanted).unwrap_or(wanted);
    if file.exists() && !args.print && !args.force {
        ensure!(
            scaffold::is_untouched_hint(problem, &text::plain(&text::read(&file)?)),
            "{} has been written already; --force replaces it, and --print only shows the draft",
            terminal::path(&file)
        );
    }
    let draft = drafted(args.from.as_deref(), &saved)?;
    if args.print {
        return Ok(print(&draft));
    }
    let takes_samples = saved.is_empty() && !setup.kept.settings.interactive;
    store(problem, &file, &draft, &saved, takes_samples)?;
    if draft.settings.has_several_answers && !setup.has_checker()? {
        terminal::warning(
            "several answers seem to be right, so it needs a checker, such as checker.py",
        );
    }
    Ok(conclude(&draft))
}

fn drafted(from: Option<&Path>, saved: &[(String, String)]) -> Result<Draft> {
    let limited = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let (name, forms) = match from {
        None => ("the clipboard".into(), clipboard::paste(MAX_BYTES + 1)?),
        Some(path) if path == Path::new("-") => {
            ("standard input".into(), vec![limited(&mut io::stdin())?])
        }
        Some(path) => {
            let bytes = File::open(path).and_then(|mut file| limited(&mut file));
            (
                terminal::path(path),
                vec![bytes.with_context(|| format!("cannot read {}", path.display()))?],
            )
        }
    };
    let draft = |bytes: &Vec<u8>| match bytes.len() > MAX_BYTES {
        true => Err(tiltyard_draft::Refusal::TooLong),
        false => tiltyard_draft::draft(&text::as_written(bytes), saved),
    };
    // An editor's HTML has only colours to add, and may read worse than its text.
    let drafts = forms.iter().map(draft);
    let best =
        drafts.min_by_key(|draft| draft.as_ref().map_or(2, |draft| u8::from(!draft.is_usable)));
    best.unwrap_or(Err(tiltyard_draft::Refusal::Empty))
        .with_context(|| format!("cannot draft from {name}"))
}

fn print(draft: &Draft) -> Status {
    terminal::result(draft.text.trim_end());
    if draft.settings.has_several_answers {
        terminal::warning("several answers seem to be right, so it needs a checker");
    }
    conclude(draft)
}

fn store(
    problem: &Problem,
    file: &Path,
    draft: &Draft,
    saved: &[(String, String)],
    takes_samples: bool,
) -> Result<()> {
    let samples: Vec<_> =
        draft.samples.iter().map(|it| Sample::new(&it.input, &it.output)).collect();
    let is_of_another = !takes_samples
        && !draft.is_usable
        && !samples.is_empty()
        && !saved.iter().any(|(_, input)| samples.iter().any(|sample| sample.has_input(input)));
    let stated = &draft.settings;
    let values = [
        ("time-limit-seconds", stated.seconds.map(|it| it.to_string())),
        ("memory-limit-mb", stated.megabytes.map(|it| it.to_string())),
        ("tolerance", stated.tolerance.map(|it| format!("{it:e}"))),
        ("ignore-case", stated.ignores_case.then(|| "true".into())),
    ];
    let edit::Edited { file: settings_file, text: new, changes } =
        edit::fill_in(problem.settings_file(), &values)?;
    let mut writes = vec![(file, draft.text.as_str())];
    if is_of_another {
        terminal::warning(
            "the page has none of this problem's samples, so its limits were not taken",
        );
    } else if !changes.is_empty() {
        writes.push((&settings_file, &new));
    }
    files::write_together(&writes)?;
    terminal::result(format_args!("{}\nwrote {}", draft.text, terminal::path(file)));
    if writes.len() > 1 {
        terminal::result(format_args!(
            "set {} in {}",
            changes.join(", "),
            terminal::path(&settings_file)
        ));
    }
    if takes_samples && !samples.is_empty() {
        let added = scaffold::add_samples(&problem.cases_folder(), &samples)?;
        terminal::result(format_args!("samples saved: {}", added.count));
    } else if takes_samples {
        terminal::warning("there is no sample to try the draft on");
    }
    Ok(())
}

fn conclude(draft: &Draft) -> Status {
    if !draft.is_usable {
        terminal::error(&anyhow::anyhow!(
            "the draft is not finished: see its `// check:` lines, and then take the `//` from the rest"
        ));
        return Status::Broken;
    }
    if !draft.checks.is_empty() {
        terminal::warning(
            "see whether its `// check:` lines restrict the input, and then delete them",
        );
    }
    Status::Ok
}
