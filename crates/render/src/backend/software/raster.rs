//! Draws one band. A pixel belongs to a polygon if its centre does, top and left edges included.

use engine_spatial::IRect;
use glam::{DVec2, UVec2, Vec4};

use super::Bitmap;
use super::bins::{BAND_ROWS, Blit, Command, Job};
use super::pixels::{self, Block, Walk};
use crate::backend::{Composite, DrawState, Vertex};
use crate::paint::{BLACK, WHITE};

#[derive(Default)]
pub(super) struct Band {
    pixels: Vec<u32>,
    /// Colours on their way into one row.
    span: Vec<u32>,
    width: usize,
    stride: usize,
    top: usize,
    rows: usize,
}

impl Band {
    pub(super) fn start(&mut self, size: UVec2, top: usize) {
        (self.width, self.stride) = (size.x as usize, Bitmap::new(size).stride);
        (self.top, self.rows) = (top, (size.y as usize - top).min(BAND_ROWS));
        self.pixels.resize(self.pixels.len().max(self.stride * BAND_ROWS), 0);
        self.span.resize(self.span.len().max(self.width), 0);
    }

    fn rows(&mut self) -> impl Iterator<Item = (usize, &mut [u32])> {
        let width = self.width;
        (self.top..self.top + self.rows)
            .zip(self.pixels.chunks_mut(self.stride).map(move |row| &mut row[..width]))
    }

    pub(super) fn clear(&mut self, color: [u8; 4], viewport: IRect) {
        for (y, row) in self.rows() {
            let inside = (viewport.min.y..viewport.max.y).contains(&(y as i32));
            let edge = |x: i32| if inside { (x.max(0) as usize).min(row.len()) } else { 0 };
            let (left, right) = (edge(viewport.min.x), edge(viewport.max.x));
            row[..left].fill(u32::from_le_bytes(BLACK));
            row[left..right].fill(u32::from_le_bytes(color));
            row[right..].fill(u32::from_le_bytes(BLACK));
        }
    }

    pub(super) fn load(&mut self, target: &Bitmap) {
        for (y, row) in self.rows() {
            row.copy_from_slice(&target.pixels[y * target.stride..][..row.len()]);
        }
    }

    pub(super) fn store(&mut self, target: &mut Bitmap) {
        for (y, row) in self.rows() {
            target.pixels[y * target.stride..][..row.len()].copy_from_slice(row);
        }
    }

