//! Bodies, characters and collision.
