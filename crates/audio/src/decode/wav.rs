//! WAV: a RIFF list of chunks, of which `fmt `, `data` and `smpl` (the loop) matter.

use std::ops::Range;

use super::{Fault, Format, le};

const PCM: u64 = 1;
const FLOAT: u64 = 3;
const EXTENSIBLE: u64 = 0xfffe;
/// A program that writes to a pipe cannot go back, and leaves a length of about 2 or 4 GB.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

pub(super) struct Wav {
    data: Vec<u8>,
    channels: usize,
    sample_bytes: usize,
    to_float: fn(&[u8]) -> f32,
    pub speakers: u32,
}

pub(super) fn parse(bytes: &[u8]) -> Result<(Format, Wav), Fault> {
    let (mut header, mut data, mut loop_points) = (None, None, None);
    let mut at = 12;
    while let Some(length) = le::<4>(bytes, at + 4) {
        let (id, rest, length) = (&bytes[at..at + 4], &bytes[at + 8..], length as usize);
        let body = rest.get(..length);
        match id {
            b"fmt " => header = header.or(body),
            b"smpl" => loop_points = body.and_then(first_loop),
            b"data" if data.is_none() => {
                data = body.or((length >= UNKNOWN_LENGTH).then_some(rest));
                if data.is_none() {
                    let what = format!("the file is cut short: {} of {length} bytes", rest.len());
                    return Err(Fault::Damaged(what));
                }
            }
            _ => {}
        }
        if body.is_none() {
            break;
        }
        // An odd chunk is followed by a zero, which some writers forget.
        at += 8 + length + usize::from(length % 2 == 1 && rest.get(length) == Some(&0));
    }
    let missing = |chunk| Fault::Damaged(format!("the file is cut short or has no {chunk} chunk"));
    let header = header.filter(|header| header.len() >= 16).ok_or_else(|| missing("`fmt`"))?;
    let wav = Wav::new(header, data.ok_or_else(|| missing("`data`"))?)?;
    let rate = le::<4>(header, 4).unwrap_or(0) as u32;
    let frames = (wav.data.len() / (wav.channels * wav.sample_bytes)) as u64;
    Ok((Format { rate, channels: wav.channels, frames, loop_points }, wav))
}

/// The chunk's end is the last frame that plays.
fn first_loop(chunk: &[u8]) -> Option<Range<u64>> {
    (le::<4>(chunk, 28)? > 0).then_some(le::<4>(chunk, 44)?..le::<4>(chunk, 48)? + 1)
}

impl Wav {
    fn new(header: &[u8], data: &[u8]) -> Result<Self, Fault> {
        let field = |at| le::<2>(header, at).unwrap_or(0);
        let (channels, frame_bytes, bits) = (field(2) as usize, field(12) as usize, field(14));
        let (encoding, speakers) = match field(0) {
            EXTENSIBLE => (field(24), le::<4>(header, 20).unwrap_or(0) as u32),
            encoding => (encoding, 0),
        };
        let sample_bytes = bits.div_ceil(8) as usize;
        let to_float: fn(&[u8]) -> f32 = match (encoding, sample_bytes) {
            (PCM, 1) => |bytes| (f32::from(bytes[0]) - 128.0) / 128.0,
            (PCM, 2..=4) => |bytes| {
                let top_aligned =
                    bytes.iter().fold(0, |sum, &byte| sum >> 8 | u32::from(byte) << 24);
                top_aligned as i32 as f32 / 2_147_483_648.0
            },
            (FLOAT, 4) => |bytes| bytes.try_into().map_or(0.0, f32::from_le_bytes),
            (FLOAT, 8) => |bytes| bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32,
            _ => return Err(unsupported(encoding, bits)),
        };
        if channels == 0 || frame_bytes != channels * sample_bytes {
            return Err(Fault::Damaged(format!(
                "its `fmt` chunk puts {channels} channels of {bits} bits in {frame_bytes} bytes"
            )));
        }
        Ok(Self { data: data.to_vec(), channels, sample_bytes, to_float, speakers })
    }

    pub(super) fn read(&self, frame: usize, count: usize) -> Vec<Vec<f32>> {
        let frame_bytes = self.channels * self.sample_bytes;
        let frames =
            self.data[frame * frame_bytes..][..count * frame_bytes].chunks_exact(frame_bytes);
        let channel = |index: usize| {
            let place = index * self.sample_bytes..(index + 1) * self.sample_bytes;
            frames.clone().map(|frame| (self.to_float)(&frame[place.clone()])).collect()
        };
        (0..self.channels).map(channel).collect()
    }
}

fn unsupported(encoding: u64, bits: u64) -> Fault {
    let name = match encoding {
        PCM | FLOAT => format!("{bits}-bit samples"),
        2 | 0x11 => "ADPCM".into(),
        6 => "A-law".into(),
        7 => "mu-law".into(),
        0x55 => "MP3".into(),
        other => format!("the encoding {other:#06x}"),
    };
    Fault::Unsupported(format!("this WAV file holds {name}"))
}
