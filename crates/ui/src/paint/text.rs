//! Texts and fields.

use engine_core::Color;
use engine_render::Draw;
use engine_render::text::{DrawText, TextAlign, TextStyle};
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use super::Brush;
use crate::layout::{wrap_width, wraps};
use crate::node::{Id, Kind, Node, Slot, Tone};

impl Brush<'_> {
    /// A node's main text, with its icon before it.
    pub(super) fn main_text(&mut self, node: &Node, color: Color) {
        let (look, area, mark) =
            (&node.applied.look, self.metrics.text_box(node), self.metrics.mark());
        let color = look.color.unwrap_or(if look.muted { self.colors.muted } else { color });
        let is_button =
            matches!(node.kind, Kind::Button | Kind::Tab) && !node.applied.shape.has_caption;
        let (along, align) = match (look.centered || is_button, node.mirrored) {
            (true, _) => (0.5, TextAlign::Center),
            (_, true) => (1.0, TextAlign::Right),
            _ => (0.0, TextAlign::Left),
        };
        let (text, style) =
            (node.text(Slot::Main), self.metrics.text_style(node).color(color).align(align));
        let width = node.measured.size.x.min(area.width());
        if wraps(node, area.width()) {
            let style = style.wrap(wrap_width(area.width())).anchor(vec2(0.0, 0.5));
            self.g.text(text, area.point_at(vec2(0.0, 0.5))).style(&style);
        } else {
            self.line(text, node.measured.size.x, area, along, &style);
        }
        if let Some(picture) = node.applied.shape.picture {
            let middle = area.min.x + (area.width() - width) * along + width / 2.0;
            let gap = if text.is_empty() { 0.0 } else { 8.0 };
            let x = middle - node.forward() * (width / 2.0 + gap + mark / 2.0);
            let rect = Rect::from_center(vec2(x, area.center().y), Vec2::splat(mark));
            self.picture(picture, rect, Color::WHITE);
        }
    }

    /// A text of a known width, cut short with an ellipsis where it does not fit.
    pub(super) fn line(
        &mut self,
        text: &str,
        width: f32,
        area: Rect,
        along: f32,
        style: &TextStyle,
    ) {
        let draw = |brush: &mut Brush, text: &str, along: f32| {
            let anchor = vec2(along, 0.5);
            brush.g.text(text, area.point_at(anchor)).style(&style.anchor(anchor));
        };
        if width <= area.width() + 0.5 {
            return draw(self, text, along);
        }
        let reversed = self.g.typesetter().measure(text, style).right_to_left;
        let (dots, mut clip) = (style.size.unwrap_or_default(), area.expand(2.0));
        if reversed {
            clip.min.x += dots + 2.0
        } else {
            clip.max.x -= dots + 2.0
        }
        self.scope(|brush| {
            brush.g.clip(clip);
            draw(brush, text, f32::from(reversed));
        });
        draw(self, "…", f32::from(!reversed));
    }

    /// A node's caption, at the end of this area.
    pub(super) fn caption(&mut self, node: &Node, area: Rect, color: Color) {
        if node.applied.shape.has_caption {
            let anchor = vec2(f32::from(!node.mirrored), 0.5);
            let style = self.metrics.caption_style(node).color(color).anchor(anchor);
            self.g.text(node.text(Slot::Caption), area.point_at(anchor)).style(&style);
        }
    }

    pub(super) fn field(&mut self, id: Id, node: &Node) {
        let (ui, colors) = (self.ui, self.colors);
        let focused = ui.focus == Some(id) || ui.keyboard.target == Some(id);
        let border = match node.applied.look.tone {
            Tone::Danger => colors.danger,
            _ if focused => colors.accent,
            _ => self.lit(colors.control_border, node.hover * 0.25),
        };
        if !self.skin(ui.theme.skins.field, node.rect) {
            self.framed(node.rect, self.metrics.sizes.radius, colors.field, border);
        }
        let Some((editor, layout)) = node.editor().and_then(|it| Some((it, it.layout()?))) else {
            return;
        };
        let mut area = self.metrics.field_box(node);
        self.scope(|brush| {
            brush.g.clip(area.expand(4.0));
            if layout.text().is_empty() && node.applied.shape.has_caption {
                let style = brush.metrics.caption_style(node).color(colors.muted);
                if editor.multiline {
                    area.max.y = area.min.y + node.measured.caption.y;
                }
                let along = f32::from(node.mirrored);
                brush.line(node.text(Slot::Caption), node.measured.caption.x, area, along, &style);
            }
            if focused {
                layout.selection(editor.marked(), |mut rect| {
                    if editor.is_composing() {
                        rect.min.y = rect.max.y - 2.0;
                    }
                    let color =
                        if editor.is_composing() { colors.accent } else { colors.selection };
                    brush.fill(rect.translate(editor.origin), 0.0, color);
                });
            }
            let color = node.applied.look.color.unwrap_or(colors.text);
            brush.g.text_layout(layout, editor.origin).color(color);
            if let Some(caret) = editor.caret_rect().filter(|_| focused && ui.caret_on) {
                let rect = Rect::from_center(caret.center(), vec2(2.0, caret.height() - 2.0));
                brush.fill(rect, 0.0, colors.accent);
            }
        });
    }
}
