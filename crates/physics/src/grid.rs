//! The collider of a tile map.

use std::sync::Arc;

use engine_core::digest;
use engine_spatial::{Bounded, IRect, Matrix, Rect, SquareLayout};
use glam::{IVec2, Vec2, vec2};
use serde::{Serialize, Serializer};

use crate::{Collider, PhysicsError};

const MAX_CELLS: u64 = 8192 * 8192;

/// What fills a cell of a [`GridCollider`]: a stock shape, or one that the grid defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct TileShape(pub(crate) u16);

impl TileShape {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const SOLID: Self = Self(1);
    /// A floor along the cell's top, which is open from every other side.
    pub const ONE_WAY: Self = Self(2);
    /// A ladder. The topmost of a column is also a one-way floor.
    pub const LADDER: Self = Self(3);
}

#[derive(Clone, Debug)]
struct Tiles {
    cells: Matrix<u16>,
    shapes: Vec<Vec<Collider>>,
}

/// A component: static colliders in the cells of a grid, however large, at no cost for the cells
/// that nothing is near. The top left of cell (0, 0) is at the entity's `Transform`, if it has one.
///
/// Clones share their cells until one changes, and a checksum stands for them in the state hash,
/// so neither a snapshot nor a hash reads the map. It cannot be deserialised.
#[derive(Clone, Debug)]
pub struct GridCollider {
    bounds: IRect,
    cell_size: Vec2,
    /// How far the shapes stick out of their cells.
    overhang: f32,
    checksum: u64,
    tiles: Arc<Tiles>,
}

impl GridCollider {
    /// An empty grid with these cells, which may have negative coordinates.
    pub fn new(cells: IRect, cell_size: Vec2) -> Result<Self, PhysicsError> {
        if !cell_size.is_finite() || cell_size.min_element() <= 0.0 {
            return Err(PhysicsError::CellSize(cell_size));
        }
        if cells.area() > MAX_CELLS {
            return Err(PhysicsError::GridTooLarge(cells.size()));
        }
        let full = Collider::covering(Rect::from_min_size(Vec2::ZERO, cell_size));
        let shapes = vec![vec![], vec![full], vec![full.one_way()], vec![full.ladder()]];
        let tiles = Arc::new(Tiles { cells: Matrix::new(cells.size(), 0), shapes });
        Ok(Self { bounds: cells, cell_size, overhang: 0.0, checksum: 0, tiles })
    }

    /// A grid drawn as text, for tests and sketches: `#` is solid, `-` one-way, `H` a ladder, `/`
    /// and `\` are slopes, and all else is empty.
    pub fn from_rows(rows: &[&str], cell_size: Vec2) -> Result<Self, PhysicsError> {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(IRect::new(0, 0, width as i32, rows.len() as i32), cell_size)?;
        for (y, row) in (0..).zip(rows) {
            for (x, letter) in (0..).zip(row.chars()) {
                let shape = match letter {
                    '#' => TileShape::SOLID,
                    '-' => TileShape::ONE_WAY,
                    'H' => TileShape::LADDER,
                    '/' => grid.slope(0.0, 1.0)?,
                    '\\' => grid.slope(1.0, 0.0)?,
                    _ => continue,
                };
                grid.set(IVec2::new(x, y), shape);
            }
        }
        Ok(grid)
    }

