//! Crash-safe saves.
