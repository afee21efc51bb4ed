//! Drawing the layers, in points.

mod controls;
mod shapes;
mod table;
mod text;

use engine_core::Color;
use engine_render::text::{DrawText, TextAlign};
use engine_render::{Draw, Renderer};
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::metrics::Metrics;
use crate::node::{Id, Kind, Node, Slot};
use crate::stack::LayerKind;
use crate::{ThemeColors, Ui};

/// How much of a disabled control shows.
const DISABLED: f32 = 0.45;

struct Brush<'a> {
    ui: &'a Ui,
    g: &'a mut Renderer,
    colors: &'a ThemeColors,
    metrics: &'a Metrics,
    /// The size of a pixel.
    pixel: f32,
}

impl Ui {
    pub(crate) fn paint(&self, g: &mut Renderer) {
        if self.stack.is_empty() && self.tips.free.is_none() {
            return;
        }
        let (colors, pixel) = (&self.theme.colors, 1.0 / g.pixel_scale().max(0.01));
        let mut brush = Brush { ui: self, g, colors, metrics: &self.metrics, pixel };
        self.stack.iter().for_each(|&layer| brush.layer(layer));
        brush.carried();
        brush.tooltip();
    }
}

impl Brush<'_> {
    /// Draws with a state of its own.
    fn scope(&mut self, draw: impl FnOnce(&mut Brush)) {
        let Self { ui, colors, metrics, pixel, .. } = *self;
        self.g.scope(|g| draw(&mut Brush { ui, g, colors, metrics, pixel }));
    }

    fn layer(&mut self, id: Id) {
        let (node, spec) = (&self.ui.nodes[id], self.ui.layer_spec(id));
        let shown = 1.0 - (1.0 - node.on).powi(2);
        self.scope(|brush| {
            let (colors, sizes) = (brush.colors, brush.metrics.sizes);
            brush.g.fade(shown);
            if spec.modal && spec.dim {
                brush.g.rect(brush.metrics.screen_rect(), colors.backdrop);
            }
            if spec.kind != LayerKind::Panel && !spec.fill {
                brush.g.translate(Vec2::Y * brush.round((1.0 - shown) * 8.0));
            }
            let fill = if spec.kind == LayerKind::Popup { colors.raised } else { colors.surface };
            if spec.fill && !spec.bare {
                brush.g.rect(node.rect, fill);
            } else if !spec.bare && !brush.skin(brush.ui.theme.skins.panel, node.rect) {
                let reach = if spec.kind == LayerKind::Panel { 0.4 } else { 1.0 };
                brush.shadow(node.rect, sizes.shadow * reach);
                brush.framed(node.rect, brush.layer_radius(), fill, colors.border);
            }
            brush.children(id);
        });
    }

    fn layer_radius(&self) -> f32 {
        self.metrics.sizes.radius * 1.6
    }

    fn children(&mut self, id: Id) {
        let ui = self.ui;
        ui.contents(id).for_each(|child| self.node(child));
    }

    fn node(&mut self, id: Id) {
        let node = &self.ui.nodes[id];
        if !node.rect.expand(8.0).touches(node.clip) {
            return;
        }
        if node.applied.look.disabled && self.ui.nodes[node.parent].enabled {
            return self.scope(|brush| {
                brush.g.fade(DISABLED);
                brush.whole(id, node);
            });
        }
        self.whole(id, node);
    }

    fn whole(&mut self, id: Id, node: &Node) {
        self.control(id, node);
        if node.kind == Kind::Scroll && node.scroll.range() > 0.0 {
            self.scope(|brush| {
                let edge = Vec2::Y * brush.metrics.sizes.border;
                brush.g.clip(Rect::from_min_max(node.rect.min + edge, node.rect.max - edge));
                brush.children(id);
            });
        } else {
            self.children(id);
        }
        if let Some((_, thumb)) = self.metrics.scroll_bar(node) {
            self.fill(thumb.expand(-3.5), 3.0, self.colors.track);
        }
        self.rings(id, node);
    }

    fn rings(&mut self, id: Id, node: &Node) {
        let (ui, sizes) = (self.ui, self.metrics.sizes);
        if ui.pointer.carries_for(node) {
            let aimed = if ui.shows_focus { ui.focus } else { ui.pointer.over };
            let strength =
                if aimed.and_then(|it| ui.drop_target(it)) == Some(id) { 1.0 } else { 0.4 };
            self.outline(
                node.rect,
                sizes.radius,
                sizes.focus,
                self.colors.accent.with_alpha(strength),
            );
        }
        if ui.focus == Some(id) && ui.shows_focus && node.kind != Kind::Item {
            // Things at the edge of what holds them wear the ring inside.
            let inside = matches!(node.kind, Kind::Scroll | Kind::Tab);
            let reach = if inside { -1.0 } else { sizes.focus + 1.0 };
            let radius = if node.kind == Kind::Switch { node.rect.height() } else { sizes.radius };
            let radius = if radius > 0.0 { radius + reach.max(0.0) } else { 0.0 };
            // What has no box of its own needs more room at its sides.
            let boxless = matches!(node.kind, Kind::Slider | Kind::Toggle | Kind::Radio);
            let side = if boxless { -3.0 } else { 0.0 };
            self.outline(
                node.between(side, side).expand(reach),
                radius,
                sizes.focus,
                self.colors.focus,
            );
        }
    }

    fn carried(&mut self) {
        let ui = self.ui;
        let Some(carry) = &ui.pointer.carry else { return };
        let source = &ui.nodes[carry.source];
        let offset = match (carry.grabbed_at, ui.pointer.at, ui.focus) {
            (Some(from), Some(to), _) => to - from,
            (_, _, Some(focus)) => ui.nodes[focus].rect.min - source.rect.min + vec2(12.0, -12.0),
            _ => Vec2::ZERO,
        };
        self.scope(|brush| {
            brush.g.translate(vec2(brush.round(offset.x), brush.round(offset.y)));
            brush.g.fade(0.85);
            brush.shadow(source.rect, brush.metrics.sizes.shadow * 0.5);
            brush.fill(source.rect, brush.metrics.sizes.radius, brush.colors.raised);
            brush.control(carry.source, source);
            brush.children(carry.source);
        });
    }

    fn tooltip(&mut self) {
        let (ui, tips) = (self.ui, &self.ui.tips);
        let (text, rich, beside) = match (tips.shown.and_then(|id| ui.nodes.get(id)), tips.free) {
            (Some(node), _) => {
                (node.text(Slot::Tooltip), node.applied.shape.rich, node.rect.expand(3.0))
            }
            (_, Some(at)) if !ui.is_modal() => {
                (&*tips.free_text, false, Rect::from_min_size(at, vec2(0.0, 18.0)))
            }
            _ => return,
        };
        let (style, size) = ui.measure_tip(text, rich, self.g.typesetter());
        let (margin, mirrored) = (vec2(10.0, 6.0), self.metrics.mirrored);
        let size = size + 2.0 * margin;
        let rect = Rect::from_min_size(ui.beside(beside, size, false, mirrored), size);
        self.shadow(rect, self.metrics.sizes.shadow * 0.4);
        self.framed(
            rect,
            self.metrics.sizes.radius,
            self.colors.raised,
            self.colors.control_border,
        );
        let align = if mirrored { TextAlign::Right } else { TextAlign::Left };
        self.g.text(text, rect.min + margin).style(&style.color(self.colors.text).align(align));
    }

    /// The theme's highlight over a colour.
    fn lit(&self, color: Color, amount: f32) -> Color {
        Color { a: color.a, ..color.lerp(self.colors.highlight, amount) }
    }
}
