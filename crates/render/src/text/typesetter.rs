use std::fmt::{self, Display, Write};

use engine_core::Color;
use engine_resource::Handle;
use engine_sprite::{Scaling, ScreenFit};
use glam::Vec2;
use parley::Alignment;

use super::block::Block;
use super::cache::LayoutCache;
use super::library::normalise;
use super::names::{Icon, Names};
use super::shaper::{Shape, Shaper, WRAP_SLACK};
use super::template::{Gaps, TemplateReader, Values};
use super::{Font, TextAlign, TextLayout, TextMetrics, TextStyle, pixel_font};
use crate::Picture;

/// Knows the fonts, and measures and lays out text with them. It needs no window.
///
/// A game gets the renderer's by [`cx.typesetter()`](super::TextCx::typesetter).
///
/// ```
/// # use engine_render::text::{TextStyle, Typesetter};
/// let mut typesetter = Typesetter::new();
/// let metrics = typesetter.measure("Press any key", &TextStyle::new().size(20.0).wrap(100.0));
/// assert_eq!(metrics.lines, 2);
/// ```
pub struct Typesetter {
    shaper: Shaper,
    pub(super) cache: LayoutCache,
    reader: TemplateReader,
    names: Names,
    /// The text in hand, formatted.
    text: String,
    default_font: Handle<Font>,
    default_size: Option<f32>,
    reference_height: u32,
    pixel_art: bool,
    revision: u64,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}

impl Typesetter {
    /// The bytes of one text past which the rest is left out.
    pub const MAX_TEXT_BYTES: usize = 1 << 18;

    /// One with the built-in fonts, which turns to the system's for what they lack.
    pub fn new() -> Self {
        Self {
            shaper: Shaper::new(),
            cache: LayoutCache::default(),
            reader: TemplateReader::new(),
            names: Names::default(),
            text: String::with_capacity(4096),
            default_font: Handle::NONE,
            default_size: None,
            reference_height: 1080,
            pixel_art: false,
            revision: 0,
        }
    }

    /// The size that a text would be drawn at, and more. Like drawing, it allocates only for a text
    /// that it has not seen.
    pub fn measure(&mut self, text: impl Display, style: &TextStyle) -> TextMetrics {
        self.take(text);
        let (block, values, size) = self.prepare(style);
        block.metrics(values, size)
    }

    /// The least width at which no word is broken, and the least at which no line is wrapped.
    pub fn width_range(&mut self, text: impl Display, style: &TextStyle) -> (f32, f32) {
        self.take(text);
        let style = TextStyle { wrap: None, ..*style };
        let (shape, size) = self.resolve(&style);
        let index = self.find_whole(&style, Gaps::Full, shape);
        let block = self.cache.block(index);
        let max = block.width(&self.reader.values);
        let min = block.min_width + block.extra_width(&self.reader.values);
        (min.min(max) * size, max * size)
    }

    /// A layout to keep, with carets and hit-testing. It allocates.
    pub fn layout(&mut self, text: impl Display, style: &TextStyle) -> TextLayout {
        self.take(text);
        let (shape, size) = self.resolve(style);
        self.reader.read(&self.text, style, Gaps::None, &self.names);
        let align = match style.align {
            TextAlign::Start => Alignment::Start,
            TextAlign::End => Alignment::End,
            TextAlign::Left => Alignment::Left,
            TextAlign::Center => Alignment::Center,
            TextAlign::Right => Alignment::Right,
        };
        let (layout, block) = self.shaper.shape(&self.reader.template, &shape, align);
        let (text, values) = (self.reader.template.text.clone(), self.reader.values.clone());
        TextLayout { text, style: *style, size, layout, block, values }
    }

    /// A number that changes whenever the same text may come out differently: when a font comes or
    /// goes, or the language or a default changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The language as a BCP 47 tag such as `ja` or `zh-TW`. It picks the fallback fonts, and the
    /// shapes of letters that differ between languages.
    pub fn set_language(&mut self, tag: &str) {
        let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        if !tag.trim().bytes().map(fold).eq(self.shaper.library.language.bytes()) {
            self.shaper.library.language = normalise(tag);
            self.changed();
        }
    }

    /// The font of texts that name none. [`Handle::NONE`] goes back to the built-in one.
    pub fn set_default_font(&mut self, font: Handle<Font>) {
        if std::mem::replace(&mut self.default_font, font) != font {
            self.changed();
        }
    }

    /// The size of texts that name none, in place of a 34th of the reference height.
    pub fn set_default_size(&mut self, size: f32) {
        if self.default_size.replace(size) != Some(size) {
            self.changed();
        }
    }

    /// Adds a font to try for characters that a text's own font lacks. Those for the current
    /// language are tried first; an empty `language` stands for every one.
    pub fn add_fallback(&mut self, language: &str, font: Handle<Font>) {
        let entry = (normalise(language), font);
        if !self.shaper.library.fallbacks.contains(&entry) {
            self.shaper.library.fallbacks.push(entry);
            self.changed();
        }
    }

