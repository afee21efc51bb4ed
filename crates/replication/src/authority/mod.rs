//! The server's side, with no socket and no clock.

mod audience;
mod inputs;
mod rewind;
mod tracker;
mod viewer;

use std::sync::Arc;

use engine_ecs::{Entity, World};
use engine_events::Events;
use engine_net::Channel;
use serde::Serialize;

pub(crate) use self::audience::Audience;
use self::inputs::{Inputs, Numbered};
use self::rewind::{MAX_LAG, Rewinder};
use self::tracker::Tracker;
use self::viewer::{Scene, Viewer, Workshop};
use crate::bits::{BitReader, BitWriter};
use crate::record::Pool;
use crate::roster::Change;
use crate::step::Side;
use crate::wire::{FIRST_TICK, MAX_NAME, kind};
use crate::{Controlled, Protocol, ReplicationError, Roster, SpawnedBy, Step};

struct Client {
    epoch: u8,
    /// In this process and tick, so that it neither predicts nor interpolates.
    direct: bool,
    budget: usize,
    lag: u64,
    inputs: Inputs,
    viewer: Viewer,
}

#[derive(Default)]
struct Seat {
    taken: bool,
    client: Option<Client>,
}

/// The server's side of replication as a plain value: messages in, messages out.
///
/// Each tick, [`receive`](Self::receive) what has arrived, call [`begin_tick`](Self::begin_tick),
/// run the game's rules, and call [`end_tick`](Self::end_tick). [`ServerModule`](crate::ServerModule)
/// does that with connections and the journal. Calls for a seat that the protocol lacks do nothing.
pub struct Authority {
    protocol: Arc<Protocol>,
    tick: u64,
    seats: Vec<Seat>,
    roster: Roster,
    changes: Vec<(u8, Change, String)>,
    audience: Audience,
    tracker: Tracker,
    rewinder: Rewinder,
    pool: Pool,
    shop: Workshop,
    message: BitWriter,
    controlled: Vec<(Entity, u8)>,
}

engine_core::opaque_debug!(Authority);

impl Authority {
    /// A server with every seat free. It makes room in `world` and `events` for what it adds.
    pub fn new(
        protocol: Protocol,
        world: &mut World,
        events: &mut Events,
    ) -> Result<Self, ReplicationError> {
        protocol.check()?;
        world.reserve::<(Controlled, SpawnedBy)>(protocol.entities);
        Roster::reserve_events(events);
        let (seats, protocol) = (usize::from(protocol.seats), Arc::new(protocol));
        Ok(Self {
            tick: FIRST_TICK,
            seats: (0..seats).map(|_| Seat::default()).collect(),
            roster: Roster::default(),
            changes: Vec::with_capacity(seats * 2),
            audience: Audience::new(protocol.clone(), FIRST_TICK),
            tracker: Tracker::new(&protocol),
            rewinder: Rewinder::new(&protocol),
            pool: Pool::new(protocol.entities * 3, protocol.numbers),
            shop: Workshop::new(&protocol),
            message: BitWriter::with_capacity(protocol.entities * 16 + protocol.budget * 2),
            controlled: Vec::with_capacity(seats * 8),
            protocol,
        })
    }

    /// Seats a client; in a seat that is taken, as its player's return. `epoch` must differ from
    /// the last one used on the same connection, so that stragglers of that match are ignored.
    pub fn join(&mut self, seat: u8, name: &str, epoch: u8) {
        self.admit(seat, name, epoch, false);
    }

    /// Seats a client that runs in this process, whose messages arrive within the tick. It gets a
    /// snapshot every tick with no budget, and shows it at once.
    pub fn join_direct(&mut self, seat: u8, name: &str) {
        self.admit(seat, name, 0, true);
    }

