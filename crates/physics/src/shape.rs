//! The convex shapes that collide.

use engine_spatial::{Bounded, Polygon, Rect, Segment, Side};
use glam::Vec2;
use serde::{Deserialize, Serialize, Serializer};

use crate::PhysicsError;

pub(crate) const MAX_CORNERS: usize = 8;
const MAX_OUTLINE: usize = 256;

/// A convex shape around its own origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A box of this width and height.
    Box(Vec2),
    /// A circle of this radius.
    Circle(f32),
    /// A polygon.
    Polygon(ConvexPolygon),
}

impl Shape {
    /// A convex polygon of 3 to 8 corners, in either winding.
    pub fn polygon(points: &[Vec2]) -> Result<Self, PhysicsError> {
        ConvexPolygon::new(points).map(Self::Polygon)
    }

    /// Shapes that together cover an outline of up to 256 corners, which may have dents.
    pub fn convex_pieces(outline: &[Vec2]) -> Result<Vec<Self>, PhysicsError> {
        if outline.len() > MAX_OUTLINE {
            return Err(PhysicsError::OutlineTooLong(outline.len()));
        }
        let pieces = Polygon::new(outline.iter().copied()).convex_pieces(MAX_CORNERS);
        let pieces = pieces.filter(|all| !all.is_empty()).ok_or(PhysicsError::TangledOutline)?;
        pieces.iter().map(|piece| Self::polygon(piece.points())).collect()
    }

    /// The smallest rectangle around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(size) => Rect::from_center(Vec2::ZERO, size.abs()),
            Self::Circle(radius) => Rect::ZERO.expand(radius.abs()),
            Self::Polygon(polygon) => Rect::around(polygon.points().iter().copied()),
        }
    }

    /// The same shape turned clockwise about its origin.
    #[must_use]
    pub fn rotated(&self, angle: f32) -> Self {
        let mut polygon = match self {
            Self::Box(size) if angle != 0.0 && size.abs().min_element() > 0.0 => self.core(),
            Self::Polygon(polygon) => *polygon,
            _ => return *self,
        };
        let turn = Vec2::from_angle(angle);
        polygon.corners = polygon.corners.map(|corner| turn.rotate(corner));
        Self::Polygon(polygon)
    }

    /// Every shape is a core with a margin of [`radius`](Self::radius) around it.
    pub(crate) fn core(&self) -> ConvexPolygon {
        let mut corners = [Vec2::ZERO; MAX_CORNERS];
        match self {
            Self::Polygon(polygon) => *polygon,
            Self::Circle(_) => ConvexPolygon { corners, count: 1 },
            Self::Box(_) => {
                corners[..4].copy_from_slice(&self.bounds().corners());
                ConvexPolygon { corners, count: 4 }
            }
        }
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        if let Self::Circle(radius) = self { radius.abs() } else { 0.0 }
    }

    /// The point of the shape that is nearest to `near` among those farthest along `direction`.
    #[inline]
    pub(crate) fn extreme_point(&self, direction: Vec2, near: Vec2) -> Vec2 {
        match self {
            Self::Circle(radius) => direction * radius.abs(),
            Self::Box(size) if direction.x * direction.y == 0.0 => {
                let half = size.abs() * 0.5;
                Vec2::select(
                    direction.cmpeq(Vec2::ZERO),
                    near.max(-half).min(half),
                    direction * half,
                )
            }
            _ => self.extreme_point_by_corners(direction, near),
        }
    }

    fn extreme_point_by_corners(&self, direction: Vec2, near: Vec2) -> Vec2 {
        let core = self.core();
        let reach =
            core.points().iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::at_least);
        let mut face = core.points().iter().filter(|point| point.dot(direction) > reach - 0.01);
        let first = face.next().copied().unwrap_or_default();
        let face = Segment::new(first, face.next_back().copied().unwrap_or(first));
        face.closest_point(near) + direction * self.radius()
    }
}

/// Three to eight corners with no dent. In a file, a list of points.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<Vec2>")]
pub struct ConvexPolygon {
    corners: [Vec2; MAX_CORNERS],
    count: u8,
}

impl ConvexPolygon {
    /// From corners in either winding. Repeated ones, and those along an edge, are dropped.
    pub fn new(points: &[Vec2]) -> Result<Self, PhysicsError> {
        if !(3..=MAX_CORNERS).contains(&points.len()) {
            return Err(PhysicsError::CornerCount(points.len()));
        }
        let after = |at: usize, steps: usize| points[(at + steps) % points.len()];
        let has_point_to = |side: Side| {
            let edges = (0..points.len()).map(|at| Segment::new(points[at], after(at, 1)));
            edges.into_iter().any(|edge| points.iter().any(|&point| edge.side(point) == side))
        };
        let clockwise = has_point_to(Side::Right);
        if clockwise == has_point_to(Side::Left) || !points.iter().all(|point| point.is_finite()) {
            return Err(PhysicsError::NotConvex);
        }
        let mut polygon = Self { corners: [Vec2::ZERO; MAX_CORNERS], count: 0 };
        for (at, &point) in points.iter().enumerate() {
            let next = (1..points.len()).map(|steps| after(at, steps)).find(|&next| next != point);
            let incoming = Segment::new(after(at, points.len() - 1), point);
            if next.is_some_and(|next| incoming.side(next) != Side::On) {
                polygon.corners[usize::from(polygon.count)] = point;
                polygon.count += 1;
            }
        }
        if !clockwise {
            polygon.corners[..usize::from(polygon.count)].reverse();
        }
        Ok(polygon)
    }

    /// The corners, clockwise on screen.
    pub fn points(&self) -> &[Vec2] {
        &self.corners[..usize::from(self.count)]
    }
}

impl TryFrom<Vec<Vec2>> for ConvexPolygon {
    type Error = PhysicsError;

    fn try_from(points: Vec<Vec2>) -> Result<Self, PhysicsError> {
        Self::new(&points)
    }
}

impl Serialize for ConvexPolygon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points().serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_ways_to_an_extreme_point_agree_with_the_corners() {
        for shape in [Shape::Circle(3.0), Shape::Box(Vec2::new(6.0, -9.0))] {
            for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::new(0.6, -0.8)] {
                for near in (0..49).map(|at| Vec2::new((at % 7 - 3) as f32, (at / 7 - 3) as f32)) {
                    let plain = shape.extreme_point_by_corners(direction, near * 2.1);
                    assert!(shape.extreme_point(direction, near * 2.1).abs_diff_eq(plain, 1e-5));
                }
            }
        }
    }
}
