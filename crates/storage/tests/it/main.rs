//! Storage through its public API, on real and simulated disks.
#![allow(clippy::unwrap_used)]

mod damage;
mod faults;
mod format;
mod game;
mod objects;
mod processes;

use std::collections::BTreeMap;

use engine_storage::Storage;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

type Contents = BTreeMap<String, Vec<u8>>;

fn contents(storage: &Storage) -> Contents {
    let entries = storage.list_all("").unwrap();
    let content = |path| storage.load_bytes(path).unwrap().unwrap();
    entries.iter().map(|entry| (entry.path().to_string(), content(entry.path()))).collect()
}

/// Bytes that do not compress.
fn noise(seed: u64, size: usize) -> Vec<u8> {
    let mut rng = engine_core::Rng::new(seed);
    (0..size.div_ceil(8)).flat_map(|_| rng.u64().to_le_bytes()).take(size).collect()
}
