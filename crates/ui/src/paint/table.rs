//! Tables and lists.

use engine_core::Color;
use engine_render::Draw;
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use super::Brush;
use crate::node::{Id, Node, Role};

impl Brush<'_> {
    pub(super) fn table(&mut self, id: Id, node: &Node) {
        let Some(rows) = node.rows() else { return };
        let (ui, colors, metrics) = (self.ui, self.colors, self.metrics);
        let (radius, inset) = (metrics.sizes.radius, metrics.inset());
        let skinned = self.skin(ui.theme.skins.field, node.rect);
        let mut header = node.rect;
        header.max.y = header.min.y + rows.header_height(metrics);
        if !skinned {
            self.fill(node.rect, radius, colors.field);
            self.top_band(header, radius, colors.raised);
        }
        let in_view = |&line: &usize| node.line_rect(line, metrics).min.y < node.rect.max.y - 4.0;
        let lines = || (rows.first..rows.first + rows.filled).take_while(in_view);
        self.scope(|brush| {
            brush.g.clip(node.rect.expand(-2.0));
            for line in lines() {
                let hovered = ui.pointer.over == Some(id) && rows.hovered_line == Some(line);
                let color = match line {
                    _ if rows.selected_line == Some(line) => colors.selection,
                    _ if hovered && node.enabled => colors.highlight.with_alpha(0.08),
                    _ if line % 2 == 1 => colors.highlight.with_alpha(0.03),
                    _ => Color::TRANSPARENT,
                };
                brush.fill(node.line_rect(line, metrics), 0.0, color);
            }
            let spans = rows.columns.iter().zip(rows.spans(node.rect.width()));
            for (index, (column, (start, width))) in spans.enumerate() {
                let strip = node.strip(start + inset, width - 2.0 * inset);
                let within = |line: Rect| {
                    Rect::from_min_max(vec2(strip.min.x, line.min.y), vec2(strip.max.x, line.max.y))
                };
                let along = f32::from(column.options.align_end != node.mirrored);
                let sort = rows.sort.filter(|(sorted, _)| *sorted == index);
                if rows.has_header {
                    let color = if sort.is_some() { colors.text } else { colors.muted };
                    let (title, style) =
                        (&column.title, metrics.style(Role::Small).bold().color(color));
                    brush.line(&title.text, title.width, within(header), along, &style);
                    if let Some((_, descending)) = sort {
                        let size = metrics.mark() * 0.4;
                        let beyond =
                            (title.width + size + 2.0).min(strip.width()) * (1.0 - 2.0 * along);
                        let center = within(header).point_at(vec2(along, 0.5)) + Vec2::X * beyond;
                        let way = if descending { Vec2::Y } else { Vec2::NEG_Y };
                        brush.chevron(center, size, way, colors.accent);
                    }
                }
                for (place, (line, cell)) in lines().zip(&column.cells).enumerate() {
                    let color = rows.colors.get(place).copied().flatten().unwrap_or(colors.text);
                    let mut style = metrics.style(Role::Body).color(color);
                    style.markup = column.options.rich;
                    let area = within(node.line_rect(line, metrics));
                    brush.line(&cell.text, cell.width, area, along, &style);
                }
            }
        });
        if !skinned {
            self.outline(node.rect, radius, metrics.sizes.border, colors.border);
        }
    }

    /// The top of a rounded box, with a line below it.
    pub(super) fn top_band(&mut self, rect: Rect, radius: f32, color: Color) {
        if rect.is_empty() {
            return;
        }
        let below = |y: f32| Rect::from_min_max(vec2(rect.min.x, y), rect.max);
        self.fill(rect, radius, color);
        self.fill(below(rect.center().y), 0.0, color);
        self.fill(below(rect.max.y - self.metrics.sizes.border), 0.0, self.colors.border);
    }
}
