//! One client's snapshots: what it has, what it lacks, and what fits.

use super::tracker::{Tracked, Tracker};
use crate::Protocol;
use crate::baseline::{Baseline, Frame, Log, Update};
use crate::bits::BitWriter;
use crate::delta::{self, Guess};
use crate::record::{Pool, Ref};
use crate::wire::{FIRST_SEQUENCE, WINDOW, expand_sequence};

/// Bits allowed for the header, and for an entry's distance from the one before.
const HEADER_BITS: usize = 96;
const GAP_BITS: usize = 6;
/// Entities leave a client's interest this much further out than they enter, so as not to flicker.
const LINGER: f32 = 1.1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Delivery {
    #[default]
    Confirmed,
    /// Sent once. Going again in the next snapshot saves a round trip after most losses.
    Once,
    Twice,
    Lost,
}

/// Kept small, since every snapshot reads one for each entity.
#[derive(Clone, Copy, Default)]
struct Sent {
    record: Ref,
    delivery: Delivery,
    /// The last snapshot that carried the record, and how long before it the first did. They are
    /// only compared with snapshots in flight, so the low bits are enough.
    last: u16,
    span: u16,
    waited: f32,
}

/// A start and a length in the workshop's entries.
type Bits = (usize, usize);

#[derive(Clone, Copy)]
struct Candidate {
    slot: u32,
    record: Ref,
    /// Infinite for what prediction cannot do without.
    urgency: f32,
    bits: Bits,
    is_new: bool,
}

/// Room to work in, shared by all clients within a tick.
pub(super) struct Workshop {
    entries: BitWriter,
    candidates: Vec<Candidate>,
    /// Clients with the same baseline get the same bits: each slot's tick, records and range.
    coded: Vec<((u64, Ref, Ref), Bits)>,
}

impl Workshop {
    pub(super) fn new(protocol: &Protocol) -> Self {
        Self {
            entries: BitWriter::with_capacity(protocol.entities * 16 + protocol.budget * 8),
            candidates: Vec::with_capacity(protocol.entities + 1),
            coded: Vec::with_capacity(protocol.entities + 1),
        }
    }

    pub(super) fn clear(&mut self, slots: usize) {
        self.entries.clear();
        self.coded.resize(slots, Default::default());
    }
}

/// What a snapshot is made from.
pub(super) struct Scene<'a> {
    pub(super) protocol: &'a Protocol,
    pub(super) tracker: &'a Tracker,
    pub(super) tick: u64,
    pub(super) seat: u8,
    /// The last input that was applied, if the client predicts.
    pub(super) input: Option<u64>,
    pub(super) budget: usize,
}

impl Scene<'_> {
    #[inline]
    fn wanted(&self, tracked: &Tracked, sent: &Sent) -> Ref {
        if tracked.controller == Some(self.seat) {
            return tracked.exact;
        }
        let Some((radius, at)) = self.protocol.interest.zip(tracked.position) else {
            return tracked.record;
        };
        let radius = if sent.record.is_some() { radius * LINGER } else { radius };
        let mut viewpoints = self.tracker.viewpoints.iter();
        let near = viewpoints
            .any(|&(seat, from)| seat == self.seat && from.distance_squared(at) <= radius * radius);
        if near { tracked.record } else { Ref::NONE }
    }

    /// How many inputs ago this client spawned the entity, and as which of that input's spawns.
    fn origin(&self, slot: usize) -> Option<(u32, u32)> {
        let by = self.tracker.spawned_by(slot).filter(|by| by.seat == self.seat && by.input > 0)?;
        Some((u16::try_from(self.input?.checked_sub(by.input)?).ok()?.into(), by.index))
    }
}

pub(super) struct Viewer {
    baseline: Baseline,
    in_flight: Log,
    sent: Vec<Sent>,
    sequence: u64,
    acknowledged: u64,
}

impl Viewer {
    pub(super) fn new(protocol: &Protocol) -> Self {
        Self {
            baseline: Baseline::new(protocol.entities),
            in_flight: Log::new(protocol.entities),
            sent: Vec::with_capacity(protocol.entities + 1),
            sequence: FIRST_SEQUENCE,
            acknowledged: FIRST_SEQUENCE,
        }
    }

    pub(super) fn release(self, pool: &mut Pool) {
        self.baseline.release(pool);
        self.in_flight.updates.iter().for_each(|update| pool.release(update.record));
        self.sent.iter().for_each(|sent| pool.release(sent.record));
    }

    /// Bit `n` of `missed` is for the snapshot `n` before the newest that arrived.
    pub(super) fn acknowledge(&mut self, short: u64, missed: u64, pool: &mut Pool) {
        let newest = expand_sequence(short, self.acknowledged);
        if newest > self.sequence {
            return;
        }
        self.acknowledged = newest;
        while let Some((frame, updates)) = self.in_flight.pop_if(|frame| frame.sequence <= newest) {
            let arrived = missed >> (newest - frame.sequence) & 1 == 0;
            for update in updates {
                let sent = &mut self.sent[update.slot as usize];
                let age = sent.last.wrapping_sub(frame.sequence as u16);
                if arrived {
                    self.baseline.apply(update, frame.tick, pool);
                    if age <= sent.span {
                        sent.delivery = Delivery::Confirmed;
                    }
                } else {
                    pool.release(update.record);
                    if age == 0 && sent.delivery != Delivery::Confirmed {
                        sent.delivery = Delivery::Lost;
                    }
                }
            }
        }
    }

