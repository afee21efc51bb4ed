//! Tests of `engine-ecs` through its public API.
#![allow(clippy::unwrap_used)]

mod allocation;
mod ownership;
mod queries;
mod rollback;

use serde::Serialize;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Health(u32);

/// Owns memory, so it is stored the other way.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Label(String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Frozen;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
struct Score(u32);
