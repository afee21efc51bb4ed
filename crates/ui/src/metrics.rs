//! The sizes that follow from the theme, the screen and the player's options.

use engine_render::text::{Font, TextStyle};
use engine_resource::Handle;
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::node::{Kind, Node, Role, Slot};
use crate::{Theme, ThemeSizes};

/// The screen's shorter side in points, at a UI scale of 1.
pub(crate) const SCREEN_POINTS: f32 = 720.0;
/// The room that a scroll bar takes.
pub(crate) const BAR: f32 = 12.0;

/// When any of this changes, everything is laid out again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Metrics {
    pub(crate) sizes: ThemeSizes,
    pub(crate) font: Handle<Font>,
    pub(crate) title_font: Handle<Font>,
    pub(crate) text_scale: f32,
    pub(crate) mirrored: bool,
    /// The screen's corner in reference units, and how many of those make a point.
    pub(crate) origin: Vec2,
    pub(crate) unit: f32,
    /// In points.
    pub(crate) screen: Vec2,
    pub(crate) text_revision: u64,
}

impl Metrics {
    pub(crate) fn new(theme: &Theme) -> Self {
        Self {
            sizes: theme.sizes,
            font: theme.font,
            title_font: theme.title_font,
            text_scale: 1.0,
            mirrored: false,
            origin: Vec2::ZERO,
            unit: 1.0,
            screen: vec2(1280.0, SCREEN_POINTS),
            text_revision: 0,
        }
    }

    pub(crate) fn point_of(&self, reference: Vec2) -> Vec2 {
        (reference - self.origin) / self.unit
    }

    pub(crate) fn in_reference(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.origin + rect.min * self.unit, self.origin + rect.max * self.unit)
    }

    pub(crate) fn screen_rect(&self) -> Rect {
        Rect::from_min_size(Vec2::ZERO, self.screen)
    }

    pub(crate) fn em(&self) -> f32 {
        self.sizes.text * self.text_scale
    }

    /// The height of a button: it grows by as much as its text does.
    pub(crate) fn control(&self) -> f32 {
        (self.sizes.control + (self.em() - self.sizes.text) * 1.3).round()
    }

    pub(crate) fn row_height(&self) -> f32 {
        (self.control() - 6.0).max(1.0)
    }

    /// The side of a check box or an icon.
    pub(crate) fn mark(&self) -> f32 {
        (self.control() * 0.58).round()
    }

    /// Between a control's edge and its text.
    pub(crate) fn inset(&self) -> f32 {
        12.0
    }

    pub(crate) fn style(&self, role: Role) -> TextStyle {
        let titled = if self.title_font.is_none() { self.font } else { self.title_font };
        // Large text grows by less, since it is easy to read already.
        let growth = self.em() - self.sizes.text;
        let (font, size, bold) = match role {
            Role::Body => (self.font, self.em(), false),
            Role::Small => (self.font, self.sizes.small * self.text_scale, false),
            Role::Heading => (titled, self.sizes.heading + growth, true),
            Role::Title => (titled, self.sizes.title + growth, true),
        };
        let mut style = TextStyle::new().font(font).size(size);
        style.bold = bold;
        style
    }

    pub(crate) fn text_style(&self, node: &Node) -> TextStyle {
        let shape = &node.applied.shape;
        let mut style = self.style(shape.role);
        style.size = shape.size.map(|size| size * self.text_scale).or(style.size);
        style.bold |= shape.bold;
        style.markup = shape.rich;
        style
    }

    pub(crate) fn caption_style(&self, node: &Node) -> TextStyle {
        self.style(if node.kind == Kind::Field { Role::Body } else { Role::Small })
    }

    /// The width of a prompt's key cap.
    pub(crate) fn cap(&self, node: &Node) -> f32 {
        (node.measured.caption.x + 14.0).max(node.measured.caption.y + 6.0)
    }

    /// The room that a node keeps before and after its text, or its track.
    pub(crate) fn margins(&self, node: &Node) -> (f32, f32) {
        let (shape, inset, mark) = (&node.applied.shape, self.inset(), self.mark());
        let caption = if shape.has_caption { node.measured.caption.x + inset } else { 0.0 };
        let icon = match shape.picture {
            Some(_) if node.text(Slot::Main).is_empty() => mark,
            Some(_) => mark + 8.0,
            None => 0.0,
        };
        let side = shape.padding.unwrap_or(inset + 4.0);
        match node.kind {
            Kind::Button | Kind::Tab => (side + icon, side + caption),
            Kind::Label => (icon, 0.0),
            Kind::Prompt => (self.cap(node) + 8.0, 6.0),
            Kind::Toggle | Kind::Radio => (mark * 1.45, mark * 0.2),
            Kind::Dropdown => (inset, inset + mark),
            Kind::Item => (inset + icon, inset + mark + caption),
            Kind::Slider | Kind::Progress if shape.has_caption => {
                (0.0, caption.max(self.em() * 2.4 + inset))
            }
            _ => (0.0, 0.0),
        }
    }

    /// Where a node's text may go.
    pub(crate) fn text_box(&self, node: &Node) -> Rect {
        let (start, end) = self.margins(node);
        node.between(start, end)
    }

    /// The line along which a slider's knob travels.
    pub(crate) fn travel(&self, node: &Node) -> Rect {
        let (knob, (_, end)) = (self.mark() / 2.0, self.margins(node));
        node.between(knob, end + knob)
    }

    /// Where a field's text may go.
    pub(crate) fn field_box(&self, node: &Node) -> Rect {
        let margin = vec2(self.inset(), 7.0);
        Rect::from_min_max(node.rect.min + margin, node.rect.max - margin)
    }

    /// The track and the thumb of a node's scroll bar, if it has one.
    pub(crate) fn scroll_bar(&self, node: &Node) -> Option<(Rect, Rect)> {
        let (scroll, axis) = (node.scroll, node.axis());
        if scroll.range() == 0.0 {
            return None;
        }
        let mut track = match axis {
            0 => Rect::from_min_max(vec2(node.rect.min.x, node.rect.max.y - BAR), node.rect.max),
            _ => node.strip(node.rect.width() - BAR, BAR),
        };
        track.min.y += node.rows().map_or(0.0, |rows| rows.header_height(self));
        let length = track.size()[axis];
        let size = (length * scroll.view / scroll.extent).max(32.0).min(length);
        let along = scroll.offset / scroll.range();
        let along = if axis == 0 && node.mirrored { 1.0 - along } else { along };
        let mut thumb = track;
        thumb.min[axis] += (length - size) * along;
        thumb.max[axis] = thumb.min[axis] + size;
        Some((track, thumb))
    }
}
