//! What both ends know that the client has, and the snapshots that are not yet part of it.

use std::collections::VecDeque;

use crate::record::{Pool, Ref};
use crate::wire::WINDOW;

const MAX_TEMPLATES: usize = 32;

/// One slot's new state.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    pub(crate) slot: u32,
    pub(crate) record: Ref,
    /// Whether it went as a new entity, and so becomes a template.
    pub(crate) is_new: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) sequence: u64,
    pub(crate) tick: u64,
    pub(crate) count: usize,
}

/// Snapshots in order. It holds their records.
pub(crate) struct Log {
    pub(crate) frames: VecDeque<Frame>,
    pub(crate) updates: VecDeque<Update>,
}

impl Log {
    pub(crate) fn new(entities: usize) -> Self {
        Self {
            frames: VecDeque::with_capacity(2 * WINDOW as usize),
            updates: VecDeque::with_capacity(entities * 4),
        }
    }

    /// Takes the oldest snapshot, if it is `due`. The caller then holds its records.
    pub(crate) fn pop_if(
        &mut self,
        due: impl FnOnce(&Frame) -> bool,
    ) -> Option<(Frame, impl Iterator<Item = Update>)> {
        let frame = self.frames.pop_front_if(|frame| due(frame))?;
        Some((frame, self.updates.drain(..frame.count)))
    }
}

/// The result of all snapshots that the client has acknowledged.
pub(crate) struct Baseline {
    /// Each slot's record, and the last generation that it had.
    slots: Vec<(Ref, u32)>,
    /// The latest new entity of each make, and its tick. The next is likely to resemble it.
    pub(crate) templates: Vec<(Ref, u64)>,
}

impl Baseline {
    pub(crate) fn new(entities: usize) -> Self {
        Self {
            slots: Vec::with_capacity(entities + 1),
            templates: Vec::with_capacity(MAX_TEMPLATES),
        }
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> (Ref, u32) {
        self.slots.get(slot).copied().unwrap_or_default()
    }

    pub(crate) fn template_for(&self, record: Ref, pool: &Pool) -> Option<usize> {
        let make = |id: Ref| (pool[id].mask, pool[id].exact);
        self.templates.iter().position(|&(template, _)| make(template) == make(record))
    }

    /// Takes over the update's hold on its record.
    #[inline]
    pub(crate) fn apply(&mut self, update: Update, tick: u64, pool: &mut Pool) {
        let (slot, record) = (update.slot as usize, update.record);
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, Default::default());
        }
        if update.is_new {
            self.slots[slot].1 = pool[record].generation;
            match self.template_for(record, pool) {
                Some(index) => {
                    let held = pool.hold(record);
                    pool.release(std::mem::replace(&mut self.templates[index], (held, tick)).0);
                }
                None if self.templates.len() < MAX_TEMPLATES => {
                    self.templates.push((pool.hold(record), tick));
                }
                None => {}
            }
        }
        pool.replace(&mut self.slots[slot].0, record);
    }

    pub(crate) fn release(self, pool: &mut Pool) {
        self.slots.iter().for_each(|&(record, _)| pool.release(record));
        self.templates.iter().for_each(|&(record, _)| pool.release(record));
    }
}
