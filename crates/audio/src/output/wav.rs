use std::fs::File;
use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::time::Duration;

use engine_core::Result;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{FrameClock, Output, render_in_parts};
use crate::{AudioError, Mixer};

/// A WAV file's lengths have 32 bits.
const MAX_SAMPLES: usize = (u32::MAX as usize - 1024) / 4;

/// Writes a stereo WAV file of 32-bit floats, in step with the game's frames: for tests and
/// trailers. It decodes and writes on the thread that advances it.
pub struct WavOutput {
    mixer: Mixer,
    clock: FrameClock,
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
}

engine_core::opaque_debug!(WavOutput);

impl WavOutput {
    /// Creates the file, at the mixer's rate.
    pub fn create(path: impl Into<PathBuf>, mixer: Mixer) -> Result<Self, AudioError> {
        let (path, sample_rate) = (path.into(), mixer.rate());
        let sample_format = SampleFormat::Float;
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 32, sample_format };
        match WavWriter::create(&path, spec) {
            Ok(writer) => Ok(Self { mixer, clock: FrameClock::new(sample_rate), path, writer }),
            Err(error) => Err(AudioError::Io { path, cause: io::Error::other(error) }),
        }
    }

    fn named(&self, result: hound::Result<()>) -> Result {
        let error =
            |error| AudioError::Io { path: self.path.clone(), cause: io::Error::other(error) };
        Ok(result.map_err(error)?)
    }
}

impl Output for WavOutput {
    fn advance(&mut self, elapsed: Duration) -> Result {
        let frames = self.clock.advance(elapsed);
        if self.writer.len() as usize + 2 * frames > MAX_SAMPLES {
            return self.named(Err(io::Error::other("a WAV file cannot pass 4 GB").into()));
        }
        let mut result = Ok(());
        render_in_parts(&mut self.mixer, frames, |part| {
            if result.is_ok() {
                result = part.as_flattened().iter().try_for_each(|&x| self.writer.write_sample(x));
            }
        });
        self.named(result)
    }

    fn finish(&mut self) -> Result {
        let result = self.writer.flush();
        self.named(result)
    }
}
