//! What each kind of node looks like.

use engine_core::Color;
use engine_render::text::DrawText;
use engine_render::{Draw, Picture};
use engine_spatial::Rect;
use glam::{Vec2, vec2, vec3};

use super::Brush;
use crate::WidgetLook;
use crate::controls::hsv_to_color;
use crate::node::{Id, Kind, Node, Slot, State, Tone};

/// How many strips make a gradient that runs sideways.
const STRIPS: u8 = 64;

impl Brush<'_> {
    pub(super) fn control(&mut self, id: Id, node: &Node) {
        let (colors, sizes, look) = (self.colors, self.metrics.sizes, &node.applied.look);
        match node.kind {
            Kind::Label => {
                let color = if look.tone == Tone::Danger { colors.danger } else { colors.text };
                self.main_text(node, color.lerp(colors.accent, node.hover));
            }
            Kind::Image => {
                let tint = look.color.unwrap_or(Color::WHITE);
                node.applied.shape.picture.inspect(|&it| self.picture(it, node.rect, tint));
            }
            Kind::TitleBar => self.title_bar(node),
            Kind::Close => {
                self.fill(node.rect, sizes.radius, colors.highlight.with_alpha(0.12 * node.hover));
                let (center, size) = (node.rect.center(), self.metrics.mark() * 0.52);
                for end in [vec2(1.0, 1.0), vec2(1.0, -1.0)] {
                    self.mark(
                        center,
                        size,
                        [end, -end],
                        colors.muted.lerp(colors.text, node.hover),
                    );
                }
            }
            Kind::Card if !self.skin(self.ui.theme.skins.card, node.rect) => {
                let fill =
                    self.lit(colors.raised.lerp(colors.selection, node.on), 0.06 * node.hover);
                self.framed(
                    node.rect,
                    sizes.radius,
                    fill,
                    colors.border.lerp(colors.accent, node.on),
                );
            }
            Kind::Separator => self.fill(node.rect, 0.0, colors.border),
            Kind::TabBar => self.underline(node.rect, sizes.border, colors.border),
            Kind::Tab => {
                self.fill(node.rect, sizes.radius, colors.highlight.with_alpha(0.07 * node.hover));
                self.underline(node.rect, 3.0, colors.accent.with_alpha(node.on));
                self.main_text(node, colors.muted.lerp(colors.text, node.on.max(node.hover)));
            }
            Kind::Button => {
                let color = self.button(id, node);
                self.main_text(node, color);
                self.caption(node, node.between(0.0, self.metrics.inset()), color.with_alpha(0.8));
            }
            Kind::Dropdown => {
                let color = self.button(id, node);
                self.main_text(node, color);
                let way = if node.menu_open { Vec2::NEG_Y } else { Vec2::Y };
                self.chevron(self.end_mark(node), self.metrics.mark() * 0.45, way, colors.muted);
            }
            Kind::Swatch => {
                self.button(id, node);
                let color = look.color.unwrap_or(Color::BLACK);
                self.framed(
                    node.rect.expand(-6.0),
                    sizes.radius / 2.0,
                    color,
                    colors.control_border,
                );
            }
            Kind::Item => self.item(id, node),
            Kind::Prompt => self.prompt(node),
            Kind::Toggle | Kind::Radio => self.toggle(node),
            Kind::Switch => self.switch(node),
            Kind::Slider | Kind::Progress => self.bar(node),
            Kind::Shades => self.shades(node),
            Kind::Field => self.field(id, node),
            Kind::Table => self.table(id, node),
            Kind::Widget => self.widget(id, node),
            _ => {}
        }
    }

    pub(super) fn picture(&mut self, picture: Picture, rect: Rect, tint: Color) {
        if let Some(size) = self.g.image_size(picture).filter(|size| size.min_element() > 0.0) {
            let size = size * (rect.size() / size).min_element();
            let rect = self.snap(Rect::from_center(rect.center(), size));
            self.g.sprite(picture, rect.center()).size(rect.size()).tint(tint);
        }
    }

    fn underline(&mut self, mut rect: Rect, width: f32, color: Color) {
        rect.min.y = rect.max.y - width;
        self.fill(rect, 0.0, color);
    }

    /// The middle of the mark at a control's end.
    fn end_mark(&self, node: &Node) -> Vec2 {
        let mark = self.metrics.mark();
        node.strip(node.rect.width() - mark - 8.0, mark).center()
    }

    fn title_bar(&mut self, node: &Node) {
        if self.ui.theme.skins.panel.is_some() || self.ui.layer_spec(node.layer).bare {
            return;
        }
        let (border, colors) = (self.round(self.metrics.sizes.border).max(self.pixel), self.colors);
        let mut rect = self.snap(node.rect).expand(-border);
        rect.max.y += border;
        let opener = |&id: &Id| Some(self.ui.nodes.get(self.ui.nodes.get(id)?.parent)?.layer);
        let mut with_keys = std::iter::successors(self.ui.active, opener);
        let active = f32::from(with_keys.any(|layer| layer == node.layer));
        let color = colors.raised.lerp(colors.selection, 0.45 * active);
        self.top_band(rect, (self.layer_radius() - border).max(0.0), color);
    }

    /// A button's box. Gives the colour of text on it.
    fn button(&mut self, id: Id, node: &Node) -> Color {
        let (ui, colors, skins) = (self.ui, self.colors, &self.ui.theme.skins);
        let pressed = ui.pointer.press.is_some_and(|press| press.id == id) || node.menu_open;
        let hover = node.hover.max(f32::from(ui.shows_focus && ui.focus == Some(id)));
        let (tone, light) = (node.applied.look.tone, if pressed { 0.16 } else { 0.08 * hover });
        // Faded, the text of a coloured button could not be read.
        let tone = if node.enabled || tone == Tone::Flat { tone } else { Tone::Plain };
        let special = match () {
            _ if pressed || node.applied.look.selected => skins.button_pressed,
            _ => skins.button_hover.filter(|_| hover > 0.5),
        };
        if tone != Tone::Flat && self.skin(special.or(skins.button), node.rect) {
            return match tone {
                Tone::Primary => colors.accent,
                Tone::Danger => colors.danger,
                _ => colors.text,
            };
        }
        let (fill, border, text) = match tone {
            Tone::Primary => {
                (self.lit(colors.accent, light * 2.0), colors.accent, colors.on_accent)
            }
            Tone::Danger => (self.lit(colors.danger, light * 2.0), colors.danger, colors.on_danger),
            Tone::Flat if node.on == 0.0 => {
                (colors.highlight.with_alpha(light), Color::TRANSPARENT, colors.text)
            }
            _ => (
                self.lit(colors.control.lerp(colors.selection, node.on), light),
                colors.control_border.lerp(colors.accent, node.on),
                colors.text,
            ),
        };
        self.framed(node.rect, self.metrics.sizes.radius, fill, border);
        text
    }

    fn item(&mut self, id: Id, node: &Node) {
        let (colors, mark, focused) = (self.colors, self.metrics.mark(), self.ui.focus == Some(id));
        let plain =
            if node.applied.look.tone == Tone::Danger { colors.danger } else { colors.text };
        let (text, faint) =
            if focused { (colors.on_accent, colors.on_accent) } else { (plain, colors.muted) };
        let fill =
            if focused { colors.accent } else { colors.highlight.with_alpha(0.08 * node.hover) };
        self.fill(node.rect, self.metrics.sizes.radius, fill);
        self.main_text(node, text);
        self.caption(node, node.between(0.0, self.metrics.inset()), faint);
        if node.applied.shape.has_menu {
            self.chevron(self.end_mark(node), mark * 0.45, Vec2::X * node.forward(), faint);
        } else if node.applied.look.selected {
            self.check(self.end_mark(node), mark * 0.6, if focused { text } else { colors.accent });
        }
    }

    fn prompt(&mut self, node: &Node) {
        let (colors, width) = (self.colors, self.metrics.cap(node));
        let center = node.strip(0.0, width).center();
        let cap = Rect::from_center(center, vec2(width, node.measured.caption.y + 6.0));
        self.framed(cap, self.metrics.sizes.radius, colors.control, colors.control_border);
        let style = self.metrics.caption_style(node).color(colors.text).centered();
        self.g.text(node.text(Slot::Caption), center).style(&style);
        self.main_text(node, colors.text);
    }

    fn toggle(&mut self, node: &Node) {
        let (colors, mark) = (self.colors, self.metrics.mark());
        let center = node.strip(0.0, mark).center();
        let rect =
            Rect::from_min_size(self.g.snap(center - mark / 2.0), Vec2::splat(self.round(mark)));
        let radius = if node.kind == Kind::Radio { mark } else { self.metrics.sizes.radius * 0.7 };
        let fill = self.lit(colors.field.lerp(colors.accent, node.on), 0.12 * node.hover);
        let border = self.lit(colors.control_border, 0.2).lerp(colors.accent, node.on);
        self.framed(rect, radius, fill, border);
        if node.on > 0.0 && node.kind == Kind::Radio {
            self.g.circle(rect.center(), mark * 0.21 * node.on, colors.on_accent);
        } else if node.on > 0.0 {
            self.check(rect.center(), mark * 0.6, colors.on_accent.with_alpha(node.on));
        }
        self.main_text(node, colors.text);
    }

    fn switch(&mut self, node: &Node) {
        let (colors, rect) = (self.colors, self.snap(node.rect));
        let fill = self.lit(colors.track.lerp(colors.accent, node.on), 0.12 * node.hover);
        self.fill(rect, rect.height(), fill);
        let reach = (rect.width() - rect.height()) * (node.on - 0.5) * node.forward();
        let lighter = if colors.text.g > colors.surface.g { colors.text } else { colors.surface };
        let knob = lighter.lerp(colors.on_accent, node.on);
        self.g.circle(rect.center() + Vec2::X * reach, rect.height() / 2.0 - 3.5, knob);
    }

    fn bar(&mut self, node: &Node) {
        let (colors, look, mark) = (self.colors, &node.applied.look, self.metrics.mark());
        let slides = node.kind == Kind::Slider;
        let area = self.metrics.text_box(node);
        let thickness = if slides && !look.rainbow { mark * 0.27 } else { mark * 0.45 };
        let track = Rect::from_center(area.center(), vec2(area.width(), thickness));
        let travel = if slides { self.metrics.travel(node) } else { area };
        let knob =
            travel.point_at(vec2(if node.mirrored { 1.0 - look.value } else { look.value }, 0.5));
        let (mut done, mut color) = (track, look.color.unwrap_or(colors.accent));
        if node.mirrored {
            done.min.x = knob.x
        } else {
            done.max.x = knob.x
        }
        if look.rainbow {
            color = hsv_to_color(vec3(look.value, 1.0, 1.0));
            self.strips(track, |hue| [hsv_to_color(vec3(hue, 1.0, 1.0)); 2]);
        } else {
            self.fill(track, thickness, colors.track);
            self.fill(done, thickness, color);
        }
        if slides {
            let radius = mark * (0.43 + 0.05 * node.hover);
            self.g.circle(knob, radius + 2.0, colors.surface);
            self.g.circle(knob, radius, color);
        }
        self.caption(node, node.between(0.0, 2.0), colors.muted);
    }

    /// A gradient sideways, of colours for the top and the bottom.
    fn strips(&mut self, rect: Rect, colors: impl Fn(f32) -> [Color; 2]) {
        for strip in 0..STRIPS {
            let [from, to] = [strip, strip + 1].map(|it| f32::from(it) / f32::from(STRIPS));
            let part =
                Rect::from_min_max(rect.point_at(vec2(from, 0.0)), rect.point_at(vec2(to, 1.0)));
            let (part, [top, bottom]) = (self.snap(part), colors((from + to) / 2.0));
            self.g.rect(part, top).gradient(bottom);
        }
    }

    fn shades(&mut self, node: &Node) {
        let look = &node.applied.look;
        self.strips(node.rect, |it| [hsv_to_color(vec3(look.value, it, 1.0)), Color::BLACK]);
        let marker = node.rect.point_at(look.point);
        self.g.circle(marker, 8.0, Color::BLACK).outline(4.0);
        self.g.circle(marker, 7.0, Color::WHITE).outline(2.0);
    }

    fn widget(&mut self, id: Id, node: &Node) {
        let State::Widget(widget) = &node.state else { return };
        let look = WidgetLook {
            rect: node.rect,
            theme: &self.ui.theme,
            text: self.metrics.text_style(node).color(self.colors.text),
            hover: node.hover,
            focused: self.ui.focus == Some(id),
            mirrored: node.mirrored,
        };
        self.g.scope(|g| widget.paint(g, &look));
    }
}
