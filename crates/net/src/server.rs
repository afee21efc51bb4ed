//! Taking in clients.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};

use crate::login::{Check, Gate};
use crate::socket::hub::Listening;
use crate::{
    Connection, DisconnectReason, Fingerprint, GameVersion, Login, NetConfig, NetError, Peer,
};

/// Logs clients in, and hands each to the game as a [`Connection`].
///
/// Dropping it sends what its connections have flushed, tells every client on a socket
/// [`DisconnectReason::ServerStopped`], and frees the port.
pub struct Server {
    // Before `arrivals`, so that clients who were never accepted hear the right reason.
    listening: Option<Listening>,
    arrivals: Receiver<Connection>,
    door: Arc<Door>,
}

/// What a server shares with its threads and connectors.
pub(crate) struct Door {
    pub(crate) gate: Gate,
    pub(crate) config: NetConfig,
    arrivals: SyncSender<Connection>,
    pub(crate) counters: Counters,
}

#[derive(Default)]
pub(crate) struct Counters {
    pub(crate) connections: AtomicU64,
    pub(crate) pending_logins: AtomicU64,
    pub(crate) failed_logins: AtomicU64,
    pub(crate) junk_datagrams: AtomicU64,
    local_logins: AtomicU64,
}

impl Door {
    pub(crate) fn hand_over(&self, connection: Connection) {
        match self.arrivals.try_send(connection) {
            Ok(()) => {}
            Err(TrySendError::Full(mut late)) => late.close(DisconnectReason::ServerFull),
            Err(TrySendError::Disconnected(mut late)) => {
                late.close(DisconnectReason::ServerStopped)
            }
        }
    }
}

/// Figures of a server's sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ServerStats {
    /// Clients that hold a place now.
    pub connections: u64,
    /// Logins in progress.
    pub pending_logins: u64,
    /// Logins that were refused, turned away or broken off, since the start.
    pub failed_logins: u64,
    /// Datagrams that were foreign, altered, repeated or too late, since the start.
    pub junk_datagrams: u64,
}

/// Sets a [`Server`] up.
#[must_use]
pub struct ServerBuilder {
    game: GameVersion,
    config: NetConfig,
    check: Option<Check>,
}

engine_core::opaque_debug!(ServerBuilder);

impl ServerBuilder {
    /// Adds the game's own check, run after version, password and name. The client is shown the
    /// error's text. Each login over a socket has a thread of its own, so the check may block.
    pub fn check(
        self,
        check: impl Fn(&Peer) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { check: Some(Box::new(check)), ..self }
    }

    /// Listens on `net.listen` with TCP and UDP, and logs the certificate's fingerprint.
    pub fn bind(self) -> Result<Server, NetError> {
        self.config.validate_for_sockets()?;
        let mut server = self.in_memory();
        server.listening = Some(Listening::start(server.door.clone())?);
        Ok(server)
    }

    /// A server with no socket or thread, reached only through [`Server::connector`].
    pub fn in_memory(self) -> Server {
        let Self { game, config, check } = self;
        let (sender, arrivals) = sync_channel(config.max_connections.clamp(1, 100_000));
        let gate = Gate::new(game, config.password.clone(), check);
        let door = Door { gate, config, arrivals: sender, counters: Counters::default() };
        Server { listening: None, arrivals, door: Arc::new(door) }
    }
}

impl Server {
    /// Begins a server for this game.
    pub fn builder(game: GameVersion, config: &NetConfig) -> ServerBuilder {
        ServerBuilder { game, config: config.clone(), check: None }
    }

    /// The next client that has logged in. It never waits.
    pub fn accept(&mut self) -> Option<Connection> {
        self.arrivals.try_recv().ok()
    }

    /// The address and port in use; `None` in memory.
    pub fn local_addr(&self) -> Option<SocketAddr> {
        self.listening.as_ref().map(|listening| listening.address)
    }

    /// What clients pin; `None` in memory.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.listening.as_ref().map(|listening| listening.fingerprint)
    }

    /// While false, logins are refused with [`DisconnectReason::ServerStopped`]; connections go on.
    pub fn set_accepting(&self, accepting: bool) {
        self.door.gate.accepting.store(accepting, Ordering::Relaxed);
    }

    /// How its sockets are doing.
    pub fn stats(&self) -> ServerStats {
        let counters = &self.door.counters;
        ServerStats {
            connections: counters.connections.load(Ordering::Relaxed),
            pending_logins: counters.pending_logins.load(Ordering::Relaxed),
            failed_logins: counters.failed_logins.load(Ordering::Relaxed),
            junk_datagrams: counters.junk_datagrams.load(Ordering::Relaxed),
        }
    }

    /// A way in for clients in this process: the host, a single player, a test.
    pub fn connector(&self) -> Connector {
        Connector(self.door.clone())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.set_accepting(false);
        self.listening = None;
        while let Some(mut waiting) = self.accept() {
            waiting.close(DisconnectReason::ServerStopped);
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.local_addr()).finish_non_exhaustive()
    }
}

/// Connects clients to a server in the same process, from any thread.
#[derive(Clone)]
pub struct Connector(Arc<Door>);

impl Connector {
    /// Logs in by the server's rules, on this thread, and joins the two ends in memory through the
    /// server's `net.link`. Such clients do not count against the limits on connections.
    pub fn connect(&self, mut login: Login) -> Connection {
        let Door { gate, config, counters, .. } = &*self.0;
        login.password = login.password.or_else(|| config.password.clone());
        match login.encode().and_then(|request| gate.judge(&request, None)) {
            Ok(peer) => {
                let link =
                    config.link.reseeded(counters.local_logins.fetch_add(1, Ordering::Relaxed));
                let (client, server) = Connection::in_memory(config, link, peer);
                self.0.hand_over(server);
                client
            }
            Err(reason) => Connection::failed(reason),
        }
    }
}

impl fmt::Debug for Connector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connector").finish_non_exhaustive()
    }
}
