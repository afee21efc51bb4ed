//! Who keeps an asset loaded, and freeing those that nobody does.

use engine_core::{ModuleId, Owner, Service};

use super::{Assets, Status, key_of};
use crate::handle::Handle;
use crate::source::{Asset, Files, Key};

impl Assets {
    /// Gives up the caller's interest in an asset. It is freed when nobody else has any.
    pub fn unload<T: Asset>(&mut self, handle: Handle<T>) {
        let caller = self.owner.map(|owner| owner.module());
        if let Some(entry) = self.entry_mut(key_of(handle)) {
            entry.owners.retain(|owner| owner.map(|owner| owner.module()) != caller);
            self.has_garbage = true;
        }
    }

    pub(super) fn claim(&mut self, key: Key) {
        let owner = self.owner;
        if let Some(entry) = self.entry_mut(key).filter(|entry| !entry.owners.contains(&owner)) {
            entry.owners.push(owner);
        }
    }

    /// Runs once a frame, so that a level that follows another finds what they share still there.
    pub(super) fn free_unused(&mut self) {
        if !std::mem::take(&mut self.has_garbage) {
            return;
        }
        let mut used = vec![false; self.slots.len()];
        let claimed = self.entries().filter(|entry| !entry.owners.is_empty());
        let mut unvisited: Vec<Key> = claimed.map(|entry| entry.key()).collect();
        // The journal's word on an asset must find it, whatever the frame rate.
        unvisited.extend(self.awaited.iter().map(|awaited| awaited.key));
        while let Some(key) = unvisited.pop() {
            let Some(&index) = self.index.get(&key) else { continue };
            if !std::mem::replace(&mut used[index as usize], true) {
                unvisited.extend(self.entry(key).into_iter().flat_map(|entry| &entry.needs));
            }
        }
        for index in (0..self.slots.len()).rev().filter(|&index| !used[index]) {
            let Some(key) = self.slots[index].as_ref().map(|entry| entry.key()) else { continue };
            self.abandon_load(key);
            self.set_files(key, Files::new());
            self.touch(key);
            self.index.remove(&key);
            self.slots[index] = None;
            self.vacant.push(index as u32);
        }
    }
}

impl Service for Assets {
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        self.loaders.retain(|(by, _)| *by != Some(owner));
        for entry in self.slots.iter_mut().flatten() {
            let before = entry.owners.len();
            entry.owners.retain(|by| *by != Some(owner));
            self.has_garbage |= entry.owners.len() < before;
        }
        self.release_mounts(owner);
    }

    fn registrations(&self) -> usize {
        let claims: usize = self.entries().map(|entry| entry.owners.len()).sum();
        self.loaders.len() + self.mounts.len() + claims
    }

    fn holds(&self, module: ModuleId) -> bool {
        let asked_in_load = |owner: &Owner| owner.module() == module && !owner.is_active_scope();
        self.entries().any(|entry| {
            entry.status() != Status::Ready && entry.owners.iter().flatten().any(asked_in_load)
        })
    }

    fn settle(&mut self) -> engine_core::Result {
        Ok(self.wait()?)
    }
}
