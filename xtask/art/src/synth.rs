//! A small synthesiser, for effects and for the notes of songs.

use std::f32::consts::TAU;
use std::num::{NonZeroU8, NonZeroU32};
use std::path::Path;

use engine_core::{Result, Rng};
use serde::Deserialize;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

pub(crate) const RATE: u32 = 44_100;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Pulse,
    Saw,
    Noise,
}

/// One oscillator with a pitch slide, an envelope and a low-pass.
#[derive(Clone, Deserialize)]
#[serde(default)]
pub(crate) struct Tone {
    wave: Wave,
    /// Hz at the start, and at the end; noise changes its value this often.
    pub(crate) from: f32,
    pub(crate) to: Option<f32>,
    /// Seconds.
    delay: f32,
    pub(crate) length: f32,
    attack: f32,
    /// How sharply it dies away: 1 is linear, and 0 holds.
    decay: f32,
    volume: f32,
    low_pass: f32,
    /// The depth of a 6 Hz vibrato, as a share of the pitch.
    vibrato: f32,
}

impl Default for Tone {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            from: 440.0,
            to: None,
            delay: 0.0,
            length: 0.2,
            attack: 0.002,
            decay: 1.5,
            volume: 0.5,
            low_pass: 8000.0,
            vibrato: 0.0,
        }
    }
}

impl Tone {
    pub(crate) fn samples(&self) -> Vec<f32> {
        let rate = RATE as f32;
        let smoothing = 1.0 - (-TAU * self.low_pass / rate).exp();
        let (mut phase, mut noise, mut filtered, mut rng) = (0.0f32, 0.0, [0.0; 2], Rng::new(1));
        let sample = |index: usize| {
            let time = index as f32 / rate;
            let age = time / self.length;
            let pitch = self.from * (self.to.unwrap_or(self.from) / self.from).powf(age);
            let step = pitch * (1.0 + self.vibrato * (time * TAU * 6.0).sin()) / rate;
            phase += step;
            if phase >= 1.0 {
                (phase, noise) = (phase.fract(), rng.range(-1.0..1.0));
            }
            let pulse = |width: f32| (saw(phase, step) - saw((phase + width).fract(), step)) * 0.8;
            let value = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Square => pulse(0.5),
                Wave::Pulse => pulse(0.25),
                Wave::Saw => saw(phase, step),
                Wave::Noise => noise,
            };
            filtered[0] += (value - filtered[0]) * smoothing;
            filtered[1] += (filtered[0] - filtered[1]) * smoothing;
            let edges = (time / self.attack).min((self.length - time) / 0.008).min(1.0);
            filtered[1] * edges * (1.0 - age).powf(self.decay) * self.volume
        };
        let silence = std::iter::repeat_n(0.0, (self.delay * rate) as usize);
        silence.chain((0..(self.length * rate) as usize).map(sample)).collect()
    }
}

/// A sawtooth whose jump is rounded over one sample on each side, against aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + near(phase) - near(1.0 - phase)
}

pub(crate) fn effect(tones: &[Tone]) -> Vec<f32> {
    let mut mix = Vec::new();
    for samples in tones.iter().map(Tone::samples) {
        mix.resize(mix.len().max(samples.len()), 0.0);
        mix.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    mix
}

pub(crate) fn save_ogg(channels: &[Vec<f32>], file: &Path) -> Result {
    let (rate, count) = (NonZeroU32::try_from(RATE)?, NonZeroU8::try_from(channels.len() as u8)?);
    // A fixed serial number, so that the same sources give the same file.
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
            target_quality: 0.2,
        })
        .build()?;
    for start in (0..channels[0].len()).step_by(4096) {
        let limited = |channel: &Vec<f32>| {
            channel[start..].iter().take(4096).map(|s| s.tanh() * 0.9).collect()
        };
        encoder.encode_audio_block(channels.iter().map(limited).collect::<Vec<Vec<f32>>>())?;
    }
    Ok(std::fs::write(file, encoder.finish()?)?)
}
