//! Tests of core, through its public API.
#![allow(clippy::unwrap_used)]

mod codec;
mod config;
mod frame_loop;
mod modules;
mod probe;
mod replay;
mod services;
mod tools;
mod values;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
