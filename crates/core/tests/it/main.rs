//! Tests of core.
#![allow(clippy::unwrap_used)]

mod codec;
mod config;
