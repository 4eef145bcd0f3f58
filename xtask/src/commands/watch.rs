//! `watch`: takes each problem that is saved through its cases, its bundle and a short stress.
//!
//! That work is a round, and it is done by another process of this tool. So a new save can end it
//! wherever it is, compilers included, and all that it prints can be put on one screen.

mod board;
mod errand;
mod keys;
mod messages;
mod round;
mod running;
mod saves;
mod schedule;
mod scope;
mod screen;
mod sources;
mod watcher;

use std::time::Duration;

use anyhow::{Context, Result};
use tiltyard_judge::{interrupt, show};

use crate::listener::{self, Arrival, Inbox};
use crate::problem::Selection;
use crate::scaffold::{self, Maker};
use crate::status::Status;
use watcher::Watcher;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask watch --listen
  cargo xtask watch 1a --copy
  cargo tiltyard watch a.cpp b.py")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Also take problems, with their samples, from the Competitive Companion extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on, and to submit through
    #[arg(long, value_name = "N", default_value_t = listener::DEFAULT_PORT)]
    port: u16,
    /// The template for those problems [default: the workspace's, else the one that suits each]
    #[arg(long, value_name = "NAME", requires = "listen")]
    template: Option<String>,
    /// After each save, put the checked bundle on the clipboard
    #[arg(long)]
    copy: bool,
}

pub fn run(args: Args) -> Result<Status> {
    if let Some(order) = messages::Order::of_this_process()? {
        return round::run(order);
    }
    let mut listener = args.listen.then(|| Listener::open(&args)).transpose()?;
    let problems =
        if args.listen { args.selection.problems_or_none()? } else { args.selection.problems()? };
    let port = listener.as_ref().map_or(args.port, |it| it.inbox.port);
    let listening =
        args.listen.then(|| format!("listening on port {port}: click Competitive Companion. "));
    let title = listening.unwrap_or_default() + "Watching for saves; Ctrl-C stops.";
    let mut watcher = Watcher::start(args.selection, problems, args.copy, port, title)?;
    while !interrupt::is_requested() && watcher.step()?.is_continue() {
        listener.iter().for_each(|it| it.take_arrivals(&mut watcher, Duration::ZERO));
    }
    // The extension has been told that these were taken.
    if let Some(listener) = &mut listener {
        listener.inbox.close();
        listener.take_arrivals(&mut watcher, Duration::MAX);
    }
    watcher.finish();
    Ok(Status::Ok)
}

struct Listener {
    inbox: Inbox,
    maker: Maker,
}

impl Listener {
    fn open(args: &Args) -> Result<Self> {
        let maker = Maker::here(args.template.as_deref())?;
        Ok(Self { inbox: Inbox::open(args.port)?, maker })
    }

    fn take_arrivals(&self, watcher: &mut Watcher, patience: Duration) {
        while let Ok(arrival) = self.inbox.receive(patience) {
            watcher.welcome(match arrival {
                Arrival::Task(task) => {
                    scaffold::import(&task, &self.maker).with_context(|| show::line(&task.name, 80))
                }
                Arrival::Refused(why) => Err(anyhow::anyhow!("refused a request: {why}")),
            });
        }
    }
}
