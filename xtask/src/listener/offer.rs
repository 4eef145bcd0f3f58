//! Hands a file to the extension cph-submit, once, through whichever run of the tool holds the port.
//!
//! `submit` connects to that run, which may be itself, and waits. When the extension asks, the
//! question is passed on, and only then does the file leave `submit`. So an offer ends with its
//! connection, however `submit` ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_judge::interrupt;

use super::Inbox;
use super::http::{OFFER_HEADER, OFFER_PATH};

/// What the port's holder says to `submit`, in this order.
const READY: &str = "tiltyard: ready\n";
const ASKED: &str = "asked\n";
const SENT: &str = "sent\n";
const NOTHING: &str = r#"{"empty":true}"#;
/// For the other side's next line, where it has nothing to wait for.
const PATIENCE: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(100);
/// A holder may be just ending.
const TRIES: usize = 3;

/// The holder's side: the runs of `submit` that wait, the earliest first.
#[derive(Default)]
pub(super) struct Offers(Mutex<VecDeque<Line>>);

impl Offers {
    pub fn add(&self, stream: TcpStream) {
        let mut waiting = self.0.lock().expect("no holder panics");
        let mut line = Line::new(stream);
        if line.say(READY).is_ok() {
            waiting.push_back(line);
        }
    }

    /// Has `reply` give the extension the first offer that still stands, or else nothing.
    pub fn answer(&self, reply: impl FnOnce(&str)) {
        let mut waiting = self.0.lock().expect("no holder panics");
        while let Some(mut line) = waiting.pop_front() {
            if let Ok(Some(offer)) = line.say(ASKED).and_then(|()| line.hear(PATIENCE)) {
                reply(&offer);
                let _ = line.say(SENT);
                return;
            }
        }
        reply(NOTHING);
    }
}

pub enum Fate {
    Taken,
    /// It left this process, and the holder did not say that it arrived.
    Unknown,
    NobodyAsked,
    /// A program other than this tool holds the port.
    NoPort,
}

pub struct Offer<'a> {
    /// On one line.
    pub json: String,
    /// An error withdraws the offer.
    pub still_stands: &'a dyn Fn() -> Result<()>,
    /// Is told the port, once the offer is there.
    pub announce: &'a dyn Fn(u16),
}

impl Offer<'_> {
    pub fn make(&self, mut port: u16, wait: Duration) -> Result<Fate> {
        let (deadline, mut failures) = (Instant::now() + wait, 0);
        while failures < TRIES {
            // Its threads go on serving the port, though they take no problems.
            if let Ok(own) = Inbox::open(port) {
                port = own.port;
            }
            let Ok(mut line) = Line::to_holder(port) else {
                failures += 1;
                continue;
            };
            (self.announce)(port);
            if let Some(fate) = self.wait(&mut line, deadline)? {
                return Ok(fate);
            }
        }
        Ok(Fate::NoPort)
    }

    /// `None` if the holder has gone, with nothing sent.
    fn wait(&self, line: &mut Line, deadline: Instant) -> Result<Option<Fate>> {
        loop {
            let heard = line.hear(TICK);
            interrupt::check()?;
            (self.still_stands)()?;
            match heard {
                _ if Instant::now() > deadline => return Ok(Some(Fate::NobodyAsked)),
                Ok(None) => {}
                Ok(Some(_)) => break,
                Err(_) => return Ok(None),
            }
        }
        let heard = line.say(&format!("{}\n", self.json)).and_then(|()| line.hear(PATIENCE));
        let is_sent = heard.is_ok_and(|words| words.as_deref() == Some(SENT));
        Ok(Some(if is_sent { Fate::Taken } else { Fate::Unknown }))
    }
}

struct Line {
    stream: BufReader<TcpStream>,
    /// Of a line that has not come whole yet.
    start: Vec<u8>,
}

impl Line {
    fn new(stream: TcpStream) -> Self {
        Self { stream: BufReader::new(stream), start: Vec::new() }
    }

    fn to_holder(port: u16) -> io::Result<Self> {
        let mut line =
            Self::new(TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), PATIENCE)?);
        line.say(&format!(
            "GET {OFFER_PATH} HTTP/1.1\r\nHost: localhost\r\n{OFFER_HEADER}: true\r\n\r\n"
        ))?;
        match line.hear(PATIENCE)?.as_deref() {
            Some(READY) => Ok(line),
            _ => Err(ErrorKind::InvalidData.into()),
        }
    }

    fn say(&mut self, words: &str) -> io::Result<()> {
        self.stream.get_ref().set_write_timeout(Some(PATIENCE))?;
        self.stream.get_mut().write_all(words.as_bytes())
    }

    /// `None` if no whole line came in time.
    fn hear(&mut self, patience: Duration) -> io::Result<Option<String>> {
        self.stream.get_ref().set_read_timeout(Some(patience))?;
        match self.stream.read_until(b'\n', &mut self.start) {
            Ok(_) if self.start.ends_with(b"\n") => {
                String::from_utf8(std::mem::take(&mut self.start))
                    .map(Some)
                    .map_err(io::Error::other)
            }
            Ok(_) => Err(ErrorKind::UnexpectedEof.into()),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
