//! Puts text on the clipboard and takes it from there, through the system's own programs for that.
//!
//! On X11 and Wayland a clipboard lasts only as long as its owner, so a library would lose the text
//! when the tool exits. Those programs stay behind to serve it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::terminal;

const PROGRAMS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &[WINDOWS],
];
/// Also there under WSL. It takes anything but UTF-16 for the console's code page.
const WINDOWS: &str = "clip.exe";

/// For each system, what prints the clipboard's HTML and what prints its text.
const READERS: [&[&[&str]]; 5] = [
    &[&["pbpaste"]],
    &[&["wl-paste", "--type", "text/html"], &["wl-paste", "--type", "text"]],
    &[
        &["xclip", "-selection", "clipboard", "-out", "-target", "text/html"],
        &["xclip", "-selection", "clipboard", "-out"],
    ],
    &[&["xsel", "--clipboard", "--output"]],
    &[
        &[
            "powershell.exe",
            "-NoProfile",
            "-Command",
            AS_UTF8,
            "Get-Clipboard -Raw -TextFormatType Html",
        ],
        &["powershell.exe", "-NoProfile", "-Command", AS_UTF8, "Get-Clipboard -Raw"],
    ],
];
const AS_UTF8: &str = "[Console]::OutputEncoding = [Text.Encoding]::UTF8;";

/// Each form that the clipboard has, HTML first, cut off at `most` bytes.
pub fn paste(most: usize) -> Result<Vec<Vec<u8>>> {
    let mut has_a_program = false;
    for programs in READERS {
        let mut forms: Vec<_> =
            programs.iter().filter_map(|words| output_of(words, most).ok()).collect();
        has_a_program |= !forms.is_empty();
        forms.retain(|form| !form.trim_ascii().is_empty());
        if !forms.is_empty() {
            return Ok(forms);
        }
    }
    ensure!(
        has_a_program,
        "reading the clipboard takes pbpaste, wl-paste, xclip, xsel or PowerShell; or give --from FILE"
    );
    Ok(Vec::new())
}

/// A program that finds no such form, or no display, prints nothing here.
fn output_of(words: &[&str], most: usize) -> std::io::Result<Vec<u8>> {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let (mut child, mut bytes) = (command.spawn()?, Vec::new());
    child
        .stdout
        .take()
        .map(|stdout| stdout.take(most as u64).read_to_end(&mut bytes))
        .transpose()?;
    child.wait().map(|_| bytes)
}

/// Gives whether it worked.
pub fn copy(text: &str) -> bool {
    PROGRAMS.iter().any(|words| pipe_to(words, text).unwrap_or(false))
}

/// A line that says so.
pub fn outcome(is_copied: bool) -> String {
    match is_copied {
        true => "  copied to the clipboard".into(),
        false => format!(
            "  {}: the clipboard takes pbcopy, wl-copy, xclip, xsel or clip.exe, and a desktop",
            terminal::bad("NOT COPIED")
        ),
    }
}

fn pipe_to(words: &[&str], text: &str) -> std::io::Result<bool> {
    let bytes: Vec<u8> = match words[0] {
        WINDOWS => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let written = child.stdin.take().map(|mut stdin| stdin.write_all(&bytes));
    Ok(child.wait()?.success() && matches!(written, Some(Ok(()))))
}
