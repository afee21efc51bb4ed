//! Saving, restoring and hashing a world.

use crate::World;

/// A copy of a world, in memory. Keep it and save into it again: that reuses its memory.
#[derive(Debug, Default)]
pub struct Snapshot(World);

impl Snapshot {
    /// The snapshot of an empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// The world as it was saved, to read.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// Copies the entities, their owners and components, and the singletons into `snapshot`.
    pub fn save(&self, snapshot: &mut Snapshot) {
        snapshot.0.copy_from(self);
    }

    /// Returns to a snapshot, of this world or another. Whatever has happened since, iteration
    /// order and new entity ids are from now on what they were after the save.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.copy_from(&snapshot.0);
    }

    fn copy_from(&mut self, source: &World) {
        self.raise_capacity(source.capacity);
        for (id, column) in source.columns.iter().filter(|(_, column)| column.is_simulated()) {
            self.columns.position_or_add(id, || column.new_like(self.capacity));
        }
        for (id, column) in self.columns.iter_mut() {
            if column.is_simulated() {
                column.copy_from(source.columns.get(id));
            } else {
                column.retain(&|index| self.entities.at(index) == source.entities.at(index));
            }
        }
        for (id, slot) in source.singletons.iter().filter(|(_, slot)| slot.is_simulated()) {
            self.singletons.position_or_add(id, || slot.new_like());
        }
        for (id, slot) in self.singletons.iter_mut().filter(|(_, slot)| slot.is_simulated()) {
            slot.copy_from(source.singletons.get(id));
        }
        self.entities.copy_from(&source.entities);
    }

    /// One number for the whole state, the same on every machine. Owners, capacity, the names of
    /// types and the order of their first use do not reach it.
    pub fn hash(&self) -> u64 {
        let mut sum = 0_u64;
        self.digests(|_, digest| sum = sum.wrapping_add(digest));
        sum
    }

    /// The parts of the hash, to name what differs between two worlds: `entities`, and each
    /// component and singleton type that is present. Their order is unspecified, and two types
    /// can share a name.
    pub fn digests(&self, mut each: impl FnMut(&'static str, u64)) {
        let entities = [("entities", self.entities.digest())];
        let columns = self.columns.items.iter().map(|column| (column.name(), column.digest()));
        let singletons = self.singletons.items.iter().map(|slot| (slot.name(), slot.digest()));
        for (name, digest) in entities.into_iter().chain(columns).chain(singletons) {
            if let Some(digest) = digest {
                each(name, digest);
            }
        }
    }
}
