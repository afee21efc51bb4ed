//! A laid-out template, flattened for drawing. Lengths are in ems, so one serves every size.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::library::Face;
use super::template::Values;

/// What measuring a text gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// The width of the widest line, and the height of all lines.
    pub size: Vec2,
    /// From the top to the first baseline.
    pub baseline: f32,
    /// The number of lines; an empty text has one.
    pub lines: usize,
    /// How many characters no font has. They are drawn as boxes.
    pub missing_glyphs: usize,
    /// Whether the base direction is right to left.
    pub right_to_left: bool,
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) lines: Vec<Line>,
    pub(super) items: Vec<Item>,
    pub(super) gaps: Vec<Gap>,
    pub(super) faces: Vec<Arc<Face>>,
    pub(super) height: f32,
    /// The width of the widest word.
    pub(super) min_width: f32,
    pub(super) missing: usize,
    pub(super) right_to_left: bool,
    /// A number was broken across lines or merged with a neighbour, so its gap cannot be filled.
    pub(super) has_torn_gap: bool,
}

pub(super) struct Line {
    pub(super) baseline: f32,
    /// Without the spaces at its end, and with its gaps as wide as their zeros.
    pub(super) width: f32,
    pub(super) items: Range<usize>,
    pub(super) gaps: Range<usize>,
}

/// Something on a line, from left to right.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// From the left end of the line, on its baseline.
    pub(super) at: Vec2,
    /// 0 is the text's own colour; others are counted from 1 in [`Values::colors`].
    pub(super) color: u16,
    pub(super) kind: ItemKind,
}

#[derive(Clone, Copy)]
pub(super) enum ItemKind {
    Glyph {
        face: u16,
        id: u16,
    },
    /// An index of [`Block::gaps`].
    Gap(u16),
    /// An index of [`Values::icons`].
    Icon(u16),
}

/// The room left for a number.
pub(super) struct Gap {
    /// An index of [`Values::numbers`].
    pub(super) number: usize,
    pub(super) width: f32,
    pub(super) numerals: Arc<[Numeral]>,
}

/// One character of [`alphabet`](super::numbers::alphabet), shaped.
pub(super) struct Numeral {
    pub(super) face: Arc<Face>,
    pub(super) id: u16,
    pub(super) advance: f32,
}

impl Gap {
    pub(super) fn fill<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = &'a Numeral> {
        let digits = &values.digits[values.numbers[self.number].clone()];
        digits.iter().filter_map(|digit| self.numerals.get(usize::from(*digit)))
    }

    /// How much wider the number is than the room left for it.
    pub(super) fn growth(&self, values: &Values) -> f32 {
        self.fill(values).map(|numeral| numeral.advance).sum::<f32>() - self.width
    }
}

impl Block {
    pub(super) fn line_width(&self, line: &Line, values: &Values) -> f32 {
        line.width + self.gaps[line.gaps.clone()].iter().map(|gap| gap.growth(values)).sum::<f32>()
    }

    pub(super) fn width(&self, values: &Values) -> f32 {
        self.lines.iter().map(|line| self.line_width(line, values)).fold(0.0, f32::max)
    }

    /// What the numbers that are wider than their gaps add up to beyond them.
    pub(super) fn extra_width(&self, values: &Values) -> f32 {
        self.gaps.iter().map(|gap| gap.growth(values).max(0.0)).sum()
    }

    pub(super) fn metrics(&self, values: &Values, size: f32) -> TextMetrics {
        let numerals = self.gaps.iter().flat_map(|gap| gap.fill(values));
        TextMetrics {
            size: Vec2::new(self.width(values), self.height) * size,
            baseline: self.lines.first().map_or(0.0, |line| line.baseline) * size,
            lines: self.lines.len().max(1),
            missing_glyphs: self.missing + numerals.filter(|numeral| numeral.id == 0).count(),
            right_to_left: self.right_to_left,
        }
    }
}
