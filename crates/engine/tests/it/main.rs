//! Tests of the facade.
#![allow(clippy::unwrap_used)]

mod app;
mod manual;
