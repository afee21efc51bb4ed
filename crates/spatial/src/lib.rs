//! 2D geometry, spatial indexes, and searches on grids of cells. y points down.
//!
//! ```
//! use engine_spatial::{QuadTree, Rect, SpatialIndex};
//!
//! let mut index = QuadTree::new();
//! let slime = index.insert(Rect::new(0.0, 0.0, 16.0, 16.0), "slime");
//! index.insert(Rect::new(200.0, 0.0, 16.0, 16.0), "bat");
//! index.update(slime, Rect::new(40.0, 0.0, 16.0, 16.0));
//!
//! let mut seen = Vec::new();
//! index.query_rect(Rect::new(32.0, 0.0, 64.0, 64.0), |item| seen.push(item.value));
//! assert_eq!(seen, ["slime"]);
//! ```

#![warn(clippy::disallowed_methods)]

mod bounded;
mod cells;
mod geometry;
mod index;

#[doc(hidden)]
pub use bounded::Bounded;
pub use cells::{
    Hex, HexLayout, Matrix, Pathfinder, SquareLayout, Stagger, Topology, cells_along,
    field_of_view, raster_line,
};
pub use geometry::{Circle, IRect, Interception, Polygon, Ray, Rect, Segment, Side, intercept};
pub use index::{Found, Item, ItemKey, LinearIndex, QuadTree, SpatialIndex, UniformGrid};

/// The names that most games need.
pub mod prelude {
    pub use crate::{
        Circle, IRect, Matrix, Pathfinder, Polygon, QuadTree, Ray, Rect, Segment, SpatialIndex,
        Topology, UniformGrid,
    };
}
