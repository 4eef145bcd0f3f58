//! `new --listen`: imports problems from the browser until all those of one click have come.

use std::collections::HashSet;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use tiltyard_judge::{interrupt, show};

use crate::listener::{Arrival, Inbox};
use crate::scaffold::{self, Delivery, Imported, Maker, Task};
use crate::status::Status;
use crate::terminal;

/// How soon Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(50);

struct Progress {
    size: usize,
    /// A problem that comes twice must not stand in for one that is still on its way.
    arrived: HashSet<String>,
}

pub fn run(port: u16, maker: &Maker) -> Result<Status> {
    let mut inbox = Inbox::open(port)?;
    terminal::progress(format_args!(
        "listening on port {}: click Competitive Companion on a problem or a contest",
        inbox.port
    ));
    let mut deliveries = IndexMap::new();
    let mut status = Status::Ok;
    while let Some(task) = next_task(&mut inbox) {
        match scaffold::import(&task, maker).with_context(|| show::line(&task.name, 80)) {
            Ok(imported) => report(&imported),
            // Said even after Ctrl-C, since the extension has been told that the problem was taken.
            Err(error) => {
                terminal::error(&error);
                status = Status::Broken;
            }
        }
        let alone = Delivery { id: String::new(), size: 1 };
        let Delivery { id, size } = task.delivery.clone().unwrap_or(alone);
        let progress = deliveries.entry(id).or_insert(Progress { size, arrived: HashSet::new() });
        progress.arrived.insert(task.identity());
        if progress.arrived.len() >= progress.size {
            inbox.close();
        }
    }
    for Progress { size, arrived } in deliveries.values().filter(|it| it.arrived.len() < it.size) {
        terminal::warning(format_args!("only {} of a batch of {size} arrived", arrived.len()));
    }
    Ok(status)
}

/// There is none once the inbox is closed, which Ctrl-C does too, and empty.
fn next_task(inbox: &mut Inbox) -> Option<Box<Task>> {
    loop {
        if interrupt::is_requested() {
            inbox.close();
        }
        match inbox.receive(TICK) {
            Ok(Arrival::Task(task)) => return Some(task),
            Ok(Arrival::Refused(why)) => {
                terminal::warning(format_args!("refused a request: {why}"))
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
}

fn report(imported: &Imported) {
    terminal::result(imported.summary());
    for caution in &imported.cautions {
        terminal::warning(format_args!("{}: {caution}", imported.id));
    }
}
