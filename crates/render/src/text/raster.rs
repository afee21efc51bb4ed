//! Glyphs to pixels, through swash.

use glam::{IVec2, UVec2};
use swash::FontRef;
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Angle, Join, Stroke, Transform, Vector};

use super::library::Face;

/// Up to this many pixels to the em, glyphs are placed in quarters of a pixel across.
pub(super) const SMALL: f32 = 36.0;
/// Up to this many, they are also fitted to the rows of pixels. That allocates for each new size
/// and makes a zoom wobble, so it is kept for where it is needed.
const TINY: f32 = 16.0;
/// The coverage from which a pixel of crisp text is set: under half, so that thin strokes stay.
const CRISP_THRESHOLD: u8 = 100;

/// How a text's glyphs are turned to pixels. Lengths are in quarters of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) size: u16,
    /// The width of the border that the glyph is grown by.
    pub(super) outline: u8,
    pub(super) crisp: bool,
}

/// A glyph's premultiplied pixels, with a clear border of one.
pub(super) struct Bitmap<'a> {
    pub(super) pixels: &'a [u8],
    pub(super) size: UVec2,
    /// From the pen to the top left corner.
    pub(super) offset: IVec2,
    /// It has colours of its own, as an emoji does.
    pub(super) colored: bool,
}

pub(super) struct Rasteriser {
    context: ScaleContext,
    fill: Image,
    stroke: Image,
    pixels: Vec<u8>,
}

impl Rasteriser {
    pub(super) fn new() -> Self {
        let image = || Image { data: Vec::with_capacity(1 << 16), ..Image::new() };
        let (context, pixels) = (ScaleContext::with_max_entries(32), Vec::with_capacity(1 << 18));
        Self { context, fill: image(), stroke: image(), pixels }
    }

    /// `shift` moves it right by quarters of a pixel. `None` if it has no pixels.
    pub(super) fn render(
        &mut self,
        face: &Face,
        id: u16,
        look: Look,
        shift: u8,
    ) -> Option<Bitmap<'_>> {
        let (size, outline) = (f32::from(look.size) / 4.0, f32::from(look.outline) / 4.0);
        self.fill.clear();
        self.stroke.clear();
        // Hard pixels are grown pixel by pixel: a stroke would come out ragged.
        let stroked = outline > 0.0 && !look.crisp && id != 0;
        if id == 0 {
            placeholder(&mut self.fill, size);
        } else {
            let font = FontRef::from_index(face.font.data.data(), face.font.index as usize)?;
            let builder =
                self.context.builder_with_id(font, [face.font.data.id(), face.font.index.into()]);
            let hint = size <= if look.crisp { SMALL } else { TINY } && !face.is_pixel;
            let mut scaler = builder.size(size).hint(hint).normalized_coords(&face.coords).build();
            let slant = |degrees| Transform::skew(Angle::from_degrees(degrees), Angle::ZERO);
            let renderer = |sources| {
                let mut render = Render::new(sources);
                render.offset(Vector::new(f32::from(shift) / 4.0, 0.0));
                render.embolden(if face.embolden { size / 48.0 } else { 0.0 });
                render.transform(face.skew.map(slant));
                render
            };
            let sources = [
                Source::ColorOutline(0),
                Source::ColorBitmap(StrikeWith::BestFit),
                Source::Outline,
                Source::Bitmap(StrikeWith::BestFit),
            ];
            renderer(&sources[..]).render_into(&mut scaler, id, &mut self.fill).then_some(())?;
            if stroked {
                let mut stroke = Stroke::new(2.0 * outline);
                stroke.join(if face.is_pixel { Join::Miter } else { Join::Round });
                renderer(&[Source::Outline]).style(stroke).render_into(
                    &mut scaler,
                    id,
                    &mut self.stroke,
                );
            }
        }
        let grow = if stroked { 0 } else { outline.ceil() as i32 };
        self.compose(look, grow)
    }

    fn compose(&mut self, look: Look, grow: i32) -> Option<Bitmap<'_>> {
        let (mut min, mut max) = area(&self.fill)?;
        if let Some(stroke) = area(&self.stroke) {
            (min, max) = (min.min(stroke.0), max.max(stroke.1));
        }
        let (offset, size) = (min - 1 - grow, max - min + 2 + 2 * grow);
        self.pixels.clear();
        self.pixels.resize(size.element_product() as usize * 4, 0);
        let pixels = self.pixels.as_chunks_mut::<4>().0;
        let has_color = self.fill.content == Content::Color;
        let colored = has_color && look.outline == 0;
        for image in [&self.fill, &self.stroke] {
            let Some((corner, _)) = area(image) else { continue };
            let depth = if image.content == Content::Mask { 1 } else { 4 };
            let rows = image.data.chunks_exact(image.placement.width as usize * depth);
            for (row, y) in rows.zip(corner.y - offset.y..) {
                let line = &mut pixels[(y * size.x + corner.x - offset.x) as usize..];
                for (from, to) in row.chunks_exact(depth).zip(line) {
                    let alpha = from[depth - 1];
                    *to = match *from {
                        // Layered outlines come premultiplied, and bitmaps do not.
                        [r, g, b, a]
                            if colored && matches!(image.source, Source::ColorOutline(_)) =>
                        {
                            [r.min(a), g.min(a), b.min(a), a]
                        }
                        [r, g, b, a] if colored => crate::paint::premultiply([r, g, b, a].into()),
                        _ if look.crisp => [if alpha >= CRISP_THRESHOLD { 255 } else { 0 }; 4],
                        _ => [alpha.max(to[3]); 4],
                    };
                }
            }
        }
        (0..grow).for_each(|_| dilate(pixels, size.x as usize));
        Some(Bitmap { pixels: &self.pixels, size: size.as_uvec2(), offset, colored })
    }
}

/// The corners of an image around the pen, with y down.
fn area(image: &Image) -> Option<(IVec2, IVec2)> {
    let place = image.placement;
    let min = IVec2::new(place.left, -place.top);
    let size = UVec2::new(place.width, place.height);
    (size.min_element() > 0 && !image.data.is_empty()).then(|| (min, min + size.as_ivec2()))
}

/// Grows a mask by one pixel in all eight directions. It must have a clear border.
fn dilate(pixels: &mut [[u8; 4]], width: usize) {
    for step in [1, width] {
        for index in step..pixels.len() {
            pixels[index - step] = pixels[index - step].max(pixels[index]);
        }
        for index in (step..pixels.len()).rev() {
            pixels[index] = pixels[index].max(pixels[index - step]);
        }
    }
}

/// The box for a character that no font has. Many fonts leave theirs blank.
fn placeholder(image: &mut Image, size: f32) {
    let pixels = |ems: f32, least: u32| ((size * ems).round() as u32).max(least);
    let (width, height, edge) = (pixels(0.45, 3), pixels(0.7, 3), pixels(0.05, 1));
    let on_edge = |at: u32, length: u32| at < edge || at >= length - edge;
    let ink = |index: u32| on_edge(index % width, width) || on_edge(index / width, height);
    image.data.extend((0..width * height).map(|index| if ink(index) { 255 } else { 0 }));
    image.content = Content::Mask;
    let (left, top) = ((size * 0.07) as i32, height as i32);
    image.placement = swash::zeno::Placement { left, top, width, height };
}
