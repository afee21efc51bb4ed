//! Tiled and LDtk maps as one model.