    fn admit(&mut self, seat: u8, name: &str, epoch: u8, direct: bool) {
        self.drop_out(seat);
        let Some(place) = self.seats.get_mut(usize::from(seat)) else { return };
        let change = if place.taken { Change::Returned } else { Change::Joined };
        let (inputs, viewer) = (Inputs::new(), Viewer::new(&self.protocol));
        let client = Client { epoch, direct, budget: usize::MAX, lag: 0, inputs, viewer };
        *place = Seat { taken: true, client: Some(client) };
        self.audience.welcome(seat, epoch, direct, &self.roster);
        self.changes.push((seat, change, name[..name.floor_char_boundary(MAX_NAME)].to_owned()));
    }

    /// Notes a broken connection. The seat and its entities stay.
    pub fn drop_out(&mut self, seat: u8) {
        if self.dismiss(seat) {
            self.changes.push((seat, Change::Dropped, String::new()));
        }
    }

    /// Frees a seat.
    pub fn leave(&mut self, seat: u8) {
        self.dismiss(seat);
        if let Some(place) = self.seats.get_mut(usize::from(seat)).filter(|place| place.taken) {
            place.taken = false;
            self.changes.push((seat, Change::Left, String::new()));
        }
    }

    fn dismiss(&mut self, seat: u8) -> bool {
        let client = self.seats.get_mut(usize::from(seat)).and_then(|place| place.client.take());
        let Some(client) = client else { return false };
        client.viewer.release(&mut self.pool);
        self.audience.dismiss(seat);
        true
    }

    /// Takes in a client's message. After an error, end that client's connection.
    pub fn receive(&mut self, seat: u8, message: &[u8]) -> Result<(), ReplicationError> {
        let Some(client) = client(&mut self.seats, seat) else { return Ok(()) };
        let from = &mut BitReader::new(message);
        if from.bits(8)? != kind::INPUT {
            return Err(ReplicationError::Malformed);
        }
        if from.bits(8)? != u64::from(client.epoch) {
            return Ok(());
        }
        let newest = from.bits(8)?;
        let missed = u64::from(from.number()?) | u64::from(from.number()?) << 32;
        client.viewer.acknowledge(newest, missed, &mut self.pool);
        client.inputs.read(from, self.tick)
    }

    /// Fires the events of those who came and went, and applies the players' input.
    pub fn begin_tick(
        &mut self,
        world: &mut World,
        events: &mut Events,
    ) -> Result<(), ReplicationError> {
        self.rewinder.record(&self.protocol, world, self.tick);
        self.tick += 1;
        self.audience.tick = self.tick;

        // One change a tick for each seat, so that the game has answered one before the next.
        let mut changed = 0_u64;
        let is_first = |entry: &mut (u8, Change, String)| {
            let before = changed;
            changed |= 1 << entry.0;
            changed != before
        };
        for (seat, change, name) in self.changes.extract_if(.., is_first) {
            if change == Change::Left {
                world.retain::<&Controlled>(|by| by.0 != seat);
            }
            self.audience.announce(seat, change, &name, |_| true);
            self.roster.apply(seat, change, name, events);
        }

        self.controlled.clear();
        self.controlled.extend(world.read::<(Entity, &Controlled)>().map(|(it, by)| (it, by.0)));
        for seat in 0..self.protocol.seats {
            let place = &mut self.seats[usize::from(seat)];
            let due = match &mut place.client {
                Some(client) => client.inputs.take(),
                None => [place.taken.then(Numbered::default), None],
            };
            due.iter().flatten().for_each(|next| self.apply(world, seat, next));
        }
        self.audience.failure.take().map_or(Ok(()), Err)
    }

    fn apply(&mut self, world: &mut World, seat: u8, next: &Numbered) {
        if let Some(client) = client(&mut self.seats, seat).filter(|client| !client.direct) {
            let lag = next.number.map_or(0, |_| self.tick.saturating_sub(next.view));
            client.lag = lag.min(MAX_LAG);
        }
        let mut spawned = 0;
        for &(entity, _) in self.controlled.iter().filter(|entry| entry.1 == seat) {
            let (audience, spawned) = (&mut self.audience, &mut spawned);
            let side = Side::Server { audience, input: next.number, spawned };
            (self.protocol.step)(&mut Step { world, entity, seat, side }, &next.input);
        }
    }

