//! The developer overlay and console.

/// What a game needs.
pub mod prelude {}
