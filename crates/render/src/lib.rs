//! The 2D renderer and its back ends.
