//! Just enough HTTP to take one POST from a browser extension, within a size and a time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 32 << 20;
/// For the whole request, so that sending a byte now and then does not keep it alive.
const PATIENCE: Duration = Duration::from_secs(5);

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

    pub fn body(&mut self) -> Result<Vec<u8>, Refusal> {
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
                Ok(httparse::Status::Complete(start)) => break (start, admit(&request)?),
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
        Ok(body)
    }

    /// A sender that has stopped waiting is no error: what it sent still counts.
    pub fn reply(&mut self, status: &str, text: &str) {
        let length = text.len();
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
             Content-Length: {length}\r\nConnection: close\r\n\r\n{text}"
        );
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

/// The length of the body, if this is a request that the extension could have made.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let values = |name: &'static str| {
        let headers = request.headers.iter().filter(move |it| it.name.eq_ignore_ascii_case(name));
        headers.map(|header| String::from_utf8_lossy(header.value))
    };
    // Any page can POST to localhost, but the browser then names the page as the origin.
    let is_extension =
        |origin: &str| origin.split_once("://").is_some_and(|it| it.0.ends_with("-extension"));
    if let Some(origin) = values("origin").find(|origin| !is_extension(origin)) {
        return Err(Refusal::new("403 Forbidden", format!("it comes from a web page: {origin}")));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    if request.path != Some("/") {
        return Err(Refusal::new("404 Not Found", "its path is not /"));
    }
    match values("content-length").next().map(|length| length.trim().parse()) {
        Some(Ok(length @ ..=MAX_BODY_BYTES)) => Ok(length),
        Some(Ok(_)) => {
            let reason = format!("it is larger than {} MB", MAX_BODY_BYTES >> 20);
            Err(Refusal::new("413 Content Too Large", reason))
        }
        Some(Err(error)) => Err(Refusal::bad_request(format!("bad Content-Length: {error}"))),
        None => Err(Refusal::new("411 Length Required", "it has no Content-Length")),
    }
}
