//! Collects a frame's draws as runs of quads and triangles.

use engine_core::Color;
use engine_spatial::Rect;
use glam::{UVec2, Vec2};

use crate::atlas::{Atlas, Region};
use crate::backend::{Backend, DrawCall, Primitive, Quad, Square, SquareLook, TextureId, Vertex};
use crate::batcher::Batcher;
use crate::paint::{modulate, premultiply};
use crate::pen::{Order, Pen, Surface, depth_of};
use crate::placement::Placement;
use crate::tessellate::Tessellator;
use crate::textures::Textures;
use crate::{Blend, Filter};

/// A rectangle of a glyph page, to be drawn upright.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    pub(crate) source: [u16; 4],
    pub(crate) color: Color,
}

/// What the run being added to is for, packed so that one comparison tells whether it still fits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RunKey(u64, u64);

impl RunKey {
    const CLOSED: Self = Self(0, u64::MAX);
}

/// What the contents of a batch that is being cached depend on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dependencies {
    pub(crate) scale: bool,
    /// It must land on whole pixels.
    pub(crate) snapping: bool,
    /// It does what a cached batch cannot.
    pub(crate) frame: bool,
}

pub(crate) struct Recorder {
    pen: Pen,
    open: RunKey,
    /// The open run's texture, if a sprite with no placement of its own can join it untouched.
    plain_run: Option<TextureId>,
    pub(crate) batcher: Batcher,
    pub(crate) atlas: Atlas,
    pub(crate) textures: Textures,
    pub(crate) tessellator: Tessellator,
    /// Present while a batch is being cached.
    pub(crate) caching: Option<Dependencies>,
    pub(crate) frame: u64,
}

