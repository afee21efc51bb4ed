//! A 2D game engine: modular, allocation-free and replayable.