    /// Writes the sequence number and all that follows it.
    pub(super) fn write(
        &mut self,
        scene: &Scene,
        shop: &mut Workshop,
        pool: &mut Pool,
        out: &mut BitWriter,
    ) {
        // The window's last snapshot is empty, so it can be repeated until one gets through.
        self.sequence = (self.sequence + 1).min(self.acknowledged + WINDOW);
        out.bits(self.sequence, 8);
        if out.flag(self.sequence == self.acknowledged + WINDOW) {
            return;
        }
        out.number((self.sequence - self.acknowledged - 1) as u32);

        self.gather(scene, shop, pool);
        if self.code(scene, shop, pool) < shop.candidates.len() {
            shop.candidates
                .sort_unstable_by(|a, b| b.urgency.total_cmp(&a.urgency).then(a.slot.cmp(&b.slot)));
            let fitting = self.code(scene, shop, pool);
            shop.candidates.truncate(fitting);
            shop.candidates.sort_unstable_by_key(|candidate| candidate.slot);
        }

        let (sequence, count, mut next) = (self.sequence, shop.candidates.len(), 0);
        out.number(count as u32);
        for &Candidate { slot, record, bits, is_new, .. } in &shop.candidates {
            out.number(slot - next);
            next = slot + 1;
            out.copy(&shop.entries, bits.0, bits.1);
            let sent = &mut self.sent[slot as usize];
            let last = sequence as u16;
            let (delivery, span) = match sent.record == record {
                true => (Delivery::Twice, sent.span.saturating_add(last.wrapping_sub(sent.last))),
                false => (Delivery::Once, 0),
            };
            pool.hold(record);
            pool.release(sent.record);
            *sent = Sent { record, delivery, last, span, waited: 0.0 };
            self.in_flight.updates.push_back(Update { slot, record: pool.hold(record), is_new });
        }
        self.in_flight.frames.push_back(Frame { sequence, tick: scene.tick, count });
    }

    fn gather(&mut self, scene: &Scene, shop: &mut Workshop, pool: &Pool) {
        shop.candidates.clear();
        self.sent.resize(scene.tracker.slots.len(), Sent::default());
        for (slot, (tracked, sent)) in scene.tracker.slots.iter().zip(&mut self.sent).enumerate() {
            let record = scene.wanted(tracked, sent);
            let repeat = record == sent.record;
            if repeat && sent.delivery == Delivery::Confirmed {
                continue;
            }
            let known = self.baseline.get(slot).0;
            let is_new = record.is_some() && pool[known].generation != pool[record].generation;
            let weight = match sent.delivery {
                _ if pool[record].exact || is_new && scene.origin(slot).is_some() => f32::INFINITY,
                Delivery::Twice if repeat => continue,
                Delivery::Once if repeat => 0.25,
                // Coming and going shows more than being a little off course.
                _ if is_new || !record.is_some() || slot == 0 => 4.0,
                _ => 1.0,
            };
            sent.waited += weight * tracked.priority;
            let (slot, urgency) = (slot as u32, sent.waited);
            shop.candidates.push(Candidate { slot, record, urgency, bits: (0, 0), is_new });
        }
    }

    /// Codes the candidates in order, and gives how many fit. The first always does.
    fn code(&self, scene: &Scene, shop: &mut Workshop, pool: &Pool) -> usize {
        let Workshop { entries, candidates, coded } = shop;
        let mut used = HEADER_BITS;
        for (index, candidate) in candidates.iter_mut().enumerate() {
            if candidate.bits.1 == 0 {
                let slot = candidate.slot as usize;
                let key = (scene.tick, self.baseline.get(slot).0, candidate.record);
                if candidate.is_new || coded[slot].0 != key {
                    let start = entries.len();
                    self.write_entry(scene, candidate, pool, entries);
                    coded[slot] = (key, (start, entries.len() - start));
                }
                candidate.bits = coded[slot].1;
            }
            used += GAP_BITS + candidate.bits.1;
            let room = match candidate.urgency.is_finite() {
                true => scene.budget,
                false => scene.budget.max(16_000),
            };
            if used / 8 > room && index > 0 {
                return index;
            }
        }
        candidates.len()
    }

    fn write_entry(&self, scene: &Scene, candidate: &Candidate, pool: &Pool, out: &mut BitWriter) {
        let (slot, record) = (candidate.slot as usize, &pool[candidate.record]);
        let (mut known, generation) = self.baseline.get(slot);
        let mut then = scene.tick;
        if out.flag(candidate.is_new || !candidate.record.is_some()) {
            if !out.flag(candidate.is_new) {
                return;
            }
            out.number(record.generation.wrapping_sub(generation));
            let origin = scene.origin(slot);
            out.flag(origin.is_some());
            if let Some((age, index)) = origin {
                out.number(age);
                out.number(index);
            }
            let template = self.baseline.template_for(candidate.record, pool);
            out.number(template.map_or(0, |index| index as u32 + 1));
            (known, then) = template.map_or((Ref::NONE, 0), |index| self.baseline.templates[index]);
        }
        let known = &pool[known];
        if out.flag((record.mask, record.exact) != (known.mask, known.exact)) {
            out.flag(record.exact);
            out.wide(record.mask, scene.protocol.kinds.len() as u32);
        }
        delta::write(record, Guess { record: known, then, now: scene.tick }, out);
    }
}
