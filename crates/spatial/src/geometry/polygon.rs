//! Polygons, convex or not.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Circle, Ray, Rect, Segment, Side};

/// A closed outline that does not cross itself, in either winding, convex or not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Polygon {
    points: Vec<Vec2>,
}

impl Polygon {
    /// From its corners in order.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect() }
    }

    /// Equal sides around `center`, with the first corner to its right.
    pub fn regular(center: Vec2, radius: f32, sides: u32) -> Self {
        let corner = |side: u32| Vec2::from_angle(TAU * side as f32 / sides as f32);
        Self::new((0..sides).map(|side| center + corner(side) * radius))
    }

    /// The smallest convex polygon around the points, clockwise on screen.
    pub fn convex_hull(points: impl IntoIterator<Item = Vec2>) -> Self {
        // Adding zero turns -0.0 into 0.0, which would otherwise sort apart.
        let mut sorted: Vec<Vec2> =
            points.into_iter().filter(|p| p.is_finite()).map(|p| p + 0.0).collect();
        sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        sorted.dedup();
        if sorted.len() < 3 {
            return Self { points: sorted };
        }
        let mut hull = Vec::new();
        for _ in 0..2 {
            let first = hull.len();
            for &point in &sorted {
                while let [.., a, b] = hull[first..]
                    && Segment::new(a, b).side(point) != Side::Right
                {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            sorted.reverse();
        }
        Self { points: hull }
    }

    /// The corners.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The corners, to move them.
    pub fn points_mut(&mut self) -> &mut [Vec2] {
        &mut self.points
    }

    /// The sides, the closing one last.
    pub fn edges(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        let ends = self.points.iter().cycle().skip(1);
        self.points.iter().zip(ends).map(|(&start, &end)| Segment::new(start, end))
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    /// The area, positive if the corners run clockwise on screen.
    pub fn signed_area(&self) -> f32 {
        self.fan().map(|(area, _)| area).sum()
    }

    /// The area that it covers.
    pub fn area(&self) -> f32 {
        self.signed_area().abs()
    }

    /// The centre of mass; the middle of its bounds if it has no area.
    pub fn centroid(&self) -> Vec2 {
        let moment: Vec2 = self.fan().map(|(area, center)| center * area).sum();
        let centroid = moment / self.signed_area();
        if centroid.is_finite() { centroid } else { self.bounds().center() }
    }

    /// The signed area and centre of each triangle from the first corner to an edge.
    fn fan(&self) -> impl Iterator<Item = (f32, Vec2)> + '_ {
        self.edges().map(|Segment { start, end }| {
            let first = self.points[0];
            ((start - first).perp_dot(end - first) * 0.5, (first + start + end) / 3.0)
        })
    }

    /// Whether it has area and no dent.
    pub fn is_convex(&self) -> bool {
        let all_off = |side: Side| {
            self.edges().all(|edge| self.points.iter().all(|&point| edge.side(point) != side))
        };
        all_off(Side::Left) != all_off(Side::Right)
    }

    /// Whether the point is inside.
    pub fn contains(&self, point: Vec2) -> bool {
        let crossings = self.edges().filter(|edge| {
            let inner = if edge.end.y > edge.start.y { Side::Right } else { Side::Left };
            (edge.start.y > point.y) != (edge.end.y > point.y) && edge.side(point) == inner
        });
        crossings.count() % 2 == 1
    }

    /// The point in or on it that is nearest to `point`; `None` if it has no corner.
    pub fn closest_point(&self, point: Vec2) -> Option<Vec2> {
        if self.contains(point) {
            return Some(point);
        }
        self.edges()
            .map(|edge| edge.closest_point(point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    /// Whether the two polygons share a point.
    pub fn touches(&self, other: &Self) -> bool {
        other.edges().any(|edge| self.touches_segment(edge))
            || self.points.first().is_some_and(|&point| other.contains(point))
    }

    /// Whether it shares a point with the segment.
    pub fn touches_segment(&self, segment: Segment) -> bool {
        self.contains(segment.start)
            || self.edges().any(|edge| edge.intersection(segment).is_some())
    }

    /// Whether it shares a point with the rectangle.
    pub fn touches_rect(&self, rect: Rect) -> bool {
        self.contains(rect.min) || self.edges().any(|edge| edge.clip(rect).is_some())
    }

    /// Whether it shares a point with the circle.
    pub fn touches_circle(&self, circle: Circle) -> bool {
        self.closest_point(circle.center).is_some_and(|point| circle.contains(point))
    }

    /// The distance along the ray to the polygon, if it meets it; 0 from inside.
    pub fn hit_by(&self, ray: Ray) -> Option<f32> {
        if self.contains(ray.origin()) {
            return Some(0.0);
        }
        self.edges().filter_map(|edge| ray.hit_segment(edge)).min_by(f32::total_cmp)
    }

    /// An evenly distributed point inside; `random` gives numbers in `0..1`.
    ///
    /// It allocates nothing. A sliver that 256 tries miss gives a point on its outline.
    pub fn random_point(&self, mut random: impl FnMut() -> f32) -> Option<Vec2> {
        let bounds = self.bounds();
        (0..256)
            .map(|_| bounds.random_point(&mut random))
            .find(|&point| self.contains(point))
            .or_else(|| self.closest_point(bounds.random_point(&mut random)))
    }

    /// Triangles that cover it, clockwise on screen; `None` if the outline crosses itself.
    pub fn triangles(&self) -> Option<Vec<[Vec2; 3]>> {
        if self.crosses_itself() || !self.points.iter().all(|point| point.is_finite()) {
            return None;
        }
        let mut left = self.points.clone();
        if self.signed_area() < 0.0 {
            left.reverse();
        }
        let mut triangles = Vec::new();
        while left.len() >= 3 {
            let count = left.len();
            let corner =
                |at: usize| [left[(at + count - 1) % count], left[at], left[(at + 1) % count]];
            let turn = |[a, b, c]: [Vec2; 3]| Segment::new(a, b).side(c);
            let is_ear = |ear @ [a, b, c]: [Vec2; 3]| {
                let covers = |p: Vec2| [[a, b, p], [b, c, p], [c, a, p]].map(turn);
                turn(ear) == Side::Right
                    && left.iter().all(|p| ear.contains(p) || covers(*p).contains(&Side::Left))
            };
            let flat = (0..count).find(|&at| turn(corner(at)) == Side::On);
            let cut = flat.or_else(|| (0..count).find(|&at| is_ear(corner(at))))?;
            if flat.is_none() {
                triangles.push(corner(cut));
            }
            left.remove(cut);
        }
        Some(triangles)
    }

    /// Convex polygons of at most `max_points` corners (three or more) that cover it; `None` if
    /// the outline crosses itself.
    pub fn convex_pieces(&self, max_points: usize) -> Option<Vec<Self>> {
        let mut pieces: Vec<Self> = Vec::new();
        for triangle in self.triangles()? {
            let mut piece = Self::new(triangle);
            while let Some((at, joined)) = pieces.iter().enumerate().find_map(|(at, other)| {
                let joined = other.joined(&piece)?;
                (joined.points.len() <= max_points && joined.is_convex()).then_some((at, joined))
            }) {
                pieces.remove(at);
                piece = joined;
            }
            pieces.push(piece);
        }
        Some(pieces)
    }

    /// Both outlines as one, if they have an edge in common.
    fn joined(&self, other: &Self) -> Option<Self> {
        let (mine, theirs) = self.edges().enumerate().find_map(|(mine, edge)| {
            Some((mine, other.edges().position(|e| e == Segment::new(edge.end, edge.start))?))
        })?;
        let after = |points: &[Vec2], edge: usize| -> Vec<Vec2> {
            points.iter().cycle().skip(edge + 1).take(points.len() - 1).copied().collect()
        };
        Some(Self { points: [after(&self.points, mine), after(&other.points, theirs)].concat() })
    }

    fn crosses_itself(&self) -> bool {
        let splits = |line: Segment, ends: Segment| {
            let sides = [line.side(ends.start), line.side(ends.end)];
            sides.contains(&Side::Left) && sides.contains(&Side::Right)
        };
        self.edges().any(|a| self.edges().any(|b| splits(a, b) && splits(b, a)))
    }
}

impl From<Rect> for Polygon {
    fn from(rect: Rect) -> Self {
        Self::new(rect.corners())
    }
}
