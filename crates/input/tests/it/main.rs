//! The input crate, through its public API.
#![allow(clippy::unwrap_used)]

mod bindings;
mod frames;
mod game;
mod scripts;
mod ticks;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
