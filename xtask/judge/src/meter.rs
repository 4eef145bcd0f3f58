//! Keeps a running process within its limits.
//!
//! A process is charged its CPU time and the time that it sleeps. Waiting for a core, for the disk
//! or for `fg` is not its doing.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::os::{Activity, Snapshot};
use crate::{Fault, Limits, interrupt};

/// How often a running process is looked at.
pub const TICK: Duration = Duration::from_millis(5);
/// A longer gap between two looks means that this process was held up itself.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A process that has stopped itself must not be waited for without end.
const LONGEST_HOLD: Duration = Duration::from_secs(8);

pub struct Meter {
    limits: Limits,
    /// Not charged: what a worker had used before this call, or what a runtime takes for itself.
    before: Snapshot,
    last_look: Instant,
    cpu: Duration,
    asleep: Duration,
    held: Duration,
    peak_bytes: u64,
}

impl Meter {
    pub fn start(limits: Limits, before: Snapshot) -> Result<Self> {
        interrupt::check()?;
        let (cpu, asleep, held) = Default::default();
        Ok(Self { limits, before, last_look: Instant::now(), cpu, asleep, held, peak_bytes: 0 })
    }

    #[cfg(feature = "programs")]
    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// Fails with a fault once the process has to be stopped.
    pub fn tick(&mut self, now: Snapshot) -> Result<()> {
        interrupt::check()?;
        let gap = std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(LONGEST_GAP);
        let worked = now.cpu.saturating_sub(self.before.cpu + self.cpu);
        self.cpu += worked;
        match now.activity {
            Activity::Asleep | Activity::ReadingPipe => self.asleep += gap.saturating_sub(worked),
            Activity::Held => self.held += gap,
            Activity::Running => self.held = Duration::ZERO,
        }
        let grown = now.resident_bytes.saturating_sub(self.before.resident_bytes);
        self.peak_bytes = self.peak_bytes.max(grown);

        // The slack lets a stack as large as the limit overflow, which says more than the limit.
        let is_far_over = self.peak_bytes / 9 * 8 > self.limits.memory_bytes;
        let is_late = self.cpu + self.asleep > self.limits.time;
        if is_far_over || is_late || self.held > LONGEST_HOLD + self.limits.time {
            bail!(self.excess(Duration::ZERO, 0).unwrap_or(Fault::over_time(self.limits)));
        }
        Ok(())
    }

    /// The limit that a run went over, by what was seen on the way or by these final figures.
    pub fn excess(&self, cpu: Duration, peak_bytes: u64) -> Option<Fault> {
        if self.peak_bytes.max(peak_bytes) > self.limits.memory_bytes {
            return Some(Fault::over_memory(self.limits));
        }
        (self.cpu.max(cpu) + self.asleep > self.limits.time).then(|| Fault::over_time(self.limits))
    }
}
