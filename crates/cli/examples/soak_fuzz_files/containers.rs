//! Damage that gets past checksums and compression: a file is opened, damaged and sealed again.

use std::io::{Read, Write};
use std::ops::Range;

use engine::core::Rng;
use engine::core::codec::{Limits, compress, decompress, from_base64, sha256_hex, to_base64};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::damage::{self, below};

pub(crate) fn damage(bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let inside = match &bytes[..] {
        _ if rng.chance(0.1) => None,
        [0x89, b'P', b'N', b'G', ..] => png(&bytes, rng),
        [b'O', b'g', b'g', b'S', ..] => ogg(&bytes, rng),
        [0x5e, 0x2a, 0x4d, 0x18, ..] => save(&bytes, rng),
        [b'S', b'I', b'D', b'X', ..] => index(&bytes, rng),
        [b'S', b'C', b'M', b'T', ..] if bytes.len() > 4 => {
            Some(sealed(damage::of_bytes(bytes[..bytes.len() - 4].to_vec(), rng)))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] => packed(&bytes, rng),
        _ if bytes.starts_with(b"ENGINEREPLAY") => replay(&bytes, rng),
        _ if bytes.starts_with(b"# digest") => digested(&bytes, rng),
        _ if rng.chance(0.3) => base64(&bytes, rng),
        _ => None,
    };
    inside.unwrap_or_else(|| damage::any(bytes, rng))
}

fn word(bytes: &[u8], at: usize) -> Option<[u8; 4]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn little(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(word(bytes, at)?) as usize)
}

pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Picks one of the records that follow `start`, an early one more often, and rewrites it.
fn one_record(
    bytes: &[u8],
    (start, length): (usize, impl Fn(&[u8]) -> Option<usize>),
    rng: &mut Rng,
    rewrite: impl FnOnce(&[u8], &mut Rng) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    let at = |start: usize| {
        Some(start..start + length(bytes.get(start..)?)?).filter(|it| it.end <= bytes.len())
    };
    let records: Vec<Range<usize>> = std::iter::successors(at(start), |it| at(it.end)).collect();
    let reach = if rng.chance(0.5) { records.len().min(3) } else { records.len() };
    let record = records.get(below(rng, reach))?.clone();
    let new = match below(rng, 20) {
        0 => Vec::new(),
        1 => bytes[record.clone()].repeat(2),
        _ => rewrite(&bytes[record.clone()], rng)?,
    };
    Some([&bytes[..record.start], &new, &bytes[record.end..]].concat())
}

fn png(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let length = |chunk: &[u8]| Some(u32::from_be_bytes(word(chunk, 0)?) as usize + 12);
    one_record(bytes, (8, length), rng, |chunk, rng| {
        let content = chunk[8..chunk.len() - 4].to_vec();
        let content = packed(&content, rng).unwrap_or_else(|| damage::of_bytes(content, rng));
        let body = [&chunk[4..8], &content].concat();
        let (length, crc) = (content.len() as u32, crc32fast::hash(&body));
        Some([&length.to_be_bytes()[..], &body, &crc.to_be_bytes()].concat())
    })
}

fn ogg(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let length = |page: &[u8]| {
        let segments = page.get(27..27 + usize::from(*page.get(26)?))?;
        Some(27 + segments.len() + segments.iter().map(|it| usize::from(*it)).sum::<usize>())
    };
    one_record(bytes, (0, length), rng, |page, rng| {
        // The flags and the granule, or the packets.
        let part = if rng.chance(0.2) { 5..14 } else { 27 + usize::from(page[26])..page.len() };
        let (mut page, mut new) =
            (page.to_vec(), damage::of_bytes(page[part.clone()].to_vec(), rng));
        new.resize(part.len(), 0);
        page[part].copy_from_slice(&new);
        page[22..26].fill(0);
        let shift = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
        let crc = page.iter().fold(0, |crc, byte| (0..8).fold(crc ^ u32::from(*byte) << 24, shift));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
        Some(page)
    })
}

fn replay(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    one_record(bytes, (16, |frame: &[u8]| Some(little(frame, 0)? + 12)), rng, |frame, rng| {
        let record = damage::of_bytes(frame[8..frame.len() - 4].to_vec(), rng);
        Some([sealed((record.len() as u32).to_le_bytes().to_vec()), sealed(record)].concat())
    })
}

fn index(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    one_record(bytes, (24, |record: &[u8]| Some(little(record, 0)? + 4)), rng, |record, rng| {
        let body = damage::of_bytes(record.get(4..record.len() - 4)?.to_vec(), rng);
        Some(sealed([&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()))
    })
}

/// An object's header ends with the content's size, the body's size and CRC, and its own CRC.
fn save(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (header, body) = bytes.split_at_checked(little(bytes, 4)? + 8)?;
    let (mut fields, mut body) =
        (header.get(8..header.len().checked_sub(4)?)?.to_vec(), body.to_vec());
    if rng.chance(0.5) {
        fields = damage::of_bytes(fields, rng);
    } else {
        let unpacked = |body: &[u8]| decompress(body, "", &Limits::default()).ok();
        body = if rng.chance(0.7) { packed(&body, rng)? } else { damage::of_bytes(body, rng) };
        fields.truncate(fields.len().checked_sub(20)?);
        let sizes = [unpacked(&body).map_or(9, |content| content.len()), body.len()];
        fields.extend(sizes.iter().flat_map(|size| (*size as u64).to_le_bytes()));
        fields.extend(crc32fast::hash(&body).to_le_bytes());
    }
    let header = sealed([&bytes[..4], &(fields.len() as u32 + 4).to_le_bytes(), &fields].concat());
    Some([header, body].concat())
}

/// zstd or zlib.
fn packed(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    if let Ok(content) = decompress(bytes, "", &Limits::default()) {
        return compress(&damage(content, rng)).ok();
    }
    let (mut content, mut encoder) =
        (Vec::new(), ZlibEncoder::new(Vec::new(), Compression::fast()));
    ZlibDecoder::new(bytes).read_to_end(&mut content).ok()?;
    encoder.write_all(&damage::of_bytes(content, rng)).ok()?;
    encoder.finish().ok()
}

fn digested(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let body = damage::any(str::from_utf8(bytes).ok()?.split_once('\n')?.1.into(), rng);
    Some([format!("# digest v1 sha256 {}\n", sha256_hex(&body)).into_bytes(), body].concat())
}

/// A long run of Base64 anywhere in a text, such as a map's layer.
fn base64(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok()?;
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    let run = *rng.pick(&runs.filter(|run| run.len() > 40).collect::<Vec<_>>())?;
    let new = to_base64(&damage(from_base64(run.as_bytes(), "").ok()?, rng));
    Some(text.replacen(run, &new, 1).into_bytes())
}
