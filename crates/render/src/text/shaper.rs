//! Templates to layouts, through parley.

use std::sync::Arc;

use engine_resource::Handle;
use foldhash::HashMap;
use glam::Vec2;
use parley::setting::{FontFeature, Tag};
use parley::{
    Alignment, AlignmentOptions, BaseDirection, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    Language, LayoutContext, LineHeight, OverflowWrap, StyleProperty, VerticalAlign,
};

use super::block::{Block, Gap, Item, ItemKind, Line, Numeral};
use super::library::Library;
use super::template::{Span, SpanKind, Template};
use super::{Font, TextDirection, numbers};

/// The size that parley is given. Nothing is hinted or rounded there, so the result scales.
pub(super) const EM: f32 = 100.0;
/// A line may be this many ems too long, so that a text fits the width that it was measured at.
pub(super) const WRAP_SLACK: f32 = 0.002;

/// Digits of one width keep a counter from jittering.
const TABULAR: FontFeature = FontFeature::new(Tag::new(b"tnum"), 1);
const UNKERNED: FontFeature = FontFeature::new(Tag::new(b"kern"), 0);

/// The brush is an index of a colour.
pub(super) type Layout = parley::Layout<u16>;

/// The options that change a layout. Floats are held as bits, for hashing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) font: Handle<Font>,
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) direction: TextDirection,
    pub(super) line_height: u32,
    /// In ems.
    pub(super) wrap: Option<u32>,
}

/// A font, whether it is bold and italic, and the zero of its digits.
type NumeralsKey = (Handle<Font>, bool, bool, char);

pub(super) struct Shaper {
    pub(super) library: Library,
    context: LayoutContext<u16>,
    numerals: HashMap<NumeralsKey, Arc<[Numeral]>>,
}

impl Shaper {
    pub(super) fn new() -> Self {
        Self {
            library: Library::new(),
            context: LayoutContext::new(),
            numerals: HashMap::default(),
        }
    }

    /// Call when the fonts or the language have changed.
    pub(super) fn forget(&mut self) {
        self.numerals.clear();
        // It holds on to the fonts that it has used, even those that have been removed.
        self.context = LayoutContext::new();
    }

    pub(super) fn shape(
        &mut self,
        template: &Template,
        shape: &Shape,
        align: Alignment,
    ) -> (Layout, Block) {
        loop {
            let layout = self.lay_out(template, shape, align, &[TABULAR]);
            let block = self.flatten(&layout, template, shape);
            let lacks_digits =
                block.gaps.iter().flat_map(|gap| gap.numerals.first()).any(|zero| zero.id == 0);
            if !((block.missing > 0 || lacks_digits) && self.library.add_system_fonts()) {
                return (layout, block);
            }
            self.forget();
        }
    }

    fn lay_out(
        &mut self,
        template: &Template,
        shape: &Shape,
        align: Alignment,
        features: &'static [FontFeature],
    ) -> Layout {
        // Fonts have no glyph for a tab, and a CR before an LF must not break the line again.
        let text = template.text.replace('\t', " ").replace("\r\n", " \n");
        let families = self.library.families(shape.font);
        let language = Language::parse_prefix(&self.library.language).ok().map(|parsed| parsed.0);
        let mut builder = self.context.ranged_builder(self.library.context(), &text, 1.0, false);
        builder.set_base_direction(match shape.direction {
            TextDirection::Auto => BaseDirection::Auto,
            TextDirection::LeftToRight => BaseDirection::Ltr,
            TextDirection::RightToLeft => BaseDirection::Rtl,
        });
        let bold = || StyleProperty::FontWeight(FontWeight::BOLD);
        let italic = || StyleProperty::FontStyle(FontStyle::Italic);
        let line_height = LineHeight::FontSizeRelative(f32::from_bits(shape.line_height));
        let defaults = [
            StyleProperty::FontFamily(families),
            StyleProperty::FontSize(EM),
            StyleProperty::LineHeight(line_height),
            StyleProperty::Locale(language),
            StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
            StyleProperty::FontFeatures(features.into()),
        ];
        let emphasis = shape.bold.then(bold).into_iter().chain(shape.italic.then(italic));
        defaults.into_iter().chain(emphasis).for_each(|property| builder.push_default(property));
        for Span { range, kind } in template.spans.iter().filter(|it| !it.range.is_empty()).cloned()
        {
            match kind {
                SpanKind::Bold => builder.push(bold(), range),
                SpanKind::Italic => builder.push(italic(), range),
                SpanKind::Color(index) => builder.push(StyleProperty::Brush(index), range),
                // An icon is centred on the letters when drawn, and never makes its line taller.
                SpanKind::Icon(index, width) => builder.push_inline_box(InlineBox {
                    id: index.into(),
                    kind: InlineBoxKind::InFlow,
                    index: range.start,
                    width: f32::from_bits(width) * EM,
                    height: 0.0,
                    baseline: None,
                    vertical_align: VerticalAlign::BASELINE,
                }),
                SpanKind::Number(..) => {}
            }
        }
        let mut layout = builder.build(&text);
        let options = AlignmentOptions { align_when_overflowing: true, ..Default::default() };
        layout.set_alignment(align, options);
        layout.break_all_lines(shape.wrap.map(|wrap| (f32::from_bits(wrap) + WRAP_SLACK) * EM));
        layout
    }

