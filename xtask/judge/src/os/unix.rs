//! Process groups, signals and descriptors, as every Unix has them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use libc::pid_t;

use super::guardian::{self, OWNER_VARIABLE};
use super::kernel::{self, ExitSignal};
use super::usage::{Exit, Scope, Snapshot};

/// A child's peak memory starts at its parent's, so a measured one needs a small launcher.
pub const NEEDS_LAUNCHER: bool = true;
pub const BAD_ACCESS: i32 = libc::SIGSEGV;
pub const STACK_OVERFLOW: i32 = libc::SIGSEGV;

/// A process in a group of its own. Dropping it ends all that it started.
pub struct Child {
    pid: pid_t,
    owner: String,
    started: Instant,
    ended: ExitSignal,
    exit: Option<Exit>,
    is_cleared: bool,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        prepare(&mut command);
        Self::spawn_tool(command)
    }

    /// For another run of this tool. Its orphans are not adopted, since it has its own guardian.
    pub fn spawn_tool(mut command: Command) -> io::Result<Self> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        guardian::pid();
        let owner = format!("{}-{}.", std::process::id(), SPAWNED.fetch_add(1, Ordering::Relaxed));
        command.process_group(0).env(OWNER_VARIABLE, &owner).env("RUST_BACKTRACE", "0");
        let started = Instant::now();
        let pid = command.spawn()?.id() as pid_t;
        guardian::update(|groups| groups.push(pid));
        Ok(Self { pid, owner, started, ended: ExitSignal::of(pid), exit: None, is_cleared: false })
    }

    /// The child finds the two ends of its channel named in `variable`.
    pub fn spawn_with_channel(
        mut command: Command,
        variable: &str,
        (reader, writer): (PipeReader, PipeWriter),
    ) -> io::Result<Self> {
        command.env(variable, format!("{} {}", reader.as_raw_fd(), writer.as_raw_fd()));
        let keep_open = move || {
            [reader.as_raw_fd(), writer.as_raw_fd()].into_iter().try_for_each(|it| set_flags(it, 0))
        };
        // SAFETY: the hook makes only async-signal-safe calls.
        unsafe { command.pre_exec(keep_open) };
        Self::spawn(command)
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    /// Memory costs nothing here until it is touched, so watching it is enough.
    pub fn cap_memory(&self, _limit_bytes: u64) -> io::Result<()> {
        Ok(())
    }

    /// Waits for the process itself, for about `patience` at most.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Exit>> {
        if self.exit.is_none() {
            let options = if self.ended.wait(patience) { 0 } else { libc::WNOHANG };
            // A spawned child inherits our peak, so only a figure above that is its own.
            let is_its_own = |peak: &u64| *peak > own_peak_bytes();
            self.exit = reap(self.pid, options)?
                .map(|exit| Exit { peak_bytes: exit.peak_bytes.filter(is_its_own), ..exit });
        }
        Ok(self.exit.clone())
    }

    pub fn snapshot(&self, scope: Scope) -> Snapshot {
        kernel::snapshot(self.pid, scope)
    }

    /// Cheaper than a snapshot: the memory and CPU time of the process alone.
    pub fn own_usage(&self) -> Snapshot {
        kernel::own_usage(self.pid)
    }

    /// Ends the process if it still runs, and all that it started.
    pub fn end_leftovers(&mut self) {
        if std::mem::replace(&mut self.is_cleared, true) {
            return;
        }
        // A group's id is not reused while the group has a member.
        kill_and_reap(-self.pid);
        if self.exit.is_none() && matches!(reap(self.pid, libc::WNOHANG), Ok(None)) {
            kill_and_reap(self.pid);
        }
        guardian::update(|groups| groups.retain(|&group| group != self.pid));
        let mark = format!("{OWNER_VARIABLE}={}", self.owner);
        let is_stray =
            |&pid: &pid_t| Some(pid) != guardian::pid() && kernel::has_variable(pid, &mark);
        while let Some(stray) = kernel::adopted().into_iter().find(is_stray) {
            kill_and_reap(stray);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end_leftovers();
    }
}

/// Runs `command` to its end in the caller's process group, and so on its terminal.
pub fn run_attached(mut command: Command) -> io::Result<Exit> {
    prepare(&mut command);
    // Having a hook makes std fork, and a fork starts with none of our mapped code counted.
    // SAFETY: the hook makes one async-signal-safe call.
    unsafe {
        command.pre_exec(|| {
            kernel::end_with_parent();
            Ok(())
        })
    };
    let pid = command.spawn()?.id() as pid_t;
    reap(pid, 0)?.ok_or_else(|| io::Error::other("the program has not ended"))
}

