//! The port on the loopback addresses that browser extensions talk to: Competitive Companion brings
//! problems, and cph-submit asks for a file to submit.
//!
//! Competitive Companion waits only 500 ms and never retries, so its problems are queued, and no
//! reply to it waits for the disk or for another connection.

mod http;
mod offer;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tiltyard_judge::show;

use crate::scaffold::Task;
use http::{Connection, Refusal, Request};
use offer::Offers;
pub use offer::{Fate, Offer};

/// One of those that the extension sends to.
pub const DEFAULT_PORT: u16 = 27121;
const PAUSE: Duration = Duration::from_millis(50);

pub enum Arrival {
    Task(Box<Task>),
    /// Why a request was turned away, as one line that is safe to show.
    Refused(String),
}

pub struct Inbox {
    pub port: u16,
    /// A connection holds this too, but only from its reply until its task is queued.
    door: Option<Arc<Sender<Arrival>>>,
    arrivals: Receiver<Arrival>,
}

impl Inbox {
    pub fn open(port: u16) -> Result<Self> {
        let explain = |error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is taken, perhaps by an editor's plug-in or another `--listen`: \
                 close that, or give --port another of the extension's ports (27121, 10043)"
            ),
            _ => anyhow!("cannot listen on port {port}: {error}"),
        };
        let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?;
        let port = ipv4.local_addr()?.port();
        // A browser may try `localhost` as ::1 first, and whoever listens there gets the problem.
        let ipv6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(explain(error)),
            unless_ipv6_is_off => unless_ipv6_is_off.ok(),
        };
        let (sender, arrivals) = mpsc::channel();
        let (door, offers) = (Arc::new(sender), Arc::<Offers>::default());
        for listener in [ipv4].into_iter().chain(ipv6) {
            let (door, offers) = (Arc::downgrade(&door), offers.clone());
            thread::Builder::new().spawn(move || accept(&listener, &door, &offers))?;
        }
        Ok(Self { port, door: Some(door), arrivals })
    }

    /// Turns new tasks away. Those already acknowledged still come out.
    pub fn close(&mut self) {
        self.door = None;
    }

    /// Waits for at most `patience`, which may be zero. `Disconnected` means closed and empty.
    pub fn receive(&self, patience: Duration) -> Result<Arrival, RecvTimeoutError> {
        self.arrivals.recv_timeout(patience)
    }
}

fn accept(listener: &TcpListener, door: &Weak<Sender<Arrival>>, offers: &Arc<Offers>) {
    for stream in listener.incoming() {
        let (door, offers) = (door.clone(), offers.clone());
        let started = stream
            .and_then(|stream| thread::Builder::new().spawn(move || serve(stream, &door, &offers)));
        if started.is_err() {
            // Out of files or threads, until stalled connections reach their deadline.
            thread::sleep(PAUSE);
        }
    }
}

fn serve(stream: TcpStream, door: &Weak<Sender<Arrival>>, offers: &Offers) {
    let mut connection = Connection::new(stream);
    if connection.is_silent() {
        return;
    }
    let served = match connection.request() {
        Ok(Request::Problem(body)) => take_task(&body, &mut connection, door),
        Ok(Request::Poll) => {
            offers.answer(|json| connection.reply_with_json(json));
            Ok(())
        }
        Ok(Request::Offer) => return offers.add(connection.into_stream()),
        Err(refusal) => Err(refusal),
    };
    if let Err(Refusal { status, reason }) = served {
        let reason = show::line(&reason, 200);
        if let Some(door) = door.upgrade() {
            let _ = door.send(Arrival::Refused(reason.clone()));
        }
        connection.reply(status, &format!("{reason}\n"));
    }
    connection.discard_the_rest();
}

fn take_task(
    body: &[u8],
    connection: &mut Connection,
    door: &Weak<Sender<Arrival>>,
) -> Result<(), Refusal> {
    let task = serde_json::from_slice(body)
        .map_err(|error| Refusal::bad_request(format!("it is not a problem: {error}")))?;
    let closed = || Refusal::new("503 Service Unavailable", "the listener is about to exit");
    let door = door.upgrade().ok_or_else(closed)?;
    connection.reply("200 OK", "");
    door.send(Arrival::Task(task)).map_err(|_| closed())
}
