//! Circles.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Rect, Segment};

/// A filled circle. Its edge counts as inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the edge.
    pub radius: f32,
}

impl Circle {
    /// From the middle and the radius.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// The smallest rectangle around it.
    pub fn bounds(self) -> Rect {
        Rect::from_min_max(self.center - self.radius, self.center + self.radius)
    }

    /// The area that it covers.
    pub fn area(self) -> f32 {
        PI * self.radius * self.radius
    }

    /// Whether the point is in or on it.
    pub fn contains(self, point: Vec2) -> bool {
        self.center.distance(point) <= self.radius
    }

    /// Whether the two circles share a point.
    pub fn touches(self, other: Self) -> bool {
        self.center.distance(other.center) <= self.radius + other.radius
    }

    /// Whether it shares a point with the rectangle.
    pub fn touches_rect(self, rect: Rect) -> bool {
        self.bounds().touches(rect) && self.contains(rect.closest_point(self.center))
    }

    /// The shortest move that takes it out of the rectangle, if the two overlap. It points the way
    /// that a ball bounces.
    pub fn push_out_of(self, rect: Rect) -> Option<Vec2> {
        if !self.touches_rect(rect) {
            return None;
        }
        let away = self.center - rect.closest_point(self.center);
        let push = match away.try_normalize() {
            Some(direction) => direction * self.radius - away,
            None => {
                let Rect { min, max } = rect.expand(self.radius).translate(-self.center);
                let ways = [Vec2::Y * min.y, Vec2::Y * max.y, Vec2::X * min.x, Vec2::X * max.x];
                ways.into_iter().min_by(|a, b| a.length().total_cmp(&b.length()))?
            }
        };
        (push != Vec2::ZERO).then_some(push)
    }

    /// Whether it shares a point with the segment.
    pub fn touches_segment(self, segment: Segment) -> bool {
        self.contains(segment.closest_point(self.center))
    }

    /// The point in or on it that is nearest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        self.center + (point - self.center).normalize_or_zero() * self.radius
    }

    /// The two points where the edges cross; they are equal when the circles just touch.
    pub fn intersections(self, other: Self) -> Option<[Vec2; 2]> {
        let distance = self.center.distance(other.center);
        let toward = (other.center - self.center).try_normalize()?;
        let (mine, theirs) = (self.radius * self.radius, other.radius * other.radius);
        let along = (mine - theirs + distance * distance) / (2.0 * distance);
        let across_squared = mine - along * along;
        (across_squared >= 0.0).then(|| {
            let (foot, across) = (self.center + toward * along, across_squared.sqrt());
            [foot - toward.perp() * across, foot + toward.perp() * across]
        })
    }

    /// An evenly distributed point inside; `random` gives numbers in `0..1`.
    pub fn random_point(self, mut random: impl FnMut() -> f32) -> Vec2 {
        self.center + Vec2::from_angle(random() * TAU) * (self.radius * random().sqrt())
    }

    /// An evenly distributed point on the edge; `random` gives numbers in `0..1`.
    pub fn random_edge_point(self, mut random: impl FnMut() -> f32) -> Vec2 {
        self.center + Vec2::from_angle(random() * TAU) * self.radius
    }
}
