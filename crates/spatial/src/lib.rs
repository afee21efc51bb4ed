//! 2D geometry and spatial indexes.
