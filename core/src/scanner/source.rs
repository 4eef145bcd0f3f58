//! Turns whatever was saved or pasted into UTF-8 with only spaces and line feeds as separators.

use std::io::{self, BufRead, Read};

use super::InputError;

const LIMIT_MIB: u64 = 256;
/// Small enough to stay in the cache, and to spare the page faults of a whole-input buffer.
const PIECE: u64 = 64 << 10;

pub struct Source<'a>(io::Take<Box<dyn BufRead + 'a>>);

impl<'a> Source<'a> {
    pub fn new(reader: impl BufRead + 'a) -> Self {
        Self(Read::take(Box::new(reader), (LIMIT_MIB << 20) + 1))
    }

    /// Replaces `text` with the next whole lines, or with nothing at the end of the input.
    pub fn read_lines(&mut self, text: &mut Vec<u8>) -> Result<(), InputError> {
        text.clear();
        text.reserve(PIECE as usize + 1024);
        let read = self.read_raw(text);
        self.check(read)?;
        // Without an early exit this compiles to vector code, so clean input pays almost nothing.
        if text.iter().fold(false, |odd, &byte| odd | ((byte as i8) < 32 && byte != b'\n')) {
            *text = clean(text);
        }
        Ok(())
    }

    pub fn drain(&mut self) -> Result<(), InputError> {
        let read = io::copy(&mut self.0, &mut io::sink());
        self.check(read.map(drop))
    }

    fn read_raw(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.0.by_ref().take(PIECE).read_to_end(bytes)? < PIECE as usize {
            // The input has ended, but a terminal that is asked again waits for more.
            *self.0.get_mut() = Box::new(io::empty());
        }
        match bytes[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => self.0.read_to_end(bytes).map(drop),
            _ => self.0.read_until(b'\n', bytes).map(drop),
        }
    }

    fn check(&self, read: io::Result<()>) -> Result<(), InputError> {
        if self.0.limit() == 0 {
            return Err(InputError(format!("the input is over the limit of {LIMIT_MIB} MiB")));
        }
        read.map_err(|error| InputError(format!("cannot read the input: {error}")))
    }
}

fn clean(bytes: &[u8]) -> Vec<u8> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match (bytes, std::str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..], _) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..], _) => utf16(u16::from_be_bytes),
        (_, Ok(text)) => text.to_string(),
        // Windows code pages agree with Latin-1 on all that matters here: the no-break space.
        _ => bytes.iter().map(|&byte| char::from(byte)).collect(),
    };
    let plain = |c| match c {
        '\r' | '\n' => '\n',
        '\u{2212}' => '-',
        '\u{feff}' | '\u{200b}' | '\x1a' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(plain).collect::<String>().into_bytes()
}