impl Recorder {
    pub(crate) fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            pen: Pen::new(Surface::pixels(UVec2::ONE), Filter::Linear),
            open: RunKey::CLOSED,
            plain_run: None,
            batcher: Batcher::default(),
            atlas: Atlas::new(),
            textures: Textures::new(backend),
            tessellator: Tessellator::new(),
            caching: None,
            frame: 0,
        }
    }

    #[inline]
    pub(crate) fn pen(&self) -> &Pen {
        &self.pen
    }

    #[inline]
    pub(crate) fn pen_mut(&mut self) -> &mut Pen {
        self.close_run();
        &mut self.pen
    }

    /// Whether a batch is being cached, which is then given up: the caller must do nothing now, and
    /// will be called again outside the cache.
    pub(crate) fn spoils_cache(&mut self) -> bool {
        self.caching.as_mut().map(|needs| needs.frame = true).is_some()
    }

    /// The run that is open grows with the geometry; this writes down where it ended.
    pub(crate) fn close_run(&mut self) {
        self.plain_run = None;
        if std::mem::replace(&mut self.open, RunKey::CLOSED) == RunKey::CLOSED {
            return;
        }
        let Batcher { runs, geometry, .. } = &mut self.batcher;
        if let Some(run) = runs.last_mut() {
            run.range.end = geometry.len_of(run.primitive) as u32;
        }
    }

    /// Makes ready for quads or triangles to be appended to the geometry, and gives their colouring.
    #[inline(always)]
    pub(crate) fn begin(
        &mut self,
        primitive: Primitive,
        texture: Option<TextureId>,
        placement: Placement,
    ) -> Ink {
        let pen = &self.pen;
        let order = Order {
            layer: placement.layer.map_or(pen.layer, |layer| pen.base_layer.saturating_add(layer)),
            depth: placement.sort_y.map_or(pen.depth, |y| depth_of(pen.base_y + y)),
        };
        let blend = placement.blend.unwrap_or(pen.blend);
        let filter = placement.filter.unwrap_or(pen.filter);
        let ink = Ink { tint: (!pen.plain).then_some(pen.tint), adds: blend == Blend::Add };
        let key = RunKey(
            u64::from(order.layer as u32) | u64::from(order.depth) << 32,
            u64::from(texture.map_or(u32::MAX, |id| id.0))
                | u64::from(primitive == Primitive::Quads) << 32
                | (filter as u64) << 40
                | u64::from(blend == Blend::Multiply) << 48,
        );
        if key != self.open {
            self.open_run(primitive, texture, order, blend, filter);
            self.open = key;
        }
        ink
    }

    #[inline(never)]
    fn open_run(
        &mut self,
        primitive: Primitive,
        texture: Option<TextureId>,
        order: Order,
        blend: Blend,
        filter: Filter,
    ) {
        self.close_run();
        let start = self.batcher.geometry.len_of(primitive);
        let state = self.pen.state(texture, blend, filter);
        let call = DrawCall { state, primitive, kept: false, range: start..start };
        self.batcher.push(self.pen.overlay, order, call);
        let pen = &self.pen;
        let as_pen = (order.layer, order.depth, blend, filter)
            == (pen.layer, pen.depth, pen.blend, pen.filter);
        let plain = as_pen && pen.plain && blend != Blend::Add && primitive == Primitive::Quads;
        self.plain_run = texture.filter(|_| plain);
    }

    /// Draws one quad in `color`, in place of its own.
    #[inline(always)]
    pub(crate) fn sprite(
        &mut self,
        texture: TextureId,
        placement: Placement,
        quad: Quad,
        color: Color,
    ) {
        if placement == Placement::default() && self.plain_run == Some(texture) {
            self.batcher.geometry.quads.push(Quad { color: premultiply(color), ..quad });
        } else {
            let color = self.begin(Primitive::Quads, Some(texture), placement).of(color);
            self.quad(Quad { color, ..quad });
        }
    }

    /// Appends a quad, given in the current coordinates, after [`Self::begin`].
    #[inline(always)]
    pub(crate) fn quad(&mut self, quad: Quad) {
        self.batcher.geometry.quads.push(self.pen.place(quad));
    }

    /// Appends many, as [`Self::quad`] does.
    #[inline]
    pub(crate) fn quads(&mut self, quads: impl Iterator<Item = Quad>) {
        let (all, pen) = (&mut self.batcher.geometry.quads, &self.pen);
        if pen.plain { all.extend(quads) } else { all.extend(quads.map(|quad| pen.place(quad))) }
    }

    /// Whether [`Self::squares`] may be used now.
    pub(crate) fn takes_squares(&self) -> bool {
        self.pen.plain && self.caching.is_none()
    }

    /// Draws squares as the pen stands, in a run of their own.
    #[inline]
    pub(crate) fn squares(&mut self, region: Region, squares: impl Iterator<Item = Square>) {
        self.close_run();
        let (pen, first) = (&self.pen, self.batcher.geometry.squares.len());
        self.batcher.geometry.squares.extend(squares);
        let look = SquareLook { source: region.source, adds: pen.blend == Blend::Add };
        let call = DrawCall {
            state: pen.state(Some(region.texture), pen.blend, pen.filter),
            primitive: Primitive::Squares(look),
            kept: false,
            range: first..self.batcher.geometry.squares.len(),
        };
        self.batcher.push(pen.overlay, Order { layer: pen.layer, depth: pen.depth }, call);
    }

    /// Appends triangles, given in the current coordinates, after [`Self::begin`].
    pub(crate) fn triangles(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) {
        let geometry = &mut self.batcher.geometry;
        let first = geometry.vertices.len();
        geometry.vertices.extend(vertices);
        geometry.indices.extend(indices.into_iter().map(|index| first as u32 + index));
        self.place_vertices(first);
    }

    /// Moves the vertices from `first` on out of the current coordinates.
    pub(crate) fn place_vertices(&mut self, first: usize) {
        if !self.pen.plain {
            for vertex in &mut self.batcher.geometry.vertices[first..] {
                vertex.position = self.pen.local.transform_point2(vertex.position);
            }
        }
    }

    /// Real pixels for each current unit. What is drawn from here on may depend on it.
    pub(crate) fn pixel_scale(&mut self) -> f32 {
        if let Some(needs) = &mut self.caching {
            needs.scale = true;
        }
        self.pen.pixel_scale()
    }
}

