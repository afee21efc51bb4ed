//! Axis-aligned rectangles of whole pixels or cells.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::Rect;

/// A rectangle of pixels or cells: `min` is the first one in it and `max` the first beyond it.
///
/// Its arithmetic saturates, so no coordinate makes it overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct IRect {
    /// The top left cell.
    pub min: IVec2,
    /// One past the bottom right cell.
    pub max: IVec2,
}

impl IRect {
    /// A rectangle of no size at the origin.
    pub const ZERO: Self = Self::from_min_max(IVec2::ZERO, IVec2::ZERO);

    /// From the top left cell, a width and a height.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::from_min_size(ivec2(x, y), ivec2(width, height))
    }

    /// From the top left cell and the first cell beyond the bottom right.
    #[inline]
    pub const fn from_min_max(min: IVec2, max: IVec2) -> Self {
        Self { min, max }
    }

    /// From the top left cell and a size.
    #[inline]
    pub const fn from_min_size(min: IVec2, size: IVec2) -> Self {
        Self::from_min_max(min, min.saturating_add(size))
    }

    /// From the centre and the full size.
    #[inline]
    pub fn from_center(center: IVec2, size: IVec2) -> Self {
        Self::from_min_size(center.saturating_sub(size / 2), size)
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min)
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> i32 {
        self.size().x
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> i32 {
        self.size().y
    }

    /// The middle cell; of two, the later.
    #[inline]
    pub fn center(self) -> IVec2 {
        self.min.saturating_add(self.size() / 2)
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> u64 {
        if self.is_empty() {
            return 0;
        }
        u64::from(self.max.x.abs_diff(self.min.x)) * u64::from(self.max.y.abs_diff(self.min.y))
    }

    /// Whether it has no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    /// Whether the cell is inside.
    #[inline]
    pub const fn contains(self, cell: IVec2) -> bool {
        cell.x >= self.min.x && cell.y >= self.min.y && cell.x < self.max.x && cell.y < self.max.y
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        other.min.cmpge(self.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the two share a cell.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The cells that both cover, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::from_min_max(self.min.max(other.min), self.max.min(other.max));
        (!shared.is_empty()).then_some(shared)
    }

    /// The smallest rectangle around the cells of both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::from_min_max(self.min.min(other.min), self.max.max(other.max)),
        }
    }

    /// Grown by `margin` on every side; a negative margin shrinks it.
    #[inline]
    #[must_use]
    pub fn expand(self, margin: i32) -> Self {
        let margin = IVec2::splat(margin);
        Self::from_min_max(self.min.saturating_sub(margin), self.max.saturating_add(margin))
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: IVec2) -> Self {
        Self::from_min_max(self.min.saturating_add(offset), self.max.saturating_add(offset))
    }

    /// The cell inside that is nearest to `cell`.
    #[inline]
    pub fn closest_cell(self, cell: IVec2) -> IVec2 {
        cell.min(self.max.saturating_sub(IVec2::ONE)).max(self.min)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        let rows = if self.is_empty() { 0..0 } else { self.min.y..self.max.y };
        rows.flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }

    /// The same area with float coordinates.
    #[inline]
    pub fn as_rect(self) -> Rect {
        Rect::from_min_max(self.min.as_vec2(), self.max.as_vec2())
    }
}
