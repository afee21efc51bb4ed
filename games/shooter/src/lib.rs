//! A side-scrolling shooter.
