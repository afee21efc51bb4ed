//! Modules, services, the fixed-step loop and the journal: what every other crate plugs into.
//!
//! A [`Module`] is a part of a game with a lifecycle and a few hooks. It reaches everything else
//! through [`Cx`], and owns whatever it registers there. A [`Runtime`] runs modules.
//!
//! ```
//! use engine_core::{Cx, Launch, Module, Result, Runtime, StateHash};
//!
//! #[derive(Default)]
//! struct Dice(u32);
//!
//! impl Module for Dice {
//!     fn fixed_update(&mut self, cx: &mut Cx) -> Result {
//!         self.0 += cx.rng("dice").range(1..=6);
//!         Ok(())
//!     }
//!
//!     fn state(&self, state: &mut StateHash) {
//!         state.add("total", &self.0);
//!     }
//! }
//!
//! let roll = |seed| -> Result<u64> {
//!     let mut runtime = Runtime::new(Launch::new("dice").with_seed(seed));
//!     runtime.add(Dice::default());
//!     runtime.step()?;
//!     Ok(runtime.state_hash())
//! };
//! assert_eq!(roll(1)?, roll(1)?);
//! assert_ne!(roll(1)?, roll(2)?);
//! # Result::<()>::Ok(())
//! ```

mod allocator;
mod callbacks;
mod canvas;
mod clock;
pub mod codec;
mod color;
pub mod config;
mod console;
mod context;
mod digest;
mod error;
mod jobs;
mod journal;
mod launch;
mod log;
mod loop_config;
mod module;
mod opaque;
mod profile;
mod pump;
mod replay;
mod report;
mod ring;
mod rng;
mod runtime;
mod service;
mod settings;
mod setup;
mod signals;
mod smooth;
mod state;
mod suggest;
mod time;

pub use allocator::{CountingAllocator, allocated_bytes, allocations, is_counting_allocations};
pub use callbacks::CallbackId;
pub use canvas::{Canvas, Painter};
pub use clock::{Clock, ManualClock, SystemClock};
pub use color::{Color, ParseColorError};
pub use config::{Config, ConfigSection};
pub use console::{Arguments, Console, Reply};
pub use context::Cx;
pub use digest::{Digester, digest};
pub use error::{CoreError, Error, Result, short_type_name};
pub use journal::{BlackBox, Channel, Command, Entry, Journal};
pub use launch::{Capabilities, Launch};
pub use log::{LogModule, LogTail};
pub use module::{AnyModule, Modal, Module, ModuleId, ModuleInfo, ModuleState, Owner, order};
pub use profile::{Cost, ModuleCost, Profile};
pub use pump::Pump;
pub use replay::{Replay, Rewind};
pub use report::{Report, ReportValue};
pub use ring::RingBuffer;
pub use rng::{Random, RandomRange, Rng};
pub use runtime::Runtime;
pub use service::{Service, ServiceTuple};
pub use settings::{Settings, SettingsStore};
pub use setup::Setup;
pub use signals::SignalsModule;
pub use smooth::Smooth;
pub use state::StateHash;
pub use suggest::nearest;
pub use time::{Stage, Time};
pub use {glam, serde, tracing, uuid};

/// The names that game code uses.
pub mod prelude {
    pub use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

    pub use crate::{
        Canvas, Color, Command, ConfigSection, Cx, Error, Module, ModuleId, ModuleInfo, Random,
        Result, RingBuffer, Rng, Service, Setup, Smooth, Stage, StateHash, Time, order,
    };
}
