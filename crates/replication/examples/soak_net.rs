//! Plays seeded matches (10,000 unless given) on links of up to 300 ms and 20% loss, and then an
//! hour of joins, leaves and crashes. It fails if a client differs, or if memory grows.
#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/arena.rs"]
mod arena;

use std::process::ExitCode;

use engine_core::allocated_bytes;
use engine_net::LinkConfig;
use engine_replication::ReplicationCx;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

fn main() -> ExitCode {
    let Ok(matches) = std::env::args().nth(1).map_or(Ok(10_000), |text| text.parse()) else {
        eprintln!("usage: soak_net [MATCHES]");
        return ExitCode::FAILURE;
    };
    for seed in 0..matches {
        if std::panic::catch_unwind(|| arena::simulate(seed, 20, 400)).is_err() {
            eprintln!("failed with seed {seed}");
            return ExitCode::FAILURE;
        }
    }
    println!("{matches} matches: every client converged, and heard each event once and in order");

    let mut game =
        arena::Match::new(arena::protocol().hold_seats(2), 10, LinkConfig::new(50, 0.05));
    let quarters = [(); 4].map(|()| {
        for second in 0..15 * 60 - 15 {
            if game.server.cx().players().has_room() {
                game.join(&format!("guest {second}"));
            } else if !game.clients.is_empty() && second % 5 == 0 {
                game.crash(0);
            } else if !game.clients.is_empty() {
                game.clients.remove(0);
            }
            game.play(60);
        }
        game.clients.clear();
        game.run(15 * 60);
        allocated_bytes()
    });
    println!("bytes held after each quarter of an hour of joins and leaves: {quarters:?}");
    if quarters[3] - quarters[0] < 64 * 1024 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
