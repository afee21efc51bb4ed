//! A turn-based space tactics game. Its [`rules`] are headless; the [`client`] shows them.

pub mod client;
pub mod rules;
