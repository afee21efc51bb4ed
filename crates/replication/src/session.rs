//! The client's service: its replica, and its way to the server.

use std::time::Duration;

use engine_core::{Journal, Result, Runtime, Service, StateHash};
use engine_ecs::{Entity, World};
use engine_events::Events;
use engine_net::{Channel, Connection, DisconnectReason};

use crate::input::Input;
use crate::mail::Mail;
use crate::players::{MAX_LOBBY, tag};
use crate::{LOBBY_KINDS, NetworkId, Replica, ReplicaStats, ReplicationCx, Roster};

/// The connection to the server has ended, or never began. The world stays as it was last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionEnded {
    /// A sentence for the player.
    pub reason: String,
}

/// The server in this process.
pub(crate) struct Host {
    pub(crate) runtime: Runtime,
    /// Until the first tick has seated the player.
    pub(crate) name: Option<String>,
    pub(crate) hash: u64,
}

/// This player's part in a match. [`ClientModule`](crate::ClientModule) provides it.
///
/// The connection is outside the simulation, and absent in a replay.
pub struct Session {
    pub(crate) replica: Replica,
    pub(crate) host: Option<Host>,
    connection: Option<Connection>,
    /// Whether the connection's end has been told.
    ended: bool,
    arrivals: Mail,
    lobby: Mail,
    given_time: Option<Duration>,
}

engine_core::opaque_debug!(Session);

impl Service for Session {
    fn state(&self, state: &mut StateHash) {
        if let Some(host) = &self.host {
            state.add_digest("server", host.hash);
        }
    }
}

impl Session {
    pub(crate) fn new(replica: Replica) -> Self {
        Self {
            replica,
            host: None,
            connection: None,
            ended: false,
            arrivals: Mail::with_capacity(64 * 1024),
            lobby: Mail::with_capacity(1024),
            given_time: None,
        }
    }

    /// This player's seat, once the server has given one.
    pub fn seat(&self) -> Option<u8> {
        self.replica.seat()
    }

    /// Who is in the match.
    pub fn roster(&self) -> &Roster {
        self.replica.roster()
    }

    /// This client's copy of a replicated entity.
    pub fn entity(&self, id: NetworkId) -> Option<Entity> {
        self.replica.entity(id)
    }

    /// Figures for a network graph. Those of the link are the [`connection`](Self::connection)'s.
    pub fn stats(&self) -> ReplicaStats {
        self.replica.stats()
    }

    /// The connection to a server elsewhere, open or not.
    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref()
    }

    /// The same, to send lobby messages or to close it.
    pub fn connection_mut(&mut self) -> Option<&mut Connection> {
        self.connection.as_mut()
    }

    /// Plays over this connection from now on, as after a reconnect. The world is replaced when
    /// its server's welcome arrives.
    pub fn attach(&mut self, connection: Connection) {
        (self.connection, self.ended) = (Some(connection), false);
    }

    /// Takes the connection back, as for a lobby.
    pub fn detach(&mut self) -> Option<Connection> {
        self.connection.take()
    }

    /// The next message that starts with [`LOBBY_KINDS`] or more.
    pub fn receive(&mut self) -> Option<&[u8]> {
        self.lobby.pop().map(|(_, _, message)| message)
    }

    /// Sets the clock for the connection, for an owner that has polled it by its own. Once it is
    /// set, set it before every frame.
    pub fn set_time(&mut self, now: Duration) {
        self.given_time = Some(now);
    }

    /// The server, if it runs in this process.
    pub fn server(&self) -> Option<&Runtime> {
        self.host.as_ref().map(|host| &host.runtime)
    }

    /// The same, to change it. A replay follows only changes that are made in a tick.
    pub fn server_mut(&mut self) -> Option<&mut Runtime> {
        self.host.as_mut().map(|host| &mut host.runtime)
    }

    pub(crate) fn tick(
        &mut self,
        input: Input,
        now: Duration,
        (world, events, journal): (&mut World, &mut Events, &mut Journal),
    ) -> Result {
        let now = self.given_time.unwrap_or(now);
        match &mut self.host {
            Some(host) => host.tick(&mut self.replica, input, now, journal)?,
            None => self.exchange(input, now, events, journal),
        }
        Ok(self.replica.tick(world, events)?)
    }

    fn exchange(
        &mut self,
        input: Input,
        now: Duration,
        events: &mut Events,
        journal: &mut Journal,
    ) {
        self.gather(now);
        self.arrivals.pass_through(journal);
        while let Some((tag, _, bytes)) = self.arrivals.pop() {
            if tag != tag::MESSAGE {
                events.fire(SessionEnded { reason: String::from_utf8_lossy(bytes).into_owned() });
            } else if let Err(error) = self.replica.receive(bytes) {
                events.fire(SessionEnded { reason: error.to_string() });
                self.ended = true;
                if let Some(connection) = &mut self.connection {
                    connection.close(DisconnectReason::ProtocolError);
                }
                while self.arrivals.pop().is_some() {}
            }
        }
        let message = self.replica.send_encoded(input);
        if let Some(connection) = &mut self.connection {
            if let Some(message) = message {
                // The next poll tells of a connection that has closed.
                let _ = connection.send(Channel::Latest, message);
            }
            connection.flush(now);
        }
    }

    fn gather(&mut self, now: Duration) {
        let Some(connection) = self.connection.as_mut().filter(|_| !self.ended) else { return };
        connection.poll(now);
        while let Some(message) = connection.receive() {
            let bytes = message.bytes();
            if bytes.first().is_none_or(|&kind| kind < LOBBY_KINDS) {
                self.arrivals.push(tag::MESSAGE, 0, bytes);
            } else if self.lobby.len() + bytes.len() <= MAX_LOBBY {
                self.lobby.push(tag::MESSAGE, 0, bytes);
            } else {
                connection.close(DisconnectReason::TooSlow);
            }
        }
        if let Some(reason) = connection.disconnect_reason() {
            self.arrivals.push(tag::LEAVE, 0, reason.to_string().as_bytes());
            self.ended = true;
        }
    }
}

impl Host {
    /// The server runs again in a replay, so only its guests' arrivals are recorded.
    fn tick(
        &mut self,
        replica: &mut Replica,
        input: Input,
        now: Duration,
        journal: &mut Journal,
    ) -> Result {
        let players = self.runtime.cx_mut().players_mut();
        players.gather(now);
        players.arrivals.pass_through(journal);
        if let Some(name) = self.name.take() {
            players.arrivals.push(tag::JOIN_DIRECT, 0, name.as_bytes());
        }
        if let Some(message) = replica.send_encoded(input) {
            players.arrivals.push(tag::MESSAGE, 0, message);
        }
        self.runtime.step()?;
        self.hash = self.runtime.state_hash();
        while let Some((_, _, message)) = self.runtime.cx_mut().players_mut().for_host.pop() {
            replica.receive(message)?;
        }
        Ok(())
    }
}
