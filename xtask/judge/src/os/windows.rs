//! Windows, where a job object holds a child and all that it starts.

mod child;
mod exceptions;
pub(super) mod inheritance;
mod job;
mod threads;

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub use child::Child;
pub use exceptions::signal_name;
pub use job::guard_children;
pub use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION as BAD_ACCESS, STATUS_STACK_OVERFLOW as STACK_OVERFLOW,
};
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::usage::Exit;

pub const NEEDS_LAUNCHER: bool = false;

/// Runs `command` to its end in the caller's process group, and so on its console.
pub fn run_attached(mut command: Command) -> io::Result<Exit> {
    exceptions::forbid_dialogs();
    command.status().map(exceptions::exit)
}

/// Text in which a compiler has written paths. MinGW's are in the system's code page.
pub fn decode_paths(bytes: Vec<u8>) -> Option<String> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Some(text),
        Err(error) => error.into_bytes(),
    };
    let (mut units, length) = (vec![0; bytes.len()], bytes.len().try_into().ok()?);
    // SAFETY: it is given the length of both buffers.
    let count = unsafe {
        MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, units.as_mut_ptr(), length)
    };
    (count > 0).then(|| String::from_utf16_lossy(&units[..count as usize]))
}

/// From now on, Ctrl-C only sets `flag`. Ctrl-Break reaches the children too, so it still ends all.
pub fn catch_requests_to_stop(flag: Arc<AtomicBool>) {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    extern "system" fn handle(event: u32) -> i32 {
        let flag = FLAG.get().filter(|_| event == CTRL_C_EVENT);
        flag.inspect(|flag| flag.store(true, Ordering::Relaxed)).is_some().into()
    }
    FLAG.get_or_init(|| flag);
    // SAFETY: the handler lasts as long as the process, and may run on any thread.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

/// Of the processes that this one starts from now on, too.
pub fn lower_priority() {
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, IDLE_PRIORITY_CLASS, SetPriorityClass,
    };
    // SAFETY: the handle of this process is always valid.
    unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
}
