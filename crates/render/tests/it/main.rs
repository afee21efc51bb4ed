#![allow(clippy::unwrap_used)]
//! The renderer through its public API, on every back end that the build has.

mod cached;
mod dots;
mod effects;
mod game;
mod screen;
mod shapes;
mod sheets;
mod sprites;
mod support;
mod text;
#[cfg(all(feature = "gl", target_os = "linux"))]
mod window;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
