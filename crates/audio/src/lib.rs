//! Mixer, music and sound output.
