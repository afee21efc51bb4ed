use std::fmt::Display;

use glam::Vec2;

use super::memo::{Finished, Request};
use super::painter::{Prepared, View, emit, paint};
use super::style::style_options;
use super::typesetter::format_into;
use super::{TextLayout, TextState, TextStyle};
use crate::placement::Placement;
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
            renderer.text.typesetter.suit(&renderer.screen.fit);
            format_into(&mut renderer.text.text, text);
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

engine_core::opaque_debug!(TextDraw<'_>);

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
        let TextState { typesetter, atlas, batch, memo, text, .. } = text;
        let style = &self.style;
        let request = Request { text: text.as_str(), style, view: View::of(recorder) };
        memo.follow(typesetter.revision() + atlas.evictions);
        let hash = memo.hash(request);
        if let Some((glyphs, bounds, Finished { offset, run })) = memo.find(hash, request) {
            let corner = recorder.snap(self.position + offset);
            if recorder.caching.is_some()
                || recorder.visible_rect().overlaps(bounds.translate(corner))
            {
                atlas.touch(run.0);
                emit(recorder, glyphs, corner, run, self.placement);
            }
            return;
        }
        typesetter.take(request.text);
        let (block, values, size) = typesetter.prepare(style);
        let prepared = Prepared { block, values, style, size };
        let keep = |glyphs: &[_], finished| memo.offer(hash, request, glyphs, finished);
        paint(recorder, atlas, batch, prepared, self.position, self.placement, keep);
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

engine_core::opaque_debug!(TextLayoutDraw<'_>);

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
        paint(recorder, atlas, batch, text, self.position, self.placement, |_, _| {});
    }
}