/// What text needs.
impl Recorder {
    pub(crate) fn create_texture(&mut self, size: UVec2) -> TextureId {
        self.textures.create(size)
    }

    pub(crate) fn destroy_texture(&mut self, id: TextureId) {
        self.textures.destroy(id);
    }

    /// Takes effect at once, and so also for what was drawn earlier in this frame.
    pub(crate) fn write_texture(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]) {
        self.textures.write(id, at, size, pixels);
    }

    pub(crate) fn max_texture_size(&self) -> u32 {
        self.textures.max_size()
    }

    /// Whether a cached batch drew from it in this frame.
    pub(crate) fn texture_is_pinned(&self, id: TextureId) -> bool {
        self.textures.is_pinned(id, self.frame)
    }

    /// Has the cached batches that draw from it rebuilt.
    pub(crate) fn invalidate_texture(&mut self, id: TextureId) {
        self.textures.invalidate(id);
    }

    pub(crate) fn text_scale(&mut self) -> f32 {
        self.pixel_scale()
    }

    pub(crate) fn is_upright(&self) -> bool {
        let matrix = self.pen.to_pixels().matrix2;
        matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0
    }

    /// Whether draws now go to the low-resolution canvas.
    pub(crate) fn is_pixel_canvas(&self) -> bool {
        self.pen.surface.is_pixel_canvas
    }

    pub(crate) fn visible_rect(&self) -> Rect {
        self.pen.visible_rect()
    }

    /// The nearest point that lands on the corner of a pixel, unless the view is turned.
    pub(crate) fn snap(&mut self, point: Vec2) -> Vec2 {
        let (transform, density) = (self.pen.to_pixels(), self.pen.surface.density);
        let [scale_x, skew_y, skew_x, scale_y] = transform.matrix2.to_cols_array();
        if skew_x != 0.0 || skew_y != 0.0 || scale_x * scale_y == 0.0 {
            return point;
        }
        if let Some(needs) = &mut self.caching {
            (needs.scale, needs.snapping) = (true, true);
        }
        let pixel = transform.transform_point2(point) * density;
        point + ((pixel + 0.5).floor() - pixel) / (Vec2::new(scale_x, scale_y) * density)
    }

    #[inline]
    pub(crate) fn glyphs(
        &mut self,
        page: TextureId,
        placement: Placement,
        glyphs: impl IntoIterator<Item = Glyph>,
    ) {
        let ink = self.begin(Primitive::Quads, Some(page), placement);
        self.quads(glyphs.into_iter().map(|glyph| Quad {
            origin: glyph.position,
            x_axis: Vec2::new(glyph.size.x, 0.0),
            y_axis: Vec2::new(0.0, glyph.size.y),
            source: glyph.source,
            color: ink.of(glyph.color),
        }));
    }
}

impl Pen {
    #[inline(always)]
    fn place(&self, quad: Quad) -> Quad {
        if self.plain {
            return quad;
        }
        Quad {
            origin: self.local.transform_point2(quad.origin),
            x_axis: self.local.transform_vector2(quad.x_axis),
            y_axis: self.local.transform_vector2(quad.y_axis),
            ..quad
        }
    }
}

/// Turns a game's colour into the one that the back end gets.
#[derive(Clone, Copy)]
pub(crate) struct Ink {
    tint: Option<[u8; 4]>,
    adds: bool,
}

impl Ink {
    #[inline(always)]
    pub(crate) fn of(self, color: Color) -> [u8; 4] {
        let mut color = premultiply(color);
        if let Some(tint) = self.tint {
            color = modulate(color, tint);
        }
        // A premultiplied colour that covers nothing is added.
        let keep = if self.adds { [255, 255, 255, 0] } else { [255; 4] };
        (u32::from_ne_bytes(color) & u32::from_ne_bytes(keep)).to_ne_bytes()
    }
}
