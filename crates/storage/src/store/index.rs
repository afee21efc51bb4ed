//! The index: a cache of the objects' headers, and how processes tell each other of changes.
//!
//! It is a log, so a save appends to it whatever the number of objects.
//!
//! ```text
//! "SIDX" | format: u32 | generation: uuid | records, each: length: u32 | kind: u8 | .. | CRC: u32
//! ```

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;

use uuid::Uuid;

use super::folder::{Folder, at, optional};
use crate::disk::{Access, DiskFile, FileInfo, read_range};
use crate::entry::StorageEntry;
use crate::error::Result;
use crate::path::{StorageKey, StoragePath};
use crate::wire::{Fields, put_path, seal, unseal};

const START: [u8; 8] = *b"SIDX\x01\0\0\0";
const HEADER: u64 = 24;
/// No index of ours is larger; one that is gets rebuilt without being read.
const MAX_SIZE: u64 = 1 << 30;
/// The log is rewritten when it has this many records more than four for each object.
const SLACK: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    pub(crate) entry: StorageEntry,
    /// Of the file that the entry was read from.
    pub(crate) info: FileInfo,
}

pub(crate) enum Record {
    /// A change has begun. With no `End` after it, its process died.
    Begin,
    End,
    Put(Known),
    Remove(Uuid),
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) by_id: HashMap<Uuid, Known>,
    pub(crate) by_path: BTreeMap<StoragePath, Uuid>,
    /// Which file has been read, and how far; `None` if there is no sound one.
    position: Option<(Uuid, u64)>,
    records: usize,
}

fn location(folder: &Folder) -> PathBuf {
    folder.root.join("index")
}

impl Index {
    pub(crate) fn find(&self, key: &StorageKey) -> Option<&Known> {
        match key {
            StorageKey::Id(id) => self.by_id.get(id),
            StorageKey::Path(path) => self.by_id.get(self.by_path.get(path)?),
        }
    }

