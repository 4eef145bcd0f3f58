//! `new`: a crate for another problem, from its ID or from the browser.

mod listen;

use anyhow::Result;

use crate::scaffold::{self, Details, Id, Templates};
use crate::status::Status;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new 1a --url https://codeforces.com/problemset/problem/1/A
  cargo xtask new 1b --template library
  cargo xtask new --listen")]
pub struct Args {
    /// Letters and digits, with single `-` or `_` between them
    #[arg(required_unless_present = "listen")]
    id: Option<String>,
    /// The problem's web page, to keep in its manifest
    #[arg(long)]
    url: Option<String>,
    /// contest, atcoder, interactive, library, or a folder in the workspace's templates/
    /// [default: the workspace's `template`, else the one that suits the problem]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Take a problem or a contest, with its samples, from the Competitive Companion extension
    #[arg(long, conflicts_with_all = ["id", "url"])]
    listen: bool,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = scaffold::DEFAULT_PORT, conflicts_with_all = ["id", "url"])]
    port: u16,
}

pub fn run(args: Args) -> Result<Status> {
    let id = args.id.as_deref().map(Id::parse).transpose()?;
    let workspace = scaffold::workspace()?;
    let templates = Templates::new(&workspace, args.template.as_deref())?;
    let Some(id) = id else { return listen::run(args.port, &templates) };
    let details = Details { url: args.url, ..Details::default() };
    let template = templates.for_problem(&workspace, &details)?;
    let made = scaffold::create(&workspace, &id, &template, &details, &[])?;
    for caution in made.cautions {
        terminal::warning(caution);
    }
    terminal::result(format_args!("made {}", terminal::path(&made.folder)));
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
