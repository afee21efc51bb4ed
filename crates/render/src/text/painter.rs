//! Turns a block into quads. It works in pixels from the text's corner, which it has put on the
//! pixel grid, so that each glyph is shown exactly as it was rasterised.

use engine_core::Color;
use glam::Vec2;

use super::TextStyle;
use super::atlas::{GlyphAtlas, GlyphKey};
use super::block::{Block, Gap, ItemKind};
use super::library::Face;
use super::memo::Finished;
use super::names::Icon;
use super::raster::{Look, SMALL};
use super::template::Values;
use super::typesetter::bounded;
use crate::backend::TextureId;
use crate::placement::Placement;
use crate::recorder::{Glyph, Recorder};
use crate::sprite::SpriteDraw;
use crate::{Filter, paint};

/// The largest em that is rasterised, in pixels. Larger text is magnified from it.
const MAX_EM: f32 = 1024.0;
/// The widest outline that a [`Look`] holds, in pixels.
const MAX_OUTLINE: f32 = 63.0;
/// The height above the baseline, in ems, that icons are centred on: half a capital's.
const ICON_AXIS: f32 = 0.35;
pub(super) const BATCH: usize = 256;

/// A text that is ready to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Prepared<'a> {
    pub(super) block: &'a Block,
    pub(super) values: &'a Values,
    pub(super) style: &'a TextStyle,
    pub(super) size: f32,
}

/// The texture of some glyphs, and whether they need smooth sampling.
pub(super) type Run = (TextureId, bool);

/// What text needs to know of the current transform and surface.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct View {
    /// Pixels for each unit.
    pub(super) scale: f32,
    /// It is neither turned nor stretched.
    is_square: bool,
    is_pixel_canvas: bool,
}

impl View {
    pub(super) fn of(recorder: &mut Recorder) -> Self {
        let [across, .., down] = recorder.pen().to_pixels().matrix2.to_cols_array();
        let even = (across.abs() - down.abs()).abs() <= across.abs() * 1e-3;
        Self {
            scale: recorder.text_scale(),
            is_square: even && recorder.is_upright(),
            is_pixel_canvas: recorder.is_pixel_canvas(),
        }
    }
}

/// One drawing of the whole text: its shadow, its outline, or its letters.
#[derive(Clone, Copy)]
struct Pass {
    /// From the corner of the box.
    shift: Vec2,
    look: Look,
    /// One colour for everything, in place of the text's own.
    silhouette: Option<Color>,
}

struct Painter<'a> {
    recorder: &'a mut Recorder,
    atlas: &'a mut GlyphAtlas,
    batch: &'a mut Vec<Glyph>,
    /// That of the glyphs in `batch`, which are relative to `corner`.
    run: Option<Run>,
    corner: Vec2,
    /// Whether `batch` holds the whole text so far.
    is_whole: bool,
    placement: Placement,
    text: Prepared<'a>,
    /// The pixels of an em, and the units of a pixel.
    em: f32,
    unit: f32,
    /// Whether its pixels are those of the screen: not turned, stretched or magnified.
    on_grid: bool,
    /// The places that a glyph can take within one pixel, less one: 0 or 3.
    shifts: i32,
    /// The width of the box, and the heights between which baselines can be seen, in ems.
    width: f32,
    visible: [f32; 2],
}

