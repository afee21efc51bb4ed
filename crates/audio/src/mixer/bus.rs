//! A bus: the sum of its voices and child buses, filtered, ducked and scaled.

use std::f32::consts::{PI, SQRT_2};

use super::message::BusControls;
use super::{BLOCK, Block, MIX_RATE};

/// A bus sounds, for those that duck under it, above -50 dB and for 150 ms after.
const SOUNDING: f32 = 0.003;
const HOLD_BLOCKS: u32 = 28;
/// The share of the way that ducking goes in a block: down in 50 ms, up in half a second.
const DUCK_ATTACK: f32 = 0.27;
const DUCK_RELEASE: f32 = 0.03;

#[derive(Default)]
pub(super) struct Bus {
    pub block: Block,
    pub controls: BusControls,
    /// By itself or by a parent.
    pub is_paused: bool,
    /// Whether anything was added to the block.
    pub has_input: bool,
    /// Blocks for which it still counts as sounding.
    pub sounding: u32,
    /// `None` until the first block, which starts at the set volume.
    gain: Option<f32>,
    /// How far ducking has lowered it, from 0 to 1.
    dip: f32,
    low_pass: LowPass,
}

impl Bus {
    /// `duck` is the gain that ducking asks for now.
    pub(super) fn process(&mut self, duck: f32) {
        let change = 1.0 - duck - self.dip;
        let share = if change > 0.0 { DUCK_ATTACK } else { DUCK_RELEASE };
        self.dip += if change.abs() < 1e-4 { change } else { change * share };
        let end = self.controls.gain * (1.0 - self.dip);
        let start = self.gain.replace(end).unwrap_or(end);
        self.has_input |= self.low_pass.process(self.controls.low_pass, &mut self.block);
        self.sounding = self.sounding.saturating_sub(1);
        if !self.has_input {
            return;
        }
        let slope = (end - start) / BLOCK as f32;
        let mut is_loud = false;
        for side in &mut self.block.0 {
            for (index, sample) in (0u16..).zip(side) {
                *sample *= start + slope * f32::from(index);
                is_loud |= sample.abs() > SOUNDING;
            }
        }
        if is_loud {
            self.sounding = HOLD_BLOCKS;
        }
    }
}

/// A two-pole Butterworth in state-variable form, which stays stable while its cutoff moves.
#[derive(Default)]
struct LowPass {
    /// `None` when bypassed.
    cutoff: Option<f32>,
    state: [[f32; 2]; 2],
}

impl LowPass {
    const OPEN: f32 = 20_000.0;

    /// Glides from and to fully open, and there blends with the bypass. False when bypassed.
    fn process(&mut self, wanted: Option<f32>, block: &mut Block) -> bool {
        let (cutoff, wet) = match (self.cutoff, wanted) {
            (None, None) => return false,
            (None, Some(_)) => (Self::OPEN, 0.0..1.0),
            (Some(Self::OPEN), None) => (Self::OPEN, 1.0..0.0),
            (Some(now), _) => {
                (wanted.unwrap_or(Self::OPEN).clamp(now * 0.75, now / 0.75), 1.0..1.0)
            }
        };
        let warp = |hertz: f32| (PI * hertz / MIX_RATE as f32).tan();
        let warped = warp(self.cutoff.unwrap_or(cutoff))..warp(cutoff);
        for (side, [band, low]) in block.0.iter_mut().zip(&mut self.state) {
            for (index, sample) in side.iter_mut().enumerate() {
                let along = index as f32 / BLOCK as f32;
                let g = warped.start + (warped.end - warped.start) * along;
                let band_out = (*band + g * (*sample - *low)) / (1.0 + g * (g + SQRT_2));
                let low_out = *low + g * band_out;
                // Denormal numbers are slow.
                let flush = |value: f32| if value.abs() < 1e-20 { 0.0 } else { value };
                (*band, *low) = (flush(2.0 * band_out - *band), flush(2.0 * low_out - *low));
                *sample += (low_out - *sample) * (wet.start + (wet.end - wet.start) * along);
            }
        }
        self.cutoff = (wet.end > 0.0).then_some(cutoff);
        true
    }
}
