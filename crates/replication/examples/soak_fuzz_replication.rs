//! Feeds damaged snapshots, events and inputs to replication's decoders, for a number of seconds
//! (30 unless given). It fails on a panic, or on memory past the limits.
#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/arena.rs"]
mod arena;
#[path = "../tests/it/mutation.rs"]
mod mutation;

use std::process::ExitCode;
use std::time::{Duration, Instant};

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

fn main() -> ExitCode {
    let Ok(seconds) = std::env::args().nth(1).map_or(Ok(30), |text| text.parse()) else {
        eprintln!("usage: soak_fuzz_replication [SECONDS]");
        return ExitCode::FAILURE;
    };
    let (start, mut seed, mut messages) = (Instant::now(), 0, 0);
    while start.elapsed() < Duration::from_secs(seconds) {
        let Ok(count) = std::panic::catch_unwind(|| mutation::round(seed)) else {
            eprintln!("failed with seed {seed}");
            return ExitCode::FAILURE;
        };
        messages += count;
        seed += 1;
    }
    println!(
        "{messages} damaged messages in {seed} rounds: no panic, and no memory past the limits"
    );
    ExitCode::SUCCESS
}
