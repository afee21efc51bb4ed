//! The audio system, judged on its samples.
#![allow(clippy::unwrap_used)]

mod buses;
mod device;
mod files;
mod limits;
mod module;
mod music;
mod rates;
mod signal;
mod voices;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
