//! Anti-aliased shapes.

use std::f32::consts::{FRAC_PI_2, TAU};

use engine_core::Color;
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::backend::Primitive;
use crate::placement::Placement;
use crate::recorder::Recorder;
use crate::tessellate::{Tessellator, thinned};

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Rect(Rect),
    Ellipse { center: Vec2, radii: Vec2 },
    Cone { center: Vec2, radius: f32, from: f32, to: f32 },
    Arc { center: Vec2, radius: f32, from: f32, to: f32, width: f32 },
    Polygon(&'a [Vec2]),
    Polyline { points: &'a [Vec2], width: f32 },
    Line { from: Vec2, to: Vec2, width: f32 },
    Arrow { from: Vec2, to: Vec2, width: f32 },
}

/// What to do with a traced path.
enum Finish {
    Fill { fan: bool, coverage: f32 },
    Stroke { closed: bool, width: f32 },
    Nothing,
}

/// A shape that is drawn at the end of the statement: see [`Draw::rect`](crate::Draw::rect) and
/// its neighbours.
pub struct ShapeDraw<'a> {
    recorder: Option<&'a mut Recorder>,
    shape: Shape<'a>,
    color: Color,
    bottom_color: Option<Color>,
    outline: Option<f32>,
    radius: f32,
    rotation: f32,
    placement: Placement,
}

