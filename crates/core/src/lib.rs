//! Modules, services, the fixed-step loop and the journal.

pub mod codec;
pub mod config;
mod suggest;

pub use suggest::nearest;
