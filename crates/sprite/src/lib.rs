//! Images, sprite sheets, animation and cameras, with no GPU.
