//! Keeps the sum under full scale by turning it down just before a peak, not by clipping it.

use super::{BLOCK, Block};

/// The frames that it looks ahead, and so the output's delay.
pub(super) const LOOKAHEAD: usize = 64;
const CEILING: f32 = 0.98;
/// Steps for which the gain stays down, longer than half a period of the lowest bass.
const HOLD_STEPS: u32 = 20;
/// The gain's rise in one step: 6 dB in 90 ms.
const RELEASE: f32 = 1.01;

pub(super) struct Limiter {
    delayed: [[f32; 2]; LOOKAHEAD],
    /// The most gain that `delayed` can take.
    allowed: f32,
    /// `None` before the first frames.
    gain: Option<f32>,
    hold: u32,
}

impl Limiter {
    pub(super) fn new() -> Self {
        Self { delayed: [[0.0; 2]; LOOKAHEAD], allowed: 1.0, gain: None, hold: 0 }
    }

    pub(super) fn process(&mut self, input: &Block, output: &mut [[f32; 2]; BLOCK]) {
        let [left, right] = input.0.each_ref().map(|side| side.chunks_exact(LOOKAHEAD));
        for ((left, right), output) in left.zip(right).zip(output.chunks_exact_mut(LOOKAHEAD)) {
            let peak =
                left.iter().chain(right).fold(CEILING, |peak, sample| sample.abs().max(peak));
            let allowed = CEILING / peak;
            let start = self.gain.unwrap_or(allowed);
            self.hold = if allowed < (start * RELEASE).min(1.0) {
                HOLD_STEPS
            } else {
                self.hold.saturating_sub(1)
            };
            // Both ends of the ramp are safe for the delayed frames, so all between are.
            let end =
                if self.hold > 0 { start } else { start * RELEASE }.min(allowed).min(self.allowed);
            for (index, (output, delayed)) in output.iter_mut().zip(&mut self.delayed).enumerate() {
                let gain = start + (end - start) * index as f32 / LOOKAHEAD as f32;
                *output = delayed.map(|sample| sample * gain);
                *delayed = [left[index], right[index]];
            }
            (self.gain, self.allowed) = (Some(end), allowed);
        }
    }
}
