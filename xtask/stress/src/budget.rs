//! How long the stages after the small inputs may take.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::Options;
use crate::stage::small::DEFAULT_TIME;

pub(crate) struct LaterTime {
    /// Of `--time` over its default.
    scale: f64,
    /// A list of inputs that is asked for by name is run whole.
    is_chosen: bool,
    started: OnceLock<Instant>,
}

impl LaterTime {
    pub fn new(options: &Options) -> Self {
        let scale = options.time.map_or(1.0, |time| time.div_duration_f64(DEFAULT_TIME));
        Self { scale: scale.min(1e6), is_chosen: options.only.is_some(), started: OnceLock::new() }
    }

    /// For a search, which uses all that it gets: so many seconds by default.
    pub fn of_search(&self, seconds: f64) -> Duration {
        self.started.get_or_init(Instant::now);
        Duration::from_secs_f64(seconds * self.scale)
    }

    /// Whether a list of inputs must stop, if by default it may go on until `seconds` after the small
    /// inputs. It needs only a part of that unless the solution is slow, so it never gets less.
    pub fn is_past(&self, seconds: f64) -> bool {
        let elapsed = self.started.get_or_init(Instant::now).elapsed();
        !self.is_chosen && elapsed.as_secs_f64() > seconds * self.scale.max(1.0)
    }
}
