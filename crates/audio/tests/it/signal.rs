//! Making sounds and measuring them.

use std::f64::consts::TAU;
use std::io::Cursor;

use engine_audio::{Audio, AudioConfig, Mixer, Music, Play, Sound};

pub(crate) const RATE: u32 = 48_000;

pub(crate) fn sine(hertz: f64, rate: u32, frames: usize, amplitude: f64) -> Vec<f32> {
    (0..frames)
        .map(|n| (amplitude * (TAU * hertz * n as f64 / f64::from(rate)).sin()) as f32)
        .collect()
}

/// One second, which loops cleanly for a whole number of hertz.
pub(crate) fn tone(hertz: f64, amplitude: f64) -> Sound {
    Sound::from_samples(RATE, 1, &sine(hertz, RATE, RATE as usize, amplitude)).unwrap()
}

/// A constant signal, whose output shows the gain.
pub(crate) fn level(value: f32, frames: usize) -> Sound {
    Sound::from_samples(RATE, 1, &vec![value; frames]).unwrap()
}

pub(crate) fn level_music(value: f32, frames: usize) -> Music {
    Music::decode(&wav(RATE, 1, &vec![value; frames]), "level.wav").unwrap()
}

pub(crate) fn wav(rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels, sample_rate: rate, bits_per_sample: 32, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// Appends a `smpl` chunk that loops `start..end`.
pub(crate) fn with_loop(mut wav: Vec<u8>, start: u32, end: u32) -> Vec<u8> {
    wav.extend(b"smpl");
    let fields = [60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, start, end - 1, 0, 0];
    wav.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    wav
}

pub(crate) fn ogg(rate: u32, channels: &[&[f32]], tags: &[(&str, &str)]) -> Vec<u8> {
    let (rate, count) = (rate.try_into().unwrap(), (channels.len() as u8).try_into().unwrap());
    let mut builder = vorbis_rs::VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 7);
    let mut encoder = builder.comment_tags(tags.iter().copied()).unwrap().build().unwrap();
    for start in (0..channels[0].len()).step_by(1024) {
        let end = (start + 1024).min(channels[0].len());
        encoder
            .encode_audio_block(channels.iter().map(|c| &c[start..end]).collect::<Vec<_>>())
            .unwrap();
    }
    encoder.finish().unwrap()
}

/// A file as a sound in memory, and as a stream.
pub(crate) fn both_ways(bytes: &[u8]) -> [Play; 2] {
    [
        Play::new(&Sound::decode(bytes, "test").unwrap()),
        Play::new(&Music::decode(bytes, "test").unwrap()),
    ]
}

pub(crate) struct Rig {
    pub audio: Audio,
    pub mixer: Mixer,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut AudioConfig)) -> Self {
        let mut config = AudioConfig::default();
        change(&mut config);
        let (audio, mixer) = Audio::new(&config).unwrap();
        Self { audio, mixer }
    }

    pub(crate) fn playing(play: impl Into<Play>) -> Self {
        let mut rig = Self::new();
        rig.audio.play(play);
        rig
    }

    /// Renders in buffers of an odd size, with an update before each as a game would make.
    pub(crate) fn stereo(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let mut output = vec![[0.0; 2]; frames];
        for buffer in output.chunks_mut(733) {
            self.audio.update();
            self.mixer.render(buffer);
        }
        self.audio.update();
        output
    }

    pub(crate) fn left(&mut self, frames: usize) -> Vec<f32> {
        self.stereo(frames).into_iter().map(|[left, _]| left).collect()
    }

    /// The frame after the shortest ramps are over.
    pub(crate) fn settled(&mut self) -> [f32; 2] {
        self.stereo(1024)[1023]
    }
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub(crate) fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).fold(0.0, |step, pair| (pair[1] - pair[0]).abs().max(step))
}

pub(crate) fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

/// Frames up to the last that is not silent.
pub(crate) fn sounding(samples: &[f32]) -> usize {
    samples.iter().rposition(|sample| sample.abs() > 1e-5).map_or(0, |last| last + 1)
}

/// From the first and last rising zero crossings.
pub(crate) fn frequency(samples: &[f32], rate: u32) -> f64 {
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f64> =
        rises.map(|(n, pair)| n as f64 + f64::from(pair[0] / (pair[0] - pair[1]))).collect();
    (times.len() - 1) as f64 * f64::from(rate) / (times[times.len() - 1] - times[0])
}

#[track_caller]
pub(crate) fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