    fn flatten(&mut self, layout: &Layout, template: &Template, shape: &Shape) -> Block {
        let mut block = Block {
            height: (layout.height() / EM).max(f32::from_bits(shape.line_height)),
            min_width: layout.calculate_content_widths().min / EM,
            right_to_left: layout.is_rtl(),
            ..Block::default()
        };
        let is_object =
            |span: &&Span| matches!(span.kind, SpanKind::Icon(..) | SpanKind::Number(..));
        let objects: Vec<&Span> = template.spans.iter().filter(is_object).collect();
        for line in layout.lines() {
            let metrics = line.metrics();
            let (first_item, first_gap) = (block.items.len(), block.gaps.len());
            // The spaces that end a right-to-left line hang off its left side.
            let mut pen = if layout.is_rtl() { -metrics.hanging_advance } else { 0.0 };
            for run in line.runs() {
                let face = self.face_index(&mut block, &run);
                for cluster in run.visual_clusters() {
                    let (range, color) = (cluster.text_range(), cluster.style().brush);
                    let item =
                        |kind, x: f32, y: f32| Item { at: Vec2::new(x, y) / EM, color, kind };
                    let next = objects.partition_point(|span| span.range.end <= range.start);
                    let object = objects.get(next).filter(|span| span.range.start < range.end);
                    match object.map(|span| (span.kind, &span.range)) {
                        Some((SpanKind::Icon(index, _), _)) => {
                            block.items.push(item(ItemKind::Icon(index), pen, 0.0));
                            pen += cluster.advance();
                        }
                        Some((SpanKind::Number(number, zero), span)) => {
                            block.has_torn_gap |= range.start < span.start
                                || range.end > span.end
                                || cluster.is_ligature_start()
                                || cluster.is_ligature_continuation();
                            let (number, width) = (usize::from(number), cluster.advance() / EM);
                            match block.gaps[first_gap..].last_mut() {
                                Some(gap) if gap.number == number => gap.width += width,
                                _ => {
                                    let kind = ItemKind::Gap(block.gaps.len() as u16);
                                    block.items.push(item(kind, pen, 0.0));
                                    let numerals = self.numerals(shape, run.font_attrs(), zero);
                                    block.gaps.push(Gap { number, width, numerals });
                                }
                            }
                            pen += cluster.advance();
                        }
                        _ => {
                            let mut characters = template.text[range].chars();
                            let is_blank =
                                characters.all(|it| it.is_whitespace() || it.is_control());
                            for glyph in cluster.glyphs() {
                                if !is_blank {
                                    let kind = ItemKind::Glyph { face, id: glyph.id as u16 };
                                    block.items.push(item(kind, pen + glyph.x, glyph.y));
                                    block.missing += usize::from(glyph.id == 0);
                                }
                                pen += glyph.advance;
                            }
                        }
                    }
                }
            }
            block.lines.push(Line {
                baseline: metrics.baseline / EM,
                width: (metrics.advance - metrics.hanging_advance) / EM,
                items: first_item..block.items.len(),
                gaps: first_gap..block.gaps.len(),
            });
        }
        let numbers = objects.iter().filter(|span| matches!(span.kind, SpanKind::Number(..)));
        block.has_torn_gap |= block.gaps.len() != numbers.count();
        block
    }

    fn face_index(&mut self, block: &mut Block, run: &parley::Run<u16>) -> u16 {
        let face = self.library.face(run);
        let known = block.faces.iter().position(|known| known.id == face.id);
        known.unwrap_or_else(|| {
            block.faces.push(face);
            block.faces.len() - 1
        }) as u16
    }

    fn numerals(
        &mut self,
        shape: &Shape,
        wanted: &parley::fontique::Attributes,
        zero: char,
    ) -> Arc<[Numeral]> {
        let (bold, italic) = (wanted.weight == FontWeight::BOLD, wanted.style != FontStyle::Normal);
        let key = (shape.font, bold, italic, zero);
        if let Some(known) = self.numerals.get(&key) {
            return Arc::clone(known);
        }
        let shape = Shape { bold, italic, wrap: None, ..*shape };
        let numerals = numbers::alphabet(zero).map_while(|character| {
            // Between two zeros, a separator is shaped in the script of the digits.
            let text = String::from_iter([zero, character, zero]);
            let layout = self.lay_out(
                &Template { text, spans: Vec::new() },
                &shape,
                Alignment::Left,
                &[TABULAR, UNKERNED],
            );
            let cluster = parley::Cluster::from_byte_index(&layout, zero.len_utf8())?;
            let id = cluster.glyphs().next().map_or(0, |glyph| glyph.id as u16);
            let face = self.library.face(&cluster.run());
            Some(Numeral { face, id, advance: cluster.advance() / EM })
        });
        let numerals: Arc<[Numeral]> = numerals.collect();
        self.numerals.insert(key, Arc::clone(&numerals));
        numerals
    }
}
