//! Just enough HTTP to take one request from a browser extension, within a size and a time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 32 << 20;
/// For the whole request, so that sending a byte now and then does not keep it alive.
const PATIENCE: Duration = Duration::from_secs(5);

pub const OFFER_PATH: &str = "/offer";
pub const OFFER_HEADER: &str = "tiltyard-offer";

pub enum Request {
    /// From Competitive Companion, with its body.
    Problem(Vec<u8>),
    /// cph-submit asks whether there is anything to submit.
    Poll,
    /// A run of `submit` has a file for it.
    Offer,
}

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }

    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Self::new("408 Request Timeout", format!("it took more than {PATIENCE:?} to send"))
            }
            _ => Self::bad_request(format!("it was cut short: {error}")),
        }
    }
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + PATIENCE }
    }

    /// Browsers open spare connections, on which nothing ever comes.
    pub fn is_silent(&mut self) -> bool {
        !matches!(self.limit_wait().and_then(|()| self.stream.peek(&mut [0])), Ok(1))
    }

    pub fn request(&mut self) -> Result<Request, Refusal> {
        let mut bytes = Vec::new();
        let (start, length) = loop {
            let mut piece = [0; 4096];
            match self.read(&mut piece)? {
                0 => return Err(io::Error::from(ErrorKind::UnexpectedEof).into()),
                count => bytes.extend(&piece[..count]),
            }
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => match admit_get(&request)? {
                    Some(get) => return Ok(get),
                    None => break (start, admit_post(&request)?),
                },
                Ok(_) if bytes.len() <= MAX_HEAD_BYTES => {}
                Ok(_) => return Err(Refusal::bad_request("its headers are too long")),
                Err(error) => return Err(Refusal::bad_request(format!("it is not HTTP: {error}"))),
            }
        };
        let mut body = Vec::new();
        bytes[start..].chain(self).take(length as u64).read_to_end(&mut body)?;
        if body.len() < length {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
        Ok(Request::Problem(body))
    }

    pub fn into_stream(self) -> TcpStream {
        self.stream
    }

    pub fn reply(&mut self, status: &str, text: &str) {
        self.respond(status, "text/plain", text);
    }

    pub fn reply_with_json(&mut self, json: &str) {
        self.respond("200 OK", "application/json", json);
    }

    /// A sender that has stopped waiting is no error: what it sent still counts.
    fn respond(&mut self, status: &str, kind: &str, text: &str) {
        let length = text.len();
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nCache-Control: no-store\r\n\
             Content-Length: {length}\r\nConnection: close\r\n\r\n{text}"
        );
        let _ = self.stream.set_write_timeout(Some(PATIENCE));
        let _ = self.stream.write_all(response.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Closing with bytes unread would reset the connection, and the reply could be lost.
    pub fn discard_the_rest(mut self) {
        let _ = io::copy(&mut self, &mut io::sink());
    }

    fn limit_wait(&self) -> io::Result<()> {
        match self.deadline.saturating_duration_since(Instant::now()) {
            Duration::ZERO => Err(ErrorKind::TimedOut.into()),
            left => self.stream.set_read_timeout(Some(left)),
        }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.limit_wait()?;
        self.stream.read(buffer)
    }
}

fn values(request: &httparse::Request, name: &str) -> Vec<String> {
    let headers = request.headers.iter().filter(|it| it.name.eq_ignore_ascii_case(name));
    headers.map(|header| String::from_utf8_lossy(header.value).trim().into()).collect()
}

/// Any page can POST to localhost, but the browser then names the page as the origin.
fn refuse_web_pages(request: &httparse::Request) -> Result<(), Refusal> {
    let is_extension =
        |origin: &str| origin.split_once("://").is_some_and(|it| it.0.ends_with("-extension"));
    match values(request, "origin").iter().find(|origin| !is_extension(origin)) {
        Some(origin) => {
            Err(Refusal::new("403 Forbidden", format!("it comes from a web page: {origin}")))
        }
        None => Ok(()),
    }
}

/// `None` unless it is a GET of a known path.
///
/// A page's GET need not name its origin. But it can have a header of its own only if it goes to the
/// page's own host, whose name may have been pointed at this machine. So both are looked at.
fn admit_get(request: &httparse::Request) -> Result<Option<Request>, Refusal> {
    let (kind, header) = match (request.method, request.path) {
        (Some("GET"), Some("/getSubmit")) => (Request::Poll, "cph-submit"),
        (Some("GET"), Some(OFFER_PATH)) => (Request::Offer, OFFER_HEADER),
        _ => return Ok(None),
    };
    refuse_web_pages(request)?;
    let is_loopback = |host: &str| {
        let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
        let name = host.rsplit_once(':').filter(has_port).map_or(host, |(name, _)| name);
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|it| name.eq_ignore_ascii_case(it))
    };
    if !matches!(&values(request, "host")[..], [host] if is_loopback(host)) {
        return Err(Refusal::new("403 Forbidden", "its Host is not localhost"));
    } else if values(request, header) != ["true"] {
        return Err(Refusal::new("403 Forbidden", format!("it lacks the header `{header}: true`")));
    } else if matches!(kind, Request::Offer) && !values(request, "origin").is_empty() {
        return Err(Refusal::new("403 Forbidden", "only `submit` may offer a file"));
    }
    Ok(Some(kind))
}

/// The length of the body, if this is a request that Competitive Companion could have made.
fn admit_post(request: &httparse::Request) -> Result<usize, Refusal> {
    refuse_web_pages(request)?;
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    if request.path != Some("/") {
        return Err(Refusal::new("404 Not Found", "its path is not /"));
    }
    match values(request, "content-length").first().map(|length| length.parse()) {
        Some(Ok(length @ ..=MAX_BODY_BYTES)) => Ok(length),
        Some(Ok(_)) => {
            let reason = format!("it is larger than {} MB", MAX_BODY_BYTES >> 20);
            Err(Refusal::new("413 Content Too Large", reason))
        }
        Some(Err(error)) => Err(Refusal::bad_request(format!("bad Content-Length: {error}"))),
        None => Err(Refusal::new("411 Length Required", "it has no Content-Length")),
    }
}