    /// The objects at and below a path, sorted.
    pub(crate) fn below<'a>(
        &'a self,
        folder: &'a StoragePath,
    ) -> impl Iterator<Item = &'a StorageEntry> {
        let inside = self.by_path.range(folder..).take_while(|(path, _)| path.starts_with(folder));
        inside.filter_map(|(_, id)| Some(&self.by_id.get(id)?.entry))
    }

    pub(crate) fn insert(&mut self, known: Known) {
        self.remove(known.entry.id);
        self.by_path.insert(known.entry.path.clone(), known.entry.id);
        self.by_id.insert(known.entry.id, known);
    }

    fn remove(&mut self, id: Uuid) {
        if let Some(old) = self.by_id.remove(&id)
            && self.by_path.get(&old.entry.path) == Some(&id)
        {
            self.by_path.remove(&old.entry.path);
        }
    }

    fn apply(&mut self, record: Record) {
        self.records += 1;
        match record {
            Record::Put(known) => self.insert(known),
            Record::Remove(id) => self.remove(id),
            Record::Begin | Record::End => {}
        }
    }

    /// Reads what other processes have added. False if the file is missing, damaged or mid-change.
    pub(crate) fn catch_up(&mut self, folder: &Folder) -> bool {
        self.position = self.read_news(folder).ok().flatten();
        self.position.is_some()
    }

    fn read_news(&mut self, folder: &Folder) -> io::Result<Option<(Uuid, u64)>> {
        let mut file = folder.disk.open(&location(folder), Access::Read)?;
        let size = file.info()?.size;
        let header = read_range(&mut *file, 0, HEADER as usize)?;
        let generation = header.strip_prefix(&START).and_then(|rest| Fields(rest).uuid());
        let Some(generation) = generation.filter(|_| size <= MAX_SIZE) else { return Ok(None) };
        let start = match self.position {
            Some((known, offset)) if known == generation => offset,
            _ => {
                *self = Self::default();
                HEADER
            }
        };
        let Some(count) = size.checked_sub(start) else { return Ok(None) };
        let news = read_range(&mut *file, start, count as usize)?;
        let (mut fields, mut complete) = (Fields(&news), start > HEADER);
        while !fields.0.is_empty() {
            let Some(record) = Record::decode(&mut fields) else { return Ok(None) };
            complete = matches!(record, Record::End);
            self.apply(record);
        }
        Ok(complete.then_some((generation, size)))
    }

    /// Tells other processes that a change begins, so that they look for themselves if we die.
    ///
    /// `moved` objects are struck out durably: a move may change neither size nor coarse file time.
    pub(crate) fn begin(&mut self, folder: &Folder, moved: &[Uuid]) -> Result {
        let struck = moved.iter().map(|&id| Record::Remove(id));
        let records: Vec<Record> = [Record::Begin].into_iter().chain(struck).collect();
        let written = self.append(folder, &records).and_then(|mut file| match moved {
            [] => Ok(()),
            _ => file.sync(),
        });
        self.records += records.len();
        if written.is_err() {
            // No index says the same, and needs no room on a full disk.
            self.position = None;
            at(&location(folder), optional(folder.disk.remove(&location(folder))))?;
        }
        if moved.is_empty() { Ok(()) } else { at(&folder.root, folder.disk.sync_dir(&folder.root)) }
    }

    /// Notes a finished change. If the file cannot take it, the next use rebuilds the index.
    pub(crate) fn end(&mut self, folder: &Folder, mut records: Vec<Record>) {
        records.push(Record::End);
        let _ = self.append(folder, &records);
        records.into_iter().for_each(|record| self.apply(record));
        if self.records > 4 * self.by_id.len() + SLACK {
            self.rewrite(folder);
        }
    }

    fn append(&mut self, folder: &Folder, records: &[Record]) -> io::Result<Box<dyn DiskFile>> {
        let (generation, offset) = self.position.take().ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        records.iter().for_each(|record| record.encode(&mut bytes));
        let mut file = folder.disk.open(&location(folder), Access::Write)?;
        file.write_at(offset, &bytes)?;
        self.position = Some((generation, offset + bytes.len() as u64));
        Ok(file)
    }

    /// Replaces the file with what is in memory, if the disk allows.
    pub(crate) fn rewrite(&mut self, folder: &Folder) {
        let Ok(generation) = folder.random_id() else { return };
        let mut bytes = [&START[..], generation.as_bytes()].concat();
        self.by_id.values().for_each(|known| Record::Put(known.clone()).encode(&mut bytes));
        Record::End.encode(&mut bytes);

        let draft = folder.root.join("index.new");
        let written = optional(folder.disk.remove(&draft))
            .and_then(|_| folder.disk.open(&draft, Access::Create)?.write_at(0, &bytes))
            .and_then(|()| folder.disk.rename(&draft, &location(folder)));
        self.records = self.by_id.len();
        self.position = written.ok().map(|()| (generation, bytes.len() as u64));
        if self.position.is_none() {
            // What is there is known to be wrong, and must not be read again.
            let _ = folder.disk.remove(&draft);
            let _ = folder.disk.remove(&location(folder));
        }
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.position.is_some()
    }

    /// Takes out all entries, for a scan to put back those that still hold.
    pub(crate) fn drain(&mut self) -> HashMap<Uuid, Known> {
        self.by_path.clear();
        std::mem::take(&mut self.by_id)
    }

    /// Makes the next [`catch_up`](Self::catch_up) start from the top of the file.
    pub(crate) fn forget_position(&mut self) {
        self.position = None;
    }
}

impl Record {
    fn encode(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend([0; 4]);
        match self {
            Self::Begin => bytes.push(1),
            Self::End => bytes.push(2),
            Self::Put(Known { entry, info }) => {
                bytes.push(3);
                bytes.extend(entry.id.as_bytes());
                put_path(bytes, &entry.path);
                bytes.extend(entry.version.to_le_bytes());
                for number in [entry.saved_at, entry.size, info.size, info.stamp] {
                    bytes.extend(number.to_le_bytes());
                }
            }
            Self::Remove(id) => {
                bytes.push(4);
                bytes.extend(id.as_bytes());
            }
        }
        let length = (bytes.len() - start) as u32;
        bytes[start..start + 4].copy_from_slice(&length.to_le_bytes());
        seal(bytes, start);
    }

    fn decode(log: &mut Fields) -> Option<Self> {
        let length = Fields(log.0).u32()? as usize;
        let mut fields = Fields(unseal(log.take(length.checked_add(4)?)?)?.get(4..)?);
        Some(match fields.u8()? {
            1 => Self::Begin,
            2 => Self::End,
            3 => Self::Put(Known {
                entry: StorageEntry {
                    id: fields.uuid()?,
                    path: fields.path()?,
                    version: fields.u32()?,
                    saved_at: fields.u64()?,
                    size: fields.u64()?,
                },
                info: FileInfo::new(fields.u64()?, fields.u64()?),
            }),
            4 => Self::Remove(fields.uuid()?),
            _ => return None,
        })
    }
}
