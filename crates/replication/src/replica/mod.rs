//! The client's side, with no socket and no clock.

mod clock;
mod news;
mod painter;
mod prediction;
mod scenery;
mod stream;

use std::any::{TypeId, type_name};

use engine_ecs::{Entity, Velocity, World};
use engine_events::Events;
use serde::Serialize;

use self::clock::{Pace, ViewClock};
use self::news::News;
use self::painter::Painter;
use self::prediction::Prediction;
use self::scenery::Scenery;
use self::stream::Stream;
use crate::bits::{BitReader, BitWriter};
use crate::input::Input;
use crate::record::Pool;
use crate::value::{EXACT, Sample, flatten};
use crate::wire::{MAX_NUMBERS, MAX_REPEATED_INPUTS, MAX_SEATS, VERSION, expand, kind};
use crate::{NetworkId, Predicted, Protocol, ReplicationError, Roster};

/// Inputs go out every second tick, which halves the packets that a server handles.
const INPUT_INTERVAL: u64 = 2;

/// How a client's replication is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReplicaStats {
    /// Snapshots that have arrived.
    pub snapshots: u64,
    /// Snapshots that showed the prediction to have been wrong.
    pub corrections: u64,
    /// Ticks by which the picture of others trails the snapshots as they arrive.
    pub delay: f32,
    /// Ticks by which the player's own entities lead the latest snapshot.
    pub lead: u32,
    /// The most players that were in the match at once.
    pub most_players: usize,
}

/// All that starts anew with a welcome.
struct Match {
    epoch: u8,
    seat: u8,
    /// Ticks between snapshots; 0 with a server in this process.
    interval: u32,
    /// Of the latest snapshot, or of the welcome.
    tick: u64,
    clock: Option<ViewClock>,
    pace: Pace,
    pool: Pool,
    stream: Stream,
    scenery: Scenery,
    prediction: Prediction,
    news: News,
}

/// The client's side of replication as a plain value: messages in, a world out.
///
/// Each tick, [`receive`](Self::receive) what has arrived, [`send_input`](Self::send_input), and
/// call [`tick`](Self::tick). [`ClientModule`](crate::ClientModule) does that with a connection
/// and the journal.
pub struct Replica {
    protocol: Protocol,
    current: Option<Box<Match>>,
    /// A match that is over, whose entities are still in the world.
    ended: Option<Box<Match>>,
    failed: bool,
    roster: Roster,
    stats: ReplicaStats,
    samples: Vec<Sample>,
    message: BitWriter,
}

engine_core::opaque_debug!(Replica);

impl Replica {
    /// A client that waits for a server's welcome. It makes room in `world` and `events`.
    pub fn new(
        protocol: Protocol,
        world: &mut World,
        events: &mut Events,
    ) -> Result<Self, ReplicationError> {
        protocol.check()?;
        world.reserve::<(NetworkId, Predicted, Velocity)>(protocol.entities);
        protocol.kinds.iter().for_each(|kind| (kind.with.reserve)(world, protocol.entities));
        protocol.events.iter().for_each(|kind| (kind.with.reserve)(events));
        Roster::reserve_events(events);
        Ok(Self {
            protocol,
            current: None,
            ended: None,
            failed: false,
            roster: Roster::default(),
            stats: ReplicaStats::default(),
            samples: Vec::with_capacity(MAX_NUMBERS),
            message: BitWriter::with_capacity(8192),
        })
    }

    /// Takes in a message from the server. After an error the world stands still until the next
    /// welcome, and the connection should be ended.
    pub fn receive(&mut self, message: &[u8]) -> Result<(), ReplicationError> {
        let from = &mut BitReader::new(message);
        let result = match (from.bits(8), self.current.as_mut().filter(|_| !self.failed)) {
            (Ok(kind::WELCOME), _) => self.read_welcome(from),
            (Ok(kind::SNAPSHOT), Some(game)) => {
                game.read_snapshot(&self.protocol, from).map(|new| {
                    self.stats.snapshots += u64::from(new);
                })
            }
            (Ok(kind::EVENTS), Some(game)) => game.news.read(&self.protocol, game.tick, from),
            (Ok(kind::SNAPSHOT | kind::EVENTS), None) => Ok(()),
            _ => Err(ReplicationError::Malformed),
        };
        self.failed |= result.is_err();
        result
    }

    fn read_welcome(&mut self, from: &mut BitReader) -> Result<(), ReplicationError> {
        if from.bits(8)? != VERSION {
            return Err(ReplicationError::Mismatch);
        }
        let (epoch, seat, interval) = (from.bits(8)? as u8, from.bits(8)? as u8, from.bits(8)?);
        let (protocol, fingerprint, tick) = (&self.protocol, from.bits(32)?, from.bits(48)?);
        if fingerprint != u64::from(protocol.fingerprint()) {
            return Err(ReplicationError::Mismatch);
        }
        if seat >= MAX_SEATS || interval > 3 {
            return Err(ReplicationError::Malformed);
        }
        let pool = Pool::new(protocol.entities * 3, protocol.numbers);
        let game = Match {
            epoch,
            seat,
            interval: interval as u32,
            tick,
            clock: None,
            pace: Pace::default(),
            stream: Stream::new(protocol, &pool),
            pool,
            scenery: Scenery::new(protocol),
            prediction: Prediction::new(protocol, seat, interval == 0),
            news: News::new(),
        };
        // With one still to be cleared away, the one in between has never been shown.
        let previous = self.current.replace(Box::new(game));
        self.ended = self.ended.take().or(previous);
        (self.failed, self.roster) = (false, Roster::default());
        Ok(())
    }

