//! Which cells are next to which, and where square cells lie.

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::{Hex, IRect, Rect, Stagger};

/// How the cells of a map, named by column and row, are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topology {
    /// Squares, joined by their sides.
    Four,
    /// Squares, joined by their sides and corners.
    Eight,
    /// Hexagons, stored in staggered rows or columns.
    Hex(Stagger),
}

const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

impl Topology {
    /// The cells next to this one.
    pub fn neighbors(self, cell: IVec2) -> impl Iterator<Item = IVec2> + Clone {
        let count = match self {
            Self::Four => 4,
            Self::Eight => 8,
            Self::Hex(_) => 6,
        };
        (0..count).map(move |at| match self {
            Self::Hex(stagger) => {
                (Hex::from_cell(cell, stagger) + Hex::DIRECTIONS[at]).cell(stagger)
            }
            _ => cell.wrapping_add(STEPS[at]),
        })
    }

    /// The number of steps between two cells when nothing is in the way.
    pub fn distance(self, a: IVec2, b: IVec2) -> u32 {
        let (across, down) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        match self {
            Self::Four => across.saturating_add(down),
            Self::Eight => across.max(down),
            Self::Hex(stagger) => Hex::from_cell(a, stagger).distance(Hex::from_cell(b, stagger)),
        }
    }
}

/// Where the cells of a square grid lie in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquareLayout {
    /// The top left corner of cell (0, 0).
    pub origin: Vec2,
    /// The width and height of a cell.
    pub cell_size: Vec2,
}

impl SquareLayout {
    /// With cell (0, 0) starting at the world's origin.
    pub const fn new(cell_size: Vec2) -> Self {
        Self { origin: Vec2::ZERO, cell_size }
    }

    /// The cell that holds a point.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    /// The area of a cell.
    pub fn rect(self, cell: IVec2) -> Rect {
        Rect::from_min_size(self.origin + cell.as_vec2() * self.cell_size, self.cell_size)
    }

    /// The middle of a cell.
    pub fn center(self, cell: IVec2) -> Vec2 {
        self.rect(cell).center()
    }

    /// The cells that hold any point of an area, its far edges included.
    pub fn cells_in(self, area: Rect) -> IRect {
        if !area.is_valid() {
            return IRect::ZERO;
        }
        IRect::from_min_max(
            self.cell_at(area.min),
            self.cell_at(area.max).saturating_add(IVec2::ONE),
        )
    }
}
