//! Where cells are, in each of the four orientations.

use engine_spatial::{IRect, Rect};
use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
use serde::Serialize;

/// How a map's cells lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds, with every second row or column shifted.
    Staggered,
    /// Hexagons, with every second row or column shifted.
    Hexagonal,
}

/// Which lines of a staggered or hexagonal map are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stagger {
    /// Columns, and not rows.
    pub columns: bool,
    /// The even ones, and not the odd.
    pub even: bool,
    /// The length of a hexagon's straight side, in pixels.
    pub side: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) orientation: Orientation,
    pub(crate) cell: IVec2,
    pub(crate) stagger: Stagger,
    /// The x of the top corner of an isometric map.
    pub(crate) apex: i32,
    pub(crate) right_to_left: bool,
    pub(crate) bottom_to_top: bool,
}

impl Layout {
    pub(crate) fn orthogonal(cell: IVec2) -> Self {
        let (orientation, stagger) = Default::default();
        Self { orientation, cell, stagger, apex: 0, right_to_left: false, bottom_to_top: false }
    }

    pub(crate) fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.orientation == Orientation::Hexagonal
    }

    /// The size of the box around a cell. Tiled rounds a staggered one down to even numbers.
    pub(crate) fn size(&self) -> Vec2 {
        if self.is_staggered() { (self.cell & !1).max(IVec2::splat(2)) } else { self.cell }
            .as_vec2()
    }

    fn is_shifted(&self, line: i32) -> bool {
        (line & 1 == 1) != self.stagger.even
    }

    /// Swaps the axes of a map with shifted columns, so that it looks like one with shifted rows.
    fn as_rows(&self, vector: Vec2) -> Vec2 {
        if self.stagger.columns { vec2(vector.y, vector.x) } else { vector }
    }

    /// The distance between the lines of a staggered map.
    fn line_pitch(&self) -> f32 {
        let side = self.stagger.side as f32;
        (((self.as_rows(self.size()).y - side) / 2.0).trunc() + side).max(1.0)
    }

    /// The box around a cell.
    #[inline]
    pub(crate) fn rect(&self, cell: IVec2) -> Rect {
        let (at, size) = (cell.as_vec2(), self.size());
        let min = match self.orientation {
            Orientation::Orthogonal => at * size,
            Orientation::Isometric => {
                let top = vec2(at.x - at.y, at.x + at.y) * size * 0.5;
                vec2((top.x + self.apex as f32 - size.x * 0.5).floor(), top.y)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let (at, width) = (self.as_rows(at), self.as_rows(size).x);
                let shift = if self.is_shifted(at.y as i32) { 0.5 } else { 0.0 };
                self.as_rows(vec2((at.x + shift) * width, at.y * self.line_pitch()))
            }
        };
        Rect::from_min_size(min, size)
    }

    /// The box around some cells.
    pub(crate) fn bounds(&self, cells: IRect) -> Rect {
        if cells.is_empty() {
            return Rect::default();
        }
        // The outermost two lines on each side include a shifted one.
        let ends = |min: i32, max: i32| [min, (min + 1).min(max - 1), max - 1];
        let (columns, rows) = (ends(cells.min.x, cells.max.x), ends(cells.min.y, cells.max.y));
        let boxes = rows.into_iter().flat_map(|y| columns.map(|x| self.rect(ivec2(x, y))));
        Rect::around(boxes.flat_map(|rect| [rect.min, rect.max]))
    }

    /// The same as Tiled measures it, in whole numbers that may leave out a last line of pixels.
    pub(crate) fn editor_bounds(&self, cells: IRect) -> Rect {
        let bounds = self.bounds(cells);
        let size = if self.orientation == Orientation::Isometric {
            (self.size() * 0.5 * cells.size().element_sum() as f32).floor()
        } else {
            bounds.size() - self.as_rows(vec2(0.0, (self.stagger.side & 1) as f32))
        };
        Rect::from_min_size(bounds.min, size)
    }

    pub(crate) fn cell_at(&self, point: Vec2) -> IVec2 {
        let size = self.size();
        match self.orientation {
            Orientation::Orthogonal => (point / size).floor().as_ivec2(),
            Orientation::Isometric => {
                let at = (point - vec2(self.apex as f32, 0.0)) / size;
                vec2(at.y + at.x, at.y - at.x).floor().as_ivec2()
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let (at, size, pitch) =
                    (self.as_rows(point), self.as_rows(size), self.line_pitch());
                let line = (at.y / pitch).floor();
                let across = |line: f32| {
                    at.x / size.x - if self.is_shifted(line as i32) { 0.5 } else { 0.0 }
                };
                // The line's pointed tops share their band with the bottoms of the line before.
                let slope = (size.y - pitch) * (across(line).rem_euclid(1.0) * 2.0 - 1.0).abs();
                let line = if at.y - line * pitch < slope { line - 1.0 } else { line };
                self.as_rows(vec2(across(line).floor(), line)).as_ivec2()
            }
        }
    }

    /// From the coordinates in which Tiled stores objects to the map's pixels.
    pub(crate) fn projection(&self) -> Option<Affine2> {
        let step = self.size() * 0.5 / self.size().y;
        (self.orientation == Orientation::Isometric)
            .then(|| Affine2::from_cols(step, vec2(-step.x, step.y), vec2(self.apex as f32, 0.0)))
    }

    /// The cell at a slot: the slot's y counts rows on the screen, and its x runs along one.
    #[inline]
    pub(crate) fn cell_of_slot(&self, slot: IVec2) -> IVec2 {
        if self.orientation == Orientation::Isometric {
            ivec2(slot.x, slot.y - slot.x)
        } else if self.is_staggered() && self.stagger.columns {
            ivec2(slot.x * 2 + ((slot.y & 1) ^ i32::from(self.stagger.even)), slot.y >> 1)
        } else {
            slot
        }
    }

    /// The distance between slots along a row, and between rows.
    pub(crate) fn slot_pitch(&self) -> Vec2 {
        let size = self.size();
        match self.orientation {
            Orientation::Orthogonal => size,
            Orientation::Isometric => size * vec2(1.0, 0.5),
            _ if self.stagger.columns => vec2(self.line_pitch() * 2.0, size.y * 0.5),
            _ => vec2(size.x, self.line_pitch()),
        }
    }
}
