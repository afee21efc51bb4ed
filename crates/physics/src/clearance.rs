//! How near two shapes are, and when a moving one meets the other.
//!
//! Two shapes overlap when the mover's position is inside the obstacle grown by the mover's
//! shape. That sum is again a convex core with a round margin, so every question about any two
//! shapes becomes one about a point, which is put at the origin to keep the numbers small.
//!
//! Bodies rest exactly on surfaces, and a sweep ignores what it would graze by less than
//! [`SLOP`]. That is why nothing snags on the joins of tiles, and a body fits a gap of its size.

use glam::{Vec2, vec2};

use crate::Shape;
use crate::shape::MAX_CORNERS;

/// Shapes nearer than this touch, and shapes that overlap by less do not collide.
pub(crate) const SLOP: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Default)]
struct Edge {
    start: Vec2,
    normal: Vec2,
    length: f32,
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

/// The way out of an obstacle, and the distance to it: negative inside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    pub(crate) normal: Vec2,
    pub(crate) gap: f32,
}

/// Where a sweep meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) normal: Vec2,
    /// The distance along the normal at the start.
    pub(crate) gap: f32,
    /// The share of the motion that is free.
    pub(crate) time: f32,
    /// When it would be too deep to ignore. Of several impacts, the least is the real one.
    pub(crate) order: f32,
}

pub(crate) struct Clearance {
    edges: [Edge; 2 * MAX_CORNERS],
    count: usize,
    radius: f32,
}

impl Clearance {
    /// For an obstacle whose origin is at `offset` from the mover's.
    pub(crate) fn new(mover: &Shape, obstacle: &Shape, offset: Vec2) -> Self {
        let radius = mover.radius() + obstacle.radius();
        let mut sum = Self { edges: Default::default(), count: 0, radius };
        let size = |shape: &Shape| match shape {
            Shape::Box(size) => Some(size.abs()),
            Shape::Circle(_) => Some(Vec2::ZERO),
            Shape::Polygon(_) => None,
        };
        match size(mover).zip(size(obstacle)) {
            Some((a, b)) => sum.trace_box(offset, a + b),
            None => sum.trace_polygons(mover, obstacle, offset),
        }
        sum
    }

    fn push(&mut self, start: Vec2, normal: Vec2, length: f32) {
        self.edges[self.count] = Edge { start, normal, length };
        self.count += 1;
    }

    fn trace_box(&mut self, center: Vec2, size: Vec2) {
        let (min, max) = (center - size * 0.5, center + size * 0.5);
        self.push(min, Vec2::NEG_Y, size.x);
        self.push(vec2(max.x, min.y), Vec2::X, size.y);
        self.push(max, Vec2::Y, size.x);
        self.push(vec2(min.x, max.y), Vec2::NEG_X, size.y);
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

    /// Exact, but for sharp corners, where it is the distance to the nearer side's line.
    pub(crate) fn separation(&self) -> Separation {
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
                let along = edge.along(Vec2::ZERO).max(0.0).min(edge.length);
                let away = -(edge.start + edge.normal.perp() * along);
                if away.length() < nearest.gap {
                    nearest =
                        Separation { normal: away.normalize_or(edge.normal), gap: away.length() };
                }
            }
        }
        Separation { gap: nearest.gap - self.radius, ..nearest }
    }

    /// The separation, if the shapes overlap or rest on each other; corner to corner they do not.
    pub(crate) fn touch(&self) -> Option<Separation> {
        let near = self.separation();
        // At a corner, a slight press slips past or comes in by another side.
        let holds = || {
            self.enter(near.normal * (-3.0 * SLOP), SLOP)
                .is_some_and(|hit| hit.normal.dot(near.normal) > 0.999)
        };
        (near.gap <= SLOP && (self.radius > SLOP || holds())).then_some(near)
    }

    /// What stops `motion`. From inside, only a motion that goes deeper is stopped.
    pub(crate) fn sweep(&self, motion: Vec2) -> Option<Impact> {
        self.enter(motion, SLOP).filter(|hit| hit.order > 0.0 || hit.normal.dot(motion) < -1e-4)
    }

    /// When `motion` first overlaps by more than `slop`: at once, from inside.
    pub(crate) fn enter(&self, motion: Vec2, slop: f32) -> Option<Impact> {
        let Separation { normal, gap } = self.separation();
        if gap < -slop {
            return Some(Impact { normal, gap, time: 0.0, order: 0.0 });
        }
        let margin = self.radius - slop;
        let (order, normal) = if margin > 0.0 {
            self.enter_round(motion, margin)?
        } else {
            self.enter_sharp(motion, margin)?
        };
        let approach = -normal.dot(motion);
        let gap = approach * order - slop;
        (order <= 1.0).then(|| Impact { normal, gap, time: gap.max(0.0) / approach, order })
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
                leave = leave.min(height / approach);
            } else if height > 0.0 {
                return None;
            }
        }
        (enter <= leave && leave > 0.0).then_some((enter.max(0.0), normal?))
    }

    fn enter_round(&self, motion: Vec2, margin: f32) -> Option<(f32, Vec2)> {
        let (direction, distance) = (motion.try_normalize()?, motion.length());
        let mut first: Option<(f32, Vec2)> = None;
        let mut offer = |time: f32, normal: Vec2| {
            if normal.dot(motion) < 0.0 && first.is_none_or(|(earliest, _)| time < earliest) {
                first = Some((time.max(0.0), normal));
            }
        };
        for edge in self.edges() {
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
}
