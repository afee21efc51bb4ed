//! Drawing in points, in the overlay's own look, whatever the game's size, font and theme.

use std::fmt::{Display, Write};

use engine_core::prelude::*;
use engine_render::prelude::*;
use engine_spatial::Rect;

use crate::overlay::Action;

pub(crate) const PANEL: Color = Color::hex(0x12151c);
pub(crate) const WELL: Color = Color::hex(0x0b0d12);
pub(crate) const RAISED: Color = Color::hex(0x222733);
pub(crate) const HOVER: Color = Color::hex(0x323a4b);
pub(crate) const TEXT: Color = Color::hex(0xe3e7ee);
pub(crate) const MUTED: Color = Color::hex(0x8b95a7);
pub(crate) const BLUE: Color = Color::hex(0x5aa9ff);
pub(crate) const GREEN: Color = Color::hex(0x5fd3a0);
pub(crate) const VIOLET: Color = Color::hex(0xb592ff);
pub(crate) const AMBER: Color = Color::hex(0xffc05c);
pub(crate) const RED: Color = Color::hex(0xff7070);

/// The height of a line in a list.
pub(crate) const ROW: f32 = 18.0;
pub(crate) const BODY: TextStyle =
    TextStyle::new().font(Font::SANS).size(12.0).color(TEXT).crisp(false).line_height(1.5);
pub(crate) const NOTE: TextStyle = BODY.color(MUTED);

/// Above the game's interface.
const LAYER: i32 = 2_000_000;

/// What the last picture showed where, for the pointer.
#[derive(Default)]
pub(crate) struct Layout {
    origin: Vec2,
    /// Screen units in a point.
    unit: f32,
    /// Later ones lie on top.
    areas: Vec<(Rect, Action)>,
    pub(crate) caret: Rect,
    scratch: String,
}

impl Layout {
    pub(crate) fn clear(&mut self) {
        self.areas.clear();
    }

    pub(crate) fn to_points(&self, screen: Vec2) -> Vec2 {
        (screen - self.origin) / self.unit
    }

    /// The areas under a point, from the top down.
    pub(crate) fn under(&self, point: Vec2) -> impl Iterator<Item = (Rect, Action)> {
        self.areas.iter().rev().copied().filter(move |(area, _)| area.contains(point))
    }
}

pub(crate) struct Brush<'a> {
    pub(crate) g: &'a mut Renderer,
    layout: &'a mut Layout,
    pub(crate) screen: Rect,
    pub(crate) pointer: Option<Vec2>,
}

impl<'a> Brush<'a> {
    pub(crate) fn new(
        g: &'a mut Renderer,
        layout: &'a mut Layout,
        scale: f32,
        pointer: Option<Vec2>,
    ) -> Self {
        let (fit, least) = (g.fit(), vec2(480.0, 420.0));
        let pixels = fit.visible().size() * fit.scale();
        // Quarter steps keep lines sharp; a small window gets whatever fits.
        let wanted = ((pixels.y / 720.0 * 4.0).round() / 4.0).max(1.0) * scale;
        let density = wanted.min((pixels / least).min_element());
        (layout.origin, layout.unit) = (fit.visible().min, density / fit.scale());
        g.set_overlay(true);
        g.set_layer(LAYER);
        let unit = Vec2::splat(layout.unit);
        g.transform(engine_core::glam::Affine2::from_scale_angle_translation(
            unit,
            0.0,
            layout.origin,
        ));
        let pointer = pointer.map(|pointer| layout.to_points(pointer));
        Self {
            g,
            layout,
            screen: Rect::from_min_size(Vec2::ZERO, (pixels / density).floor()),
            pointer,
        }
    }

    pub(crate) fn fill(&mut self, rect: Rect, color: Color) {
        self.g.rect(rect, color);
    }

    pub(crate) fn plate(&mut self, rect: Rect, color: Color) {
        self.g.rect(rect, color).rounded(4.0);
    }

