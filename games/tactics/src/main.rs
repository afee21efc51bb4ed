//! The tactics game, in a window.

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;

fn main() -> engine::core::Result {
    tactics::client::app().run(tactics::client::Game::default())
}
