use std::fmt::Display;

use glam::Vec2;

use super::painter::{Prepared, paint};
use super::style::style_options;
use super::{TextLayout, TextState, TextStyle};
use crate::recorder::Placement;
use crate::{Draw, Renderer};

/// Text, on anything that can be drawn on.
pub trait DrawText: Draw {
    /// Draws `text` with the top left of its box at `position`.
    ///
    /// It takes anything that can be displayed. For a counter, pass `format_args!("Score: {n}")`:
    /// a new number needs no new layout and allocates nothing.
    fn text(&mut self, text: impl Display, position: Vec2) -> TextDraw<'_> {
        let mut renderer = self.renderer();
        if let Some(renderer) = &mut renderer {
            renderer.typesetter().take(text);
        }
        TextDraw { renderer, position, style: TextStyle::new(), placement: Placement::default() }
    }

    /// Draws a layout that was made before, in its own style.
    fn text_layout<'a>(&'a mut self, layout: &'a TextLayout, position: Vec2) -> TextLayoutDraw<'a> {
        let (renderer, placement) = (self.renderer(), Placement::default());
        TextLayoutDraw { renderer, layout, position, style: layout.style, placement }
    }
}

impl<T: Draw> DrawText for T {}

/// A text that is drawn at the end of the statement: see [`DrawText::text`].
pub struct TextDraw<'a> {
    renderer: Option<&'a mut Renderer>,
    position: Vec2,
    style: TextStyle,
    placement: Placement,
}

impl TextDraw<'_> {
    /// Takes every option from `style`, in place of those set before.
    pub fn style(mut self, style: &TextStyle) -> Self {
        self.style = *style;
        self
    }

    style_options!(style);
    placement_options!();
}

impl Drop for TextDraw<'_> {
    fn drop(&mut self) {
        let Some(Renderer { text, recorder, .. }) = &mut self.renderer else { return };
        let TextState { typesetter, atlas, batch, .. } = text;
        let style = &self.style;
        let (block, values, size) = typesetter.prepare(style);
        let text = Prepared { block, values, style, size };
        paint(recorder, atlas, batch, text, self.position, self.placement);
    }
}

/// A layout that is drawn at the end of the statement: see [`DrawText::text_layout`].
pub struct TextLayoutDraw<'a> {
    renderer: Option<&'a mut Renderer>,
    layout: &'a TextLayout,
    position: Vec2,
    style: TextStyle,
    placement: Placement,
}

impl TextLayoutDraw<'_> {
    /// The colour of the letters, in place of the style's.
    pub fn color(mut self, color: engine_core::Color) -> Self {
        self.style.color = color;
        self
    }

    placement_options!();
}

impl Drop for TextLayoutDraw<'_> {
    fn drop(&mut self) {
        let Some(renderer) = &mut self.renderer else { return };
        let Renderer { text: TextState { atlas, batch, .. }, recorder, .. } = renderer;
        let TextLayout { block, values, size, .. } = self.layout;
        let text = Prepared { block, values, style: &self.style, size: *size };
        paint(recorder, atlas, batch, text, self.position, self.placement);
    }
}
