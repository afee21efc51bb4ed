//! A simulated hour of random input; see `docs/soaks.md`.
#![allow(clippy::unwrap_used)]

#[path = "../tests/it/monkey.rs"]
mod monkey;

#[global_allocator]
static HEAP: xtask_monkey::Heap = xtask_monkey::Heap;

fn main() {
    xtask_monkey::soak::<monkey::Tactics>();
}
