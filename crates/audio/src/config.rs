use std::path::PathBuf;

use engine_core::ConfigSection;
use serde::{Deserialize, Serialize};

/// The config section `audio`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AudioConfig {
    /// When false, no device is opened and nothing is mixed; voices still keep time.
    pub enabled: bool,
    /// Write the sound to this WAV file, in step with the frames, and open no device.
    pub wav: Option<PathBuf>,
    /// How many voices play at once, from 1 to 4,096. The music queue is not counted.
    pub voices: u32,
    /// The frames to ask the device for at a time, from 64 to 16,384.
    pub buffer: u32,
    /// Seconds of cross-fade when other music takes over.
    pub music_fade_s: f32,
    /// Whether to mix with vector instructions where the processor has them.
    pub simd: bool,
}

impl Default for AudioConfig {
    fn default() -> Self {
        Self { enabled: true, wav: None, voices: 256, buffer: 512, music_fade_s: 1.0, simd: true }
    }
}

impl ConfigSection for AudioConfig {
    const NAME: &str = "audio";
}
