//! The platform crate, through its public API: with stand-in events, and on a real X server.
#![allow(clippy::unwrap_used)]

#[macro_use]
mod rig;

mod events;
mod options;
#[cfg(target_os = "linux")]
mod system;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
