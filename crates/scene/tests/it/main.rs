//! Scenes, prefabs and behaviours, through the loop and real files.
#![allow(clippy::unwrap_used)]

mod behaviours;
mod files;
mod levels;
mod manager;
mod support;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
