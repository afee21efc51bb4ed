//! A side-scrolling shooter. Its [`rules`] are headless; the client draws them and plays sounds.

#[cfg(feature = "client")]
pub mod client;
pub mod rules;
