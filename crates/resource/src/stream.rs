//! A seekable view of one resource.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

/// An open resource that can be read piece by piece, on any thread. It is buffered.
#[derive(Debug)]
pub struct Stream {
    content: Content,
    len: u64,
}

#[derive(Debug)]
enum Content {
    /// A whole file, or the range of an archive that holds an uncompressed entry.
    Range {
        file: BufReader<File>,
        start: u64,
        position: u64,
    },
    Memory(Cursor<Vec<u8>>),
}

impl Stream {
    pub(crate) fn range(mut file: File, start: u64, len: u64) -> io::Result<Self> {
        file.seek(SeekFrom::Start(start))?;
        Ok(Self { content: Content::Range { file: BufReader::new(file), start, position: 0 }, len })
    }

    /// The size in bytes.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether the resource has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl From<Vec<u8>> for Stream {
    fn from(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len() as u64, content: Content::Memory(Cursor::new(bytes)) }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.content {
            Content::Memory(cursor) => cursor.read(buffer),
            Content::Range { file, position, .. } => {
                let count = file.take(self.len.saturating_sub(*position)).read(buffer)?;
                *position += count as u64;
                Ok(count)
            }
        }
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.content {
            Content::Memory(cursor) => cursor.seek(to),
            Content::Range { file, start, position } => {
                let target = match to {
                    SeekFrom::Start(offset) => Some(offset),
                    SeekFrom::End(offset) => self.len.checked_add_signed(offset),
                    SeekFrom::Current(offset) => position.checked_add_signed(offset),
                }
                .ok_or(io::ErrorKind::InvalidInput)?;
                if target != *position {
                    file.seek(SeekFrom::Start(*start + target.min(self.len)))?;
                    *position = target;
                }
                Ok(target)
            }
        }
    }
}
