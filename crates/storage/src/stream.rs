//! Objects that are too large to hold in memory.

use std::io::{self, Read, Write};

use uuid::Uuid;

use crate::compression;
use crate::disk::{Access, DiskFile};
use crate::entry::StorageEntry;
use crate::error::Result;
use crate::object::{self, Summary};
use crate::path::{StorageKey, StoragePath};
use crate::storage::Storage;
use crate::store::{Content, Name, Operation, at};

/// Enough to keep several threads packing.
const BUFFER: usize = 4 << 20;

impl Storage {
    /// Starts to write an object piece by piece. Nothing changes until [`ObjectWriter::finish`].
    pub fn writer(&self, path: impl Into<StoragePath>) -> Result<ObjectWriter> {
        let path = path.into();
        path.check()?;
        let token = self.folder.random_id()?;
        // The file's lock keeps recovery in other processes from taking it for a leftover.
        let file = self.with(|store| {
            let mut file = store.folder.open(Name::Staged(token), Access::Create)?;
            at(&store.folder.location(Name::Staged(token)), file.lock()).map(|()| file)
        })?;
        let summary = Summary::new(1);
        let body_start = object::header(&path, &summary).len() as u64;
        let (storage, file, buffer) = (self.clone(), Some(file), Vec::new());
        Ok(ObjectWriter { storage, path, token, file, body_start, summary, buffer })
    }

    /// Opens an object to read it piece by piece. All of it is checked first.
    pub fn reader(&self, key: impl Into<StorageKey>) -> Result<Option<ObjectReader>> {
        let opened = self.with(|store| store.open(&key.into(), Name::Current))?;
        let Some((entry, file)) = opened else { return Ok(None) };
        let content = at(&self.folder.location(Name::Current(entry.id)), file.into_content())?;
        Ok(Some(ObjectReader { entry, content: Box::new(content) }))
    }
}

/// Writes one large object. Dropped without [`finish`](Self::finish), it changes nothing.
#[must_use = "nothing is saved until `finish` is called"]
pub struct ObjectWriter {
    storage: Storage,
    path: StoragePath,
    token: Uuid,
    file: Option<Box<dyn DiskFile>>,
    body_start: u64,
    summary: Summary,
    buffer: Vec<u8>,
}

engine_core::opaque_debug!(ObjectWriter);

impl ObjectWriter {
    /// Makes what was written the object, durably.
    pub fn finish(mut self) -> Result<Uuid> {
        let storage = self.storage.clone();
        at(&storage.folder.location(Name::Staged(self.token)), self.complete())?;
        let put = Operation::Put {
            path: self.path.clone(),
            summary: self.summary,
            content: Content::Staged(self.token),
            keep_version: false,
        };
        storage.with(|store| store.commit(vec![put]).map(Option::unwrap_or_default))
    }

    fn complete(&mut self) -> io::Result<()> {
        self.flush()?;
        self.summary.saved_at = Summary::new(1).saved_at;
        let file = self.file.as_mut().ok_or_else(broken)?;
        file.write_at(0, &object::header(&self.path, &self.summary))?;
        file.sync()
    }
}

fn broken() -> io::Error {
    io::Error::other("an earlier write to this object failed")
}

impl Write for ObjectWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() == BUFFER || self.file.is_none() {
            self.flush()?;
        }
        let count = bytes.len().min(BUFFER - self.buffer.len());
        self.buffer.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        // The file is not put back after an error, so that an object with a gap cannot be finished.
        let mut file = self.file.take().ok_or_else(broken)?;
        let frames = compression::pack(&self.buffer)?;
        file.write_at(self.body_start + self.summary.body_size, &frames.concat())?;
        self.summary.append(self.buffer.len(), &frames);
        self.buffer.clear();
        self.file = Some(file);
        Ok(())
    }
}

impl Drop for ObjectWriter {
    fn drop(&mut self) {
        self.file = None;
        let _ = self.storage.folder.remove(Name::Staged(self.token));
    }
}

/// Reads one object as it was when it was opened, whatever is saved meanwhile.
pub struct ObjectReader {
    entry: StorageEntry,
    content: Box<dyn Read + Send>,
}

engine_core::opaque_debug!(ObjectReader);

impl ObjectReader {
    /// The object's UUID, path, size and time.
    pub fn entry(&self) -> &StorageEntry {
        &self.entry
    }
}

impl Read for ObjectReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.read(buffer)
    }
}
