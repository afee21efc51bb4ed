//! Reliable messages on their way to the clients.

use std::any::{TypeId, type_name};
use std::sync::Arc;

use serde::Serialize;

use crate::bits::BitWriter;
use crate::mail::Mail;
use crate::roster::Change;
use crate::value::{Sample, flatten};
use crate::wire::{MAX_NUMBERS, VERSION, kind};
use crate::{Protocol, ReplicationError, Roster};

/// Events are gathered into messages of about this many bits.
const BATCH: usize = 800 * 8;

struct Outbox {
    direct: bool,
    finished: Mail,
    open: BitWriter,
    /// Of the last event in `open`.
    tick: u64,
}

impl Outbox {
    fn push(&mut self, tick: u64, kind: usize, numbers: &[Sample]) {
        if self.open.len() == 0 {
            self.open.bits(kind::EVENTS, 8);
            self.open.bits(tick, 16);
            self.tick = tick;
        }
        self.open.flag(true);
        self.open.number((tick - std::mem::replace(&mut self.tick, tick)) as u32);
        self.open.number(kind as u32);
        self.open.number(numbers.len() as u32);
        numbers.iter().for_each(|sample| self.open.signed(sample.rounded()));
        if self.open.len() > BATCH {
            self.seal();
        }
    }

    fn seal(&mut self) {
        if self.open.len() > 0 {
            self.open.flag(false);
            self.finished.push(0, 0, self.open.bytes());
            self.open.clear();
        }
    }
}

pub(crate) struct Audience {
    protocol: Arc<Protocol>,
    outboxes: Vec<Option<Outbox>>,
    samples: Vec<Sample>,
    pub(super) tick: u64,
    pub(super) failure: Option<ReplicationError>,
}

impl Audience {
    pub(super) fn new(protocol: Arc<Protocol>, tick: u64) -> Self {
        let outboxes = (0..protocol.seats).map(|_| None).collect();
        Self { protocol, outboxes, samples: Vec::with_capacity(MAX_NUMBERS), tick, failure: None }
    }

    pub(super) fn welcome(&mut self, seat: u8, epoch: u8, direct: bool, roster: &Roster) {
        let mut out = BitWriter::with_capacity(2048);
        let interval = if direct { 0 } else { self.protocol.interval };
        for byte in [kind::WELCOME, VERSION, epoch.into(), seat.into(), interval.into()] {
            out.bits(byte, 8);
        }
        out.bits(self.protocol.fingerprint().into(), 32);
        out.bits(self.tick, 48);
        let mut finished = Mail::with_capacity(4096);
        finished.push(0, 0, out.bytes());
        out.clear();
        self.outboxes[usize::from(seat)] = Some(Outbox { direct, finished, open: out, tick: 0 });
        for (other, player) in roster.iter().filter(|entry| entry.0 != seat) {
            self.announce(other, Change::Joined, player.name(), |to| to == seat);
            if !player.is_present() {
                self.announce(other, Change::Dropped, "", |to| to == seat);
            }
        }
    }

    pub(super) fn dismiss(&mut self, seat: u8) {
        self.outboxes[usize::from(seat)] = None;
    }

    pub(super) fn announce(
        &mut self,
        seat: u8,
        change: Change,
        name: &str,
        to: impl Fn(u8) -> bool,
    ) {
        let numbers = [seat, change as u8].into_iter().chain(name.bytes());
        self.samples.clear();
        self.samples.extend(numbers.map(|byte| Sample::shape(byte.into())));
        self.post(0, |seat, _| to(seat));
    }

    /// `to` is asked with each seat, and whether its client is in this process.
    pub(crate) fn tell<E: Serialize + 'static>(
        &mut self,
        event: &E,
        to: impl Fn(u8, bool) -> bool,
    ) {
        let kinds = &self.protocol.events;
        let Some(index) = kinds.iter().position(|kind| kind.id == TypeId::of::<E>()) else {
            let mistake = format!("declare `{}` with `Protocol::event`", type_name::<E>());
            self.failure = Some(ReplicationError::Protocol(mistake));
            return;
        };
        self.samples.clear();
        match flatten(event, &kinds[index].precision, &mut self.samples) {
            Ok(()) => self.post(index + 1, to),
            Err(unfit) => {
                self.failure =
                    Some(ReplicationError::Value { name: kinds[index].name, reason: unfit.0 });
            }
        }
    }

    fn post(&mut self, kind: usize, to: impl Fn(u8, bool) -> bool) {
        for (seat, outbox) in (0..).zip(&mut self.outboxes) {
            if let Some(outbox) = outbox.as_mut().filter(|outbox| to(seat, outbox.direct)) {
                outbox.push(self.tick, kind, &self.samples);
            }
        }
    }

    pub(super) fn drain(&mut self, seat: u8, mut send: impl FnMut(&[u8])) {
        if let Some(outbox) = &mut self.outboxes[usize::from(seat)] {
            outbox.seal();
            while let Some((_, _, message)) = outbox.finished.pop() {
                send(message);
            }
        }
    }
}
