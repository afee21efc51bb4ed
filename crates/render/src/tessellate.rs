//! Outlines into triangles. An edge is smoothed by a fringe one pixel wide that fades to nothing,
//! centred on it, so a rectangle on whole pixels stays exact.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::Vec2;

use crate::backend::{Geometry, Vertex};

/// How far a curve's chords may stray from it, in pixels.
const TOLERANCE: f32 = 0.05;
/// A corner whose point would reach further than this many half widths is cut off.
const MITER_LIMIT: f32 = 3.0;

/// A path, and room to work on it.
pub(crate) struct Tessellator {
    pub(crate) path: Vec<Vec2>,
    /// The corners that are not yet cut off a concave polygon.
    remaining: Vec<u32>,
}

impl Tessellator {
    pub(crate) fn new() -> Self {
        Self { path: Vec::with_capacity(4096), remaining: Vec::with_capacity(4096) }
    }

    /// Adds a part of an ellipse to the path, with both its ends.
    pub(crate) fn arc(&mut self, center: Vec2, radii: Vec2, angles: Range<f32>, pixel: f32) {
        let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
        let whole = PI * (radii.max_element() / pixel / (2.0 * TOLERANCE)).sqrt();
        let steps = (whole.clamp(8.0, 512.0) * sweep.abs() / TAU).ceil().max(1.0);
        let (turn, mut direction) =
            (Vec2::from_angle(sweep / steps), Vec2::from_angle(angles.start));
        for _ in 0..=steps as u32 {
            self.path.push(center + direction * radii);
            direction = turn.rotate(direction);
        }
    }

    /// Drops points that give an edge no direction. Returns false if any is not a number.
    fn tidy(&mut self, closed: bool, pixel: f32) -> bool {
        let same = |a: Vec2, b: Vec2| a.distance_squared(b) < (pixel * 0.02).powi(2);
        self.path.dedup_by(|a, b| same(*a, *b));
        if closed && self.path.len() > 1 && same(self.path[0], self.path[self.path.len() - 1]) {
            self.path.pop();
        }
        self.path.iter().all(|point| point.is_finite())
    }

    /// Fills the path, which must not cross itself. `fan` promises that its first point sees all
    /// the others.
    pub(crate) fn fill(
        &mut self,
        out: &mut Geometry,
        fan: bool,
        pixel: f32,
        color: impl Fn(Vec2) -> [u8; 4],
    ) {
        if !self.tidy(true, pixel) || self.path.len() < 3 {
            return;
        }
        let path = &mut self.path;
        let area: f32 = path.windows(2).map(|it| (it[0] - path[0]).perp_dot(it[1] - path[0])).sum();
        if area == 0.0 {
            return;
        } else if area < 0.0 {
            path[1..].reverse();
        }
        let (first, count) = (out.vertices.len() as u32, path.len());
        let mut before = normal(path[count - 1], path[0]);
        for (index, &point) in path.iter().enumerate() {
            let after = normal(point, path[(index + 1) % count]);
            let out_by = miter(before, after).clamp_length_max(MITER_LIMIT) * (pixel / 2.0);
            out.vertices.extend([
                solid(point - out_by, color(point - out_by)),
                solid(point + out_by, [0; 4]),
            ]);
            let (this, next) = (first + 2 * index as u32, first + 2 * ((index + 1) % count) as u32);
            out.indices.extend([this, this + 1, next + 1, this, next + 1, next]);
            before = after;
        }
        let mut triangle = |corners: [u32; 3]| out.indices.extend(corners.map(|it| first + 2 * it));
        if fan {
            (2..count as u32).for_each(|index| triangle([0, index - 1, index]));
        } else {
            self.clip_ears(triangle);
        }
    }

