//! Data, coordinates and searches on grids of square or hexagonal cells.

mod hex;
mod line;
mod matrix;
mod path;
mod sight;
mod topology;

pub use hex::{Hex, HexLayout, Stagger};
pub use line::{cells_along, raster_line};
pub use matrix::Matrix;
pub use path::Pathfinder;
pub use sight::field_of_view;
pub use topology::{SquareLayout, Topology};