/// Takes the file that the parent offered under `name`, and keeps it from this process's children.
pub(super) fn inherited_file(name: &str) -> io::Result<File> {
    let descriptor = name.parse().map_err(io::Error::other)?;
    set_flags(descriptor, libc::FD_CLOEXEC)?;
    // SAFETY: it is open, and was inherited for this call alone.
    Ok(unsafe { File::from_raw_fd(descriptor) })
}

fn set_flags(descriptor: RawFd, flags: i32) -> io::Result<()> {
    // SAFETY: it takes no pointer.
    match unsafe { libc::fcntl(descriptor, libc::F_SETFD, flags) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// From now on, a signal that asks this process to stop only sets `flag`. Under `nohup`, a hang-up
/// is not one.
#[cfg(feature = "programs")]
pub fn catch_requests_to_stop(flag: std::sync::Arc<std::sync::atomic::AtomicBool>) {
    // SAFETY: all zeros are a valid `sigaction`, and a null action changes nothing.
    let ignores_hangups = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    };
    let hangup = (!ignores_hangups).then_some(libc::SIGHUP);
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hangup) {
        // Without a handler, the signal still ends the program.
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
}

/// Of the threads and processes that this thread starts from now on, too.
pub fn lower_priority() {
    // SAFETY: it takes no pointer.
    unsafe { libc::nice(19) };
}

/// Text in which a compiler has written paths.
pub fn decode_paths(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok()
}

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (bad memory access or stack overflow)".into(),
        libc::SIGABRT => "SIGABRT (abort)".into(),
        libc::SIGFPE => "SIGFPE (division by zero)".into(),
        _ => format!("signal {signal}"),
    }
}

fn prepare(command: &mut Command) {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(prepare_inheritance);
    forget_cargos_libraries(command);
}

/// Sets on this process what its children should inherit: a hook in each would need a slow fork.
fn prepare_inheritance() {
    for (resource, wanted) in [(libc::RLIMIT_STACK, crate::JUDGE_STACK), (libc::RLIMIT_CORE, 0)] {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both are given a valid `rlimit`.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
    }
    kernel::adopt_orphans();
}

/// `cargo run` adds folders to the library path, and searching them slows every program's start.
fn forget_cargos_libraries(command: &mut Command) {
    const VARIABLE: &str = "LD_LIBRARY_PATH";
    static USERS_OWN: LazyLock<Option<OsString>> = LazyLock::new(|| {
        let ours = std::env::current_exe().ok()?.with_file_name("");
        let is_cargos = |folder: &PathBuf| {
            let is_toolchain = folder.iter().any(|part| part == "rustlib" || part == "toolchains");
            folder.starts_with(&ours) || is_toolchain
        };
        let folders = std::env::var_os(VARIABLE)?;
        std::env::join_paths(std::env::split_paths(&folders).filter(|it| !is_cargos(it))).ok()
    });
    command.envs(USERS_OWN.iter().map(|folders| (VARIABLE, folders)));
}

/// A negative `target` is a process group.
fn kill_and_reap(target: pid_t) {
    // SAFETY: it takes no pointer.
    while unsafe { libc::kill(target, libc::SIGKILL) } == 0 && reap(target, 0).is_ok() && target < 0
    {
    }
}

fn reap(target: pid_t, options: i32) -> io::Result<Option<Exit>> {
    // SAFETY: all zeros are a valid `rusage`.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    // SAFETY: both pointers are valid.
    match unsafe { libc::wait4(target, &mut status, options, &mut usage) } {
        0 => Ok(None),
        -1 => match io::Error::last_os_error() {
            error if error.kind() == io::ErrorKind::Interrupted => reap(target, options),
            error => Err(error),
        },
        _ => Ok(Some(Exit {
            code: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
            killer: libc::WIFSIGNALED(status).then(|| signal_name(libc::WTERMSIG(status))),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_bytes: Some(peak_bytes(&usage)),
        })),
    }
}

fn own_peak_bytes() -> u64 {
    // SAFETY: all zeros are a valid `rusage`, and the pointer to it is valid.
    peak_bytes(&unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    })
}

fn peak_bytes(usage: &libc::rusage) -> u64 {
    usage.ru_maxrss as u64 * kernel::PEAK_UNIT_BYTES
}
