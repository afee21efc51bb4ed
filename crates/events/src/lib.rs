//! The typed event bus. Any Rust type is an event, and a handler ends with its module.
//!
//! ```
//! use engine_core::{Launch, Runtime, prelude::*};
//! use engine_events::{EventsModule, prelude::*};
//!
//! struct Scored(u32);
//!
//! #[derive(Default)]
//! struct Score(u32);
//!
//! impl Module for Score {
//!     fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
//!         cx.on(|score, _cx, Scored(points)| {
//!             score.0 += points;
//!             Ok(())
//!         });
//!         cx.fire(Scored(100));
//!         Ok(())
//!     }
//! }
//!
//! let mut runtime = Runtime::new(Launch::new("example"));
//! runtime.add(EventsModule::default());
//! runtime.add(Score::default());
//! runtime.start()?;
//! assert_eq!(runtime.module::<Score>().map(|score| score.0), Some(100));
//! # Result::<()>::Ok(())
//! ```
//!
//! Events are handled in the order in which they were fired, after the hooks of the stage that
//! fired them. Those of a tick are part of the simulation; those of other stages are not.

mod background;
mod bus;
mod delivery;
mod error;
mod module;
mod queue;
mod sender;
mod timer;

pub use bus::{Events, HandlerId, Writer};
pub use error::EventsError;
pub use module::{EventsCx, EventsModule, EventsSetup};
pub use sender::{SendError, Sender};
pub use timer::TimerId;

/// The names that game code uses.
pub mod prelude {
    pub use crate::{Events, EventsCx, EventsSetup};
}
