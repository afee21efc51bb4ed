//! Where the mix goes.

mod device;
mod driver_log;
mod samples;
mod wav;

use std::time::Duration;

pub use device::DeviceOutput;
use engine_core::Result;
pub use wav::WavOutput;

use crate::Mixer;
use crate::mixer::MIX_RATE;

/// Owns the [`Mixer`] and takes its sound somewhere. [`AudioModule`](crate::AudioModule) chooses
/// one by the config, or is given a game's own.
pub trait Output: 'static {
    /// Called at the end of each frame, with the time that the frame took. An output with a clock
    /// of its own ignores it.
    fn advance(&mut self, _elapsed: Duration) -> Result {
        Ok(())
    }

    /// Whether a player can hear it now.
    fn is_audible(&self) -> bool {
        false
    }

    /// Called once, at shut-down, after every voice has been told to stop.
    fn finish(&mut self) -> Result {
        Ok(())
    }
}

/// Mixes and decodes nothing. Voices keep time and end as they would if heard.
pub struct SilentOutput {
    mixer: Mixer,
    clock: FrameClock,
}

engine_core::opaque_debug!(SilentOutput);

impl SilentOutput {
    /// Takes a mixer that has not played yet.
    pub fn new(mut mixer: Mixer) -> Self {
        mixer.mute();
        Self { mixer, clock: FrameClock::new(MIX_RATE) }
    }
}

impl Output for SilentOutput {
    fn advance(&mut self, elapsed: Duration) -> Result {
        self.mixer.skip(self.clock.advance(elapsed));
        Ok(())
    }
}

/// Turns spans of time into whole frames, with no drift.
struct FrameClock {
    rate: u32,
    time: Duration,
}

impl FrameClock {
    fn new(rate: u32) -> Self {
        Self { rate, time: Duration::ZERO }
    }

    fn advance(&mut self, elapsed: Duration) -> usize {
        let frames = |time: Duration| (time.as_secs_f64() * f64::from(self.rate)).round() as u64;
        self.time += elapsed;
        (frames(self.time) - frames(self.time - elapsed)) as usize
    }
}

/// Renders `frames` through a small buffer.
fn render_in_parts(mixer: &mut Mixer, mut frames: usize, mut take: impl FnMut(&[[f32; 2]])) {
    let mut buffer = [[0.0; 2]; 256];
    while frames > 0 {
        let part = &mut buffer[..frames.min(256)];
        mixer.render(part);
        take(part);
        frames -= part.len();
    }
}