    /// The cells that it has.
    pub fn cells(&self) -> IRect {
        self.bounds
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// A shape for this grid's cells, made of colliders measured from a cell's top left corner.
    /// Each keeps its own layers, flags and friction. Equal definitions give the same shape.
    pub fn define(
        &mut self,
        colliders: impl IntoIterator<Item = Collider>,
    ) -> Result<TileShape, PhysicsError> {
        let colliders: Vec<Collider> = colliders.into_iter().collect();
        if let Some(known) = self.tiles.shapes.iter().position(|shape| *shape == colliders) {
            return Ok(TileShape(known as u16));
        }
        let id = u16::try_from(self.tiles.shapes.len()).or(Err(PhysicsError::TooManyTileShapes))?;
        for bounds in colliders.iter().map(|collider| collider.bounds(Vec2::ZERO)) {
            self.overhang = self
                .overhang
                .at_least((bounds.max - self.cell_size).max(-bounds.min).max_element());
        }
        self.checksum ^= digest(&(id, &colliders));
        Arc::make_mut(&mut self.tiles).shapes.push(colliders);
        Ok(TileShape(id))
    }

    /// A sloping floor, from its heights at the left and right edges as fractions of a cell.
    pub fn slope(&mut self, left: f32, right: f32) -> Result<TileShape, PhysicsError> {
        let corners = [vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE, Vec2::Y];
        self.define([Collider::polygon(&corners.map(|corner| corner * self.cell_size))?])
    }

    /// What fills a cell; empty outside the grid.
    #[inline]
    pub fn get(&self, cell: IVec2) -> TileShape {
        TileShape(self.tiles.cells.get(cell.saturating_sub(self.bounds.min)).map_or(0, |&id| id))
    }

    /// Fills a cell. False, with no change, if the grid lacks that cell or shape.
    pub fn set(&mut self, cell: IVec2, shape: TileShape) -> bool {
        if !self.bounds.contains(cell) || usize::from(shape.0) >= self.tiles.shapes.len() {
            return false;
        }
        let old = self.get(cell);
        if old != shape {
            let mark = |shape: TileShape| if shape.0 == 0 { 0 } else { digest(&(cell, shape)) };
            self.checksum ^= mark(old) ^ mark(shape);
            Arc::make_mut(&mut self.tiles).cells[cell - self.bounds.min] = shape.0;
        }
        true
    }

    /// Fills the cells of `area` that the grid has.
    pub fn fill(&mut self, area: IRect, shape: TileShape) {
        for cell in area.intersection(self.bounds).unwrap_or_default().cells() {
            self.set(cell, shape);
        }
    }

    /// The colliders that make up a shape, measured from a cell's top left corner.
    #[inline]
    pub fn colliders(&self, shape: TileShape) -> &[Collider] {
        self.tiles.shapes.get(usize::from(shape.0)).map_or(&[], Vec::as_slice)
    }

    /// A rectangle around all its shapes, when it is placed at `origin`.
    pub(crate) fn extent(&self, origin: Vec2) -> Rect {
        let corner = |cell: IVec2| origin + cell.as_vec2() * self.cell_size;
        Rect::from_min_max(corner(self.bounds.min), corner(self.bounds.max)).expand(self.overhang)
    }

    /// False only if [`each_in`](Self::each_in) would visit nothing.
    #[inline]
    pub(crate) fn has_any_in(&self, origin: Vec2, area: Rect) -> bool {
        /// Past this it is cheaper to say yes, as for a bullet's long diagonal.
        const MOST_CELLS: i32 = 64;
        // Without SSE 4, `floor` is a call.
        let cell_at = |point: Vec2| {
            let exact = (point - origin) / self.cell_size;
            let cut = exact.as_ivec2();
            cut.saturating_sub(IVec2::from(cut.as_vec2().cmpgt(exact)))
        };
        let (area, IRect { min, max }) = (area.expand(self.overhang), self.bounds);
        let first = cell_at(area.min).max(min).min(max) - min;
        let end = cell_at(area.max).saturating_add(IVec2::ONE).max(min).min(max) - min;
        let filled = |x: i32, y: i32| self.tiles.cells[IVec2::new(x, y)] != 0;
        (end - first).element_product() > MOST_CELLS
            || (first.y..end.y).any(|y| (first.x..end.x).any(|x| filled(x, y)))
    }

    /// Visits each collider that may reach into `area`, with its cell and that cell's corner.
    pub(crate) fn each_in(
        &self,
        origin: Vec2,
        area: Rect,
        mut visit: impl FnMut(IVec2, Vec2, &Collider),
    ) {
        let layout = SquareLayout { origin, cell_size: self.cell_size };
        let Some(cells) = layout.cells_in(area.expand(self.overhang)).intersection(self.bounds)
        else {
            return;
        };
        for y in cells.min.y..cells.max.y {
            for x in cells.min.x..cells.max.x {
                let cell = IVec2::new(x, y);
                for collider in self.colliders(self.get(cell)) {
                    let above = || self.colliders(self.get(cell.saturating_sub(IVec2::Y)));
                    // Only the top rung of a ladder is a floor.
                    let lower_rung = collider.ladder && above().iter().any(|other| other.ladder);
                    let collider = if lower_rung { &collider.sensor() } else { collider };
                    visit(cell, layout.rect(cell).min, collider);
                }
            }
        }
    }
}

impl Serialize for GridCollider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Summary {
            cells: IRect,
            cell_size: Vec2,
            checksum: u64,
        }
        Summary { cells: self.bounds, cell_size: self.cell_size, checksum: self.checksum }
            .serialize(serializer)
    }
}
