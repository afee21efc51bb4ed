//! Tests of `engine-net` through its public API: in simulation, and over sockets on loopback.
#![allow(clippy::unwrap_used)]

mod channels;
mod congestion;
mod datagrams;
mod decoders;
mod identity;
mod limits;
mod login;
mod loopback;
mod mutation;
mod simulation;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
