//! The inner loop for eight frames at a time. A frame's taps lie side by side, so plain loads
//! and a transpose do the work of gathers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Gains, Run};

const LANES: usize = 8;

/// Proof that this processor has AVX2 and FMA.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(Self(()))
    }

    /// Mixes the whole groups of eight, and says how many frames that was.
    pub(super) fn mix(self, run: Run, gains: Gains, left: &mut [f32], right: &mut [f32]) -> usize {
        let (left, right) = (left.as_chunks_mut().0, right.as_chunks_mut().0);
        let frames = left.len().min(right.len()) * LANES;
        let last =
            run.step.saturating_mul(frames.saturating_sub(1) as u64).saturating_add(run.place);
        let channels = if run.channels == 1 { 1 } else { 2 };
        if last == u64::MAX || ((last >> 32) as usize + 4) * channels > run.samples.len() {
            return 0;
        }
        let mix = if channels == 1 { mix::<1> } else { mix::<2> };
        // SAFETY: `self` proves the instructions. Places only grow, and the four frames at the
        // last one were just checked to lie in `samples`.
        unsafe { mix(run, gains, left, right) };
        frames
    }
}

/// # Safety
/// For each output frame, `run.samples` holds four frames from its place on.
#[target_feature(enable = "avx2,fma")]
unsafe fn mix<const CHANNELS: usize>(
    run: Run,
    gains: Gains,
    left: &mut [[f32; LANES]],
    right: &mut [[f32; LANES]],
) {
    let Run { samples, mut place, step, .. } = run;
    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut index = _mm256_cvtepi32_ps(lanes);
    // The low halves of the places, which wrap as the fractions do.
    let offsets = _mm256_mullo_epi32(lanes, _mm256_set1_epi32(step as i32));
    let mut fractions = _mm256_add_epi32(_mm256_set1_epi32(place as i32), offsets);
    let stride = _mm256_set1_epi32(step.wrapping_mul(LANES as u64) as i32);
    for (left, right) in left.iter_mut().zip(right) {
        let weights = weights(fractions);
        let mut taps = [samples.as_ptr(); LANES];
        for tap in &mut taps {
            *tap = tap.wrapping_add((place >> 32) as usize * CHANNELS);
            place = place.wrapping_add(step);
        }
        // SAFETY: by this function's contract, each of `taps` starts `4 * CHANNELS` samples.
        let sides = unsafe {
            let [a, b, c, d] = columns(&taps, 0);
            if CHANNELS == 1 {
                [dot([a, b, c, d], weights); 2]
            } else {
                let [e, f, g, h] = columns(&taps, 4);
                [dot([a, c, e, g], weights), dot([b, d, f, h], weights)]
            }
        };
        for (side, output) in [left, right].into_iter().enumerate() {
            let (start, slope) = (splat(gains.start[side]), splat(gains.slope[side]));
            let gain = _mm256_fmadd_ps(index, slope, start);
            // SAFETY: `output` is eight floats.
            unsafe {
                let sum = _mm256_fmadd_ps(sides[side], gain, _mm256_loadu_ps(output.as_ptr()));
                _mm256_storeu_ps(output.as_mut_ptr(), sum);
            }
        }
        fractions = _mm256_add_epi32(fractions, stride);
        index = _mm256_add_ps(index, splat(LANES as f32));
    }
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn splat(value: f32) -> __m256 {
    _mm256_set1_ps(value)
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn weights(fractions: __m256i) -> [__m256; 4] {
    let top_bits = _mm256_cvtepi32_ps(_mm256_srli_epi32::<8>(fractions));
    let t = _mm256_mul_ps(top_bits, splat(1.0 / (1 << 24) as f32));
    let square = _mm256_mul_ps(t, t);
    let half_bend = _mm256_mul_ps(_mm256_sub_ps(square, t), splat(0.5));
    let last = _mm256_mul_ps(half_bend, t);
    let second = _mm256_fmadd_ps(square, _mm256_fmadd_ps(t, splat(1.5), splat(-2.5)), splat(1.0));
    let third = _mm256_fmadd_ps(t, _mm256_fmadd_ps(t, splat(-1.5), splat(2.0)), splat(0.5));
    [_mm256_sub_ps(half_bend, last), second, _mm256_mul_ps(third, t), last]
}

#[inline]
#[target_feature(enable = "avx2,fma")]
fn dot(taps: [__m256; 4], weights: [__m256; 4]) -> __m256 {
    let sum = _mm256_fmadd_ps(taps[1], weights[1], _mm256_mul_ps(taps[0], weights[0]));
    _mm256_fmadd_ps(taps[3], weights[3], _mm256_fmadd_ps(taps[2], weights[2], sum))
}

/// Vector `n` holds sample `offset + n` of every row.
///
/// # Safety
/// Each row holds `offset + 4` samples.
#[inline]
#[target_feature(enable = "avx2,fma")]
unsafe fn columns(rows: &[*const f32; LANES], offset: usize) -> [__m256; 4] {
    // SAFETY: each load reads four samples from `offset` on.
    let pair =
        |n: usize| unsafe { _mm256_loadu2_m128(rows[n + 4].add(offset), rows[n].add(offset)) };
    let (a, b, c, d) = (pair(0), pair(1), pair(2), pair(3));
    let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
    let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
    [
        _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
        _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
        _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
        _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
    ]
}