    pub(super) fn draw(&mut self, job: &Job, commands: &[Command]) {
        let mut call = None;
        for command in commands {
            match (command, call) {
                (&Command::Call(index), _) => {
                    let (state, scissor) = &job.calls[index as usize];
                    let texture = state.texture.map(|id| &job.textures[id.index()]);
                    call = Some((state, *scissor, texture.filter(|it| !it.pixels.is_empty())));
                }
                (Command::Blit(blit), Some((state, _, Some(texture)))) => {
                    self.blit(blit, texture, state.composite)
                }
                (&Command::Polygon { first, count }, Some((state, scissor, texture))) => {
                    let corners = &job.corners[first as usize..][..count.into()];
                    if corners[0].source[2] == 0 {
                        self.polygon(corners, state, scissor, None);
                    } else if texture.is_some() {
                        self.polygon(corners, state, scissor, texture);
                    }
                }
                // A texture that was never written is transparent.
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn blit(&mut self, blit: &Blit, texture: &Bitmap, composite: Composite) {
        let [[x, y], [width, height], [from_x, from_y]] =
            [blit.at, blit.size, blit.from].map(|pair| pair.map(usize::from));
        let (top, bottom) = (y.max(self.top), (y + height).min(self.top + self.rows));
        let block = Block {
            to: &mut self.pixels[(top - self.top) * self.stride + x..],
            to_stride: self.stride,
            from: &texture.pixels[(from_y + top - y) * texture.stride + from_x..],
            from_stride: texture.stride,
            width,
            rows: bottom - top,
        };
        pixels::blend(block, blit.color, composite);
    }

    fn polygon(
        &mut self,
        corners: &[Vertex],
        state: &DrawState,
        scissor: IRect,
        texture: Option<&Bitmap>,
    ) {
        let (edges, top, bottom) = edges(corners);
        let top = top.max(scissor.min.y).max(self.top as i32);
        let bottom = bottom.min(scissor.max.y).min((self.top + self.rows) as i32);
        let [a, b, c] = [&corners[0], &corners[1], &corners[corners.len() - 1]];
        let origin = a.position.as_dvec2();
        let (ab, ac) = (b.position.as_dvec2() - origin, c.position.as_dvec2() - origin);
        let area = ab.perp_dot(ac);
        if top >= bottom || area == 0.0 {
            return;
        }
        // How much of `b` and of `c` a step to the right adds, and a step down.
        let (right, down) = (DVec2::new(ac.y, -ab.y) / area, DVec2::new(-ac.x, ab.x) / area);
        let texel = |weights: DVec2| {
            (b.texel - a.texel).as_dvec2() * weights.x + (c.texel - a.texel).as_dvec2() * weights.y
        };
        let color_of = |corner: &Vertex| Vec4::from_array(corner.color.map(f32::from));
        let (base, to_b, to_c) =
            (color_of(a), color_of(b) - color_of(a), color_of(c) - color_of(a));
        let shade = |weights: DVec2| to_b * weights.x as f32 + to_c * weights.y as f32;
        let flat = a.color == b.color && a.color == c.color;

        for y in top..bottom {
            let center = f64::from(y) + 0.5;
            let (mut left, mut end) = (f64::MAX, f64::MIN);
            for edge in edges.iter().filter(|edge| edge.top <= y && y < edge.bottom) {
                let x = edge.from.x + (center - edge.from.y) * edge.slope;
                (left, end) = (left.min(x), end.max(x));
            }
            let (left, end) =
                (first_pixel(left).max(scissor.min.x), first_pixel(end).min(scissor.max.x));
            if left >= end {
                continue;
            }
            let width = (end - left) as usize;
            let to =
                &mut self.pixels[(y as usize - self.top) * self.stride + left as usize..][..width];
            let weights = right * (f64::from(left) + 0.5 - origin.x) + down * (center - origin.y);
            let span = &mut self.span[..width];
            match texture {
                Some(texture) => {
                    let walk = Walk::new(
                        a.source,
                        a.texel.as_dvec2() + texel(weights),
                        texel(right),
                        width,
                        state.filter,
                    );
                    pixels::sample(span, texture, walk, state.filter);
                    if !flat {
                        pixels::shade(span, true, base + shade(weights), shade(right));
                    }
                }
                None if !flat => pixels::shade(span, false, base + shade(weights), shade(right)),
                None if a.color[3] == 255 && state.composite == Composite::Over => {
                    to.fill(u32::from_le_bytes(a.color));
                    continue;
                }
                None => span.fill(u32::from_le_bytes(a.color)),
            }
            let tint = if flat && texture.is_some() { a.color } else { WHITE };
            let block = Block { to, to_stride: 0, from: span, from_stride: 0, width, rows: 1 };
            pixels::blend(block, tint, state.composite);
        }
    }
}

/// Always from its upper end, so that two polygons that share it work out the same crossings.
#[derive(Clone, Copy, Default)]
struct Edge {
    from: DVec2,
    slope: f64,
    top: i32,
    bottom: i32,
}

/// The edges, and the rows that they cover.
fn edges(corners: &[Vertex]) -> ([Edge; 4], i32, i32) {
    // Graphics cards round corners to 1/256 of a pixel. Adding this much rounds a double so.
    const SNAP: f64 = 1.5 * (1_u64 << 44) as f64;
    let point = |index: usize| (corners[index].position.as_dvec2() + SNAP) - SNAP;
    let (mut edges, mut top, mut bottom) = ([Edge::default(); 4], i32::MAX, i32::MIN);
    let mut last = point(corners.len() - 1);
    for (index, edge) in edges.iter_mut().enumerate().take(corners.len()) {
        let next = point(index);
        let (from, to) = if last.y < next.y { (last, next) } else { (next, last) };
        let slope = (to.x - from.x) / (to.y - from.y);
        *edge = Edge { from, slope, top: first_pixel(from.y), bottom: first_pixel(to.y) };
        (top, bottom, last) = (top.min(edge.top), bottom.max(edge.bottom), next);
    }
    (edges, top, bottom)
}

/// The first pixel whose centre is at or after `edge`.
#[inline(always)]
fn first_pixel(edge: f64) -> i32 {
    let center = edge - 0.5;
    let whole = center as i32;
    whole.saturating_add(i32::from(f64::from(whole) < center))
}
