//! Cubic resampling with fixed gains: no ramps, loops, buses or limiter.

use std::time::Duration;

use crate::{BUFFER, RATE, SOUNDS, check, frames, voices};

/// Catmull-Rom's weights for four frames, as polynomials in the place between the middle two.
const POWERS: [[f32; 4]; 4] =
    [[0.0, 1.0, 0.0, 0.0], [-0.5, 0.0, 0.5, 0.0], [1.0, -2.5, 2.0, -0.5], [-0.5, 1.5, -1.5, 0.5]];
const ONE: f32 = (1_u64 << 32) as f32;
const PHASE_BITS: u32 = 8;

pub fn mixer() -> impl FnMut() -> Duration {
    // A silent frame comes first, so that the first place has one before it.
    let padded = |sound| [[0.0; 2]].into_iter().chain(frames(sound)).flatten().collect();
    let sounds: Vec<Vec<f32>> = (0..SOUNDS).map(padded).collect();
    let weights: [[f32; 8]; 1 << PHASE_BITS] = std::array::from_fn(|phase| {
        let place = (phase as f32 + 0.5) / (1 << PHASE_BITS) as f32;
        std::array::from_fn(|at| POWERS.iter().rfold(0.0, |sum, row| sum * place + row[at / 2]))
    });
    move || {
        let mut output = vec![[0.0_f32; 2]; RATE];
        let time = harness::time(|| {
            for (first, part) in (0..).step_by(BUFFER).zip(output.chunks_mut(BUFFER)) {
                for (sound, pitch, pan) in voices() {
                    let gains = [1.0 - pan, 1.0 + pan].map(|power: f32| power.sqrt().min(1.0));
                    let (samples, step) = (&sounds[sound][..], (pitch * ONE) as u64);
                    let mut place = first * step;
                    for frame in part.iter_mut() {
                        let at = (place >> 32) as usize * 2;
                        let near = &samples[at..at + 8];
                        let weight = &weights[(place as u32 >> (32 - PHASE_BITS)) as usize];
                        let sums: [f32; 4] = std::array::from_fn(|lane| {
                            near[lane] * weight[lane] + near[lane + 4] * weight[lane + 4]
                        });
                        frame[0] += (sums[0] + sums[2]) * gains[0];
                        frame[1] += (sums[1] + sums[3]) * gains[1];
                        place += step;
                    }
                }
            }
        });
        check("the floor", &output, 1.0);
        time
    }
}
