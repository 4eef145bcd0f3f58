//! `new`: a crate or a file for another problem, from its ID or from the browser.

mod listen;

use std::path::Path;

use anyhow::{Result, bail};
use tiltyard_judge::programs::Language;

use crate::problem::HOME_ENDING;
use crate::scaffold::{self, Details, Folder, Id, Maker, Templates};
use crate::status::Status;
use crate::{listener, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new 1a --url https://codeforces.com/problemset/problem/1/A
  cargo xtask new 1b --template library
  cargo xtask new --listen")]
pub struct Args {
    /// Letters and digits, with single `-` or `_` between them; for a lone file also its ending, as in a.cpp
    #[arg(required_unless_present = "listen")]
    id: Option<String>,
    /// The problem's web page, to keep in its manifest
    #[arg(long)]
    url: Option<String>,
    /// contest, atcoder, interactive, library, or a folder in the workspace's templates/; elsewhere a source file
    /// [default: the workspace's `template`, else the one that suits the problem]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Take a problem or a contest, with its samples, from the Competitive Companion extension
    #[arg(long, conflicts_with_all = ["id", "url"])]
    listen: bool,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = listener::DEFAULT_PORT, conflicts_with_all = ["id", "url"])]
    port: u16,
}

pub fn run(args: Args) -> Result<Status> {
    let file = args.id.as_deref().map(Path::new).filter(|it| Language::of_file(it, None).is_some());
    let (stem, ending) = (file.and_then(Path::file_stem), file.and_then(Path::extension));
    let mut maker = Maker::here(args.template.as_deref())?;
    let id = match (&mut maker, stem.zip(ending)) {
        (Maker::Files(folder), Some((stem, ending))) => {
            folder.choose_ending(ending)?;
            Some(Id::parse(&stem.to_string_lossy())?)
        }
        _ => args.id.as_deref().map(Id::parse).transpose()?,
    };
    let Some(id) = id else { return listen::run(args.port, &maker) };
    let details = Details { url: args.url, ..Details::default() };
    match &maker {
        Maker::Crates(templates) => make_crate(templates, &id, &details),
        Maker::Files(folder) => make_file(folder, &id, &details),
    }
}

fn make_file(folder: &Folder, id: &Id, details: &Details) -> Result<Status> {
    if let Some(file) = folder.source(id) {
        bail!("the ID {id} is taken: {} already exists", terminal::path(&file));
    }
    let file = folder.create(id, details, &[])?.path;
    let home = terminal::path(&file.with_extension(HOME_ENDING));
    terminal::result(format_args!(
        "made {}, and {home} for its cases, format and settings",
        terminal::path(&file)
    ));
    Ok(Status::Ok)
}

fn make_crate(templates: &Templates, id: &Id, details: &Details) -> Result<Status> {
    let workspace = scaffold::workspace()?;
    let template = templates.for_problem(&workspace, details)?;
    let made = scaffold::create(&workspace, id, &template, details, &[])?;
    for caution in made.cautions {
        terminal::warning(caution);
    }
    terminal::result(format_args!("made {}", terminal::path(&made.path)));
    let tool = terminal::invocation();
    let solution = if template.has("src/lib.rs") { "src/lib.rs" } else { "src/main.rs" };
    let (stress, holds) = match template.has("tests/stress.rs") {
        true => ("tests/stress.rs", "a brute force and a generator"),
        false => ("input.format", "what the input looks like"),
    };
    terminal::result(format_args!(
        "  {solution:16} the solution
  tests/cases/     NAME.in and NAME.ans, for `{tool} test {id}`
  {stress:16} {holds}, for `{tool} stress {id}`
  Cargo.toml       the time and memory limits"
    ));
    Ok(Status::Ok)
}
