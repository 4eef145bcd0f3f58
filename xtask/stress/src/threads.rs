//! The threads that all work on inputs shares.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tiltyard_judge::interrupt;

const THREADS_VARIABLE: &str = "TILTYARD_THREADS";
const MOST_THREADS: usize = 256;

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let chosen = std::env::var(THREADS_VARIABLE).ok().and_then(|count| count.parse().ok());
    let count = chosen.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let pool = ThreadPoolBuilder::new().num_threads(count.min(MOST_THREADS)).build();
    pool.expect("the system can start threads")
});

pub fn count() -> usize {
    POOL.current_num_threads()
}

pub(crate) fn on_each(work: impl Fn() + Sync) {
    POOL.broadcast(|_| work());
}

/// Does `work` on `at_once` items side by side, and gives the results in order.
///
/// No work goes on while the caller has a result in hand, so what it times has the machine alone.
pub fn in_groups<'a, T: Sync, R: Send>(
    items: &'a [T],
    at_once: usize,
    work: impl Fn(&'a T) -> R + Sync,
) -> impl Iterator<Item = R> {
    let groups = items.chunks(at_once.clamp(1, count()));
    groups.flat_map(move |group| POOL.install(|| group.par_iter().map(&work).collect::<Vec<_>>()))
}

/// For long work that cannot look for Ctrl-C itself. Then it is left behind, to end with the process.
pub(crate) fn unless_interrupted<R: Send + 'static>(
    work: impl FnOnce() -> R + Send + 'static,
) -> Result<R> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()).is_ok());
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => interrupt::check()?,
            Err(RecvTimeoutError::Disconnected) => bail!("the work ended in a panic"),
        }
    }
}
