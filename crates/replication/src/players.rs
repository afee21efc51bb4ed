//! The server's service: seats, their connections, and the authority behind them.

use std::time::Duration;

use engine_core::{Result, Service, Time};
use engine_ecs::World;
use engine_net::{Channel, Connection, DisconnectReason, Server};
use serde::Serialize;

use crate::mail::Mail;
use crate::{Authority, LOBBY_KINDS, ReplicationError, Roster};

/// What an arrival is. Recordings hold these numbers.
pub(crate) mod tag {
    pub(crate) const MESSAGE: u8 = 0;
    /// The epoch, then the name.
    pub(crate) const JOIN: u8 = 1;
    pub(crate) const JOIN_DIRECT: u8 = 2;
    pub(crate) const DROP: u8 = 3;
    pub(crate) const LEAVE: u8 = 4;
}

/// Ticks of silence after which a player may take the seat over from another connection.
const SILENCE: u64 = Time::RATE as u64;
/// Each input message repeats those before it, so more in a tick say nothing new.
const MAX_MESSAGES_A_TICK: usize = 16;
const MAX_INPUT_MESSAGE: usize = 8192;
/// Bytes of lobby messages that may wait; the sender of more is dropped.
pub(crate) const MAX_LOBBY: usize = 1 << 20;

enum Seat {
    Free,
    /// The host's own.
    Direct,
    Connected {
        key: u64,
        connection: Connection,
        heard: u64,
    },
    Held {
        key: u64,
        until: u64,
    },
}

/// The players of the match that this runtime serves. [`ServerModule`](crate::ServerModule)
/// provides it.
///
/// The rules may use [`roster`](Self::roster), [`lag`](Self::lag), [`rewind`](Self::rewind) and
/// [`send_to`](Self::send_to). The rest is outside the simulation, and empty in a replay.
pub struct Players {
    pub(crate) authority: Authority,
    seats: Vec<Seat>,
    pub(crate) arrivals: Mail,
    pub(crate) for_host: Mail,
    lobby: Mail,
    pub(crate) listener: Option<Server>,
    pub(crate) given_time: Option<Duration>,
    now: Duration,
    ticks: u64,
    /// Whether the host's client gathers the arrivals, for its own journal.
    pub(crate) hosted: bool,
    /// Whether a tick has run whose messages have not gone out.
    pub(crate) unsent: bool,
}

engine_core::opaque_debug!(Players);

impl Service for Players {}

impl Players {
    pub(crate) fn new(authority: Authority) -> Self {
        Self {
            seats: (0..authority.protocol().seats).map(|_| Seat::Free).collect(),
            authority,
            arrivals: Mail::with_capacity(16 * 1024),
            for_host: Mail::default(),
            lobby: Mail::with_capacity(1024),
            listener: None,
            given_time: None,
            now: Duration::ZERO,
            ticks: 0,
            hosted: false,
            unsent: false,
        }
    }

    /// Who is in the match.
    pub fn roster(&self) -> &Roster {
        self.authority.roster()
    }

    /// See [`Authority::lag`].
    pub fn lag(&self, seat: u8) -> u32 {
        self.authority.lag(seat)
    }

    /// See [`Authority::rewind`].
    pub fn rewind<R>(
        &mut self,
        world: &mut World,
        seat: u8,
        look: impl FnOnce(&mut World) -> R,
    ) -> R {
        self.authority.rewind(world, seat, look)
    }