    fn clip_ears(&mut self, mut triangle: impl FnMut([u32; 3])) {
        let (path, remaining) = (&self.path, &mut self.remaining);
        remaining.clear();
        remaining.extend(0..path.len() as u32);
        let (mut at, mut tried) = (0, 0);
        while remaining.len() >= 3 {
            let count = remaining.len();
            let corners = [at + count - 1, at, at + 1].map(|index| remaining[index % count]);
            let [a, b, c] = corners.map(|index| path[index as usize]);
            let inside = |point: Vec2| {
                ![a, b, c].contains(&point)
                    && [(a, b), (b, c), (c, a)]
                        .iter()
                        .all(|&(from, to)| (to - from).perp_dot(point - from) >= 0.0)
            };
            let turn = (b - a).perp_dot(c - b);
            let is_ear = turn == 0.0
                || (turn > 0.0 && !remaining.iter().any(|&index| inside(path[index as usize])));
            // A path that crosses itself can run out of ears; cutting on regardless still ends.
            if is_ear || tried >= count {
                triangle(corners);
                remaining.remove(at % count);
                (at, tried) = (at % (count - 1), 0);
            } else {
                (at, tried) = ((at + 1) % count, tried + 1);
            }
        }
    }

    /// Draws a line of `width` along the path. An open one ends square at its ends.
    pub(crate) fn stroke(
        &mut self,
        out: &mut Geometry,
        closed: bool,
        width: f32,
        pixel: f32,
        color: impl Fn(Vec2) -> [u8; 4],
    ) {
        if !self.tidy(closed, pixel) || self.path.len() < 2 || width.is_nan() || width <= 0.0 {
            return;
        }
        // A line thinner than a pixel is one pixel wide, and fainter.
        let coverage = (width / pixel).min(1.0);
        let core = (width - pixel).max(0.0) / 2.0;
        let (path, first) = (&self.path, out.vertices.len() as u32);
        let mut section = |at: Vec2, across: Vec2, coverage: f32| {
            let inner = |side: Vec2| solid(at + side, thinned(color(at + side), coverage));
            let (near, far) = (across * core, across * (core + pixel));
            out.vertices.extend([
                solid(at + far, [0; 4]),
                inner(near),
                inner(-near),
                solid(at - far, [0; 4]),
            ]);
        };
        let count = path.len();
        for (index, &point) in path.iter().enumerate() {
            let before = normal(path[(index + count - 1) % count], point);
            let after = normal(point, path[(index + 1) % count]);
            if !closed && (index == 0 || index == count - 1) {
                let (across, ends) =
                    if index == 0 { (after, [0.0, coverage]) } else { (before, [coverage, 0.0]) };
                let along = across.perp() * (pixel / 2.0);
                section(point - along, across, ends[0]);
                section(point + along, across, ends[1]);
            } else if miter(before, after).length() < MITER_LIMIT && before.dot(after) > -0.99 {
                section(point, miter(before, after), coverage);
            } else {
                section(point, before, coverage);
                section(point, after, coverage);
            }
        }
        let sections = (out.vertices.len() as u32 - first) / 4;
        for index in 0..sections - u32::from(!closed) {
            let (this, next) = (first + 4 * index, first + 4 * ((index + 1) % sections));
            for (a, b) in (0..3).map(|band| (this + band, next + band)) {
                out.indices.extend([a, a + 1, b + 1, a, b + 1, b]);
            }
        }
    }
}

pub(crate) fn thinned(color: [u8; 4], coverage: f32) -> [u8; 4] {
    if coverage >= 1.0 { color } else { color.map(|it| (f32::from(it) * coverage + 0.5) as u8) }
}

fn solid(position: Vec2, color: [u8; 4]) -> Vertex {
    Vertex { position, texel: Vec2::ZERO, source: [0; 4], color }
}

/// Points out of a clockwise outline.
fn normal(from: Vec2, to: Vec2) -> Vec2 {
    -(to - from).normalize_or_zero().perp()
}

/// The step from a corner that is one unit away from both its edges.
fn miter(before: Vec2, after: Vec2) -> Vec2 {
    (before + after) / (1.0 + before.dot(after)).max(1e-3)
}
