//! Tests of the Steam interface, over the fake and the absent connector.
#![allow(clippy::unwrap_used)]

mod limits;
mod lobbies;
mod module;
mod stats;
mod tickets;
mod workshop;

use std::time::Duration;

use engine_steam::{FakeSteam, FakeUser, Steam, SteamError, SteamEvent, SteamRequest};

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

fn player(service: &FakeSteam, name: &str) -> (FakeUser, Steam) {
    let user = service.user(name);
    let steam = Steam::fake(&user);
    (user, steam)
}

/// The events of one update, this many seconds after the start.
fn events_at(steam: &mut Steam, seconds: u64) -> Vec<SteamEvent> {
    steam.update(Duration::from_secs(seconds));
    std::iter::from_fn(|| steam.next_event()).collect()
}

fn events(steam: &mut Steam) -> Vec<SteamEvent> {
    events_at(steam, 0)
}

fn failures(steam: &mut Steam) -> Vec<(SteamRequest, SteamError)> {
    let failure = |event| match event {
        SteamEvent::Failed { request, error, .. } => Some((request, error)),
        _ => None,
    };
    events(steam).into_iter().filter_map(failure).collect()
}
