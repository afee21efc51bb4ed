//! Tests of the tactics game: its rules, its screens in the harness, and the real binary.
#![allow(clippy::unwrap_used)]

mod demo;
mod leaks;
mod monkey;
mod play;
mod rules;
mod screens;
mod steam;
mod support;
mod window;

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
