//! Replication through its public API, over simulated links and loopback.
#![allow(clippy::unwrap_used)]

mod arena;
mod mutation;
mod rooms;
mod sessions;
mod simulation;
mod values;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