    /// Whether the system's fonts are tried last. Turn them off to see what a player without them
    /// sees.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        if std::mem::replace(&mut self.shaper.library.system_allowed, allowed) != allowed {
            self.shaper.library.reset();
            self.changed();
        }
    }

    /// An installed font by its family's name, such as `"Consolas"`, if this machine has it.
    pub fn system_font(&mut self, family: &str) -> Option<Handle<Font>> {
        self.shaper.library.system_font(family)
    }

    /// Files a font under a handle. In a game, loading it as an asset does this.
    pub fn set_font(&mut self, handle: Handle<Font>, font: Font) {
        self.shaper.library.set(handle, Some(font));
        self.changed();
    }

    /// Forgets a font. Texts that name it get the default.
    pub fn remove_font(&mut self, handle: Handle<Font>) {
        self.shaper.library.set(handle, None);
        self.changed();
    }

    /// What `[icon=name]` shows, and its size in ems: `Vec2::ONE` is a square of the text's size.
    pub fn set_icon(&mut self, name: &str, picture: impl Into<Picture>, size: Vec2) {
        let size = size.max(Vec2::ZERO).min(Vec2::splat(100.0));
        let icon = Icon { picture: picture.into(), size };
        if self.names.icon(name).is_none_or(|old| (old.picture, old.size) != (icon.picture, size)) {
            self.names.icons.insert(name.to_owned(), icon);
            self.revision += 1;
        }
    }

    /// What `[color=name]` means, so that translations need hold no numbers.
    pub fn set_color(&mut self, name: &str, color: Color) {
        if self.names.colors.get(name) != Some(&color) {
            self.names.colors.insert(name.to_owned(), color);
            self.revision += 1;
        }
    }

    /// The defaults follow the game's resolution.
    pub(super) fn suit(&mut self, fit: &ScreenFit) {
        let now = (fit.reference().y, fit.scaling() == Scaling::PixelPerfect);
        if now != (self.reference_height, self.pixel_art) {
            (self.reference_height, self.pixel_art) = now;
            self.revision += 1;
        }
    }

    /// Formats the text that the next [`Self::prepare`] is for.
    pub(super) fn take(&mut self, text: impl Display) {
        format_into(&mut self.text, text);
    }

    /// The layout of the text in hand, what fills it, and the size of its em.
    pub(super) fn prepare(&mut self, style: &TextStyle) -> (&Block, &Values, f32) {
        let (shape, size) = self.resolve(style);
        let mut index = self.find_whole(style, Gaps::Short, Shape { wrap: None, ..shape });
        if let Some(room) = shape.wrap.map(|wrap| f32::from_bits(wrap) + WRAP_SLACK) {
            // The second is for a font whose digits are wider than its zero.
            for gaps in [Gaps::Full, Gaps::None] {
                let (block, values) = (self.cache.block(index), &self.reader.values);
                let may_help = gaps == Gaps::Full || block.extra_width(values) > WRAP_SLACK;
                if !may_help || block.width(values) <= room {
                    break;
                }
                index = self.find_whole(style, gaps, shape);
            }
        }
        (self.cache.block(index), &self.reader.values, size)
    }

    fn find_whole(&mut self, style: &TextStyle, gaps: Gaps, shape: Shape) -> usize {
        let index = self.find(style, gaps, shape);
        if self.cache.block(index).has_torn_gap {
            self.find(style, Gaps::None, shape)
        } else {
            index
        }
    }

    fn find(&mut self, style: &TextStyle, gaps: Gaps, shape: Shape) -> usize {
        self.reader.read(&self.text, style, gaps, &self.names);
        let template = &self.reader.template;
        let make = || self.shaper.shape(template, &shape, Alignment::Left).1;
        self.cache.find_or_make(template, shape, make)
    }

    fn resolve(&self, style: &TextStyle) -> (Shape, f32) {
        let stock = if self.pixel_art { Font::PIXEL } else { Font::SANS };
        let usable = |font: &Handle<Font>| !font.is_none() && self.shaper.library.has(*font);
        let font = [style.font, self.default_font].into_iter().find(usable).unwrap_or(stock);
        let suited = || (self.reference_height as f32 / 34.0).round().max(pixel_font::SIZE);
        let mut size = bounded(style.size.or(self.default_size).unwrap_or_else(suited), 1e6);
        if font == Font::PIXEL && size > 0.0 {
            size = (size / pixel_font::SIZE).round().max(1.0) * pixel_font::SIZE;
        }
        let wrap = style.wrap.map(|wrap| wrap / size).filter(|ems| *ems < 1e6);
        let shape = Shape {
            font,
            bold: style.bold,
            italic: style.italic,
            direction: style.direction,
            line_height: bounded(style.line_height, 100.0).to_bits(),
            wrap: wrap.map(|ems| ems.max(0.0).to_bits()),
        };
        (shape, size)
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.cache.clear();
        self.shaper.forget();
    }
}

/// Replaces what `buffer` holds with `text`, up to the limit.
pub(super) fn format_into(buffer: &mut String, text: impl Display) {
    struct Limited<'a>(&'a mut String);
    impl Write for Limited<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let end = text.floor_char_boundary(Typesetter::MAX_TEXT_BYTES - self.0.len());
            self.0.push_str(&text[..end]);
            if end == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }
    buffer.clear();
    // What was written before the limit, or before the value's own failure, is still shown.
    let _ = write!(Limited(buffer), "{text}");
}

/// Between 0 and `most`; NaN is 0.
pub(super) fn bounded(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

impl fmt::Debug for Typesetter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Typesetter").field("layouts", &self.cache.len()).finish_non_exhaustive()
    }
}
