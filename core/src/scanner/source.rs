//! Turns whatever was saved or pasted into UTF-8 with only spaces and line feeds as separators.

use std::io::{self, BufRead, Read};

/// Counts down to the limit on input, which is exceeded when it reaches zero.
pub type Source<'a> = io::Take<Box<dyn BufRead + 'a>>;

pub const LIMIT: u64 = 256 << 20;
/// Small enough to stay in the cache, and to spare the page faults of a whole-input buffer.
const PIECE: usize = 64 << 10;

/// Replaces `text` with the next whole lines, or with nothing at the end of the input.
pub fn read_lines(source: &mut Source, text: &mut Vec<u8>) -> io::Result<()> {
    text.clear();
    text.reserve(PIECE + 1024);
    if source.take(PIECE as u64).read_to_end(text)? < PIECE {
        // The input has ended, but a terminal that is asked again waits for more.
        *source.get_mut() = Box::new(io::empty());
    }
    // The byte-order mark of UTF-16, which is decoded whole.
    let is_utf16 = matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    (if is_utf16 { source.read_to_end(text) } else { source.read_until(b'\n', text) })?;
    // Without an early exit this compiles to vector code, so clean input pays almost nothing.
    let is_odd = text.iter().fold(false, |odd, &byte| odd | ((byte as i8) < 32 && byte != b'\n'));
    if is_odd && source.limit() > 0 {
        *text = clean(text, is_utf16).into();
    }
    Ok(())
}

fn clean(bytes: &[u8], is_utf16: bool) -> String {
    let text = if is_utf16 {
        let unit = if bytes[0] == 0xff { u16::from_le_bytes } else { u16::from_be_bytes };
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    } else {
        // Windows code pages agree with Latin-1 on all that matters here: the no-break space.
        let latin1 = |_| bytes.iter().map(|&byte| byte as char).collect();
        String::from_utf8(bytes.into()).unwrap_or_else(latin1)
    };
    let plain = |c: char| match c {
        '\r' | '\n' => '\n',
        '\u{2212}' => '-',
        _ if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a') => ' ',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(plain).collect()
}
