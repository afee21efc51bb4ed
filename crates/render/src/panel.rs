//! Images that fill a rectangle: nine-slices and tiling.

use engine_core::Color;
use engine_spatial::Rect;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::Picture;
use crate::backend::{Primitive, Quad, Vertex};
use crate::pen::intersect;
use crate::placement::Placement;
use crate::recorder::Recorder;

/// More repeats than this in view are not drawn: each would be only a few pixels.
const MAX_TILES: f32 = 262_144.0;

/// The widths of a nine-slice's borders, in pixels of its image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Insets {
    /// Of the left border.
    pub left: u16,
    /// Of the top border.
    pub top: u16,
    /// Of the right border.
    pub right: u16,
    /// Of the bottom border.
    pub bottom: u16,
}

impl Insets {
    /// The same on every side.
    pub const fn all(width: u16) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }
}

/// A nine-slice that is drawn at the end of the statement: see
/// [`Draw::nine_slice`](crate::Draw::nine_slice).
pub struct NineSliceDraw<'a> {
    recorder: Option<&'a mut Recorder>,
    picture: Picture,
    rect: Rect,
    insets: Insets,
    scale: f32,
    tint: Color,
    opacity: Option<f32>,
    placement: Placement,
}

engine_core::opaque_debug!(NineSliceDraw<'_>);

impl<'a> NineSliceDraw<'a> {
    pub(crate) fn new(
        recorder: Option<&'a mut Recorder>,
        picture: Picture,
        rect: Rect,
        insets: Insets,
    ) -> Self {
        let (tint, placement) = (Color::WHITE, Placement::default());
        Self { recorder, picture, rect, insets, scale: 1.0, tint, opacity: None, placement }
    }

    image_options!();
    placement_options!();

    /// Enlarges the borders.
    pub fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self
    }
}

/// The three slices along one axis, each as its start and length on the screen and in the source.
fn slices(
    span: [f32; 2],
    source: [u16; 2],
    borders: [u16; 2],
    scale: f32,
) -> [(f32, f32, u16, u16); 3] {
    let ([min, max], [start, length]) = (span, source);
    let first = borders[0].min(length);
    let last = borders[1].min(length - first);
    // Borders that do not fit shrink together.
    let scale = scale.min((max - min) / f32::from(first + last)).max(0.0);
    let inner = [min + f32::from(first) * scale, max - f32::from(last) * scale];
    [
        (min, inner[0] - min, start, first),
        (inner[0], inner[1] - inner[0], start + first, length - first - last),
        (inner[1], max - inner[1], start + length - last, last),
    ]
}

impl Drop for NineSliceDraw<'_> {
    fn drop(&mut self) {
        let color = self.color();
        let Some(recorder) = &mut self.recorder else { return };
        let Some(region) = self.picture.find(recorder) else { return };
        let (Rect { min, max }, Insets { left, top, right, bottom }) = (self.rect, self.insets);
        let [x, y, width, height] = region.source;
        let columns = slices([min.x, max.x], [x, width], [left, right], self.scale);
        let rows = slices([min.y, max.y], [y, height], [top, bottom], self.scale);
        let color =
            recorder.begin(Primitive::Quads, Some(region.texture), self.placement).of(color);
        for (y, height, source_y, source_height) in rows {
            for (x, width, source_x, source_width) in columns {
                if width > 0.0 && height > 0.0 && source_width > 0 && source_height > 0 {
                    recorder.quad(Quad {
                        origin: vec2(x, y),
                        x_axis: vec2(width, 0.0),
                        y_axis: vec2(0.0, height),
                        source: [source_x, source_y, source_width, source_height],
                        color,
                    });
                }
            }
        }
    }
}

/// A repeated image that is drawn at the end of the statement: see
/// [`Draw::tiled`](crate::Draw::tiled).
pub struct TiledDraw<'a> {
    recorder: Option<&'a mut Recorder>,
    picture: Picture,
    rect: Rect,
    scroll: Vec2,
    scale: f32,
    tint: Color,
    opacity: Option<f32>,
    placement: Placement,
}

engine_core::opaque_debug!(TiledDraw<'_>);

impl<'a> TiledDraw<'a> {
    pub(crate) fn new(recorder: Option<&'a mut Recorder>, picture: Picture, rect: Rect) -> Self {
        let (tint, placement) = (Color::WHITE, Placement::default());
        Self {
            recorder,
            picture,
            rect,
            scroll: Vec2::ZERO,
            scale: 1.0,
            tint,
            opacity: None,
            placement,
        }
    }

    image_options!();
    placement_options!();

    /// Which point of the endless pattern is at the rectangle's top left. As it grows, the pattern
    /// moves left and up.
    pub fn scroll(mut self, scroll: Vec2) -> Self {
        self.scroll = scroll;
        self
    }

    /// Enlarges each repeat.
    pub fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self
    }
}

impl Drop for TiledDraw<'_> {
    fn drop(&mut self) {
        let color = self.color();
        let Some(recorder) = &mut self.recorder else { return };
        let Some(region) = self.picture.find(recorder) else { return };
        let tile = region.size() * self.scale;
        let area = intersect(self.rect, recorder.pen().visible_rect().expand(1.0));
        // In double precision, since both the rectangle and the scrolling can be huge.
        let phase = area.min.as_dvec2() - self.rect.min.as_dvec2() + self.scroll.as_dvec2();
        let start = area.min - phase.rem_euclid(tile.as_dvec2()).as_vec2();
        let count = ((area.max - start) / tile).ceil();
        let drawable = self.scale > 0.0 && count.x * count.y <= MAX_TILES;
        if area.is_empty() || !drawable {
            return;
        }
        let color =
            recorder.begin(Primitive::Triangles, Some(region.texture), self.placement).of(color);
        for row in 0..count.y as u32 {
            for column in 0..count.x as u32 {
                let cell = vec2(column as f32, row as f32);
                let whole = Rect { min: start + cell * tile, max: start + (cell + 1.0) * tile };
                let vertices = intersect(whole, area).corners().map(|position| Vertex {
                    position,
                    texel: region.corner() + (position - whole.min) / self.scale,
                    source: region.source,
                    color,
                });
                recorder.triangles(vertices, [0, 1, 2, 0, 2, 3]);
            }
        }
    }
}
