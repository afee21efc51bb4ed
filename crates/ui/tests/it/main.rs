//! The interface, driven as players drive it.
#![allow(clippy::unwrap_used)]

mod controls;
mod costs;
mod fields;
mod focus;
mod gallery;
mod layers;
mod screens;
mod scripts;
mod support;
mod tables;
mod themes;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
