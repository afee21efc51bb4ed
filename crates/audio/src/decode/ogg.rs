//! The Ogg container (RFC 3533), read whole so that damage shows at load and not in mid-play.
//!
//! ```text
//! 0       4        5      6        14      18        22   26        27
//! "OggS"  version  flags  granule  serial  sequence  CRC  segments  their lengths, the body
//! ```

use std::ops::Range;

use super::{Fault, le};

const FIRST: u8 = 2;
const LAST: u8 = 4;

/// The packets of the file's Vorbis stream.
#[derive(Default)]
pub(super) struct Packets {
    data: Vec<u8>,
    ranges: Vec<Range<usize>>,
    /// For each page on which a packet ends: that packet's index, and the page's granule.
    pub granules: Vec<(usize, i64)>,
}

impl Packets {
    pub(super) fn len(&self) -> usize {
        self.ranges.len()
    }

    pub(super) fn get(&self, index: usize) -> &[u8] {
        self.ranges.get(index).map_or(&[], |range| &self.data[range.clone()])
    }

    fn append(&mut self, page: &Page) {
        let (before, mut end) = (self.ranges.len(), self.data.len());
        self.data.extend_from_slice(page.body);
        for &length in page.segments {
            end += usize::from(length);
            if length < 255 {
                self.ranges.push(self.ranges.last().map_or(0, |last| last.end)..end);
            }
        }
        if self.ranges.len() > before {
            self.granules.push((self.ranges.len() - 1, page.granule));
        }
    }
}

struct Page<'a> {
    flags: u8,
    granule: i64,
    serial: u64,
    sequence: u64,
    checksum: u64,
    segments: &'a [u8],
    body: &'a [u8],
    whole: &'a [u8],
}

impl<'a> Page<'a> {
    fn split(bytes: &'a [u8]) -> Option<Self> {
        let header = 27 + usize::from(*bytes.get(26)?);
        let segments = bytes.get(27..header)?;
        let whole =
            bytes.get(..header + segments.iter().map(|&n| usize::from(n)).sum::<usize>())?;
        Some(Self {
            flags: bytes[5],
            granule: le::<8>(bytes, 6)? as i64,
            serial: le::<4>(bytes, 14)?,
            sequence: le::<4>(bytes, 18)?,
            checksum: le::<4>(bytes, 22)?,
            segments,
            body: &whole[header..],
            whole,
        })
    }

    fn is_intact(&self) -> bool {
        let parts = [&self.whole[..22], &[0; 4], &self.whole[26..]];
        self.whole.starts_with(b"OggS")
            && u64::from(parts.into_iter().fold(0, crc)) == self.checksum
    }
}

pub(super) fn vorbis_packets(bytes: &[u8]) -> Result<Packets, Fault> {
    let mut packets = Packets { data: Vec::with_capacity(bytes.len()), ..Packets::default() };
    let mut expected: Option<(u64, u64)> = None;
    let mut other_codec = None;
    let mut at = 0;
    loop {
        let Some(page) = Page::split(&bytes[at..]) else {
            let cut = || Fault::Damaged(format!("the file is cut short at byte {}", bytes.len()));
            return Err(other_codec.filter(|_| expected.is_none()).unwrap_or_else(cut));
        };
        if !page.is_intact() {
            return Err(Fault::Damaged(format!("the Ogg page at byte {at} fails its checksum")));
        }
        if expected.is_none() {
            if page.body.starts_with(b"\x01vorbis") {
                expected = Some((page.serial, page.sequence));
            } else if page.flags & FIRST != 0 {
                other_codec = Some(foreign(page.body));
            } else {
                return Err(other_codec.unwrap_or_else(|| Fault::damaged("its start is missing")));
            }
        }
        if let Some((serial, sequence)) = &mut expected
            && *serial == page.serial
        {
            if *sequence != page.sequence {
                return Err(Fault::Damaged(format!("an Ogg page is missing at byte {at}")));
            }
            *sequence += 1;
            packets.append(&page);
            if page.flags & LAST != 0 {
                return refuse_chain(&bytes[at + page.whole.len()..]).map(|()| packets);
            }
        }
        at += page.whole.len();
    }
}

/// A following stream may change rate and channels, and dropping it would lose sound.
fn refuse_chain(rest: &[u8]) -> Result<(), Fault> {
    match Page::split(rest) {
        Some(page) if page.is_intact() && page.flags & FIRST != 0 => Err(Fault::Unsupported(
            "this is a chain of several Ogg streams, and a file must hold one".into(),
        )),
        _ => Ok(()),
    }
}

fn foreign(first_packet: &[u8]) -> Fault {
    let known: [(&[u8], &str); 4] = [
        (b"OpusHead", "Opus"),
        (b"\x7fFLAC", "FLAC"),
        (b"Speex", "Speex"),
        (b"\x80theora", "Theora video"),
    ];
    let codec = known.iter().find(|(magic, _)| first_packet.starts_with(magic));
    let codec = codec.map_or("an unknown codec", |(_, name)| name);
    Fault::Unsupported(format!("this Ogg file holds {codec}, not Vorbis"))
}

fn crc(start: u32, bytes: &[u8]) -> u32 {
    static TABLE: [u32; 256] = {
        let mut table = [0; 256];
        let mut index = 0;
        while index < 256 {
            let (mut value, mut bit) = ((index as u32) << 24, 0);
            while bit < 8 {
                value = (value << 1) ^ ((value >> 31) * 0x04c1_1db7);
                bit += 1;
            }
            table[index] = value;
            index += 1;
        }
        table
    };
    bytes.iter().fold(start, |crc, &byte| (crc << 8) ^ TABLE[usize::from((crc >> 24) as u8 ^ byte)])
}
