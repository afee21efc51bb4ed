//! The parts of the Vorbis headers that lewton would take unchecked, and then allocate or hang on.

use std::ops::Range;

use super::{Fault, le};

/// Encoders stay far below this many values in all their codebooks together.
const MAX_CODEBOOK_VALUES: u64 = 1 << 22;

/// The loop of the tags `LOOPSTART` and `LOOPLENGTH` or `LOOPEND`, in frames or as a time.
pub(super) fn loop_points(packet: &[u8], rate: u32) -> Result<Option<Range<u64>>, Fault> {
    let comments = comments(packet).ok_or_else(|| Fault::damaged("its tags are corrupt"))?;
    let tag = |wanted: &str| {
        comments.iter().find_map(|comment| {
            let (key, value) = str::from_utf8(comment).ok()?.split_once('=')?;
            let is_wanted = key.replace(['_', '-', ' '], "").eq_ignore_ascii_case(wanted);
            is_wanted.then(|| frames(value.trim(), rate))?
        })
    };
    let start = tag("loopstart");
    let length = tag("looplength").filter(|&length| length > 0);
    let end = length.map(|length| start.unwrap_or(0).saturating_add(length)).or(tag("loopend"));
    Ok(start.or(end).map(|_| start.unwrap_or(0)..end.unwrap_or(u64::MAX)))
}

/// `44100` is a frame; `1.5` and `0:01.5` are times.
fn frames(value: &str, rate: u32) -> Option<u64> {
    if !value.contains([':', '.']) {
        return value.parse().ok();
    }
    let add_part = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
    Some((value.split(':').try_fold(0.0, add_part)? * f64::from(rate)).round() as u64)
}

fn comments(packet: &[u8]) -> Option<Vec<&[u8]>> {
    fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let length = le::<4>(rest, 0)? as usize;
        rest.split_off(..4)?;
        rest.split_off(..length)
    }
    let mut rest = packet.strip_prefix(b"\x03vorbis")?;
    let _vendor = text(&mut rest)?;
    let count = le::<4>(rest.split_off(..4)?, 0)?;
    (0..count).map(|_| text(&mut rest)).collect()
}

/// Walks the setup header as far as its floors (Vorbis I, 4.2.4); `None` if it is corrupt or huge.
pub(super) fn check_setup(packet: &[u8]) -> Option<()> {
    let bits = &mut Bits { bytes: packet.strip_prefix(b"\x05vorbis")?, at: 0 };
    check_codebooks(bits)?;
    let transforms = bits.read(6)? + 1;
    bits.at += 16 * transforms as usize;
    (0..=bits.read(6)?).try_for_each(|_| match bits.read(16)? {
        0 => check_floor_0(bits),
        _ => skip_floor_1(bits),
    })
}

/// With a rate or a map size of zero, lewton's curve is not a number and its loop never ends.
fn check_floor_0(bits: &mut Bits) -> Option<()> {
    let (_order, rate, map_size) = (bits.read(8)?, bits.read(16)?, bits.read(16)?);
    bits.at += 14;
    let books = bits.read(4)? + 1;
    bits.at += 8 * books as usize;
    (rate > 0 && map_size > 0).then_some(())
}

fn skip_floor_1(bits: &mut Bits) -> Option<()> {
    let partitions: Vec<u64> = (0..bits.read(5)?).map(|_| bits.read(4)).collect::<Option<_>>()?;
    let mut dimensions = Vec::new();
    for _ in 0..partitions.iter().max().map_or(0, |class| class + 1) {
        dimensions.push(bits.read(3)? + 1);
        let subclasses = bits.read(2)?;
        bits.at += 8 * (usize::from(subclasses > 0) + (1 << subclasses));
    }
    bits.at += 2;
    let points: u64 = partitions.iter().map(|&class| dimensions[class as usize]).sum();
    let width = bits.read(4)?;
    bits.at += (points * width) as usize;
    Some(())
}

fn check_codebooks(bits: &mut Bits) -> Option<()> {
    let mut budget = MAX_CODEBOOK_VALUES;
    for _ in 0..=bits.read(8)? {
        let (sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
        if sync != 0x56_4342 || dimensions == 0 {
            return None;
        }
        budget = budget.checked_sub(entries * dimensions)?;
        skip_lengths(bits, entries)?;
        let values = match bits.read(4)? {
            0 => continue,
            1 => (1..=entries)
                .take_while(|root| root.saturating_pow(dimensions as u32) <= entries)
                .count() as u64,
            2 => entries * dimensions,
            _ => return None,
        };
        bits.at += 64;
        let width = bits.read(4)? + 1;
        bits.at += 1 + (values * width) as usize;
    }
    Some(())
}

fn skip_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        bits.read(5)?;
        let mut left = entries;
        while left > 0 {
            left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
        }
    } else {
        let is_sparse = bits.read(1)? == 1;
        for _ in 0..entries {
            if !is_sparse || bits.read(1)? == 1 {
                bits.at += 5;
            }
        }
    }
    Some(())
}

/// Reads from the lowest bit of each byte.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn read(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |value, place| {
            let bit = self.bytes.get(self.at / 8)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(value | u64::from(bit) << place)
        })
    }
}
