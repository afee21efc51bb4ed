//! Tests of the shooter: its rules in the harness, and the real binary.
#![allow(clippy::unwrap_used)]

mod demo;
mod menus;
mod mods;
mod monkey;
mod online;
mod rules;
mod steam;
mod window;

use xtask_testing::Session;

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/demo.yaml");

fn session() -> Session {
    Session::new(env!("CARGO_BIN_EXE_shooter"))
}

fn assert_steady(report: &serde_json::Value) {
    let count = |key: &str| report[key].as_u64().unwrap();
    assert_eq!(count("allocations"), 0, "{report}");
    assert!(count("steady_frames") * 10 >= count("frames") * 9, "{report}");
}
