//! Whole games and large ones: the figures of `docs/scaling.md`, which says what is timed. With
//! `BENCH_WRITE=1` in the environment, it rewrites the tables of that page.

mod crowd;
mod growth;
mod page;

use engine::prelude::*;

#[global_allocator]
static ALLOCATOR: engine::core::CountingAllocator = engine::core::CountingAllocator;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, robots, zoom] = &arguments[..]
        && flag == crowd::CHILD
    {
        return crowd::measure(robots.parse()?, zoom);
    }
    crowd::run()?;
    growth::run()
}
