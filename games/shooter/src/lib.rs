//! A side-scrolling shooter for one to four. Its [`rules`] are headless and always run in a
//! server; the client draws them and plays sounds.

pub mod bot;
#[cfg(feature = "client")]
pub mod client;
pub mod net;
pub mod rules;
