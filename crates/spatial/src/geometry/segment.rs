//! Line segments.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Bounded, Ray, Rect};

/// The straight line between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// Where it begins.
    pub start: Vec2,
    /// Where it ends.
    pub end: Vec2,
}

/// Where a point lies for someone who walks along a line, seen on a screen with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// To the walker's left: above a line that runs rightwards.
    Left,
    /// On the line.
    On,
    /// To the walker's right.
    Right,
}

impl Segment {
    /// From its two ends.
    pub const fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    /// The way from the start to the end.
    pub fn delta(self) -> Vec2 {
        self.end - self.start
    }

    /// The distance between the ends.
    pub fn length(self) -> f32 {
        self.delta().length()
    }

    /// The smallest rectangle around it.
    pub fn bounds(self) -> Rect {
        Rect::from_corners(self.start, self.end)
    }

    /// The point at a fraction of the way: 0 is the start and 1 the end.
    pub fn point_at(self, fraction: f32) -> Vec2 {
        self.start + self.delta() * fraction
    }

    /// The side of the endless line through this segment that the point lies on.
    pub fn side(self, point: Vec2) -> Side {
        let start = self.start.as_dvec2();
        match (self.end.as_dvec2() - start).perp_dot(point.as_dvec2() - start) {
            turn if turn < 0.0 => Side::Left,
            turn if turn > 0.0 => Side::Right,
            _ => Side::On,
        }
    }

    /// The point on it that is nearest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        let fraction = (point - self.start).dot(self.delta()) / self.delta().length_squared();
        if fraction > 0.0 { self.point_at(fraction.at_most(1.0)) } else { self.start }
    }

    /// The distance from `point` to the nearest point on it.
    pub fn distance(self, point: Vec2) -> f32 {
        self.closest_point(point).distance(point)
    }

    /// Where the two meet. If they run along each other, the shared point nearest to `start`.
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        let apart = |line: Self, ends: Self| {
            line.side(ends.start) != Side::On && line.side(ends.start) == line.side(ends.end)
        };
        if !self.bounds().touches(other.bounds()) || apart(self, other) || apart(other, self) {
            return None;
        }
        let turn = self.delta().perp_dot(other.delta());
        if turn == 0.0 {
            return Some(other.closest_point(self.start));
        }
        let fraction = (other.start - self.start).perp_dot(other.delta()) / turn;
        Some(self.point_at(fraction.clamp(0.0, 1.0)))
    }

    /// The part that lies in the rectangle.
    pub fn clip(self, rect: Rect) -> Option<Self> {
        let ray = Ray::between(self.start, self.end);
        let (enter, leave) = ray.span(rect)?;
        Some(Self::new(ray.point_at(enter), ray.point_at(leave)))
    }

    /// An evenly distributed point on it; `random` gives numbers in `0..1`.
    pub fn random_point(self, mut random: impl FnMut() -> f32) -> Vec2 {
        self.point_at(random())
    }
}
