//! WebAssembly mods.

/// What a game needs.
pub mod prelude {}
