//! The mix in a device's own kind of sample, on its own channels.

use cpal::{Data, FromSample, SampleFormat, SizedSample};

use super::render_in_parts;
use crate::Mixer;

/// cpal does not saturate 24-bit samples: 1.0 would wrap round to the lowest.
const HIGHEST: f32 = 1.0 - f32::EPSILON;

/// Fills a buffer of so many channels from a mixer, or with silence.
type Writer = fn(Option<&mut Mixer>, &mut Data, usize);

/// Any of these can be what cpal calls a device's default, even where it takes a commoner one too.
pub(super) fn writer(format: SampleFormat) -> Option<Writer> {
    Some(match format {
        SampleFormat::I8 => write::<i8>,
        SampleFormat::I16 => write::<i16>,
        SampleFormat::I24 => write::<cpal::I24>,
        SampleFormat::I32 => write::<i32>,
        SampleFormat::I64 => write::<i64>,
        SampleFormat::U8 => write::<u8>,
        SampleFormat::U16 => write::<u16>,
        SampleFormat::U24 => write::<cpal::U24>,
        SampleFormat::U32 => write::<u32>,
        SampleFormat::U64 => write::<u64>,
        SampleFormat::F32 => write::<f32>,
        SampleFormat::F64 => write::<f64>,
        _ => return None,
    })
}

fn write<T: SizedSample + FromSample<f32>>(
    mixer: Option<&mut Mixer>,
    output: &mut Data,
    channels: usize,
) {
    let output = output.as_slice_mut().unwrap_or_default();
    output.fill(T::EQUILIBRIUM);
    if let Some(mixer) = mixer {
        spread(mixer, output, channels);
    }
}

/// Stereo goes to a device's first two channels, or as its mean to the only one.
fn spread<T: SizedSample + FromSample<f32>>(mixer: &mut Mixer, output: &mut [T], channels: usize) {
    let sample = |value: f32| T::from_sample(value.min(HIGHEST));
    let mut frames = output.chunks_exact_mut(channels);
    render_in_parts(mixer, frames.len(), |part| {
        for (&[left, right], frame) in part.iter().zip(&mut frames) {
            match frame {
                [first, second, ..] => (*first, *second) = (sample(left), sample(right)),
                only => only.fill(sample((left + right) / 2.0)),
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use cpal::{I24, Sample};

    use crate::{Audio, AudioConfig, Sound};

    #[test]
    fn full_scale_fits_24_bits() -> engine_core::Result {
        // Converted to another rate, a square wave overshoots the limiter's ceiling.
        let square: Vec<f32> = (0..4000).map(|frame| [1.0, -1.0][frame / 100 % 2]).collect();
        let (mut audio, mut mixer) = Audio::new(&AudioConfig::default())?;
        mixer.set_rate(44_100)?;
        audio.play(&Sound::from_samples(48_000, 1, &square)?);
        audio.update();
        let mut output = [I24::EQUILIBRIUM; 4000];
        super::spread(&mut mixer, &mut output, 2);
        let values = output.map(I24::inner).into_iter();
        assert_eq!((values.clone().min(), values.max()), (Some(-1 << 23), Some((1 << 23) - 1)));
        Ok(())
    }
}
