//! The lifecycle of an Agones game server, over its sidecar's REST interface.
//!
//! A thread makes the calls. The sidecar may start after the game, so each is repeated until it
//! succeeds.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{Rooms, RoomsConfig, RoomsError};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const PERIOD: Duration = Duration::from_secs(1);
const TIME_LIMIT: Duration = Duration::from_secs(2);
const MAX_RESPONSE: u64 = 1 << 20;

#[derive(Default)]
struct Flags {
    /// Set by each healthy turn of the lobby and cleared by each ping, so a hung one goes silent.
    alive: AtomicBool,
    has_had_players: AtomicBool,
    allocated: AtomicBool,
}

pub(super) struct Agones {
    flags: Arc<Flags>,
    /// Dropping the sender ends the thread.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
    idle_limit: Duration,
    busy_at: Duration,
}

impl Agones {
    /// None outside a fleet.
    pub(super) fn start(config: &RoomsConfig) -> Result<Option<Self>, RoomsError> {
        let port = match (config.agones_port, std::env::var(PORT_VARIABLE)) {
            (Some(port), _) => port,
            (None, Err(_)) => return Ok(None),
            (None, Ok(text)) => text.trim().parse().map_err(|_| RoomsError::Config {
                key: "agones_port",
                reason: format!("comes from {PORT_VARIABLE}, which is `{text}` and not a port"),
            })?,
        };
        let (flags, (stop, stopped)) = (Arc::<Flags>::default(), channel());
        let sidecar = Sidecar((Ipv4Addr::LOCALHOST, port).into(), flags.clone());
        let thread = std::thread::Builder::new().name("agones".into());
        let thread = thread.spawn(move || sidecar.run(&stopped)).map_err(RoomsError::Thread)?;
        let idle_limit = Duration::from_secs(config.idle_s.into());
        Ok(Some(Self { flags, thread: Some((stop, thread)), idle_limit, busy_at: Duration::ZERO }))
    }

    /// Whether the server has served its turn: it was allocated, and has been empty for long.
    pub(super) fn update(&mut self, rooms: &Rooms, now: Duration) -> bool {
        let stats = rooms.stats();
        self.flags.alive.store(rooms.is_healthy(), Relaxed);
        self.flags.has_had_players.fetch_or(stats.players > 0, Relaxed);
        if stats.players + stats.browsing > 0 || !self.flags.allocated.load(Relaxed) {
            self.busy_at = now;
        }
        now > self.busy_at + self.idle_limit
    }
}

impl Drop for Agones {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Sidecar(SocketAddr, Arc<Flags>);

impl Sidecar {
    fn run(&self, stopped: &Receiver<()>) {
        let (mut ready, mut failing) = (false, false);
        loop {
            let turn = self.turn(&mut ready);
            if let (Err(error), false) = (&turn, failing) {
                tracing::warn!("Agones' sidecar at {} fails: {error}; trying on", self.0);
            }
            failing = turn.is_err();
            if stopped.recv_timeout(PERIOD) != Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
        if let Err(error) = self.call("POST", "/shutdown") {
            tracing::warn!("cannot tell Agones of the shut-down: {error}");
        }
    }

    fn turn(&self, ready: &mut bool) -> io::Result<()> {
        if !*ready {
            self.call("POST", "/ready")?;
            *ready = true;
        }
        if self.1.alive.swap(false, Relaxed) {
            self.call("POST", "/health")?;
        }
        if self.1.allocated.load(Relaxed) {
            return Ok(());
        }
        let server: serde_json::Value = serde_json::from_str(&self.call("GET", "/gameserver")?)?;
        let state = &server["status"]["state"];
        // Players who come with no allocation must keep the fleet from scaling this server away.
        if state == "Ready" && self.1.has_had_players.load(Relaxed) {
            self.call("POST", "/allocate")?;
        }
        self.1.allocated.store(state == "Allocated", Relaxed);
        Ok(())
    }

    /// In HTTP/1.0, whose answers are never chunked and end with the connection.
    fn call(&self, method: &str, path: &str) -> io::Result<String> {
        let mut stream = TcpStream::connect_timeout(&self.0, TIME_LIMIT)?;
        stream.set_read_timeout(Some(TIME_LIMIT))?;
        stream.set_write_timeout(Some(TIME_LIMIT))?;
        let body = if method == "POST" { "{}" } else { "" };
        let request = format!(
            "{method} {path} HTTP/1.0\r\nHost: {}\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.0,
            body.len()
        );
        stream.write_all(request.as_bytes())?;
        let mut response = String::new();
        stream.take(MAX_RESPONSE).read_to_string(&mut response)?;
        match (response.split(' ').nth(1), response.split_once("\r\n\r\n")) {
            (Some("200"), Some((_, body))) => Ok(body.to_owned()),
            _ => {
                let status = response.lines().next().unwrap_or_default();
                Err(io::Error::other(format!("{path} was answered with {status:?}")))
            }
        }
    }
}
