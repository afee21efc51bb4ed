//! Splits a text into what shapes its layout, and what may change freely: numbers, colours, and
//! the pictures of icons.

use std::ops::Range;

use engine_core::Color;

use super::markup::Tag;
use super::names::{Icon, Names};
use super::numbers::{self, Number};
use super::{TextDirection, TextStyle};

/// Tags past this many in one text are shown as they are.
const MAX_SPANS: usize = 4096;

/// What stands for a number in the template.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gaps {
    /// One zero, so that numbers of any length share a layout.
    Short,
    /// A zero for each digit, so that lines break where they should.
    Full,
    /// The number itself, as ordinary text.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SpanKind {
    Bold,
    Italic,
    /// The colour at this index of [`Values::colors`], counted from 1.
    Color(u16),
    /// The icon at this index, and the bits of its width in ems.
    Icon(u16, u32),
    /// The number at this index, and its zero.
    Number(u16, char),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub(super) range: Range<usize>,
    pub(super) kind: SpanKind,
}

/// The text to shape, with no tags. Spans are in the order in which they open.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Template {
    pub(super) text: String,
    pub(super) spans: Vec<Span>,
}

/// What is put into a template's layout when it is drawn.
#[derive(Clone, Default)]
pub(super) struct Values {
    /// For each number, its part of `digits`.
    pub(super) numbers: Vec<Range<usize>>,
    /// Positions in [`numbers::alphabet`].
    pub(super) digits: Vec<u8>,
    pub(super) colors: Vec<Color>,
    pub(super) icons: Vec<Icon>,
}

/// Keeps its buffers from text to text, so that reading one allocates nothing.
pub(super) struct TemplateReader {
    pub(super) template: Template,
    pub(super) values: Values,
    /// The spans whose closing tag has not come yet.
    open: Vec<usize>,
}

impl TemplateReader {
    pub(super) fn new() -> Self {
        Self {
            template: Template {
                text: String::with_capacity(4096),
                spans: Vec::with_capacity(128),
            },
            values: Values {
                numbers: Vec::with_capacity(64),
                digits: Vec::with_capacity(1024),
                colors: Vec::with_capacity(64),
                icons: Vec::with_capacity(16),
            },
            open: Vec::with_capacity(16),
        }
    }

    pub(super) fn read(&mut self, text: &str, style: &TextStyle, gaps: Gaps, names: &Names) {
        self.template.text.clear();
        self.template.spans.clear();
        self.values.numbers.clear();
        self.values.digits.clear();
        self.values.colors.clear();
        self.values.icons.clear();
        // These bytes start the letters of Hebrew, Arabic and their neighbours.
        let signed = style.direction != TextDirection::RightToLeft
            && (text.is_ascii() || !text.bytes().any(|byte| matches!(byte, 0xD6..=0xDF)));
        let mut rest = text;
        while let Some(at) = style.markup.then(|| rest.find('[')).flatten() {
            self.push_plain(&rest[..at], gaps, signed);
            let tag = Tag::parse(&rest[at..]).filter(|(tag, _)| self.apply(*tag, names).is_some());
            if tag.is_none() {
                self.template.text.push('[');
            }
            rest = &rest[at + tag.map_or(1, |tag| tag.1)..];
        }
        self.push_plain(rest, gaps, signed);
        for index in self.open.drain(..) {
            self.template.spans[index].range.end = self.template.text.len();
        }
    }

    fn push_plain(&mut self, text: &str, gaps: Gaps, signed: bool) {
        let mut done = 0;
        while gaps != Gaps::None
            && self.template.spans.len() < MAX_SPANS
            && let Some(Number { range, zero }) = numbers::find(text, done, signed)
        {
            let Template { text: out, spans } = &mut self.template;
            out.push_str(&text[done..range.start]);
            done = range.end;
            let (start, number) = (out.len(), text[range].chars());
            if gaps == Gaps::Short {
                out.push(zero);
            } else {
                out.extend(number.clone().map(|it| numbers::digit(it, zero).map_or(it, |_| zero)));
            }
            let Values { numbers, digits, .. } = &mut self.values;
            let kind = SpanKind::Number(numbers.len() as u16, zero);
            spans.push(Span { range: start..out.len(), kind });
            let first = digits.len();
            digits.extend(number.filter_map(|it| numbers::position(it, zero)).map(|it| it as u8));
            numbers.push(first..digits.len());
        }
        self.template.text.push_str(&text[done..]);
    }

    /// `None` if the tag means nothing here, so that it is shown and its author sees the slip.
    fn apply(&mut self, tag: Tag, names: &Names) -> Option<()> {
        let start = self.template.text.len();
        let kind = match tag {
            Tag::Bracket => {
                self.template.text.push('[');
                return Some(());
            }
            Tag::EndBold => return self.close(|kind| kind == SpanKind::Bold),
            Tag::EndItalic => return self.close(|kind| kind == SpanKind::Italic),
            Tag::EndColor => return self.close(|kind| matches!(kind, SpanKind::Color(_))),
            _ if self.template.spans.len() >= MAX_SPANS => return None,
            Tag::Bold => SpanKind::Bold,
            Tag::Italic => SpanKind::Italic,
            Tag::Color(name) => {
                self.values.colors.push(names.color(name)?);
                SpanKind::Color(self.values.colors.len() as u16)
            }
            Tag::Icon(name) => {
                let icon = names.icon(name)?;
                let kind = SpanKind::Icon(self.values.icons.len() as u16, icon.size.x.to_bits());
                self.values.icons.push(icon);
                self.template.text.push('\u{FFFC}');
                self.template.spans.push(Span { range: start..self.template.text.len(), kind });
                return Some(());
            }
        };
        self.open.push(self.template.spans.len());
        self.template.spans.push(Span { range: start..start, kind });
        Some(())
    }

    fn close(&mut self, is_it: impl Fn(SpanKind) -> bool) -> Option<()> {
        let Template { text, spans } = &mut self.template;
        let innermost = self.open.iter().rposition(|index| is_it(spans[*index].kind))?;
        spans[self.open.remove(innermost)].range.end = text.len();
        Some(())
    }
}
