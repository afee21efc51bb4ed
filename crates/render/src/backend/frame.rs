//! What a back end is asked to draw. Every colour here but a [`Square`]'s is premultiplied RGBA;
//! one whose alpha is 0 but whose channels are not adds light.

use std::ops::Range;

use engine_spatial::{IRect, Rect};
use glam::{Affine2, IVec2, UVec2, Vec2};

use super::{ShaderId, TextureId};
use crate::paint::premultiply;
use crate::{Filter, Uniform};

/// A parallelogram that shows a rectangle of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Quad {
    /// Where the top left corner of the source lands.
    pub origin: Vec2,
    /// From there to its top right corner.
    pub x_axis: Vec2,
    /// From there to its bottom left corner.
    pub y_axis: Vec2,
    /// Left, top, width and height in texels. Sampling never reaches outside it.
    pub source: [u16; 4],
    /// What the texture is multiplied by.
    pub color: [u8; 4],
}

impl Quad {
    /// The corners, clockwise from the source's top left.
    #[inline]
    pub fn vertices(&self) -> [Vertex; 4] {
        let [left, top, width, height] = self.source.map(f32::from);
        let corner = |position, x, y| Vertex {
            position,
            texel: Vec2::new(x, y),
            source: self.source,
            color: self.color,
        };
        [
            corner(self.origin, left, top),
            corner(self.origin + self.x_axis, left + width, top),
            corner(self.origin + self.x_axis + self.y_axis, left + width, top + height),
            corner(self.origin + self.y_axis, left, top + height),
        ]
    }
}

/// An upright square, one of many that share a [`SquareLook`]. It is less than half the size of a
/// [`Quad`], and for such numbers the time goes to moving memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Square {
    /// Where it is, before the call's transform.
    pub center: Vec2,
    /// Its width and height.
    pub side: f32,
    /// What the texture is multiplied by, with straight alpha.
    pub color: [u8; 4],
}

/// What the squares of one call have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareLook {
    /// As [`Quad::source`].
    pub source: [u16; 4],
    /// Whether they add light: their alpha becomes 0 once it is multiplied in.
    pub adds: bool,
}

impl Square {
    /// The quad that draws the same.
    #[inline]
    pub fn quad(&self, look: SquareLook) -> Quad {
        let [r, g, b, a] = premultiply(self.color.into());
        Quad {
            origin: self.center - self.side * 0.5,
            x_axis: Vec2::new(self.side, 0.0),
            y_axis: Vec2::new(0.0, self.side),
            source: look.source,
            color: [r, g, b, if look.adds { 0 } else { a }],
        }
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, before the call's transform.
    pub position: Vec2,
    /// The place in the texture, in texels.
    pub texel: Vec2,
    /// As [`Quad::source`], and the same for the whole triangle. With no width, nothing is sampled.
    pub source: [u16; 4],
    /// What the texture is multiplied by.
    pub color: [u8; 4],
}

/// The arrays that draw calls point into.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Geometry {
    /// For [`Primitive::Quads`].
    pub quads: Vec<Quad>,
    /// For [`Primitive::Squares`]. None is ever kept.
    pub squares: Vec<Square>,
    /// What the indices name.
    pub vertices: Vec<Vertex>,
    /// For [`Primitive::Triangles`], three each.
    pub indices: Vec<u32>,
}

impl Geometry {
    /// The length of the array that this primitive's ranges are in.
    pub(crate) fn len_of(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Squares(_) => self.squares.len(),
            Primitive::Triangles => self.indices.len(),
        }
    }
}

/// The parts of the kept [`Geometry`] that changed since the back end last drew.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GeometryChanges {
    /// Of the quads.
    pub quads: Range<usize>,
    /// Of the vertices.
    pub vertices: Range<usize>,
    /// Of the indices.
    pub indices: Range<usize>,
}

/// What a draw call's range counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// [`Geometry::quads`].
    Quads,
    /// [`Geometry::squares`].
    Squares(SquareLook),
    /// [`Geometry::indices`].
    Triangles,
}

/// How a colour `s` meets the colour `d` that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Composite {
    /// `s + d * (1 - s.a)`.
    Over,
    /// `d * (s + 1 - s.a)`, leaving alpha as it is.
    Multiply,
}

/// All that is the same throughout a draw call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawState {
    /// None if nothing in the call samples.
    pub texture: Option<TextureId>,
    /// How the texture is sampled.
    pub filter: Filter,
    /// How the result is blended.
    pub composite: Composite,
    /// Multiplies every colour.
    pub tint: [u8; 4],
    /// From positions to the target's pixels.
    pub transform: Affine2,
    /// A custom shader, whose values are [`Frame::uniforms_of`] this state.
    pub shader: Option<ShaderId>,
    pub(crate) uniforms: (u32, u32),
    pub(crate) clip: Rect,
}

impl DrawState {
    /// The pixels of a target of this size that may be touched.
    pub fn scissor(&self, size: UVec2) -> IRect {
        let pixel = |edge: Vec2| (edge - 0.5).ceil().as_ivec2().clamp(IVec2::ZERO, size.as_ivec2());
        let min = pixel(self.clip.min);
        IRect { min, max: pixel(self.clip.max).max(min) }
    }

    /// Pixels to add to both coordinates of every textured corner. A sprite at a half pixel would
    /// otherwise be sampled exactly between texels, where rounding doubles some and drops others.
    pub fn nudge(&self) -> f32 {
        if self.filter == Filter::Nearest { -3.0 / 256.0 } else { 0.0 }
    }
}

/// A run of primitives with one state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCall {
    /// How to draw them.
    pub state: DrawState,
    /// Which array `range` is in.
    pub primitive: Primitive,
    /// Whether that array is of [`Frame::kept`] rather than [`Frame::geometry`].
    pub kept: bool,
    /// The quads, squares or indices.
    pub range: Range<usize>,
}

/// Draw calls into one texture, or into the window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// None for the window.
    pub target: Option<TextureId>,
    /// The target's size.
    pub size: UVec2,
    /// If given, `viewport` is first filled with it, and the rest with black.
    pub clear: Option<[u8; 4]>,
    /// The part of the target that is not bars.
    pub viewport: IRect,
    /// Of [`Frame::calls`].
    pub calls: Range<usize>,
}

/// Passes, and all that they point into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The same for all parts of a frame, which share their `geometry`.
    pub number: u64,
    /// What to draw now.
    pub passes: &'a [Pass],
    /// The calls of all passes.
    pub calls: &'a [DrawCall],
    /// What is new in each frame.
    pub geometry: &'a Geometry,
    /// What lasts from frame to frame.
    pub kept: &'a Geometry,
    /// What of `kept` needs uploading.
    pub kept_changes: GeometryChanges,
    pub(crate) uniforms: &'a [(&'static str, Uniform)],
}

impl Frame<'_> {
    /// The arrays that this call's range is in.
    pub fn geometry_of(&self, call: &DrawCall) -> &Geometry {
        if call.kept { self.kept } else { self.geometry }
    }

    /// The values for this state's shader.
    pub fn uniforms_of(&self, state: &DrawState) -> &[(&'static str, Uniform)] {
        &self.uniforms[state.uniforms.0 as usize..state.uniforms.1 as usize]
    }
}
