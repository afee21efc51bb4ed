//! The platformer, in a window.

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;

fn main() -> engine::core::Result {
    platformer::app().run(platformer::Game)
}
