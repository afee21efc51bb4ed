//! Tests of the facade.
#![allow(clippy::unwrap_used)]

mod app;
mod devtools;
#[cfg(all(feature = "headless", feature = "client"))]
mod display;
#[cfg(all(feature = "headless", feature = "client"))]
mod frozen;
#[cfg(all(feature = "headless", feature = "client"))]
mod limits;
mod manual;
#[cfg(all(feature = "steam-interface", feature = "ui"))]
mod steam;
