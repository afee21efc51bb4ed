//! The Steam connector.

/// What a game needs.
pub mod prelude {}
