//! Effects: decoded whole, and converted to the mix rate once.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::AudioError;
use crate::decode::{Decoder, Encoded, Format, RATES};
use crate::error::check_range;
use crate::mixer::{MIX_RATE, Timeline};
use crate::resample::Filter;

const MAX_SECONDS: u64 = 600;
/// A sound is decoded at its own rate, and a small file can claim a very high one.
const MAX_FRAMES: u64 = MAX_SECONDS * 96_000;

/// A sound held in memory, which any number of voices can play at once. Clones share it.
#[derive(Clone)]
pub struct Sound(pub(crate) Arc<Samples>);

/// Interleaved frames at the mix rate. Each list starts one frame early and ends three late,
/// for the taps of the interpolation.
pub(crate) struct Samples {
    pub channels: usize,
    pub timeline: Timeline,
    pub body: Vec<f32>,
    /// The frames of `seam_frames` as they sound in a loop: its end running into its start.
    pub seam: Vec<f32>,
    /// It ends where the body no longer differs from the loop, one loop earlier.
    pub seam_frames: Range<u64>,
}

impl Sound {
    /// Reads an Ogg Vorbis or WAV file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AudioError> {
        with_file(path.as_ref(), Self::decode)
    }

    /// Decodes the bytes of an Ogg Vorbis or WAV file; errors call it `name`.
    pub fn decode(bytes: &[u8], name: &str) -> Result<Self, AudioError> {
        let file = Encoded::parse(bytes, name)?;
        check_length(&file.format, name)?;
        let downmix = file.downmix();
        let mut sides = vec![Vec::new(); file.format.channels.min(2)];
        let mut decoder = Decoder::new(file);
        while let Some(channels) = decoder.read(u64::MAX)? {
            sides.iter_mut().zip(downmix.apply(channels)).for_each(|(all, new)| all.extend(new));
        }
        Ok(Self::convert(&decoder.file.format, &sides))
    }

    /// Makes a sound of one or two interleaved channels, with full scale at 1.
    pub fn from_samples(rate: u32, channels: u32, samples: &[f32]) -> Result<Self, AudioError> {
        check_range("a sound's rate", rate, RATES)?;
        check_range("a sound's number of channels", channels, 1..=2)?;
        let channels = channels as usize;
        let frames = samples.chunks_exact(channels);
        let format = Format { rate, channels, frames: frames.len() as u64, loop_points: None };
        check_length(&format, "the generated sound")?;
        let side = |index| frames.clone().map(|frame| crate::decode::tamed(frame[index])).collect();
        Ok(Self::convert(&format, &(0..channels).map(side).collect::<Vec<_>>()))
    }

    /// A soft beep that dies away, for a game that has no sound files yet. Its pitch is kept from 20
    /// to 6,000 Hz, and its length from 0.01 to 10 seconds.
    pub fn beep(hertz: f32, seconds: f32) -> Self {
        let within = |value: f32, least, most| value.max(least).min(most);
        let rate = MIX_RATE as f32;
        let (hertz, frames) = (within(hertz, 20.0, 6000.0), within(seconds, 0.01, 10.0) * rate);
        let sample = |frame: u32| {
            let turns = f64::from(frame) * f64::from(hertz) / f64::from(MIX_RATE);
            let phase = turns.fract() as f32 * std::f32::consts::TAU;
            // Two milliseconds of attack keep it from clicking.
            let rise = (frame as f32 / (0.002 * rate)).min(1.0);
            let left = 1.0 - frame as f32 / frames;
            (0.3 * phase.sin() + 0.06 * (3.0 * phase).sin()) * rise * left * left
        };
        let samples: Vec<f32> = (0..frames.round() as u32).map(sample).collect();
        let frames = samples.len() as u64;
        let format = Format { rate: MIX_RATE, channels: 1, frames, loop_points: None };
        Self::convert(&format, &[samples])
    }

    /// How long it lasts, in seconds.
    pub fn seconds(&self) -> f32 {
        self.0.timeline.seconds()
    }

    fn convert(format: &Format, sides: &[Vec<f32>]) -> Self {
        let filter = Filter::new(format.rate, MIX_RATE);
        let timeline = Timeline::of(format);
        // The edge samples stand for those outside the file, so that its ends do not ring.
        let render = |frames: Range<u64>, place: &dyn Fn(i64) -> i64| {
            let padded = frames.start as i64 - 1..frames.end as i64 + 3;
            let convert = |side: &Vec<f32>| {
                let last = side.len().saturating_sub(1);
                let at = |frame| side.get((place(frame).max(0) as usize).min(last)).copied();
                filter.convert(padded.clone(), |frame| at(frame).unwrap_or(0.0))
            };
            interleave(sides.iter().map(convert).collect())
        };
        let (margin, join) = (filter.reach() + 4, timeline.loop_end >> 32);
        let loop_frames = (timeline.loop_length >> 32) + 1;
        // A very short loop never gets clear of its ends, so all its turns are in the seam.
        let extra = if loop_frames <= 2 * margin { loop_frames } else { 0 };
        let seam_frames = join.saturating_sub(margin)..join + margin + extra;
        let looped = format.loop_range();
        let (start, end) = (looped.start as i64, looped.end as i64);
        let unroll = |at| if at < end { at } else { start + (at - start) % (end - start).max(1) };
        Self(Arc::new(Samples {
            channels: sides.len(),
            timeline,
            body: render(0..timeline.length >> 32, &|frame| frame),
            seam: render(seam_frames.clone(), &unroll),
            seam_frames,
        }))
    }
}

