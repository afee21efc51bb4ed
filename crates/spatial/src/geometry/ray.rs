//! Rays.

use glam::Vec2;

use crate::{Bounded, Circle, Rect, Segment};

/// A line from a point in one direction, endless unless it is given a length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec2,
    direction: Vec2,
    length: f32,
}

impl Ray {
    /// An endless ray. The direction may have any length; with none, the ray is a point.
    pub fn new(origin: Vec2, direction: Vec2) -> Self {
        let direction = direction.as_dvec2().normalize_or_zero().as_vec2();
        let length = if direction == Vec2::ZERO { 0.0 } else { f32::INFINITY };
        Self { origin, direction, length }
    }

    /// A ray that starts at `from` and stops at `to`.
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::new(from, to - from).with_length((to - from).as_dvec2().length() as f32)
    }

    /// The same ray, stopping after `length`.
    #[must_use]
    pub fn with_length(self, length: f32) -> Self {
        Self {
            length: if self.direction == Vec2::ZERO { 0.0 } else { length.at_least(0.0) },
            ..self
        }
    }

    /// Where it starts.
    pub fn origin(self) -> Vec2 {
        self.origin
    }

    /// Where it points, with a length of one.
    pub fn direction(self) -> Vec2 {
        self.direction
    }

    /// How far it reaches.
    pub fn length(self) -> f32 {
        self.length
    }

    /// The point at a distance from the origin.
    pub fn point_at(self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// The distances at which it enters and leaves the rectangle; the first is 0 from inside.
    pub fn span(self, rect: Rect) -> Option<(f32, f32)> {
        if !rect.is_valid() || !self.origin.is_finite() {
            return None;
        }
        let (mut enter, mut leave) = (0.0_f32, self.length);
        for axis in 0..2 {
            let (low, high) =
                (rect.min[axis] - self.origin[axis], rect.max[axis] - self.origin[axis]);
            let speed = self.direction[axis];
            if speed != 0.0 {
                enter = enter.at_least((low / speed).at_most(high / speed));
                leave = leave.at_most((low / speed).at_least(high / speed));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave && enter.is_finite()).then_some((enter, leave))
    }

    /// The distance to the rectangle, if the ray meets it; 0 from inside.
    pub fn hit_rect(self, rect: Rect) -> Option<f32> {
        self.span(rect).map(|(enter, _)| enter)
    }

    /// The distance to the circle, if the ray meets it; 0 from inside.
    pub fn hit_circle(self, circle: Circle) -> Option<f32> {
        if circle.contains(self.origin) {
            return Some(0.0);
        }
        let to_center = circle.center - self.origin;
        let (along, across) = (to_center.dot(self.direction), to_center.perp_dot(self.direction));
        let distance = along - (circle.radius * circle.radius - across * across).sqrt();
        (along > 0.0 && distance <= self.length).then_some(distance.at_least(0.0))
    }

    /// The distance to the segment, if the ray meets it.
    pub fn hit_segment(self, segment: Segment) -> Option<f32> {
        let farthest =
            self.origin.distance(segment.start).at_least(self.origin.distance(segment.end));
        let reach = Segment::new(self.origin, self.point_at(self.length.at_most(farthest + 1.0)));
        reach.intersection(segment).map(|point| point.distance(self.origin))
    }
}

impl From<Segment> for Ray {
    fn from(segment: Segment) -> Self {
        Self::between(segment.start, segment.end)
    }
}
