//! The commonest loop of [`super::pixels`], blending over, sixteen pixels at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::pixels::Block;
use crate::paint::WHITE;

/// Proof that the processor has AVX-512 for bytes and words.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    /// The first processors with it slowed down to run it; VBMI2 tells the later ones from those.
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi2"))
            .then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn blend_over(self, block: Block<'_>, tint: [u8; 4]) {
        // SAFETY: `self` exists only where AVX-512BW does.
        unsafe {
            if tint == WHITE {
                blend_over::<false>(block, tint)
            } else {
                blend_over::<true>(block, tint)
            }
        }
    }
}

/// Each byte of `pixels` times a factor of 255, rounded to nearest. The factors are 16-bit lanes:
/// `even` for red and blue, `odd` for green and alpha.
#[inline]
#[target_feature(enable = "avx512bw")]
fn scale(pixels: __m512i, even: __m512i, odd: __m512i) -> __m512i {
    let lane = |channels, factors| {
        let product =
            _mm512_add_epi16(_mm512_mullo_epi16(channels, factors), _mm512_set1_epi16(128));
        _mm512_mulhi_epu16(product, _mm512_set1_epi16(257))
    };
    let even = lane(_mm512_and_si512(pixels, _mm512_set1_epi16(255)), even);
    _mm512_or_si512(even, _mm512_slli_epi16::<8>(lane(_mm512_srli_epi16::<8>(pixels), odd)))
}

#[target_feature(enable = "avx512bw")]
fn blend_over<const TINTED: bool>(block: Block<'_>, tint: [u8; 4]) {
    let Block { to, to_stride, from, from_stride, width, rows } = block;
    let Some(last) = rows.checked_sub(1) else { return };
    assert!(last * to_stride + width <= to.len() && last * from_stride + width <= from.len());
    let tint = i32::from_le_bytes(tint);
    let (even, odd) =
        (_mm512_set1_epi32(tint & 0x00ff_00ff), _mm512_set1_epi32(tint >> 8 & 0x00ff_00ff));
    // Copies each pixel's alpha into both its 16-bit lanes.
    let alphas = _mm512_broadcast_i32x4(_mm_setr_epi8(
        3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1,
    ));
    let step = |row: usize, x: usize, mask: u16, to: &mut [u32]| {
        // SAFETY: by the assertion, `width` pixels from the start of each row are inside both
        // slices, and `mask` selects only those.
        unsafe {
            let to = to.as_mut_ptr().add(row * to_stride + x).cast();
            let over =
                _mm512_maskz_loadu_epi32(mask, from.as_ptr().add(row * from_stride + x).cast());
            let over = if TINTED { scale(over, even, odd) } else { over };
            let clear = _mm512_xor_si512(_mm512_shuffle_epi8(over, alphas), _mm512_set1_epi16(255));
            let under = scale(_mm512_maskz_loadu_epi32(mask, to), clear, clear);
            _mm512_mask_storeu_epi32(to, mask, _mm512_adds_epu8(over, under));
        }
    };
    let mask = |x: usize| u16::MAX >> 16_usize.saturating_sub(width - x);
    if width <= 32 {
        // Column by column, so that a small sprite is one plain loop.
        for x in (0..width).step_by(16) {
            (0..rows).for_each(|row| step(row, x, mask(x), to));
        }
    } else {
        for row in 0..rows {
            (0..width).step_by(16).for_each(|x| step(row, x, mask(x), to));
        }
    }
}
