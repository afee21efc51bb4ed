//! Boxes and marks, on whole pixels.

use engine_core::Color;
use engine_render::Draw;
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use super::Brush;
use crate::Skin;

/// How many rings make a shadow.
const SHADOW_RINGS: u8 = 8;

impl Brush<'_> {
    pub(super) fn round(&self, length: f32) -> f32 {
        (length / self.pixel).round() * self.pixel
    }

    pub(super) fn snap(&mut self, rect: Rect) -> Rect {
        let min = self.g.snap(rect.min);
        Rect::from_min_max(min, self.g.snap(rect.max).max(min + self.pixel))
    }

    pub(super) fn fill(&mut self, rect: Rect, radius: f32, color: Color) {
        if color.a > 0 && !rect.is_empty() {
            let rect = self.snap(rect);
            self.g.rect(rect, color).rounded(radius.min(rect.size().min_element() / 2.0));
        }
    }

    /// A line just inside a rectangle.
    pub(super) fn outline(&mut self, rect: Rect, radius: f32, width: f32, color: Color) {
        if color.a > 0 && width > 0.0 && !rect.is_empty() {
            let (rect, width) = (self.snap(rect), self.round(width).max(self.pixel));
            let radius = radius.min(rect.size().min_element() / 2.0);
            self.g.rect(rect, color).rounded(radius).outline(width);
        }
    }

    pub(super) fn framed(&mut self, rect: Rect, radius: f32, fill: Color, border: Color) {
        self.fill(rect, radius, fill);
        self.outline(rect, radius, self.metrics.sizes.border, border);
    }

    /// Says whether there was one.
    pub(super) fn skin(&mut self, skin: Option<Skin>, rect: Rect) -> bool {
        let Some(Skin { image, insets, scale }) = skin else { return false };
        let rect = self.snap(rect);
        self.g.nine_slice(image, rect, insets).scale(scale);
        true
    }

    /// Rings, so that the inside of a large window is not filled again and again.
    pub(super) fn shadow(&mut self, rect: Rect, reach: f32) {
        let (color, rings) = (self.colors.shadow, f32::from(SHADOW_RINGS));
        if reach <= 0.0 {
            return;
        }
        let rect = rect.translate(Vec2::Y * reach * 0.25);
        for ring in 1..=SHADOW_RINGS {
            let part = f32::from(ring) / rings;
            let alpha = f32::from(color.a) * 0.16 * (1.15 - part);
            let (out, radius) = (reach * part, self.layer_radius());
            let color = Color { a: alpha as u8, ..color };
            self.outline(rect.expand(out), radius + out, out + reach * 0.25 + 2.0, color);
        }
    }

    /// A line through points that are given from -1 to 1 around a centre.
    pub(super) fn mark<const N: usize>(
        &mut self,
        center: Vec2,
        size: f32,
        points: [Vec2; N],
        color: Color,
    ) {
        let width = (self.metrics.mark() / 11.0).max(self.pixel);
        self.g.polyline(&points.map(|point| center + point * size / 2.0), width, color);
    }

    pub(super) fn check(&mut self, center: Vec2, size: f32, color: Color) {
        self.mark(center, size, [vec2(-0.9, 0.05), vec2(-0.3, 0.65), vec2(0.9, -0.65)], color);
    }

    pub(super) fn chevron(&mut self, center: Vec2, size: f32, way: Vec2, color: Color) {
        let (tip, side) = (way * 0.5, way.perp());
        self.mark(center, size, [side - tip, tip, -side - tip], color);
    }
}
