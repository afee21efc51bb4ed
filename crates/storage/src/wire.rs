//! The fields that storage's files are made of. Numbers are little-endian.

use uuid::Uuid;

use crate::path::StoragePath;

/// Takes fields off the front of some bytes; `None` when they run out.
pub(crate) struct Fields<'a>(pub(crate) &'a [u8]);

impl<'a> Fields<'a> {
    pub(crate) fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub(crate) fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub(crate) fn uuid(&mut self) -> Option<Uuid> {
        self.array().map(Uuid::from_bytes)
    }

    pub(crate) fn path(&mut self) -> Option<StoragePath> {
        let segments = (0..self.u16()?).map(|_| {
            let length = self.u16()?;
            Some(str::from_utf8(self.take(length.into())?).ok()?.to_owned())
        });
        segments.collect::<Option<Vec<String>>>().map(StoragePath::from)
    }
}

pub(crate) fn put_path(bytes: &mut Vec<u8>, path: &StoragePath) {
    bytes.extend((path.segments().len() as u16).to_le_bytes());
    for segment in path.segments() {
        bytes.extend((segment.len() as u16).to_le_bytes());
        bytes.extend(segment.as_bytes());
    }
}

/// Appends the checksum of everything from `start` on.
pub(crate) fn seal(bytes: &mut Vec<u8>, start: usize) {
    let checksum = crc32fast::hash(&bytes[start..]);
    bytes.extend(checksum.to_le_bytes());
}

/// The bytes before the checksum, if it is theirs.
pub(crate) fn unseal(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some(content)
}