    /// Takes this tick's input, and gives the message for [`Channel::Latest`](engine_net::Channel)
    /// if one is due.
    pub fn send_input<I: Serialize + 'static>(
        &mut self,
        input: &I,
    ) -> Result<Option<&[u8]>, ReplicationError> {
        let input = self.encode(input)?;
        Ok(self.send_encoded(input))
    }

    pub(crate) fn encode<I: Serialize + 'static>(
        &mut self,
        input: &I,
    ) -> Result<Input, ReplicationError> {
        let (id, declared) = self.protocol.input;
        if TypeId::of::<I>() != id {
            let mistake = format!("its input is `{declared}`, not `{}`", type_name::<I>());
            return Err(ReplicationError::Protocol(mistake));
        }
        let unfit = |reason: &'static str| ReplicationError::Value { name: declared, reason };
        self.samples.clear();
        flatten(input, &EXACT, &mut self.samples).map_err(|error| unfit(error.0))?;
        Input::new(self.samples.iter().map(|sample| sample.rounded()))
            .ok_or(unfit("an input holds at most 32 numbers"))
    }

    pub(crate) fn send_encoded(&mut self, input: Input) -> Option<&[u8]> {
        let game = self.current.as_mut().filter(|_| !self.failed)?;
        let (view, prediction) = (game.clock.as_ref()?.view, &mut game.prediction);
        prediction.push(input);
        if game.interval > 0 && !prediction.newest.is_multiple_of(INPUT_INTERVAL) {
            return None;
        }
        let out = &mut self.message;
        out.clear();
        out.bits(kind::INPUT, 8);
        out.bits(game.epoch.into(), 8);
        game.stream.acknowledge(out);
        out.bits(prediction.newest, 16);
        // The picture that this input goes with is a tick on from the last.
        out.bits((view + 1.5) as u64, 16);
        let count = prediction.pending.len().min(MAX_REPEATED_INPUTS);
        out.number(count as u32);
        let mut previous = &Input::default();
        for input in prediction.pending.range(prediction.pending.len() - count..) {
            input.write(previous, out);
            previous = input;
        }
        Some(out.bytes())
    }

    /// Moves the world on by a tick, and fires the events that are due.
    pub fn tick(&mut self, world: &mut World, events: &mut Events) -> Result<(), ReplicationError> {
        let painter = Painter::new(&self.protocol);
        if let Some(ended) = self.ended.take() {
            ended.scenery.clear(world, &painter);
            ended.prediction.clear(world);
        }
        let Some(game) = self.current.as_mut().filter(|_| !self.failed) else { return Ok(()) };
        let Match { clock: Some(clock), pool, scenery, prediction, news, .. } = &mut **game else {
            return Ok(());
        };
        clock.advance();
        scenery.catch_up(world, clock.view, pool);
        prediction.spawn_and_despawn(world);
        scenery.show(world, clock.view, &painter, prediction, pool);
        prediction.advance((world, events), &painter, scenery, pool)?;
        let resolve = |theirs: Entity| scenery.resolve(theirs, prediction, pool);
        news.fire(&self.protocol, clock.view, (&mut self.roster, events), &resolve);

        self.stats.corrections += std::mem::take(&mut prediction.corrections);
        self.stats.delay = clock.delay as f32;
        self.stats.lead = prediction.pending.len() as u32;
        self.stats.most_players = self.stats.most_players.max(self.roster.len());
        Ok(())
    }

    /// This player's seat, from the server's welcome on.
    pub fn seat(&self) -> Option<u8> {
        self.current.as_ref().map(|game| game.seat)
    }

    /// Who is in the match.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// This client's copy of a replicated entity.
    pub fn entity(&self, id: NetworkId) -> Option<Entity> {
        let game = self.current.as_ref()?;
        let found = game.scenery.resolve(id.on_server(), &game.prediction, &game.pool);
        (found != Entity::NONE).then_some(found)
    }

    /// How much faster than its own clock the client should tick to keep in step with the server:
    /// from 0.95 to 1.05.
    pub fn pace(&self) -> f32 {
        self.current.as_ref().map_or(1.0, |game| game.pace.factor())
    }

    /// Figures for a network graph or a report.
    pub fn stats(&self) -> ReplicaStats {
        self.stats
    }
}

impl Match {
    /// False for one that says nothing of this match's world.
    fn read_snapshot(
        &mut self,
        protocol: &Protocol,
        from: &mut BitReader,
    ) -> Result<bool, ReplicationError> {
        if from.bits(8)? != u64::from(self.epoch) {
            return Ok(false);
        }
        let tick = expand(from.bits(16)?, self.tick);
        let input = expand(from.bits(16)?, self.prediction.newest);
        let waiting = from.number()? as usize;
        if tick <= self.tick && self.clock.is_some() || self.scenery.is_overrun() {
            return Err(ReplicationError::Malformed);
        }
        self.tick = tick;
        let clock = self.clock.get_or_insert_with(|| ViewClock::new(tick, self.interval));
        let Some((frame, updates)) =
            self.stream.read(protocol, (tick, input), from, &mut self.pool)?
        else {
            return Ok(false);
        };
        for update in updates {
            self.scenery.queue(update, &mut self.pool);
            self.prediction.note(update, &mut self.pool)?;
        }
        self.scenery.finish(frame);
        self.prediction.confirm(tick, input, &mut self.pool);
        clock.heard(tick);
        if self.interval > 0 && input > crate::wire::FIRST_INPUT {
            self.pace.heard(waiting, self.interval);
        }
        Ok(true)
    }
}
