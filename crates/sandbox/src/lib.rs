//! Mods: folders and zip archives with data, translations and sandboxed WebAssembly.
//!
//! A game lists what mods may do in a [`ModApi`], and gives it to the [`SandboxModule`]. Each mod
//! then runs as a module of its own, and [`Mods`] loads, unloads and reloads them. A [`ModPackage`]
//! reads and checks one without running it.
//!
//! ```
//! use engine_core::{Cx, Launch, Runtime};
//! use engine_sandbox::{ModApi, ModPackage, SandboxModule};
//!
//! # let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("mod.yaml"), "{format: 1, id: quitter}")?;
//! let code = r#"(module (import "game" "quit" (func $quit)) (func (export "tick") call $quit))"#;
//! std::fs::write(folder.path().join("mod.wat"), code)?;
//!
//! let api = ModApi::new("caves", 1).function("quit", |cx: &mut Cx| cx.quit());
//! let mut runtime = Runtime::new(Launch::new("caves"));
//! runtime.add(engine_events::EventsModule::default());
//! runtime.add(engine_resource::ResourceModule::default());
//! runtime.add(SandboxModule::new(api).only([ModPackage::open(&folder)?]));
//! runtime.step()?;
//! assert!(!runtime.is_running());
//! # engine_core::Result::<()>::Ok(())
//! ```

mod api;
mod binary;
mod bridge;
mod changes;
mod code;
mod error;
mod events;
mod guest;
mod manifest;
mod mods;
mod module;
mod package;
mod running;
mod signature;
mod value;

pub use api::{GameFunction, ModApi};
pub use error::ModError;
pub use events::{ModLoaded, ModStopped, ModUnloaded};
pub use manifest::Manifest;
pub use mods::{ModEntry, ModState, Mods};
pub use module::{ModLocations, ModsCx, SandboxModule};
pub use package::ModPackage;
pub use value::{Parameter, Payload, Reply};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{
        ModApi, ModLoaded, ModPackage, ModState, ModStopped, ModUnloaded, Mods, ModsCx,
        SandboxModule,
    };
}
