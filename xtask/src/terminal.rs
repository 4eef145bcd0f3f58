//! How the commands talk: results on standard output, the rest on standard error, and colour and
//! bars only on a terminal.

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiltyard_judge::os::shell;
use tiltyard_judge::{Usage, show};

/// Cargo passes this as the first argument of `cargo tiltyard`.
const SUBCOMMAND: &str = "tiltyard";

/// The first argument, if it is that one.
pub fn subcommand() -> Option<OsString> {
    env::args_os().nth(1).filter(|first| first == SUBCOMMAND)
}

/// The arguments, after a program name for usage lines.
pub fn arguments() -> impl Iterator<Item = OsString> {
    [invocation().into()]
        .into_iter()
        .chain(env::args_os().skip(1 + usize::from(subcommand().is_some())))
}

/// What to type, in the current folder, to run this tool again.
pub fn invocation() -> String {
    let has_alias = || {
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
        Some(package.ends_with("xtask") && env::current_dir().ok()?.starts_with(package.parent()?))
    };
    match env::current_exe() {
        _ if subcommand().is_some() => format!("cargo {SUBCOMMAND}"),
        Ok(program) if has_alias() != Some(true) => {
            shell::typed_program(&program.to_string_lossy())
        }
        _ => "cargo xtask".into(),
    }
}

/// Prints a line of results. A reader that has gone away, like `head`, is no error.
pub fn result(text: impl Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub fn progress(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Text for a person, which must stay off standard output when that is JSON.
pub fn for_a_person(text: &str, as_json: bool) {
    if as_json { progress(text) } else { result(text) }
}

pub fn warning(text: impl Display) {
    progress(format_args!("{} {text}", paint(AnsiColor::Yellow, "warning:")));
}

pub fn error(error: &anyhow::Error) {
    progress(error_line(error));
}

pub fn error_line(error: &anyhow::Error) -> String {
    format!("{} {}", bad("error:"), plain(error))
}

/// An error and its causes, with nothing that a terminal would obey.
pub fn plain(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    text.lines().map(|line| show::line(line, 500)).collect::<Vec<_>>().join("\n")
}

pub fn good(text: impl Display) -> String {
    paint(AnsiColor::Green, text)
}

pub fn bad(text: impl Display) -> String {
    paint(AnsiColor::Red, text)
}

fn paint(colour: AnsiColor, text: impl Display) -> String {
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

/// A bar that removes itself when dropped.
pub fn bar(title: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {msg}").expect("it is valid");
    let bar = ProgressBar::new(length).with_style(style.progress_chars("=> "));
    bar.with_prefix(title.to_string()).with_finish(ProgressFinish::AndClear)
}

/// Three significant digits, in the unit that suits them.
pub fn time(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds >= 0.9995 => (seconds, "s"),
        seconds if seconds >= 0.9995e-3 => (seconds * 1e3, "ms"),
        seconds if seconds >= 0.9995e-6 => (seconds * 1e6, "µs"),
        seconds => (seconds * 1e9, "ns"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

pub fn usage(usage: Usage) -> String {
    format!("{} CPU, {} wall", time(usage.cpu), time(usage.time))
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("unknown".into(), |bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20)))
}

/// `path` from the current folder, if it lies under it.
pub fn path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_rounds_up_keeps_three_digits() {
        let shown = [999_400, 999_600, 9_996_000, 99_960_000].map(Duration::from_nanos).map(time);
        assert_eq!(shown, ["999 µs", "1.00 ms", "10.0 ms", "100 ms"]);
    }
}
