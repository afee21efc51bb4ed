//! Layouts by template, kept until they have not been used for longest and room runs out.

use std::collections::hash_map::Entry as Slot;
use std::hash::BuildHasher;

use foldhash::HashMap;

use super::block::Block;
use super::shaper::Shape;
use super::template::Template;

/// The bytes that layouts may take before old ones go.
const BUDGET: usize = 8 << 20;

struct Entry {
    template: Template,
    shape: Shape,
    block: Block,
    /// The value of [`LayoutCache::clock`] when it was last used.
    used: u64,
}

impl Entry {
    fn bytes(&self) -> usize {
        512 + self.template.text.len() + size_of_val(&*self.block.items)
    }
}

#[derive(Default)]
pub(super) struct LayoutCache {
    entries: Vec<Entry>,
    by_hash: HashMap<u64, usize>,
    bytes: usize,
    /// The bytes that outlasted the last clear-out, since they were in use.
    bytes_in_use: usize,
    /// Counts look-ups.
    clock: u64,
    /// The clock at the start of the last frame and of this one, if frames are drawn at all.
    frames: [Option<u64>; 2],
    made: u64,
}

impl LayoutCache {
    pub(super) fn begin_frame(&mut self) {
        self.frames = [self.frames[1], Some(self.clock)];
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.by_hash.clear();
        (self.bytes, self.bytes_in_use) = (0, 0);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn made(&self) -> u64 {
        self.made
    }

    pub(super) fn block(&self, index: usize) -> &Block {
        &self.entries[index].block
    }

    /// The index of the template's block, good until the next call.
    pub(super) fn find_or_make(
        &mut self,
        template: &Template,
        shape: Shape,
        make: impl FnOnce() -> Block,
    ) -> usize {
        self.clock += 1;
        let hash = self.by_hash.hasher().hash_one((template, shape));
        if let Some(&index) = self.by_hash.get(&hash) {
            let entry = &mut self.entries[index];
            if entry.shape == shape && entry.template == *template {
                entry.used = self.clock;
                return index;
            }
        }
        if self.bytes > BUDGET.max(2 * self.bytes_in_use) {
            self.evict();
        }
        let entry = Entry { template: template.clone(), shape, block: make(), used: self.clock };
        self.made += 1;
        self.bytes += entry.bytes();
        match self.by_hash.entry(hash) {
            Slot::Occupied(collision) => {
                self.entries[*collision.get()] = entry;
                *collision.get()
            }
            Slot::Vacant(slot) => {
                self.entries.push(entry);
                *slot.insert(self.entries.len() - 1)
            }
        }
    }

    /// Keeps half the budget's worth of the newest, and all that is on the screen.
    fn evict(&mut self) {
        let on_screen = self.frames[0].unwrap_or(u64::MAX);
        self.entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.used));
        self.bytes = 0;
        self.entries.retain(|entry| {
            let keep = self.bytes < BUDGET / 2 || entry.used > on_screen;
            self.bytes += if keep { entry.bytes() } else { 0 };
            keep
        });
        self.bytes_in_use = self.bytes;
        self.by_hash.clear();
        for (index, entry) in self.entries.iter().enumerate() {
            let hash = self.by_hash.hasher().hash_one((&entry.template, entry.shape));
            self.by_hash.insert(hash, index);
        }
    }
}
