//! The loops of [`super::pixels`], eight pixels at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Bitmap;
use super::pixels::{Block, Walk};
use crate::Filter;
use crate::backend::Composite;
use crate::paint::WHITE;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn blend(self, block: Block<'_>, tint: [u8; 4], composite: Composite) {
        // SAFETY: `self` exists only where AVX2 does.
        unsafe {
            match (composite, tint == WHITE) {
                (Composite::Over, true) => blend::<false, false>(block, tint),
                (Composite::Over, false) => blend::<true, false>(block, tint),
                (Composite::Multiply, _) => blend::<true, true>(block, tint),
            }
        }
    }

    #[inline(always)]
    pub(super) fn sample(self, span: &mut [u32], texture: &Bitmap, walk: Walk, filter: Filter) {
        // SAFETY: `self` exists only where AVX2 does.
        unsafe { sample(span, texture, walk, filter) }
    }
}

/// Eight pixels as 16-bit lanes: red and blue in one vector, green and alpha in the other.
#[inline]
#[target_feature(enable = "avx2")]
fn split(pixels: __m256i) -> [__m256i; 2] {
    [_mm256_and_si256(pixels, _mm256_set1_epi16(255)), _mm256_srli_epi16::<8>(pixels)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn join([even, odd]: [__m256i; 2]) -> __m256i {
    _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd))
}

/// `a * b / 255`, rounded to nearest.
#[inline]
#[target_feature(enable = "avx2")]
fn scale(a: [__m256i; 2], b: [__m256i; 2]) -> [__m256i; 2] {
    let lane = |a, b| {
        let product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
        _mm256_mulhi_epu16(product, _mm256_set1_epi16(257))
    };
    [lane(a[0], b[0]), lane(a[1], b[1])]
}

/// Selects the first `count` of eight pixels.
#[inline]
#[target_feature(enable = "avx2")]
fn first(count: usize) -> __m256i {
    _mm256_cmpgt_epi32(_mm256_set1_epi32(count as i32), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))
}

#[target_feature(enable = "avx2")]
fn blend<const TINTED: bool, const MULTIPLY: bool>(block: Block<'_>, tint: [u8; 4]) {
    let Block { to, to_stride, from, from_stride, width, rows } = block;
    let Some(last) = rows.checked_sub(1) else { return };
    assert!(last * to_stride + width <= to.len() && last * from_stride + width <= from.len());
    let tint = split(_mm256_set1_epi32(i32::from_le_bytes(tint)));
    // Copies each pixel's alpha into both its 16-bit lanes.
    let alphas = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1,
    ));
    let combine = |under: __m256i, over: __m256i| {
        let over = if TINTED { join(scale(split(over), tint)) } else { over };
        let clear = _mm256_xor_si256(_mm256_shuffle_epi8(over, alphas), _mm256_set1_epi16(255));
        if MULTIPLY {
            join(scale(split(under), split(_mm256_adds_epu8(over, join([clear, clear])))))
        } else {
            _mm256_adds_epu8(over, join(scale(split(under), [clear, clear])))
        }
    };
    let (whole, tail) = (width & !7, first(width & 7));
    for row in 0..rows {
        // SAFETY: by the assertion, `width` pixels from the start of each row are inside both
        // slices. The masked calls touch only those of the last eight that are.
        unsafe {
            let (to, from) =
                (to.as_mut_ptr().add(row * to_stride), from.as_ptr().add(row * from_stride));
            let mut x = 0;
            while x < whole {
                let (to, from) = (to.add(x).cast(), from.add(x).cast());
                _mm256_storeu_si256(to, combine(_mm256_loadu_si256(to), _mm256_loadu_si256(from)));
                x += 8;
            }
            if whole < width {
                let (to, from) = (to.add(whole).cast(), from.add(whole).cast());
                let result =
                    combine(_mm256_maskload_epi32(to, tail), _mm256_maskload_epi32(from, tail));
                _mm256_maskstore_epi32(to, tail, result);
            }
        }
    }
}

/// `weight` 256ths of the way from `a` to `b`.
#[inline]
#[target_feature(enable = "avx2")]
fn mix(a: [__m256i; 2], b: [__m256i; 2], weight: __m256i) -> [__m256i; 2] {
    let weight = _mm256_or_si256(weight, _mm256_slli_epi32::<16>(weight));
    let rest = _mm256_sub_epi16(_mm256_set1_epi16(256), weight);
    let lane = |a, b| {
        let sum = _mm256_add_epi16(_mm256_mullo_epi16(a, rest), _mm256_mullo_epi16(b, weight));
        _mm256_srli_epi16::<8>(_mm256_add_epi16(sum, _mm256_set1_epi16(128)))
    };
    [lane(a[0], b[0]), lane(a[1], b[1])]
}

#[target_feature(enable = "avx2")]
fn sample(span: &mut [u32], texture: &Bitmap, walk: Walk, filter: Filter) {
    let Walk { start, step, min, max } = walk;
    let last = (max.y >> 16) as usize * texture.stride + (max.x >> 16) as usize;
    assert!(min.min_element() >= 0 && min.cmple(max).all() && (max & 0xffff).max_element() == 0);
    assert!(last < texture.pixels.len() && last <= i32::MAX as usize);
    let all = |value| _mm256_set1_epi32(value);
    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut u = _mm256_add_epi32(all(start.x), _mm256_mullo_epi32(all(step.x), lanes));
    let mut v = _mm256_add_epi32(all(start.y), _mm256_mullo_epi32(all(step.y), lanes));
    let stride = all(texture.stride as i32);
    // SAFETY: coordinates are clamped to `min..=max`, which the assertions place inside the texture.
    // A neighbour is read only where there is a fraction, and so only short of `max`.
    let fetch =
        |index| unsafe { _mm256_i32gather_epi32::<4>(texture.pixels.as_ptr().cast(), index) };
    for out in span.chunks_mut(8) {
        let x = _mm256_min_epi32(_mm256_max_epi32(u, all(min.x)), all(max.x));
        let y = _mm256_min_epi32(_mm256_max_epi32(v, all(min.y)), all(max.y));
        u = _mm256_add_epi32(u, all(step.x.wrapping_mul(8)));
        v = _mm256_add_epi32(v, all(step.y.wrapping_mul(8)));
        let row = _mm256_mullo_epi32(_mm256_srli_epi32::<16>(y), stride);
        let index = _mm256_add_epi32(row, _mm256_srli_epi32::<16>(x));
        let colors = if filter == Filter::Nearest {
            fetch(index)
        } else {
            let fraction = |at| _mm256_and_si256(_mm256_srli_epi32::<8>(at), all(255));
            let (across, down) = (fraction(x), fraction(y));
            let right = _mm256_min_epi32(across, all(1));
            let below = _mm256_and_si256(_mm256_cmpgt_epi32(down, all(0)), stride);
            let row = |index| {
                mix(split(fetch(index)), split(fetch(_mm256_add_epi32(index, right))), across)
            };
            join(mix(row(index), row(_mm256_add_epi32(index, below)), down))
        };
        // SAFETY: eight pixels are written only where there are eight, and else as many as there are.
        unsafe {
            match out.len() {
                8 => _mm256_storeu_si256(out.as_mut_ptr().cast(), colors),
                count => _mm256_maskstore_epi32(out.as_mut_ptr().cast(), first(count), colors),
            }
        }
    }
}
