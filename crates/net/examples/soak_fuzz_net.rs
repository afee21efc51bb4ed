//! Feeds damaged packets, logins and datagrams to the transport's decoders, for a number of
//! seconds (30 unless given). It fails on a panic, or if a session takes memory past its limits.

#[path = "../tests/it/mutation.rs"]
mod mutation;

use std::process::ExitCode;
use std::time::{Duration, Instant};

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

fn main() -> ExitCode {
    let Ok(seconds) = std::env::args().nth(1).map_or(Ok(30), |text| text.parse()) else {
        eprintln!("usage: soak_fuzz_net [SECONDS]");
        return ExitCode::FAILURE;
    };
    let (start, mut seed, mut inputs) = (Instant::now(), 0, 0);
    while start.elapsed() < Duration::from_secs(seconds) {
        let Ok(count) = std::panic::catch_unwind(|| mutation::round(seed)) else {
            eprintln!("failed with seed {seed}");
            return ExitCode::FAILURE;
        };
        inputs += count;
        seed += 1;
    }
    println!("{inputs} damaged inputs in {seed} rounds: no panic, and no memory past the limits");
    ExitCode::SUCCESS
}
