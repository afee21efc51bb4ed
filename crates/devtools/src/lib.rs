//! The developer overlay on F3: frame times, each module's cost, the module tree, an entity
//! inspector, pause, step, slow motion, a replay's timeline and a console.
//!
//! It needs no code: `App` adds [`DevtoolsModule`]. What it shows comes from core, so the same is
//! there without a window: [`Cx::profile`](engine_core::Cx::profile),
//! [`Cx::seek`](engine_core::Cx::seek) and the commands that modules offer.
//!
//! ```
//! use engine_core::prelude::*;
//!
//! struct Purse(u32);
//!
//! impl Module for Purse {
//!     fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
//!         cx.on_console("gold AMOUNT", "fills the purse", |purse, _cx, words| {
//!             purse.0 = words.take()?;
//!             Ok(())
//!         });
//!         Ok(())
//!     }
//! }
//! ```

mod brush;
mod commands;
mod config;
mod field;
mod host;
mod input;
mod overlay;
mod pages;
mod panel;
mod transport;

pub use config::DevtoolsModule;
