//! A pass in pixels, sorted into bands.

use engine_spatial::IRect;
use glam::{IVec2, UVec2, Vec2};

use super::Bitmap;
use crate::Filter;
use crate::backend::{DrawState, Frame, Pass, Primitive, Quad, Vertex};
use crate::paint::{WHITE, modulate};

pub(super) const BAND_ROWS: usize = 64;
/// Commands that a band holds before it must grow.
const BAND_ROOM: usize = 32_768;

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// What follows belongs to this one of [`Job::calls`].
    Call(u32),
    /// Texels that land on pixels one to one, already clipped.
    Blit(Blit),
    /// The corners of a triangle or parallelogram in [`Job::corners`].
    Polygon { first: u32, count: u8 },
}

#[derive(Clone, Copy)]
pub(super) struct Blit {
    pub(super) at: [u16; 2],
    pub(super) size: [u16; 2],
    pub(super) from: [u16; 2],
    pub(super) color: [u8; 4],
}

#[derive(Default)]
pub(super) struct Job {
    pub(super) textures: Vec<Bitmap>,
    pub(super) size: UVec2,
    pub(super) clear: Option<[u8; 4]>,
    pub(super) viewport: IRect,
    pub(super) calls: Vec<(DrawState, IRect)>,
    pub(super) corners: Vec<Vertex>,
    pub(super) bands: Vec<Vec<Command>>,
    /// How many bands are to be drawn.
    pub(super) band_count: usize,
    /// For each band, the last call that it was told of.
    announced: Vec<u32>,
}

impl Job {
    pub(super) fn prepare(&mut self, frame: &Frame<'_>, pass: &Pass) {
        (self.size, self.clear, self.viewport) = (pass.size, pass.clear, pass.viewport);
        self.band_count = (pass.size.y as usize).div_ceil(BAND_ROWS);
        if self.bands.len() < self.band_count {
            self.bands.resize_with(self.band_count, || Vec::with_capacity(BAND_ROOM));
        }
        self.bands.iter_mut().for_each(Vec::clear);
        self.announced.clear();
        self.announced.resize(self.band_count, u32::MAX);
        self.calls.clear();
        self.calls.reserve(4096);
        self.corners.clear();
        self.corners.reserve(1 << 19);

        for call in &frame.calls[pass.calls.clone()] {
            let (state, geometry) = (&call.state, frame.geometry_of(call));
            let scissor = state.scissor(pass.size);
            if scissor.is_empty() {
                continue;
            }
            self.calls.push((*state, scissor));
            match call.primitive {
                Primitive::Quads => {
                    self.add_quads(&geometry.quads[call.range.clone()], state, scissor)
                }
                Primitive::Squares(look) => {
                    let mut quads = [Quad::default(); 64];
                    for squares in geometry.squares[call.range.clone()].chunks(quads.len()) {
                        quads.iter_mut().zip(squares).for_each(|(to, it)| *to = it.quad(look));
                        self.add_quads(&quads[..squares.len()], state, scissor);
                    }
                }
                Primitive::Triangles => {
                    for triangle in geometry.indices[call.range.clone()].as_chunks::<3>().0 {
                        self.add_polygon(
                            triangle.map(|index| geometry.vertices[index as usize]),
                            state,
                            scissor,
                        );
                    }
                }
            }
        }
    }

    fn add_quads(&mut self, quads: &[Quad], state: &DrawState, scissor: IRect) {
        let (transform, nudge) = (state.transform, state.nudge());
        let [scale_x, skew_y, skew_x, scale_y] = transform.matrix2.to_cols_array();
        let (scale, upright) = (Vec2::new(scale_x, scale_y), skew_x == 0.0 && skew_y == 0.0);
        for quad in quads {
            let size = IVec2::new(quad.source[2].into(), quad.source[3].into());
            let stretch = Vec2::new(quad.x_axis.x, quad.y_axis.y) * scale - size.as_vec2();
            let corner = quad.origin * scale + transform.translation + nudge;
            let one_to_one = upright
                && quad.x_axis.y == 0.0
                && quad.y_axis.x == 0.0
                && stretch.abs().cmplt(Vec2::splat(1e-3)).all()
                && corner.abs().cmplt(Vec2::splat(16_000.0)).all();
            if one_to_one {
                let at = IVec2::new(first_pixel(corner.x), first_pixel(corner.y));
                let on_texels = match state.filter {
                    Filter::Nearest => (corner - 0.5).cmple(at.as_vec2()).all(),
                    Filter::Linear => corner.abs_diff_eq(at.as_vec2(), 2e-3),
                };
                if on_texels {
                    let (min, max) = (at.max(scissor.min), (at + size).min(scissor.max));
                    if min.x < max.x && min.y < max.y {
                        let from =
                            IVec2::new(quad.source[0].into(), quad.source[1].into()) + min - at;
                        let [at, size, from] =
                            [min, max - min, from].map(|it| [it.x as u16, it.y as u16]);
                        let color = tinted(quad.color, state);
                        self.add(Command::Blit(Blit { at, size, from, color }), min.y, max.y);
                    }
                    continue;
                }
            }
            self.add_polygon(quad.vertices(), state, scissor);
        }
    }

    fn add_polygon<const N: usize>(
        &mut self,
        mut corners: [Vertex; N],
        state: &DrawState,
        scissor: IRect,
    ) {
        let nudge = if corners[0].source[2] > 0 { state.nudge() } else { 0.0 };
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for corner in &mut corners {
            corner.position = state.transform.transform_point2(corner.position) + nudge;
            corner.color = tinted(corner.color, state);
            if !corner.position.is_finite() {
                return;
            }
            (min, max) = (min.min(corner.position), max.max(corner.position));
        }
        let (min, max) = (min.as_ivec2().max(scissor.min), (max + 1.0).as_ivec2().min(scissor.max));
        if min.x < max.x && min.y < max.y {
            let first = self.corners.len() as u32;
            self.corners.extend(corners);
            self.add(Command::Polygon { first, count: N as u8 }, min.y, max.y);
        }
    }

    #[inline(always)]
    fn add(&mut self, command: Command, top: i32, bottom: i32) {
        let call = self.calls.len() as u32 - 1;
        for index in top as usize / BAND_ROWS..(bottom as usize).div_ceil(BAND_ROWS) {
            if self.announced[index] != call {
                self.announced[index] = call;
                self.bands[index].push(Command::Call(call));
            }
            self.bands[index].push(command);
        }
    }
}

#[inline(always)]
fn tinted(color: [u8; 4], state: &DrawState) -> [u8; 4] {
    if state.tint == WHITE { color } else { modulate(color, state.tint) }
}

/// The first pixel whose centre is at or after an edge within 16,384 of zero, which is rounded to
/// 1/256 of a pixel as a polygon's is.
#[inline(always)]
fn first_pixel(edge: f32) -> i32 {
    // Adding this leaves the 256ths in the low bits, at a fraction of the cost of a conversion.
    const SHIFT: f32 = 49_152.0;
    ((edge + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32 + 127) >> 8
}
