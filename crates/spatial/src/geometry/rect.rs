//! Axis-aligned rectangles with float coordinates.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::IRect;

/// An axis-aligned rectangle. y points down, so `min` is the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle of no size at the origin.
    pub const ZERO: Self = Self::from_min_max(Vec2::ZERO, Vec2::ZERO);

    /// The whole plane.
    pub const EVERYTHING: Self = Self::from_min_max(Vec2::NEG_INFINITY, Vec2::INFINITY);

    /// Touches nothing and leaves a [`union`](Self::union) unchanged.
    pub const NOTHING: Self = Self::from_min_max(Vec2::INFINITY, Vec2::NEG_INFINITY);

    /// From the top left corner, a width and a height.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_min_max(vec2(x, y), vec2(x + width, y + height))
    }

    /// From the top left and bottom right corners.
    #[inline]
    pub const fn from_min_max(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// From the top left corner and a size.
    #[inline]
    pub fn from_min_size(min: Vec2, size: Vec2) -> Self {
        Self::from_min_max(min, min + size)
    }

    /// From the centre and the full size.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::from_min_max(center - size * 0.5, center + size * 0.5)
    }

    /// From any two opposite corners.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self::from_min_max(a.min(b), a.max(b))
    }

    /// The smallest rectangle around the points; [`NOTHING`](Self::NOTHING) if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, point| {
            Self::from_min_max(rect.min.min(point), rect.max.max(point))
        })
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The extent along x.
    #[inline]
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The extent along y.
    #[inline]
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Width times height; zero when empty.
    #[inline]
    pub fn area(self) -> f32 {
        if self.is_empty() { 0.0 } else { self.width() * self.height() }
    }

    /// Whether it has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.min.x < self.max.x && self.min.y < self.max.y)
    }

    /// The corners, clockwise on screen from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    }

    /// Whether the point is inside. The top and left edges count and the others do not, so
    /// that rectangles side by side share no point.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.x >= self.min.x
            && point.y >= self.min.y
            && point.x < self.max.x
            && point.y < self.max.y
    }

    /// Whether all of `other` is inside, edges included.
    #[inline]
    pub fn contains_rect(self, other: Self) -> bool {
        other.min.x >= self.min.x
            && other.min.y >= self.min.y
            && other.max.x <= self.max.x
            && other.max.y <= self.max.y
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// Whether the two share a point, edges included. Indexes use this test.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The area that both cover, if there is any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::from_min_max(self.min.max(other.min), self.max.min(other.max));
        (self.overlaps(other) && !shared.is_empty()).then_some(shared)
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::from_min_max(self.min.min(other.min), self.max.max(other.max))
    }

    /// Grown by `margin` on every side; a negative margin shrinks it.
    #[inline]
    #[must_use]
    pub fn expand(self, margin: f32) -> Self {
        Self::from_min_max(self.min - margin, self.max + margin)
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: Vec2) -> Self {
        Self::from_min_max(self.min + offset, self.max + offset)
    }

    /// The point in or on the rectangle that is nearest to `point`.
    #[inline]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// The square of the distance to `point`; zero inside.
    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        (self.closest_point(point) - point).length_squared()
    }

    /// The point at a fraction of the width and height: (0, 0) is `min` and (1, 1) is `max`.
    #[inline]
    pub fn point_at(self, fraction: Vec2) -> Vec2 {
        self.min + self.size() * fraction
    }

    /// An evenly distributed point inside; `random` gives numbers in `0..1`.
    pub fn random_point(self, mut random: impl FnMut() -> f32) -> Vec2 {
        self.point_at(vec2(random(), random()))
    }

    /// Whether `min` is at or before `max` on both axes, and so neither is NaN.
    #[inline]
    pub fn is_valid(self) -> bool {
        (self.min.x <= self.max.x) & (self.min.y <= self.max.y)
    }

    /// The smallest integer rectangle that covers this one.
    pub fn round_out(self) -> IRect {
        IRect::from_min_max(self.min.floor().as_ivec2(), self.max.ceil().as_ivec2())
    }
}

impl From<IRect> for Rect {
    fn from(rect: IRect) -> Self {
        rect.as_rect()
    }
}
