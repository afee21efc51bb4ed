//! The sum of any two shapes, as a list of edges.

use engine_spatial::Bounded;
use glam::Vec2;

use super::{Clearance, SLOP, Separation, Sum};
use crate::Shape;
use crate::shape::MAX_CORNERS;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) start: Vec2,
    pub(super) normal: Vec2,
    pub(super) length: f32,
}

impl Edge {
    /// How far the origin is in front of it.
    fn height(&self) -> f32 {
        -self.normal.dot(self.start)
    }

    fn along(&self, point: Vec2) -> f32 {
        self.normal.perp().dot(point - self.start)
    }
}

pub(super) struct Edges {
    edges: [Edge; 2 * MAX_CORNERS],
    count: usize,
    radius: f32,
}

impl Edges {
    pub(super) fn new(Clearance { mover, obstacle, offset }: Clearance) -> Self {
        let radius = mover.radius() + obstacle.radius();
        let mut sum = Self { edges: Default::default(), count: 0, radius };
        sum.trace_polygons(mover, obstacle, offset);
        sum
    }

    #[cfg(test)]
    pub(super) fn of(edges: &[Edge], radius: f32) -> Self {
        let mut sum = Self { edges: Default::default(), count: 0, radius };
        edges.iter().for_each(|edge| sum.push(edge.start, edge.normal, edge.length));
        sum
    }

    fn push(&mut self, start: Vec2, normal: Vec2, length: f32) {
        self.edges[self.count] = Edge { start, normal, length };
        self.count += 1;
    }

    /// Each edge of the sum is an edge of one shape, moved to the other's farthest corner. Of two
    /// parallel ones, the obstacle's comes first.
    fn trace_polygons(&mut self, mover: &Shape, obstacle: &Shape, offset: Vec2) {
        let (mover, obstacle) = (mover.core(), obstacle.core());
        for (own, other, sign) in [(&obstacle, &mover, 1.0), (&mover, &obstacle, -1.0)] {
            let corners = own.points();
            for (at, &corner) in corners.iter().enumerate() {
                let delta = (corners[(at + 1) % corners.len()] - corner) * sign;
                let Some(tangent) = delta.try_normalize() else { continue };
                let normal = -tangent.perp();
                let outward = normal - tangent * (sign * 1e-5);
                let farthest =
                    other.points().iter().map(|&point| point * -sign).reduce(|best, point| {
                        if point.dot(outward) > best.dot(outward) { point } else { best }
                    });
                self.push(
                    offset + corner * sign + farthest.unwrap_or_default(),
                    normal,
                    delta.length(),
                );
            }
        }
    }

    fn edges(&self) -> &[Edge] {
        &self.edges[..self.count]
    }
}

impl Sum for Edges {
    fn radius(&self) -> f32 {
        self.radius
    }

    fn separation(&self) -> Separation {
        let mut face = self.edges[0];
        for edge in self.edges() {
            if edge.height() > face.height() {
                face = *edge;
            }
        }
        let mut nearest = Separation { normal: face.normal, gap: face.height() };
        let beside = !(-SLOP..=face.length + SLOP).contains(&face.along(Vec2::ZERO));
        if self.radius > SLOP && nearest.gap > 0.0 && beside {
            nearest.gap = f32::INFINITY;
            for edge in self.edges() {
                let along = edge.along(Vec2::ZERO).at_least(0.0).at_most(edge.length);
                let away = -(edge.start + edge.normal.perp() * along);
                if away.length() < nearest.gap {
                    nearest =
                        Separation { normal: away.normalize_or(edge.normal), gap: away.length() };
                }
            }
        }
        Separation { gap: nearest.gap - self.radius, ..nearest }
    }

    fn enter_sharp(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, 1.0_f32, None);
        for edge in self.edges() {
            let (height, approach) = (edge.height() - margin, -edge.normal.dot(motion));
            if approach > 0.0 {
                if height / approach > enter {
                    (enter, normal) = (height / approach, Some(edge.normal));
                }
            } else if approach < 0.0 {
                leave = leave.at_most(height / approach);
            } else if height > 0.0 {
                return None;
            }
        }
        (enter <= leave && leave > 0.0).then_some((enter.at_least(0.0), normal?))
    }

    fn enter_round(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
        enter_round(self.edges(), motion, margin)
    }
}

#[inline]
pub(super) fn enter_round(edges: &[Edge], motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
    let (direction, distance) = (motion.try_normalize()?, motion.length());
    let mut first: Option<(f32, Vec2)> = None;
    let mut offer = |time: f32, normal: Vec2| {
        if normal.dot(motion) < 0.0 && first.is_none_or(|(earliest, _)| time < earliest) {
            first = Some((time.at_least(0.0), normal));
        }
    };
    for edge in edges {
        let time = (edge.height() - margin) / -edge.normal.dot(motion);
        if time >= 0.0 && (0.0..=edge.length).contains(&edge.along(motion * time)) {
            offer(time, edge.normal);
        }
        let (ahead, aside) = (edge.start.dot(direction), direction.perp_dot(edge.start));
        if ahead > 0.0 && aside.abs() < margin {
            let short = (margin * margin - aside * aside).sqrt();
            offer(
                (ahead - short) / distance,
                -(direction * short + direction.perp() * aside) / margin,
            );
        }
    }
    first
}