    /// Sends one of the protocol's events to one player alone.
    pub fn send_to<E: Serialize + 'static>(&mut self, seat: u8, event: &E) -> Result {
        Ok(self.authority.send_to(seat, event)?)
    }

    /// Sets the clock for the connections, for an owner that has polled them by its own. Once it
    /// is set, set it before every frame.
    pub fn set_time(&mut self, now: Duration) {
        self.given_time = Some(now);
    }

    /// What [`join`](Self::join) knows a player by: the name and the login's data.
    #[doc(hidden)]
    pub fn key_of(connection: &Connection) -> u64 {
        engine_core::digest(&(connection.peer().name(), connection.peer().data()))
    }

    /// Seats a client at the next tick, and gives the seat. A full match gives the connection back.
    pub fn join(&mut self, connection: Connection) -> std::result::Result<u8, Connection> {
        let key = Self::key_of(&connection);
        self.join_as(connection, key)
    }

    /// The same, for a player known by `key`, who gets back a seat that [is held](Self::holds).
    pub(crate) fn join_as(
        &mut self,
        mut connection: Connection,
        key: u64,
    ) -> std::result::Result<u8, Connection> {
        let free = || self.seats.iter().position(|seat| matches!(seat, Seat::Free));
        let Some(seat) = self.held_for(key).or_else(free) else { return Err(connection) };
        let mut arrival = vec![connection.next_epoch()];
        arrival.extend(connection.peer().name().bytes());
        self.arrivals.push(tag::JOIN, seat as u8, &arrival);
        self.seats[seat] = Seat::Connected { key, connection, heard: self.ticks };
        Ok(seat as u8)
    }

    pub(crate) fn seat_host(&mut self) {
        self.seats[0] = Seat::Direct;
        self.for_host = Mail::with_capacity(64 * 1024);
        self.hosted = true;
    }

    fn held_for(&self, wanted: u64) -> Option<usize> {
        self.seats.iter().position(|seat| match *seat {
            Seat::Held { key, .. } => key == wanted,
            Seat::Connected { key, heard, .. } => key == wanted && self.ticks > heard + SILENCE,
            Seat::Free | Seat::Direct => false,
        })
    }

    /// Whether this player has a seat whose connection broke, or has been silent for a second.
    pub fn holds(&self, key: u64) -> bool {
        self.held_for(key).is_some()
    }

    /// Whether a seat is free.
    pub fn has_room(&self) -> bool {
        self.occupied() < self.seats.len()
    }

    /// How many seats are taken, held ones included.
    pub fn occupied(&self) -> usize {
        self.seats.iter().filter(|seat| !matches!(seat, Seat::Free)).count()
    }

    /// How many players are there.
    pub fn connected(&self) -> usize {
        self.seats.iter().filter(|seat| !matches!(seat, Seat::Free | Seat::Held { .. })).count()
    }

    /// Frees a seat, held or not, as if its player had left, and gives back its connection.
    pub fn release(&mut self, seat: u8) -> Option<Connection> {
        let place = self.seats.get_mut(usize::from(seat));
        let place = place.filter(|place| !matches!(place, Seat::Free | Seat::Direct))?;
        self.arrivals.push(tag::LEAVE, seat, &[]);
        match std::mem::replace(place, Seat::Free) {
            Seat::Connected { connection, .. } => Some(connection),
            _ => None,
        }
    }

    /// A player's connection: to read its figures, send lobby messages, or close it.
    pub fn connection(&mut self, seat: u8) -> Option<&mut Connection> {
        match self.seats.get_mut(usize::from(seat))? {
            Seat::Connected { connection, .. } => Some(connection),
            _ => None,
        }
    }

    /// The next message that starts with [`LOBBY_KINDS`] or more, and its sender's seat.
    pub fn receive(&mut self) -> Option<(u8, &[u8])> {
        self.lobby.pop().map(|(_, seat, message)| (seat, message))
    }

    /// The server that lets players in, if this match has its own.
    pub fn listener(&self) -> Option<&Server> {
        self.listener.as_ref()
    }

    /// Lets the connections take their packets between ticks, which keeps their round trips true.
    pub(crate) fn poll(&mut self, now: Duration) {
        for place in &mut self.seats {
            if let Seat::Connected { connection, .. } = place {
                connection.poll(now);
            }
        }
    }

    /// Takes what the connections have for this tick.
    pub(crate) fn gather(&mut self, now: Duration) {
        self.now = self.given_time.unwrap_or(now);
        self.ticks += 1;
        for (seat, place) in (0..).zip(&mut self.seats) {
            if let Seat::Connected { key, connection, heard } = place {
                connection.poll(self.now);
                if sort(connection, seat, &mut self.arrivals, &mut self.lobby) {
                    *heard = self.ticks;
                }
                use DisconnectReason::{TimedOut, TooSlow};
                let Some(reason) = connection.disconnect_reason() else { continue };
                let mut until = self.ticks;
                if matches!(reason, TimedOut | TooSlow) {
                    self.arrivals.push(tag::DROP, seat, &[]);
                    until += self.authority.protocol().hold_ticks;
                }
                *place = Seat::Held { key: *key, until };
            }
            if matches!(*place, Seat::Held { until, .. } if until <= self.ticks) {
                self.arrivals.push(tag::LEAVE, seat, &[]);
                *place = Seat::Free;
            }
        }
        while let Some(connection) = self.listener.as_mut().and_then(Server::accept) {
            if let Err(mut refused) = self.join(connection) {
                refused.close(DisconnectReason::ServerFull);
            }
        }
    }

    /// Hands the arrivals to the authority.
    pub(crate) fn admit(&mut self) {
        while let Some((tag, seat, bytes)) = self.arrivals.pop() {
            let authority = &mut self.authority;
            match (tag, bytes) {
                (tag::MESSAGE, _) => {
                    if authority.receive(seat, bytes).is_err()
                        && let Some(connection) = self.connection(seat)
                    {
                        connection.close(DisconnectReason::ProtocolError);
                    }
                }
                (tag::JOIN, [epoch, name @ ..]) => {
                    authority.join(seat, &String::from_utf8_lossy(name), *epoch);
                }
                (tag::JOIN_DIRECT, _) => {
                    authority.join_direct(seat, &String::from_utf8_lossy(bytes))
                }
                (tag::DROP, _) => authority.drop_out(seat),
                _ => authority.leave(seat),
            }
        }
    }

    /// Sends the last tick's messages, if they have not gone yet.
    pub(crate) fn send(&mut self, world: &World) -> std::result::Result<(), ReplicationError> {
        if !std::mem::take(&mut self.unsent) {
            return Ok(());
        }
        self.authority.end_tick(world, |seat, channel, message| {
            match &mut self.seats[usize::from(seat)] {
                Seat::Direct => self.for_host.push(tag::MESSAGE, seat, message),
                // A snapshot that cannot go counts as lost; anything worse closes the connection.
                Seat::Connected { connection, .. } => drop(connection.send(channel, message)),
                Seat::Free | Seat::Held { .. } => {}
            }
        })?;
        let rate = Time::RATE / self.authority.protocol().interval;
        for (seat, place) in (0..).zip(&mut self.seats) {
            if let Seat::Connected { connection, .. } = place {
                connection.flush(self.now);
                // The rest is for headers, events and repeats.
                let share = connection.stats().send_limit / rate * 2 / 3;
                self.authority.limit(seat, share as usize);
            }
        }
        Ok(())
    }

    pub(crate) fn stop(&mut self) {
        for seat in 0..self.seats.len() as u8 {
            if let Some(connection) = self.connection(seat) {
                connection.close(DisconnectReason::ServerStopped);
            }
        }
    }
}

/// Sorts a connection's messages, and says whether any was input.
fn sort(connection: &mut Connection, seat: u8, arrivals: &mut Mail, lobby: &mut Mail) -> bool {
    let (mut inputs, mut verdict) = (0, None);
    while let Some(message) = connection.receive() {
        let bytes = message.bytes();
        if bytes.first().is_some_and(|&kind| kind >= LOBBY_KINDS) {
            match lobby.len() + bytes.len() > MAX_LOBBY {
                true => verdict = Some(DisconnectReason::Flooding),
                false => lobby.push(tag::MESSAGE, seat, bytes),
            }
        } else if message.channel() != Channel::Latest || bytes.len() > MAX_INPUT_MESSAGE {
            verdict = Some(DisconnectReason::ProtocolError);
        } else if inputs < MAX_MESSAGES_A_TICK {
            inputs += 1;
            arrivals.push(tag::MESSAGE, seat, bytes);
        }
    }
    if let Some(reason) = verdict {
        connection.close(reason);
    }
    inputs > 0
}
