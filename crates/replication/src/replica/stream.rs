//! Reading snapshots against the baseline.

use crate::baseline::{Baseline, Frame, Log, Update};
use crate::bits::{BitReader, BitWriter};
use crate::delta::{self, Guess};
use crate::record::{Origin, Pool, Record, Ref, kinds};
use crate::wire::{FIRST_SEQUENCE, MAX_NUMBERS, MAX_SLOT, WINDOW, expand_sequence};
use crate::{Protocol, ReplicationError};

/// A server cannot make a client hold more records than this, beyond its declared capacity.
const MAX_MEMORY: usize = 64 << 20;

pub(super) struct Stream {
    baseline: Baseline,
    /// Snapshots that have arrived, but that the server has not yet used as a baseline.
    unconfirmed: Log,
    newest: u64,
    /// Bit `n` is for the snapshot `n` before the newest.
    missed: u64,
    draft: Record,
    memory_limit: usize,
}

impl Stream {
    pub(super) fn new(protocol: &Protocol, pool: &Pool) -> Self {
        let mut draft = Record::default();
        draft.lines.reserve(MAX_NUMBERS);
        Self {
            baseline: Baseline::new(protocol.entities),
            unconfirmed: Log::new(protocol.entities),
            newest: FIRST_SEQUENCE,
            missed: 0,
            draft,
            memory_limit: pool.memory() + MAX_MEMORY,
        }
    }

    pub(super) fn acknowledge(&self, out: &mut BitWriter) {
        out.bits(self.newest, 8);
        out.number(self.missed as u32);
        out.number((self.missed >> 32) as u32);
    }

    /// Reads from the sequence number on. `None` for a snapshot that says nothing of the world.
    pub(super) fn read(
        &mut self,
        protocol: &Protocol,
        (tick, input): (u64, u64),
        from: &mut BitReader,
        pool: &mut Pool,
    ) -> Result<Option<(Frame, impl Iterator<Item = Update> + use<'_>)>, ReplicationError> {
        let sequence = expand_sequence(from.bits(8)?, self.newest);
        let (stalled, skipped) = (from.flag()?, (sequence - self.newest) as u32);
        if u64::from(skipped) > WINDOW || skipped == 0 && !stalled {
            return Err(ReplicationError::Malformed);
        }
        let between = !u64::MAX.unbounded_shl(skipped) & !1;
        (self.newest, self.missed) = (sequence, self.missed.unbounded_shl(skipped) | between);
        if stalled {
            return Ok(None);
        }

        let base = sequence - 1 - from.up_to(WINDOW as usize)? as u64;
        while let Some((frame, updates)) = self.unconfirmed.pop_if(|frame| frame.sequence <= base) {
            updates.for_each(|update| self.baseline.apply(update, frame.tick, pool));
        }
        let (count, mut slot) = (from.up_to(MAX_SLOT + 1)?, 0);
        for _ in 0..count {
            slot += from.up_to(MAX_SLOT)?;
            if slot > MAX_SLOT || pool.memory() > self.memory_limit {
                return Err(ReplicationError::Malformed);
            }
            let update = self.read_entry(protocol, slot, (tick, input), from, pool)?;
            self.unconfirmed.updates.push_back(update);
            slot += 1;
        }
        let frame = Frame { sequence, tick, count };
        self.unconfirmed.frames.push_back(frame);
        let updates = &self.unconfirmed.updates;
        Ok(Some((frame, updates.range(updates.len() - count..).copied())))
    }

    fn read_entry(
        &mut self,
        protocol: &Protocol,
        slot: usize,
        (tick, input): (u64, u64),
        from: &mut BitReader,
        pool: &mut Pool,
    ) -> Result<Update, ReplicationError> {
        let ((mut known, generation), mut then) = (self.baseline.get(slot), tick);
        let (draft, is_new) = (&mut self.draft, from.flag()?);
        (draft.generation, draft.origin) = (pool[known].generation, pool[known].origin);
        if is_new {
            if !from.flag()? {
                return Ok(Update { slot: slot as u32, record: Ref::NONE, is_new: false });
            }
            draft.generation = generation.wrapping_add(from.number()?);
            draft.origin = None;
            if from.flag()? {
                let input = input.saturating_sub(from.number()?.into());
                draft.origin = Some(Origin { input, index: from.number()? });
            }
            let template = from.up_to(self.baseline.templates.len())?.checked_sub(1);
            (known, then) = template.map_or((Ref::NONE, 0), |index| self.baseline.templates[index]);
        }
        let known = &pool[known];
        (draft.exact, draft.mask) = match from.flag()? {
            true => (from.flag()?, from.wide(protocol.kinds.len() as u32)?),
            false => (known.exact, known.mask),
        };
        let misplaced = |kind: usize| protocol.kinds[kind].with.singleton != (slot == 0);
        if draft.generation == 0 || kinds(draft.mask).any(misplaced) || slot == 0 && draft.is_own()
        {
            return Err(ReplicationError::Malformed);
        }
        delta::read(draft, Guess { record: known, then, now: tick }, from)?;
        Ok(Update { slot: slot as u32, record: pool.add(draft), is_new })
    }
}
