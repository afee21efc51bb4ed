//! An object's file: a header in a skippable zstd frame, then the content in ordinary ones.
//!
//! ```text
//! 5E 2A 4D 18 | length of the rest of the header: u32 | "SAVE" | format: u32 | path
//! | data version: u32 | saved at: u64 | content size: u64 | body size: u64 | body CRC: u32
//! | header CRC: u32 | body
//! ```

use std::io::{self, BufReader, Read};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::disk::{DiskFile, FileInfo, read_range};
use crate::path::StoragePath;
use crate::wire::{Fields, put_path, seal, unseal};

pub(crate) const FORMAT: u32 = 1;
const SKIPPABLE_FRAME: [u8; 4] = [0x5e, 0x2a, 0x4d, 0x18];
const SIGNATURE: [u8; 4] = *b"SAVE";
const MAX_HEADER: usize = 1 << 16;
/// A file up to this size is read whole under the folder's lock, so nobody reads it later, and it
/// can be written over once it is retired.
pub(crate) const SMALL_FILE: u64 = 64 << 10;
const CHUNK: u64 = 256 << 10;

/// What a header says about the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// The game's version of its data.
    pub(crate) version: u32,
    /// Nanoseconds since 1970.
    pub(crate) saved_at: u64,
    pub(crate) size: u64,
    pub(crate) body_size: u64,
    pub(crate) body_crc: u32,
}

impl Summary {
    pub(crate) fn new(version: u32) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self { version, saved_at: now.as_nanos() as u64, ..Self::default() }
    }

    /// Accounts for `size` more bytes of content, packed as `frames`.
    pub(crate) fn append(&mut self, size: usize, frames: &[Vec<u8>]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.body_crc);
        for frame in frames {
            hasher.update(frame);
            self.body_size += frame.len() as u64;
        }
        self.size += size as u64;
        self.body_crc = hasher.finalize();
    }
}

pub(crate) fn header(path: &StoragePath, summary: &Summary) -> Vec<u8> {
    let mut bytes = [SKIPPABLE_FRAME, [0; 4], SIGNATURE, FORMAT.to_le_bytes()].concat();
    put_path(&mut bytes, path);
    bytes.extend(summary.version.to_le_bytes());
    bytes
        .extend([summary.saved_at, summary.size, summary.body_size].map(u64::to_le_bytes).concat());
    bytes.extend(summary.body_crc.to_le_bytes());
    let rest = (bytes.len() - 8 + 4) as u32;
    bytes[4..8].copy_from_slice(&rest.to_le_bytes());
    seal(&mut bytes, 0);
    bytes
}

/// Why a file cannot be read as an object.
pub(crate) enum Flaw {
    Io(io::Error),
    Damaged(&'static str),
    /// Every format starts alike, so the path is known.
    Newer {
        format: u32,
        path: StoragePath,
    },
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// An open object whose header is sound.
pub(crate) struct ObjectFile {
    file: Box<dyn DiskFile>,
    pub(crate) info: FileInfo,
    pub(crate) path: StoragePath,
    pub(crate) summary: Summary,
    body_start: u64,
    /// The whole file if it is small, and else at least the header.
    start: Vec<u8>,
}

impl ObjectFile {
    pub(crate) fn open(mut file: Box<dyn DiskFile>) -> Result<Self, Flaw> {
        const BAD_HEADER: Flaw = Flaw::Damaged("its header is not as it was written");
        let info = file.info()?;
        let wanted = if info.size <= SMALL_FILE { info.size as usize } else { 512 };
        let mut bytes = read_range(&mut *file, 0, wanted)?;
        let length = Fields(bytes.get(4..).unwrap_or_default()).u32().ok_or(BAD_HEADER)?;
        let length = (length as usize).min(MAX_HEADER) + 8;
        if length > bytes.len() {
            bytes = read_range(&mut *file, 0, length)?;
        }
        let mut fields = Fields(bytes.get(..length).and_then(unseal).ok_or(BAD_HEADER)?);
        let (format, path) = read_start(&mut fields).ok_or(BAD_HEADER)?;
        if format > FORMAT {
            return Err(Flaw::Newer { format, path });
        }
        let summary = read_summary(&mut fields).ok_or(BAD_HEADER)?;
        Ok(Self { file, info, path, summary, body_start: length as u64, start: bytes })
    }

    /// Gives the body piece by piece, and fails at the end if it is not as it was written.
    pub(crate) fn read_body(
        &mut self,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), Flaw> {
        if self.body_start.checked_add(self.summary.body_size) != Some(self.info.size) {
            return Err(Flaw::Damaged("its length is not the one written"));
        }
        let mut hasher = crc32fast::Hasher::new();
        let known = &self.start[self.body_start as usize..];
        hasher.update(known);
        take(known)?;
        for offset in (self.start.len() as u64..self.info.size).step_by(CHUNK as usize) {
            let count = CHUNK.min(self.info.size - offset) as usize;
            let piece = read_range(&mut *self.file, offset, count)?;
            hasher.update(&piece);
            take(&piece)?;
        }
        if hasher.finalize() != self.summary.body_crc {
            return Err(Flaw::Damaged("its checksum does not match"));
        }
        Ok(())
    }

    pub(crate) fn checked(mut self) -> Result<Self, Flaw> {
        self.read_body(|_| Ok(()))?;
        Ok(self)
    }

    /// The unpacked content, never more than the header announces.
    pub(crate) fn into_content(self) -> io::Result<impl Read + Send> {
        let offset = self.start.len() as u64;
        let rest = Body { file: self.file, offset }.take(self.info.size.saturating_sub(offset));
        let mut known = io::Cursor::new(self.start);
        known.set_position(self.body_start);
        let body = known.chain(rest);
        let decoder = zstd::Decoder::with_buffer(BufReader::with_capacity(64 << 10, body))?;
        Ok(decoder.take(self.summary.size))
    }
}

fn read_start(fields: &mut Fields) -> Option<(u32, StoragePath)> {
    let (frame, _, signature) = (fields.array()?, fields.u32()?, fields.array()?);
    (frame == SKIPPABLE_FRAME && signature == SIGNATURE).then_some((fields.u32()?, fields.path()?))
}

fn read_summary(fields: &mut Fields) -> Option<Summary> {
    Some(Summary {
        version: fields.u32()?,
        saved_at: fields.u64()?,
        size: fields.u64()?,
        body_size: fields.u64()?,
        body_crc: fields.u32()?,
    })
}

struct Body {
    file: Box<dyn DiskFile>,
    offset: u64,
}

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(self.offset, buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}
