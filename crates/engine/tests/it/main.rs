//! Tests of the facade.
#![allow(clippy::unwrap_used)]

mod app;
mod devtools;
mod manual;