    /// A surface that keeps the pointer's clicks from the game.
    pub(crate) fn panel(&mut self, rect: Rect, action: Action) {
        self.g.rect(rect, PANEL).rounded(8.0);
        self.g.rect(rect, HOVER).rounded(8.0).outline(1.0);
        self.area(rect, action);
    }

    /// Makes a rectangle answer the pointer, and says whether that is over it.
    pub(crate) fn area(&mut self, rect: Rect, action: Action) -> bool {
        self.layout.areas.push((rect, action));
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    pub(crate) fn button(&mut self, rect: Rect, action: Action) {
        let color = if self.area(rect, action) { HOVER } else { RAISED };
        self.plate(rect, color);
    }

    pub(crate) fn set_caret(&mut self, caret: Rect) {
        let to_screen = |point| self.layout.origin + point * self.layout.unit;
        self.layout.caret = Rect::from_min_max(to_screen(caret.min), to_screen(caret.max));
    }

    /// All text lies on a layer above all shapes, so that the overlay adds few draw calls to those
    /// that it counts.
    pub(crate) fn text(&mut self, text: impl Display, at: Vec2, style: TextStyle) {
        self.g.set_layer(LAYER + 1);
        self.g.text(text, at).style(&style);
        self.g.set_layer(LAYER);
    }

    pub(crate) fn measure(&mut self, text: impl Display, style: TextStyle) -> Vec2 {
        self.g.typesetter().measure(text, &style).size
    }

    /// One line, shortened to `width`. Gives the width that it took.
    pub(crate) fn fitted(
        &mut self,
        text: impl Display,
        at: Vec2,
        width: f32,
        style: TextStyle,
    ) -> f32 {
        let mut line = std::mem::take(&mut self.layout.scratch);
        line.clear();
        let _ = write!(line, "{text}");
        // No letter is narrower than two points, so the rest need not be measured.
        let mut kept = line.floor_char_boundary((width * 2.0) as usize);
        kept = line[..kept].find('\n').unwrap_or(kept);
        let taken = loop {
            let mark = if kept < line.len() { "…" } else { "" };
            let taken = self.measure(format_args!("{}{mark}", &line[..kept]), style).x;
            if taken <= width {
                self.text(format_args!("{}{mark}", &line[..kept]), at, style);
                break taken;
            } else if kept == 0 {
                break 0.0;
            }
            kept = line.floor_char_boundary(((kept as f32 * width / taken) as usize).min(kept - 1));
        };
        self.layout.scratch = line;
        taken
    }

    /// Shows the part of a list that fits, with a scroll bar, by calling `row` for each line.
    pub(crate) fn list(
        &mut self,
        rect: Rect,
        (scroll, action): (&Scroll, Action),
        count: usize,
        mut row: impl FnMut(&mut Self, usize, Rect),
    ) {
        self.area(rect, action);
        let room = (rect.height() / ROW) as usize;
        let first = scroll.0.get().min(count.saturating_sub(room));
        scroll.0.set(first);
        let width = rect.width() - if count > room { 8.0 } else { 0.0 };
        for (line, index) in (first..count).take(room).enumerate() {
            row(self, index, Rect::new(rect.min.x, rect.min.y + line as f32 * ROW, width, ROW));
        }
        if count > room {
            let length = (rect.height() * room as f32 / count as f32).max(16.0);
            let top = (rect.height() - length) * first as f32 / (count - room) as f32;
            self.plate(Rect::new(rect.max.x - 4.0, rect.min.y + top, 4.0, length), HOVER);
        }
    }
}

/// The first line that a list shows. Drawing keeps it within the list.
#[derive(Default)]
pub(crate) struct Scroll(pub(crate) std::cell::Cell<usize>);

impl Scroll {
    pub(crate) fn by(&self, lines: isize) {
        self.0.set(self.0.get().saturating_add_signed(lines));
    }
}

/// Takes a strip off the top of `rest`.
pub(crate) fn cut(rest: &mut Rect, height: f32) -> Rect {
    let top = rest.min.y;
    rest.min.y = (top + height).min(rest.max.y);
    Rect::new(rest.min.x, top, rest.width(), height)
}
