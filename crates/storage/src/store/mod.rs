//! The objects on disk, and the steps that keep them whole. `docs/storage-format.md` explains.

mod commit;
mod folder;
mod index;
mod plan;
mod recovery;

use uuid::Uuid;

pub(crate) use self::folder::{Folder, Name, at};
pub(crate) use self::index::Index;
pub(crate) use self::plan::{Content, Operation, Outcome};
use crate::disk::DiskFile;
use crate::entry::StorageEntry;
use crate::error::{Result, StorageError};
use crate::object::{Flaw, ObjectFile};
use crate::path::StorageKey;

/// One process's view of a storage folder.
pub(crate) struct Store {
    pub(crate) folder: Folder,
    pub(crate) index: Index,
    /// Whether the index has been compared with `data/`, and nothing has failed since.
    trusted: bool,
    ancestors_synced: bool,
    /// The token of a retired previous version, which the next small save writes over. That halves
    /// its cost, since the file system neither frees nor allocates a block.
    spare: Option<Uuid>,
}

impl Store {
    pub(crate) fn new(folder: Folder) -> Self {
        Self {
            folder,
            index: Index::default(),
            trusted: false,
            ancestors_synced: false,
            spare: None,
        }
    }

    fn discard_spare(&mut self) {
        if let Some(token) = self.spare.take() {
            let _ = self.folder.remove(Name::Staged(token));
        }
    }

    /// Takes the folder's lock, and brings the view up to date. Every use starts so.
    pub(crate) fn enter(&mut self) -> Result<Option<Box<dyn DiskFile>>> {
        let lock = self.folder.lock()?;
        if !self.index.catch_up(&self.folder) || !self.trusted {
            self.recover(false)?;
        }
        Ok(lock)
    }

    /// Opens an object's current or previous file, and checks all of it.
    pub(crate) fn open(
        &mut self,
        key: &StorageKey,
        which: fn(Uuid) -> Name,
    ) -> Result<Option<(StorageEntry, ObjectFile)>> {
        self.check_entry(key)?;
        let Some(known) = self.index.find(key) else { return Ok(None) };
        let (id, path) = (known.entry.id, known.entry.path.clone());
        match self.folder.open_object(which(id)).and_then(ObjectFile::checked) {
            Ok(file) => Ok(Some((StorageEntry::new(id, path, &file.summary), file))),
            Err(Flaw::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(flaw) => Err(self.folder.explain(which(id), path, flaw)),
        }
    }

    /// Reads all headers again if the object's file is gone or is another's: something other than
    /// a game, such as a cloud client, has been at work in the folder.
    fn check_entry(&mut self, key: &StorageKey) -> Result {
        let Some(known) = self.index.find(key) else { return Ok(()) };
        let name = Name::Current(known.entry.id);
        match self.folder.open_object(name) {
            Ok(file) if file.path != known.entry.path => self.recover(true),
            Err(Flaw::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => {
                self.recover(true)
            }
            Err(Flaw::Io(error)) => Err(StorageError::io(&self.folder.location(name), &error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.discard_spare();
    }
}