fn interleave(sides: Vec<Vec<f32>>) -> Vec<f32> {
    let mut frames = vec![0.0; sides.len() * sides[0].len()];
    for (index, side) in sides.iter().enumerate() {
        frames[index..]
            .iter_mut()
            .step_by(sides.len())
            .zip(side)
            .for_each(|(to, from)| *to = *from);
    }
    frames
}

fn check_length(format: &Format, name: &str) -> Result<(), AudioError> {
    let seconds = format.frames.div_ceil(format.rate.into());
    let limit = MAX_SECONDS.min(MAX_FRAMES / u64::from(format.rate));
    if seconds > limit {
        return Err(AudioError::TooLong { file: name.into(), seconds, limit });
    }
    Ok(())
}

pub(crate) fn with_file<T>(
    path: &Path,
    decode: fn(&[u8], &str) -> Result<T, AudioError>,
) -> Result<T, AudioError> {
    let bytes = std::fs::read(path).map_err(|cause| AudioError::Io { path: path.into(), cause })?;
    decode(&bytes, &path.to_string_lossy())
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({} s)", self.seconds())
    }
}

/// What a sound file holds, measured by decoding all of it at its own rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SoundInfo {
    /// Frames a second.
    pub rate: u32,
    /// Samples in a frame.
    pub channels: u32,
    /// The length.
    pub frames: u64,
    /// The root mean square of every sample, clipped to a full scale of 1.
    pub rms: f64,
    /// The frames that repeat, if the file has loop points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loop_points: Option<Range<u64>>,
}

impl SoundInfo {
    /// Measures an Ogg Vorbis or WAV file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AudioError> {
        with_file(path.as_ref(), Self::decode)
    }

    /// Measures the bytes of an Ogg Vorbis or WAV file; errors call it `name`.
    pub fn decode(bytes: &[u8], name: &str) -> Result<Self, AudioError> {
        let mut decoder = Decoder::new(Encoded::parse(bytes, name)?);
        let mut energy = 0.0;
        while let Some(channels) = decoder.read(u64::MAX)? {
            let samples = channels.iter().flatten();
            energy += samples.map(|&sample| f64::from(sample * sample).min(1.0)).sum::<f64>();
        }
        let (format, frames) = (&decoder.file.format, decoder.frame);
        Ok(Self {
            rate: format.rate,
            channels: format.channels as u32,
            frames,
            rms: (energy / (frames * format.channels as u64).max(1) as f64).sqrt(),
            loop_points: format.loop_points.as_ref().map(|_| format.loop_range()),
        })
    }
}
