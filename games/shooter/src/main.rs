//! The shooter, in a window.

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;

fn main() -> engine::core::Result {
    shooter::client::app().run(shooter::client::Game)
}
