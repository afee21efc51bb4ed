//! Tests of what is drawn, by its pixels.
#![allow(clippy::unwrap_used)]

mod particles;
mod tilemap;
mod world;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
