use std::fmt;
use std::ops::Range;

use engine_spatial::Rect;
use glam::Vec2;
use parley::{Affinity, BoundingBox, Cursor, Selection};

use super::block::Block;
use super::shaper::{EM, Layout};
use super::template::Values;
use super::{TextMetrics, TextStyle};

/// A place between two graphemes of a [`TextLayout`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    index: usize,
    /// Where lines wrap or directions meet, one index has two places: this is the one that
    /// touches the grapheme before it.
    upstream: bool,
}

impl Caret {
    /// The place before the byte `index` of the layout's text.
    pub const fn at(index: usize) -> Self {
        Self { index, upstream: false }
    }

    /// Its byte in [`TextLayout::text`].
    pub const fn index(self) -> usize {
        self.index
    }

    fn of(cursor: Cursor) -> Self {
        Self { index: cursor.index(), upstream: cursor.affinity() == Affinity::Upstream }
    }
}

/// A key's way of moving a [`Caret`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CaretMove {
    /// One grapheme to the left on the screen.
    Left,
    /// One grapheme to the right on the screen.
    Right,
    /// One word to the left.
    WordLeft,
    /// One word to the right.
    WordRight,
    /// To the line above.
    Up,
    /// To the line below.
    Down,
    /// To where the line starts.
    LineStart,
    /// To where the line ends.
    LineEnd,
}

/// A text that is laid out for good, for a text field: it knows where each grapheme is.
///
/// Points are relative to the top left of its box. No question allocates, and none panics on an
/// index that is too large or inside a grapheme. Make it again when the text or
/// [`Typesetter::revision`](super::Typesetter::revision) changes.
pub struct TextLayout {
    pub(super) text: String,
    pub(super) style: TextStyle,
    pub(super) size: f32,
    pub(super) layout: Layout,
    pub(super) block: Block,
    pub(super) values: Values,
}

impl TextLayout {
    /// The text that indexes count in: what was given, less any tags, with U+FFFC for each icon.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The style that it was made with.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Its size, lines, direction and missing glyphs.
    pub fn metrics(&self) -> TextMetrics {
        self.block.metrics(&self.values, self.size)
    }

    /// The caret nearest to a point, such as a click.
    pub fn hit(&self, point: Vec2) -> Caret {
        let point = point * EM / self.size.max(f32::EPSILON);
        self.settle(Cursor::from_point(&self.layout, point.x, point.y))
    }

    /// Where to draw a caret: a rectangle with no width, as tall as the line.
    pub fn caret_rect(&self, caret: Caret) -> Rect {
        if self.text.is_empty() {
            let fraction = self.style.align.fraction(self.block.right_to_left);
            let x = self.style.wrap.map_or(0.0, |wrap| wrap * fraction);
            return Rect::new(x, 0.0, 0.0, self.block.height * self.size);
        }
        self.rect(self.cursor(caret).geometry(&self.layout, 0.0))
    }

    /// The caret after one move.
    pub fn moved(&self, caret: Caret, step: CaretMove) -> Caret {
        let (layout, mut selection) = (&self.layout, Selection::from(self.cursor(caret)));
        loop {
            let next = match step {
                CaretMove::Left => selection.previous_visual(layout, false),
                CaretMove::Right => selection.next_visual(layout, false),
                CaretMove::WordLeft => selection.previous_visual_word(layout, false),
                CaretMove::WordRight => selection.next_visual_word(layout, false),
                CaretMove::Up => selection.previous_line(layout, false),
                CaretMove::Down => selection.next_line(layout, false),
                CaretMove::LineStart => selection.line_start(layout, false),
                CaretMove::LineEnd => selection.line_end(layout, false),
            };
            // A grapheme whose parts come from two fonts takes more than one step.
            let sideways = matches!(step, CaretMove::Left | CaretMove::Right);
            let index = next.focus().index();
            if !sideways || next == selection || self.grapheme_start(index) == index {
                return self.settle(next.focus());
            }
            selection = next;
        }
    }

    /// The bytes of the word at a point, for a double click.
    pub fn word_at(&self, point: Vec2) -> Range<usize> {
        let point = point * EM / self.size.max(f32::EPSILON);
        Selection::word_from_point(&self.layout, point.x, point.y).text_range()
    }

    /// Calls `each` with the rectangles that cover these bytes: one for each line, and more where
    /// directions mix.
    pub fn selection(&self, range: Range<usize>, mut each: impl FnMut(Rect)) {
        let [from, to] = [range.start, range.end].map(|index| self.cursor(Caret::at(index)));
        Selection::new(from, to).geometry_with(&self.layout, |area, _| each(self.rect(area)));
    }

    fn cursor(&self, caret: Caret) -> Cursor {
        let affinity = if caret.upstream { Affinity::Upstream } else { Affinity::Downstream };
        Cursor::from_byte_index(&self.layout, self.grapheme_start(caret.index), affinity)
    }

    fn settle(&self, cursor: Cursor) -> Caret {
        Caret { index: self.grapheme_start(cursor.index()), ..Caret::of(cursor) }
    }

    fn grapheme_start(&self, index: usize) -> usize {
        let index = self.text.floor_char_boundary(index);
        let mut cursor = unicode_segmentation::GraphemeCursor::new(index, self.text.len(), true);
        match cursor.is_boundary(&self.text, 0) {
            Ok(false) => cursor.prev_boundary(&self.text, 0).ok().flatten().unwrap_or(0),
            _ => index,
        }
    }

    fn rect(&self, area: BoundingBox) -> Rect {
        let point = |x: f64, y: f64| Vec2::new(x as f32, y as f32) * self.size / EM;
        Rect::from_corners(point(area.x0, area.y0), point(area.x1, area.y1))
    }
}

impl fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TextLayout").field(&self.text).finish()
    }
}