engine_core::opaque_debug!(ShapeDraw<'_>);

impl<'a> ShapeDraw<'a> {
    pub(crate) fn new(recorder: Option<&'a mut Recorder>, shape: Shape<'a>, color: Color) -> Self {
        Self {
            recorder,
            shape,
            color,
            bottom_color: None,
            outline: None,
            radius: 0.0,
            rotation: 0.0,
            placement: Placement::default(),
        }
    }

    placement_options!();

    /// Draws only its edge, this wide: inside a rectangle, circle or ellipse, and centred on the
    /// edge of a cone, polygon or arrow.
    pub fn outline(mut self, width: f32) -> Self {
        self.outline = Some(width);
        self
    }

    /// Rounds a rectangle's corners.
    pub fn rounded(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    /// Turns it clockwise, in radians, about its centre.
    pub fn rotation(mut self, rotation: f32) -> Self {
        self.rotation = rotation;
        self
    }

    /// Shades it from its own colour at the top to this one at the bottom.
    pub fn gradient(mut self, bottom: Color) -> Self {
        self.bottom_color = Some(bottom);
        self
    }

    fn trace(&self, out: &mut Tessellator, pixel: f32) -> Finish {
        let closed = |fan| match self.outline {
            Some(width) => Finish::Stroke { closed: true, width },
            None => Finish::Fill { fan, coverage: 1.0 },
        };
        match self.shape {
            Shape::Rect(rect) => {
                let Some((inset, finish)) = self.inset(rect.size(), pixel) else {
                    return Finish::Nothing;
                };
                let rect = Rect { min: rect.min + inset, max: rect.max - inset };
                let radius = (self.radius - inset.x).min(rect.size().min_element() / 2.0);
                // A corner tighter than the line around it would fold over.
                if radius > self.outline.unwrap_or(0.0).max(pixel) / 2.0 {
                    for (index, corner) in rect.expand(-radius).corners().into_iter().enumerate() {
                        let from = (index + 2) as f32 * FRAC_PI_2;
                        out.arc(corner, Vec2::splat(radius), from..from + FRAC_PI_2, pixel);
                    }
                } else {
                    out.path.extend(rect.corners());
                }
                finish
            }
            Shape::Ellipse { center, radii } => {
                let Some((inset, finish)) = self.inset(radii * 2.0, pixel) else {
                    return Finish::Nothing;
                };
                out.arc(center, radii - inset, 0.0..TAU, pixel);
                out.path.pop();
                finish
            }
            Shape::Cone { radius, .. } | Shape::Arc { radius, .. } if radius <= 0.0 => {
                Finish::Nothing
            }
            Shape::Cone { center, radius, from, to } => {
                if (to - from).abs() < TAU {
                    out.path.push(center);
                }
                out.arc(center, Vec2::splat(radius), from..to, pixel);
                closed(true)
            }
            Shape::Arc { center, radius, from, to, width } => {
                out.arc(center, Vec2::splat(radius), from..to, pixel);
                Finish::Stroke { closed: (to - from).abs() >= TAU, width }
            }
            Shape::Polygon(points) => {
                out.path.extend(points);
                closed(false)
            }
            Shape::Polyline { points, width } => {
                out.path.extend(points);
                Finish::Stroke { closed: false, width }
            }
            Shape::Line { from, to, width } => {
                out.path.extend([from, to]);
                Finish::Stroke { closed: false, width }
            }
            Shape::Arrow { from, to, width } => {
                let (along, length) = (to - from).normalize_and_length();
                let width = width.max(pixel);
                let head = (width * 4.0).max(pixel * 8.0).min(length);
                let (shaft, barb) = (width / 2.0, (head / 2.0).max(width));
                let side =
                    [vec2(length - head, barb), vec2(length - head, shaft), vec2(0.0, shaft)];
                let other = side.into_iter().rev().map(|point| vec2(point.x, -point.y));
                out.path.push(to);
                out.path
                    .extend(side.into_iter().chain(other).map(|point| from + along.rotate(point)));
                closed(false)
            }
        }
    }

    /// How far inside a shape of this size its path runs. One that is thinner than a pixel grows
    /// to a pixel and fades; an outline that leaves no hole is a fill.
    fn inset(&self, size: Vec2, pixel: f32) -> Option<(Vec2, Finish)> {
        if !size.cmpgt(Vec2::ZERO).all() {
            return None;
        }
        Some(match self.outline {
            Some(width) if width.max(pixel) * 2.0 + pixel <= size.min_element() => {
                (Vec2::splat(width / 2.0), Finish::Stroke { closed: true, width })
            }
            _ => {
                let grown = size.max(Vec2::splat(pixel));
                let coverage = (size / grown).element_product();
                ((size - grown) / 2.0, Finish::Fill { fan: true, coverage })
            }
        })
    }
}

impl Drop for ShapeDraw<'_> {
    fn drop(&mut self) {
        let Some(recorder) = self.recorder.take() else { return };
        let pixel = 1.0 / recorder.pixel_scale();
        recorder.tessellator.path.clear();
        let finish = self.trace(&mut recorder.tessellator, pixel);
        let ink = recorder.begin(Primitive::Triangles, None, self.placement);
        let (tessellator, out) = (&mut recorder.tessellator, &mut recorder.batcher.geometry);
        let needs_bounds = self.bottom_color.is_some() || self.rotation != 0.0;
        let bounds = if needs_bounds {
            Rect::around(tessellator.path.iter().copied())
        } else {
            Rect::default()
        };
        let (top, bottom) = (ink.of(self.color), self.bottom_color.map(|color| ink.of(color)));
        let color = |point: Vec2| {
            let Some(bottom) = bottom else { return top };
            let t = ((point.y - bounds.min.y) / bounds.height().max(1e-6)).clamp(0.0, 1.0);
            std::array::from_fn(|i| {
                (f32::from(top[i]) * (1.0 - t) + f32::from(bottom[i]) * t + 0.5) as u8
            })
        };
        let first = out.vertices.len();
        match finish {
            Finish::Fill { fan, coverage } => {
                tessellator.fill(out, fan, pixel, |at| thinned(color(at), coverage))
            }
            Finish::Stroke { closed, width } => {
                tessellator.stroke(out, closed, width, pixel, color)
            }
            Finish::Nothing => {}
        }
        if self.rotation != 0.0 {
            let center = match self.shape {
                Shape::Ellipse { center, .. }
                | Shape::Cone { center, .. }
                | Shape::Arc { center, .. } => center,
                _ => bounds.center(),
            };
            let turn = Vec2::from_angle(self.rotation);
            for vertex in &mut out.vertices[first..] {
                vertex.position = center + turn.rotate(vertex.position - center);
            }
        }
        recorder.place_vertices(first);
    }
}