/// Gives the quads to `keep` too, if they are the whole text and all of one run.
pub(super) fn paint(
    recorder: &mut Recorder,
    atlas: &mut GlyphAtlas,
    batch: &mut Vec<Glyph>,
    text: Prepared,
    position: Vec2,
    placement: Placement,
    keep: impl FnOnce(&[Glyph], Finished),
) {
    let Prepared { block, values, style, size } = text;
    let width = block.width(values);
    let box_width = style.wrap.map(|wrap| wrap / size).filter(|ems| *ems < 1e6).unwrap_or(width);
    let offset = -style.anchor * Vec2::new(box_width, block.height) * size;
    let corner = position + offset;
    let outline = style.outline.map_or(0.0, |outline| bounded(outline.0, 1e6));
    let view = View::of(recorder);
    let scale = view.scale.min(MAX_EM / size).min(MAX_OUTLINE / outline);
    // Rounding must not lift it into the next step of sizes.
    let em = (size * scale).clamp(0.0, MAX_EM);
    if em < 1.0 || em.is_nan() || !corner.is_finite() || style.color.a == 0 {
        return;
    }

    let mut visible = [f32::MIN, f32::MAX];
    if recorder.caching.is_none() {
        let reach = 2.0 * size + outline + style.shadow.map_or(0.0, |it| it.0.abs().max_element());
        let seen = recorder.visible_rect().expand(reach);
        let (min, max) = ((seen.min - corner) / size, (seen.max - corner) / size);
        if min.x > box_width.max(width) || max.x < (box_width - width).min(0.0) {
            return;
        }
        visible = [min.y, max.y];
    }

    let on_grid = view.is_square && scale == view.scale;
    let crisp = style.crisp.unwrap_or(view.is_pixel_canvas);
    // Sizes go in steps too small to see, so that a zoom does not rasterise anew in every frame.
    let step = if em <= SMALL { 1.0 } else { (em / 16.0).ceil() };
    let plain = Look { size: (nearest(em * 4.0 / step) * step) as u16, outline: 0, crisp };
    let border = if crisp { nearest(outline * scale).max(1.0) } else { outline * scale };
    let grown =
        Look { outline: if outline > 0.0 { nearest(border * 4.0) as u8 } else { 0 }, ..plain };

    let corner = recorder.snap(corner);
    let shifts = if crisp || em > SMALL { 0 } else { 3 };
    let (run, unit, width) = (None, 1.0 / scale, box_width);
    let mut painter = Painter {
        recorder,
        atlas,
        batch,
        run,
        corner,
        is_whole: true,
        placement,
        text,
        em,
        unit,
        on_grid,
        shifts,
        width,
        visible,
    };
    if let Some((offset, color)) = style.shadow {
        let shift = (offset * scale).round() * unit;
        painter.pass(Pass { shift, look: grown, silhouette: Some(color) });
    }
    if let Some((_, color)) = style.outline.filter(|_| grown.outline > 0) {
        painter.pass(Pass { shift: Vec2::ZERO, look: grown, silhouette: Some(color) });
    }
    painter.pass(Pass { shift: Vec2::ZERO, look: plain, silhouette: None });
    if let Some(run) = painter.run.filter(|_| painter.is_whole) {
        keep(painter.batch, Finished { offset, run });
    }
    painter.flush();
}

/// Records glyphs that are relative to `corner`.
pub(super) fn emit(
    recorder: &mut Recorder,
    glyphs: &[Glyph],
    corner: Vec2,
    (texture, smooth): Run,
    placement: Placement,
) {
    let filter = Some(if smooth { Filter::Linear } else { Filter::Nearest });
    let placed = glyphs.iter().map(|glyph| Glyph { position: corner + glyph.position, ..*glyph });
    recorder.glyphs(texture, Placement { filter, ..placement }, placed);
}

