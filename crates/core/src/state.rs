//! The state hash, kept in named parts so that a replay can say what differs.

use serde::Serialize;

use crate::{digest, digest::mix};

/// Collects the simulation's state from modules and services.
///
/// The order in which parts are added does not matter.
pub struct StateHash {
    /// The type that is adding parts just now.
    pub(crate) source: &'static str,
    /// Every part seen so far, at an index that never changes.
    pub(crate) parts: Vec<Part>,
    /// Parts come in the same order every tick, so the search starts after the last one.
    cursor: usize,
}

crate::opaque_debug!(StateHash);

pub(crate) struct Part {
    pub(crate) source: &'static str,
    pub(crate) name: &'static str,
    pub(crate) digest: u64,
}

impl StateHash {
    /// With no parts; the runtime keeps its own, so this is for tests.
    pub fn new() -> Self {
        Self { source: "", parts: Vec::with_capacity(512), cursor: 0 }
    }

    /// Declares a value as state. It must not hold a `HashMap`, whose order differs between runs.
    pub fn add<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) {
        self.add_digest(name, digest(&(name, value)));
    }

    /// Declares state that is digested already. The name is only a label, and 0 adds nothing.
    pub fn add_digest(&mut self, name: &'static str, digest: u64) {
        let source = self.source;
        let found = (self.cursor..self.parts.len())
            .chain(0..self.cursor)
            .find(|&index| self.parts[index].name == name && self.parts[index].source == source);
        let index = found.unwrap_or_else(|| {
            self.parts.push(Part { source, name, digest: 0 });
            self.parts.len() - 1
        });
        self.parts[index].digest = self.parts[index].digest.wrapping_add(mix(digest));
        self.cursor = index + 1;
    }

    /// The hash of all parts.
    pub fn finish(&self) -> u64 {
        self.parts.iter().fold(0, |sum, part| sum.wrapping_add(part.digest))
    }

    pub(crate) fn reset(&mut self) {
        self.parts.iter_mut().for_each(|part| part.digest = 0);
    }
}

impl Default for StateHash {
    fn default() -> Self {
        Self::new()
    }
}
