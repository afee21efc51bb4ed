//! What can be wrong with a shape or a grid.

use glam::{IVec2, Vec2};

/// A shape or grid that physics cannot use.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// Too few or too many corners.
    #[error("a polygon needs 3 to 8 corners, not {0}; `Shape::convex_pieces` splits a larger one")]
    CornerCount(usize),
    /// Dented, flat or not finite.
    #[error(
        "a polygon must be convex and have an area; `Shape::convex_pieces` splits a dented one"
    )]
    NotConvex,
    /// The outline has no clear inside.
    #[error("the outline crosses itself or has no area; move its corners so that no edges cross")]
    TangledOutline,
    /// The outline would take too long to split.
    #[error("the outline has {0} corners; simplify it to at most 256")]
    OutlineTooLong(usize),
    /// The size of a grid's cells.
    #[error("a grid's cell size must be positive and finite, not {0}")]
    CellSize(Vec2),
    /// The number of a grid's cells.
    #[error("a grid of {0} cells has more than 8192 x 8192; split it into several")]
    GridTooLarge(IVec2),
    /// The number of a grid's different shapes.
    #[error("a grid holds at most 65,536 different tile shapes; split it into several")]
    TooManyTileShapes,
}
