//! Places in a sound: frames of the mix rate in 32.32 fixed point, so that a converted loop
//! keeps its fractional length.

use super::MIX_RATE;
use crate::decode::Format;

/// One frame.
pub(crate) const ONE: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub(crate) struct Timeline {
    /// Whole frames.
    pub length: u64,
    pub loop_end: u64,
    pub loop_length: u64,
}

impl Timeline {
    pub(crate) fn of(format: &Format) -> Self {
        let place = |frame: u64| {
            (u128::from(frame) * u128::from(MIX_RATE) * u128::from(ONE) / u128::from(format.rate))
                as u64
        };
        let looped = format.loop_range();
        Self {
            length: place(format.frames).next_multiple_of(ONE),
            loop_end: place(looped.end),
            loop_length: place(looped.end - looped.start),
        }
    }

    pub(crate) fn seconds(&self) -> f32 {
        seconds(self.length)
    }

    /// Where a loop is after running straight on to `place`.
    pub(crate) fn wrap(&self, place: u64) -> u64 {
        if place < self.loop_end || self.loop_length == 0 {
            return place;
        }
        self.loop_end - self.loop_length + (place - self.loop_end) % self.loop_length
    }

    /// The place of a frame that a seek asks for.
    pub(crate) fn find(&self, frame: u64, looping: bool) -> u64 {
        let place = frame.min(u64::from(u32::MAX)) << 32;
        if looping { self.wrap(place) } else { place }.min(self.length)
    }
}

pub(crate) fn seconds(place: u64) -> f32 {
    (place as f64 / ONE as f64 / f64::from(MIX_RATE)) as f32
}
