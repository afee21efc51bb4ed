//! Sound files, checked as a whole and then decoded from any frame.

mod downmix;
mod ogg;
mod vorbis;
mod vorbis_headers;
mod wav;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub(crate) use downmix::Downmix;

use crate::AudioError;

/// The sample rates of files and devices.
pub(crate) const RATES: RangeInclusive<u32> = 100..=768_000;
/// Positions are 32.32 fixed point at the mix rate, which gives a day.
const MAX_HOURS: u64 = 6;

/// An error that does not know its file yet.
enum Fault {
    Unsupported(String),
    Damaged(String),
}

impl Fault {
    fn damaged(what: impl Into<String>) -> Self {
        Self::Damaged(what.into())
    }

    fn in_file(self, file: &str) -> AudioError {
        let file = file.to_owned();
        match self {
            Self::Unsupported(reason) => AudioError::Unsupported { file, reason },
            Self::Damaged(reason) => AudioError::Damaged { file, reason },
        }
    }
}

/// What a file's headers say, in its own frames.
#[derive(Clone)]
pub(crate) struct Format {
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
    pub loop_points: Option<Range<u64>>,
}

impl Format {
    /// The loop points if they lie in the sound, and else the whole of it.
    pub(crate) fn loop_range(&self) -> Range<u64> {
        let points = self.loop_points.as_ref().map(|range| range.start..range.end.min(self.frames));
        points.filter(|range| !range.is_empty()).unwrap_or(0..self.frames)
    }
}

enum Codec {
    Vorbis(Box<vorbis::Vorbis>),
    Wav(wav::Wav),
}

/// A sound file in memory, still compressed.
pub(crate) struct Encoded {
    pub name: String,
    pub format: Format,
    codec: Codec,
}

impl Encoded {
    pub(crate) fn parse(bytes: &[u8], name: &str) -> Result<Arc<Self>, AudioError> {
        let (format, codec) = parse(bytes).map_err(|fault| fault.in_file(name))?;
        Ok(Arc::new(Self { name: name.to_owned(), format, codec }))
    }

    pub(crate) fn downmix(&self) -> Downmix {
        match &self.codec {
            Codec::Vorbis(_) => Downmix::vorbis(self.format.channels),
            Codec::Wav(wav) => Downmix::wav(self.format.channels, wav.speakers),
        }
    }
}

fn parse(bytes: &[u8]) -> Result<(Format, Codec), Fault> {
    let (format, codec) = match without_id3(bytes) {
        bytes @ [b'O', b'g', b'g', b'S', ..] => {
            vorbis::parse(bytes).map(|(format, file)| (format, Codec::Vorbis(Box::new(file))))?
        }
        bytes @ [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => {
            wav::parse(bytes).map(|(format, file)| (format, Codec::Wav(file)))?
        }
        [] => return Err(Fault::damaged("the file is empty")),
        other => return Err(foreign(other)),
    };
    if !RATES.contains(&format.rate) {
        let (min, max) = RATES.into_inner();
        let what = format!("its rate is {} Hz, outside {min} to {max} Hz", format.rate);
        return Err(Fault::Unsupported(what));
    }
    if format.frames > u64::from(format.rate) * MAX_HOURS * 3600 {
        return Err(Fault::Unsupported(format!("it lasts more than {MAX_HOURS} hours")));
    }
    Ok((format, codec))
}

/// Tag editors put an ID3 block in front of any kind of file.
fn without_id3(bytes: &[u8]) -> &[u8] {
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = bytes else { return bytes };
    let size = [a, b, c, d].iter().fold(0, |size, &&byte| size << 7 | usize::from(byte & 0x7f));
    rest.get(size..)
        .filter(|rest| rest.starts_with(b"OggS") || rest.starts_with(b"RIFF"))
        .unwrap_or(bytes)
}

fn foreign(bytes: &[u8]) -> Fault {
    let kind = match bytes {
        [b'I', b'D', b'3', ..] | [0xff, 0xe2..=0xfb, ..] => "MP3",
        [b'f', b'L', b'a', b'C', ..] => "FLAC",
        [b'F', b'O', b'R', b'M', ..] => "AIFF",
        [b'M', b'T', b'h', b'd', ..] => "MIDI",
        [b'R', b'F', b'6', b'4', ..] => "RF64",
        [b'R', b'I', b'F', b'X', ..] => "big-endian WAV",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "MP4 (AAC)",
        _ if bytes.starts_with(b"version https://git-lfs") => {
            return Fault::damaged("this is a Git LFS pointer, whose content `git lfs pull` gets");
        }
        _ => return Fault::Unsupported("this is neither an Ogg nor a WAV file".into()),
    };
    Fault::Unsupported(format!("this file is {kind}"))
}

/// A little-endian number at `at`.
fn le<const N: usize>(bytes: &[u8], at: usize) -> Option<u64> {
    let field = bytes.get(at..at.checked_add(N)?)?;
    Some(field.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// One NaN or infinity would stay in a filter for ever.
pub(crate) fn tamed(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-8.0, 8.0) } else { 0.0 }
}

/// A reading position in a file.
pub(crate) struct Decoder {
    pub file: Arc<Encoded>,
    /// The frame that the next read starts at. Any value is exact.
    pub frame: u64,
    vorbis: vorbis::State,
}

impl Decoder {
    pub(crate) fn new(file: Arc<Encoded>) -> Self {
        Self { file, frame: 0, vorbis: vorbis::State::default() }
    }

    /// The next few frames before `end`, one list for each channel, or `None` at the end.
    pub(crate) fn read(&mut self, end: u64) -> Result<Option<Vec<Vec<f32>>>, AudioError> {
        let Encoded { name, format, codec } = &*self.file;
        let wanted = end.min(format.frames).saturating_sub(self.frame).min(8192) as usize;
        if wanted == 0 {
            return Ok(None);
        }
        let mut channels = match codec {
            Codec::Vorbis(file) => file.read(&mut self.vorbis, self.frame, wanted),
            Codec::Wav(file) => Ok(file.read(self.frame as usize, wanted)),
        }
        .map_err(|fault| fault.in_file(name))?;
        channels.iter_mut().flatten().for_each(|sample| *sample = tamed(*sample));
        self.frame += channels[0].len() as u64;
        Ok(Some(channels))
    }
}
