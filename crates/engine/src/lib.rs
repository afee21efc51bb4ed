//! A 2D game engine. A game is made of [`Module`](core::Module)s that clean up after themselves, a
//! frame allocates nothing, and any run replays bit for bit.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! This crate is only wiring: [`App`] reads the standard flags and adds one module for each
//! subsystem. Every subsystem is a Cargo feature, and a crate that also works alone.

mod app;
mod crash;
mod flags;
mod harness;
#[cfg(doctest)]
mod manual;
mod project;
mod rewind;
#[cfg(feature = "steam-interface")]
mod steam_wiring;
mod subsystems;

pub use app::App;
#[cfg(feature = "audio")]
pub use engine_audio as audio;
pub use engine_core as core;
pub use engine_core::{CountingAllocator, glam, serde, tracing, uuid};
#[cfg(feature = "devtools")]
pub use engine_devtools as devtools;
#[cfg(feature = "ecs")]
pub use engine_ecs as ecs;
pub use engine_events as events;
#[cfg(feature = "i18n")]
pub use engine_i18n as i18n;
#[cfg(feature = "input")]
pub use engine_input as input;
#[cfg(feature = "net")]
pub use engine_net as net;
#[cfg(feature = "physics")]
pub use engine_physics as physics;
#[cfg(feature = "window")]
pub use engine_platform as platform;
#[cfg(feature = "render")]
pub use engine_render as render;
#[cfg(feature = "replication")]
pub use engine_replication as replication;
#[cfg(feature = "resource")]
pub use engine_resource as resource;
#[cfg(feature = "sandbox")]
pub use engine_sandbox as sandbox;
#[cfg(feature = "scene")]
pub use engine_scene as scene;
#[cfg(feature = "spatial")]
pub use engine_spatial as spatial;
#[cfg(feature = "sprite")]
pub use engine_sprite as sprite;
#[cfg(feature = "steam-interface")]
pub use engine_steam as steam;
#[cfg(feature = "storage")]
pub use engine_storage as storage;
#[cfg(feature = "tilemap")]
pub use engine_tilemap as tilemap;
#[cfg(feature = "ui")]
pub use engine_ui as ui;
#[cfg(feature = "view")]
pub use engine_view as view;
pub use harness::Harness;

/// The one import that a game needs.
pub mod prelude {
    pub use crate::App;
    #[cfg(feature = "audio")]
    pub use crate::audio::prelude::*;
    pub use crate::core::prelude::*;
    #[cfg(feature = "ecs")]
    pub use crate::ecs::prelude::*;
    pub use crate::events::prelude::*;
    #[cfg(feature = "i18n")]
    pub use crate::i18n::prelude::*;
    #[cfg(feature = "input")]
    pub use crate::input::prelude::*;
    #[cfg(feature = "net")]
    pub use crate::net::prelude::*;
    #[cfg(feature = "physics")]
    pub use crate::physics::prelude::*;
    #[cfg(feature = "window")]
    pub use crate::platform::prelude::*;
    #[cfg(feature = "render")]
    pub use crate::render::prelude::*;
    #[cfg(feature = "replication")]
    pub use crate::replication::prelude::*;
    #[cfg(feature = "resource")]
    pub use crate::resource::prelude::*;
    #[cfg(feature = "sandbox")]
    pub use crate::sandbox::prelude::*;
    #[cfg(feature = "scene")]
    pub use crate::scene::prelude::*;
    #[cfg(feature = "spatial")]
    pub use crate::spatial::prelude::*;
    #[cfg(feature = "sprite")]
    pub use crate::sprite::prelude::*;
    #[cfg(feature = "steam-interface")]
    pub use crate::steam::prelude::*;
    #[cfg(feature = "storage")]
    pub use crate::storage::prelude::*;
    #[cfg(feature = "tilemap")]
    pub use crate::tilemap::prelude::*;
    #[cfg(feature = "ui")]
    pub use crate::ui::prelude::*;
    #[cfg(feature = "view")]
    pub use crate::view::prelude::*;
}
