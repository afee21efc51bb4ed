//! Controls of a game's own.

use std::any::Any;

use engine_render::Renderer;
use engine_render::text::TextStyle;
use engine_spatial::Rect;
use glam::{Vec2, vec2};

use crate::element::length;
use crate::node::{Kind, State};
use crate::{Element, Theme, Ui};

/// A control that a game draws itself. Make it afresh in each frame from what it shows: it is
/// drawn again only when it differs from the last one.
///
/// Its input comes from the [`Element`]: [`clickable`](Element::clickable),
/// [`held_at`](Element::held_at) and [`steps`](Element::steps).
pub trait Widget: PartialEq + 'static {
    /// The size that it wants, in points.
    fn size(&self) -> Vec2;

    /// Draws it, in points. The focus ring is drawn for it.
    fn draw(&self, g: &mut Renderer, look: &WidgetLook);
}

/// Where and how a [`Widget`] is drawn.
#[derive(Debug)]
#[non_exhaustive]
pub struct WidgetLook<'a> {
    /// Its place, in points.
    pub rect: Rect,
    /// The theme in use.
    pub theme: &'a Theme,
    /// The style of ordinary text, at the player's size.
    pub text: TextStyle,
    /// Rises from 0 to 1 while the pointer is over it.
    pub hover: f32,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether the language is read from right to left.
    pub mirrored: bool,
}

pub(crate) trait AnyWidget: Any {
    fn paint(&self, g: &mut Renderer, look: &WidgetLook);
}

impl<W: Widget> AnyWidget for W {
    fn paint(&self, g: &mut Renderer, look: &WidgetLook) {
        self.draw(g, look);
    }
}

/// # A game's own controls
impl Ui {
    /// A control that the game draws.
    #[track_caller]
    pub fn widget<W: Widget>(&mut self, widget: W) -> Element<'_> {
        let (id, size) = (self.add(Kind::Widget), widget.size());
        let state = &mut self.nodes[id].state;
        let kept = match state {
            State::Widget(kept) => (&mut **kept as &mut dyn Any).downcast_mut::<W>(),
            _ => None,
        };
        self.revision += u64::from(kept.as_deref() != Some(&widget));
        match kept {
            Some(kept) => *kept = widget,
            None => *state = State::Widget(Box::new(widget)),
        }
        Element::new(self, id).shape(|shape| shape.natural = vec2(length(size.x), length(size.y)))
    }
}