impl Painter<'_> {
    fn pass(&mut self, pass: Pass) {
        let Prepared { block, values, style, .. } = self.text;
        let fraction = style.align.fraction(block.right_to_left);
        let faded = |color: Color| Color { a: paint::scale(color.a, style.color.a), ..color };
        let silhouette = pass.silhouette.map(faded);
        for line in &block.lines {
            if line.baseline < self.visible[0] || line.baseline > self.visible[1] {
                self.is_whole = false;
                continue;
            }
            let free =
                if fraction > 0.0 { self.width - block.line_width(line, values) } else { 0.0 };
            // Whole pixels, so that a counter's neighbours need no new glyphs when it grows.
            let mut start =
                Vec2::new(nearest(free * fraction * self.em), nearest(line.baseline * self.em));
            for item in &block.items[line.items.clone()] {
                let at = start + item.at * self.em;
                let color = silhouette.unwrap_or_else(|| match item.color {
                    0 => style.color,
                    index => faded(values.colors[usize::from(index) - 1]),
                });
                match item.kind {
                    ItemKind::Glyph { face, id } => {
                        self.glyph(&pass, (&block.faces[usize::from(face)], id), at, color, None);
                    }
                    ItemKind::Gap(index) => {
                        let (gap, mut pen) = (&block.gaps[usize::from(index)], at);
                        for numeral in gap.fill(values) {
                            self.glyph(&pass, (&numeral.face, numeral.id), pen, color, Some(gap));
                            pen.x += numeral.advance * self.em;
                        }
                        start.x += nearest(pen.x - at.x - gap.width * self.em);
                    }
                    ItemKind::Icon(_) if silhouette.is_some() => {}
                    ItemKind::Icon(index) => self.icon(values.icons[usize::from(index)], at),
                }
            }
        }
    }

    #[inline(always)]
    fn glyph(
        &mut self,
        pass: &Pass,
        glyph: (&Face, u16),
        at: Vec2,
        color: Color,
        gap: Option<&Gap>,
    ) {
        let quarters = floor(at.x * 4.0 + if self.shifts == 0 { 2.0 } else { 0.5 });
        let shift = (quarters & self.shifts) as u8;
        let stamp = match self.atlas.find(GlyphKey::new(glyph.0, glyph.1, pass.look, shift)) {
            Some(known) => known,
            None => {
                if let Some(gap) = gap {
                    self.add_numerals(gap, pass.look);
                }
                self.atlas.find_or_add(self.recorder, glyph, pass.look, shift)
            }
        };
        let Some(stamp) = stamp else { return };
        let run = Some((stamp.texture, !pass.look.crisp && (stamp.reduced || !self.on_grid)));
        if run != self.run || self.batch.len() == BATCH {
            self.flush();
            self.run = run;
        }
        let keeps_colors = stamp.colored && pass.silhouette.is_none();
        let pen = Vec2::new((quarters >> 2) as f32, nearest(at.y));
        self.batch.push(Glyph {
            position: pass.shift + (pen + stamp.offset) * self.unit,
            size: stamp.size * self.unit,
            source: stamp.source,
            color: if keeps_colors { Color { a: color.a, ..Color::WHITE } } else { color },
        });
    }

    /// Rasterises all that a counter may show, so that its later values cost nothing. Large digits
    /// wait their turn, since each takes long and fills much of a page.
    #[cold]
    fn add_numerals(&mut self, gap: &Gap, look: Look) {
        if self.em <= 4.0 * SMALL {
            for (numeral, shift) in (0..=self.shifts as u8)
                .flat_map(|shift| gap.numerals.iter().map(move |it| (it, shift)))
            {
                self.atlas.find_or_add(self.recorder, (&numeral.face, numeral.id), look, shift);
            }
        }
    }

    fn icon(&mut self, icon: Icon, at: Vec2) {
        self.is_whole = false;
        self.flush();
        let size = (icon.size * self.em).round();
        let corner = (at - Vec2::new(0.0, ICON_AXIS * self.em + size.y / 2.0) + 0.25).round();
        let mut sprite =
            SpriteDraw::new(Some(self.recorder), icon.picture, self.corner + corner * self.unit)
                .top_left()
                .size(size * self.unit)
                .tint(Color { a: self.text.style.color.a, ..Color::WHITE });
        sprite.placement = self.placement;
    }

    fn flush(&mut self) {
        if let Some(run) = self.run.take() {
            emit(self.recorder, self.batch, self.corner, run, self.placement);
            self.batch.clear();
            self.is_whole = false;
        }
    }
}

/// `f32::floor` is a call into the C library on plain x86-64, and this runs for every glyph.
#[inline(always)]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(whole as f32 > value))
}

#[inline(always)]
fn nearest(value: f32) -> f32 {
    floor(value + 0.5) as f32
}
