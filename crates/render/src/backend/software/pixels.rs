//! The loops over pixels. These portable ones are written for the compiler to vectorise; where
//! the processor has AVX2 or AVX-512, hand-written ones that give the same bits take their place.

use glam::{DVec2, IVec2, Vec4};

use super::Bitmap;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::Filter;
use crate::backend::Composite;
use crate::paint::{modulate, scale};

/// Rows of colours, and the pixels that they go onto.
pub(super) struct Block<'a> {
    pub(super) to: &'a mut [u32],
    pub(super) to_stride: usize,
    pub(super) from: &'a [u32],
    pub(super) from_stride: usize,
    pub(super) width: usize,
    pub(super) rows: usize,
}

#[inline(always)]
pub(super) fn blend(block: Block<'_>, tint: [u8; 4], composite: Composite) {
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx512), Composite::Over) = (Avx512::detect(), composite) {
        return avx512.blend_over(block, tint);
    }
    blend_narrow(block, tint, composite);
}

#[inline(always)]
fn blend_narrow(block: Block<'_>, tint: [u8; 4], composite: Composite) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.blend(block, tint, composite);
    }
    blend_portable(block, tint, composite);
}

fn blend_portable(block: Block<'_>, tint: [u8; 4], composite: Composite) {
    for row in 0..block.rows {
        let to = &mut block.to[row * block.to_stride..][..block.width];
        for (to, from) in to.iter_mut().zip(&block.from[row * block.from_stride..]) {
            let (over, under) = (modulate(from.to_le_bytes(), tint), to.to_le_bytes());
            let clear = 255 - over[3];
            *to = u32::from_le_bytes(match composite {
                Composite::Over => {
                    std::array::from_fn(|i| over[i].saturating_add(scale(under[i], clear)))
                }
                Composite::Multiply => modulate(under, over.map(|it| it.saturating_add(clear))),
            });
        }
    }
}

/// A straight path through a texture, in 16.16 fixed point.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub(super) start: IVec2,
    pub(super) step: IVec2,
    /// The first and last texel that may be read.
    pub(super) min: IVec2,
    pub(super) max: IVec2,
}

impl Walk {
    #[inline(always)]
    pub(super) fn new(
        source: [u16; 4],
        start: DVec2,
        step: DVec2,
        count: usize,
        filter: Filter,
    ) -> Self {
        // Rounded, not cut off: the steps add up along a row.
        let fixed =
            |value: DVec2| (value * 65_536.0 + DVec2::splat(0.5).copysign(value)).as_ivec2();
        let [x, y, width, height] = source.map(i32::from);
        let min = IVec2::new(x, y);
        // Linear filtering counts from texel centres, and rounds its weights to 1/256.
        let start = if filter == Filter::Linear { start - 0.5 + 1.0 / 512.0 } else { start };
        let step = if count > 1 { step } else { DVec2::ZERO };
        Self {
            start: fixed(start),
            step: fixed(step),
            min: min << 16,
            max: (min + IVec2::new(width, height) - 1) << 16,
        }
    }
}

#[inline(always)]
pub(super) fn sample(span: &mut [u32], texture: &Bitmap, walk: Walk, filter: Filter) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.sample(span, texture, walk, filter);
    }
    sample_portable(span, texture, walk, filter);
}

fn sample_portable(span: &mut [u32], texture: &Bitmap, walk: Walk, filter: Filter) {
    let mut place = walk.start;
    for out in span {
        let at = place.max(walk.min).min(walk.max);
        place = place.wrapping_add(walk.step);
        let index = (at.y >> 16) as usize * texture.stride + (at.x >> 16) as usize;
        *out = if filter == Filter::Nearest {
            texture.pixels[index]
        } else {
            let [across, down] = [at.x, at.y].map(|it| (it >> 8) as u32 & 255);
            let right = usize::from(across > 0);
            let row =
                |index: usize| mix(texture.pixels[index], texture.pixels[index + right], across);
            mix(row(index), row(index + usize::from(down > 0) * texture.stride), down)
        };
    }
}

/// `weight` 256ths of the way from `a` to `b`, two channels at a time.
#[inline(always)]
fn mix(a: u32, b: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let pair = |a: u32, b: u32| {
        ((a & EVEN) * (256 - weight) + (b & EVEN) * weight + 0x0080_0080) >> 8 & EVEN
    };
    pair(a, b) | pair(a >> 8, b >> 8) << 8
}

/// Fills `span` with a gradient, or multiplies it by one.
#[inline(always)]
pub(super) fn shade(span: &mut [u32], multiply: bool, start: Vec4, step: Vec4) {
    let color = |at: Vec4| (at + 0.5).to_array().map(|channel| channel as u8);
    if !multiply && step.abs().max_element() * (span.len() as f32) < 0.01 {
        return span.fill(u32::from_le_bytes(color(start)));
    }
    for (index, out) in span.iter_mut().enumerate() {
        let color = color(start + step * index as f32);
        *out =
            u32::from_le_bytes(if multiply { modulate(out.to_le_bytes(), color) } else { color });
    }
}

#[cfg(test)]
mod tests {
    use engine_core::Rng;
    use glam::uvec2;

    use super::*;

    #[test]
    fn the_portable_loops_give_the_same_bits_as_the_chosen_ones() {
        let mut rng = Rng::new(1);
        let mut texture = Bitmap::new(uvec2(40, 40));
        texture.pixels = (0..1600).map(|_| rng.u32()).collect();
        for round in 0..400 {
            let width = 1 + round % 37;
            let under: Vec<u32> = (0..width * 2).map(|_| rng.u32()).collect();
            let tint = if round % 3 == 0 { [255; 4] } else { rng.u32().to_le_bytes() };
            let composite = [Composite::Over, Composite::Multiply][round % 2];
            let [chosen, narrow, portable] = [blend, blend_narrow, blend_portable].map(|blend| {
                let mut to = under.clone();
                let from = &texture.pixels[round..];
                blend(
                    Block { to: &mut to, to_stride: width, from, from_stride: 40, width, rows: 2 },
                    tint,
                    composite,
                );
                to
            });
            assert_eq!((&chosen, &narrow), (&portable, &portable));

            let filter = [Filter::Linear, Filter::Nearest][round % 2];
            let mut point =
                |size: f64| DVec2::new(rng.f32().into(), rng.f32().into()) * size - size / 4.0;
            let walk = Walk::new([3, 5, 37, 35], point(60.0), point(2.0), width, filter);
            let [chosen, portable] = [sample, sample_portable].map(|sample| {
                let mut span = vec![0; width];
                sample(&mut span, &texture, walk, filter);
                span
            });
            assert_eq!(chosen, portable);
        }
    }
}