    /// Sends one of the protocol's events to every client.
    pub fn broadcast<E: Serialize + 'static>(&mut self, event: &E) -> Result<(), ReplicationError> {
        self.audience.tell(event, |_, _| true);
        self.audience.failure.take().map_or(Ok(()), Err)
    }

    /// Sends one of the protocol's events to one client.
    pub fn send_to<E: Serialize + 'static>(
        &mut self,
        seat: u8,
        event: &E,
    ) -> Result<(), ReplicationError> {
        self.audience.tell(event, |to, _| to == seat);
        self.audience.failure.take().map_or(Ok(()), Err)
    }

    /// Keeps one client's snapshots below the protocol's budget, as for a congested link.
    pub fn limit(&mut self, seat: u8, bytes: usize) {
        if let Some(client) = client(&mut self.seats, seat) {
            client.budget = bytes;
        }
    }

    /// Gives `send` each message that is due, with its seat and channel.
    pub fn end_tick(
        &mut self,
        world: &World,
        mut send: impl FnMut(u8, Channel, &[u8]),
    ) -> Result<(), ReplicationError> {
        let Self { protocol, tick, tracker, pool, shop, message, .. } = self;
        let (on_beat, mut sampled) = (tick.is_multiple_of(protocol.interval.into()), false);
        for (seat, place) in (0..).zip(&mut self.seats) {
            let Some(client) = place.client.as_mut().filter(|client| on_beat || client.direct)
            else {
                continue;
            };
            if !std::mem::replace(&mut sampled, true) {
                tracker.sample(protocol, world, *tick, pool)?;
                shop.clear(tracker.slots.len());
            }
            self.audience.drain(seat, |bytes| send(seat, Channel::Reliable, bytes));

            message.clear();
            message.bits(kind::SNAPSHOT, 8);
            message.bits(client.epoch.into(), 8);
            message.bits(*tick, 16);
            message.bits(client.inputs.applied, 16);
            message.number(client.inputs.take_fewest());
            let (input, budget) = match client.direct {
                true => (None, usize::MAX),
                false => (Some(client.inputs.applied), client.budget.min(protocol.budget)),
            };
            let scene = Scene { protocol, tracker, tick: *tick, seat, input, budget };
            client.viewer.write(&scene, shop, pool, message);
            send(seat, Channel::Latest, message.bytes());
        }
        Ok(())
    }

    /// Who is in the match, as of the last `begin_tick`.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// How many ticks behind the server this player's picture of others is; at most 30.
    pub fn lag(&self, seat: u8) -> u32 {
        let client = self.seats.get(usize::from(seat)).and_then(|place| place.client.as_ref());
        client.map_or(0, |client| client.lag as u32)
    }

    /// Runs `look` with the [lag-compensated](Protocol::lag_compensated) entities where this
    /// player saw them, and then puts them back. Those that are newer stay where they are.
    pub fn rewind<R>(
        &mut self,
        world: &mut World,
        seat: u8,
        look: impl FnOnce(&mut World) -> R,
    ) -> R {
        match self.lag(seat) {
            0 => look(world),
            lag => self.rewinder.visit(world, self.tick - u64::from(lag), look),
        }
    }

    /// How many more ticks must run for the next snapshot; at least one.
    pub(crate) fn ticks_to_snapshot(&self) -> u32 {
        self.protocol.interval - (self.tick % u64::from(self.protocol.interval)) as u32
    }

    pub(crate) fn protocol(&self) -> &Protocol {
        &self.protocol
    }
}

fn client(seats: &mut [Seat], seat: u8) -> Option<&mut Client> {
    seats.get_mut(usize::from(seat))?.client.as_mut()
}
