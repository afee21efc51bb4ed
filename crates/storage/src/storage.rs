//! The public face of a storage folder.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use globset::GlobBuilder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use crate::disk::{Disk, SimulatedDisk, SystemDisk};
use crate::entry::StorageEntry;
use crate::error::{Result, StorageError};
use crate::path::{StorageKey, StoragePath};
use crate::store::{Folder, Name, Operation, Outcome, Store, at};
use crate::transaction::{self, Transaction};
use crate::versioned::{Raw, Versioned};

/// The largest object that is stored from memory or loaded into it: 1 GiB. Streams have no limit.
pub const MAX_OBJECT_SIZE: u64 = 1 << 30;

pub(crate) fn check_size(path: &StoragePath, size: u64) -> Result {
    if size > MAX_OBJECT_SIZE {
        return Err(StorageError::TooLarge { path: path.to_string(), size });
    }
    Ok(())
}

/// A folder of saved objects.
///
/// A change that has returned survives a crash or a power cut, and none is ever half made. Every
/// call waits for the disk. Clones share one storage and can be used on any thread; other
/// processes can use the same folder at the same time.
#[derive(Clone)]
pub struct Storage {
    pub(crate) folder: Folder,
    store: Arc<Mutex<Store>>,
}

impl Storage {
    /// Opens a folder, creating it if need be, and clears up after any crash.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        let dir = dir.as_ref();
        Self::open_on(SystemDisk, at(dir, std::path::absolute(dir))?)
    }

    /// Like [`open`](Self::open), but fails unless the folder is a storage already. For tools.
    pub fn open_existing(dir: impl AsRef<Path>) -> Result<Self> {
        let dir = dir.as_ref();
        let is_ours = |(name, _): &(String, _)| Name::parse(name).is_some();
        let files = SystemDisk.list(&dir.join("data"));
        if !files.is_ok_and(|files| dir.join("lock").exists() || files.iter().any(is_ours)) {
            let reason = "it is not a storage folder, which has `data` and `index` in it".into();
            return Err(StorageError::Io { file: dir.display().to_string(), reason });
        }
        Self::open(dir)
    }

    /// Opens a folder on another [`Disk`], such as a simulated one.
    pub fn open_on(disk: impl Disk, dir: impl Into<PathBuf>) -> Result<Self> {
        let storage = Self::unopened(disk, dir.into());
        storage.check()?;
        Ok(storage)
    }

    /// A storage that touches no disk, and is gone with its last clone.
    pub fn in_memory() -> Self {
        Self::unopened(SimulatedDisk::new(), "memory".into())
    }

    /// Each use tries to open it, until that works.
    pub(crate) fn unopened(disk: impl Disk, dir: PathBuf) -> Self {
        let folder = Folder::new(Arc::new(disk), dir);
        Self { store: Arc::new(Mutex::new(Store::new(folder.clone()))), folder }
    }

    pub(crate) fn check(&self) -> Result {
        self.with(|_| Ok(()))
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.folder.root
    }

    /// Stores a value as YAML. An object that is there keeps its UUID, and its previous version.
    pub fn store<T: Serialize + ?Sized>(
        &self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result<Uuid> {
        let mut transaction = Transaction::new();
        transaction.store(path, value)?;
        self.put(transaction.pack()?)
    }

    /// Stores a value with its version. An object of a higher version is not overwritten.
    pub fn store_versioned<T: Versioned>(
        &self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result<Uuid> {
        let mut transaction = Transaction::new();
        transaction.store_versioned(path, value)?;
        self.put(transaction.pack()?)
    }

    /// Stores bytes as they are.
    pub fn store_bytes(&self, path: impl Into<StoragePath>, bytes: &[u8]) -> Result<Uuid> {
        self.put(vec![transaction::put(path.into(), bytes, Some(1))?])
    }

    /// Stores a YAML text as it is, if it parses. The object keeps its data version. For tools.
    #[doc(hidden)]
    pub fn store_yaml(&self, path: impl Into<StoragePath>, yaml: &[u8]) -> Result<Uuid> {
        self.put(vec![transaction::put_yaml(path.into(), yaml, None)?])
    }

    /// Makes all of a transaction's changes, or none.
    pub fn commit(&self, transaction: Transaction) -> Result {
        self.apply(transaction.pack()?).map(drop)
    }

    /// Deletes an object and its previous version. Says whether there was one.
    pub fn delete(&self, key: impl Into<StorageKey>) -> Result<bool> {
        Ok(self.apply(vec![Operation::Delete(key.into())])?.is_some())
    }

    /// Moves an object to a path that is free. It keeps its UUID.
    pub fn rename(&self, key: impl Into<StorageKey>, to: impl Into<StoragePath>) -> Result {
        self.apply(vec![Operation::Rename(key.into(), to.into())]).map(drop)
    }

    /// Makes the previous version the current one. A damaged current file is kept beside it.
    pub fn restore_previous(&self, key: impl Into<StorageKey>) -> Result {
        self.apply(vec![Operation::Restore(key.into())]).map(drop)
    }

    /// The stored value, or `None` if there is no such object.
    pub fn load<T: DeserializeOwned>(&self, key: impl Into<StorageKey>) -> Result<Option<T>> {
        self.raw(&key.into(), Name::Current)?.map(|raw| raw.plain()).transpose()
    }

    /// The stored value, migrated if it is older. One from a newer game is an error.
    pub fn load_versioned<T: Versioned>(&self, key: impl Into<StorageKey>) -> Result<Option<T>> {
        self.raw(&key.into(), Name::Current)?.map(|raw| raw.versioned()).transpose()
    }

    /// The stored bytes; for a value, its YAML.
    pub fn load_bytes(&self, key: impl Into<StorageKey>) -> Result<Option<Vec<u8>>> {
        Ok(self.raw(&key.into(), Name::Current)?.map(|raw| raw.bytes))
    }

    /// The value from before the last save, without changing anything.
    pub fn load_previous<T: DeserializeOwned>(
        &self,
        key: impl Into<StorageKey>,
    ) -> Result<Option<T>> {
        self.raw(&key.into(), Name::Previous)?.map(|raw| raw.plain()).transpose()
    }

    /// An object's UUID, path, size and time.
    pub fn entry(&self, key: impl Into<StorageKey>) -> Result<Option<StorageEntry>> {
        let key = key.into();
        self.with(|store| Ok(store.index.find(&key).map(|known| known.entry.clone())))
    }

    /// The same for its previous version, if that is whole.
    pub fn previous_entry(&self, key: impl Into<StorageKey>) -> Result<Option<StorageEntry>> {
        match self.with(|store| store.open(&key.into(), Name::Previous)) {
            Err(StorageError::Damaged { .. }) => Ok(None),
            opened => Ok(opened?.map(|(entry, _)| entry)),
        }
    }

    /// Whether there is such an object.
    pub fn exists(&self, key: impl Into<StorageKey>) -> Result<bool> {
        Ok(self.entry(key)?.is_some())
    }

    /// The objects directly below a path, sorted. `""` is the top.
    pub fn list(&self, folder: impl Into<StoragePath>) -> Result<Vec<StorageEntry>> {
        let folder = folder.into();
        self.select(&folder, |path| path.segments().len() == folder.segments().len() + 1)
    }

    /// The objects at and below a path, at any depth, sorted.
    pub fn list_all(&self, folder: impl Into<StoragePath>) -> Result<Vec<StorageEntry>> {
        self.select(&folder.into(), |_| true)
    }

    /// The names directly below a path that have objects below them, sorted.
    pub fn folders(&self, folder: impl Into<StoragePath>) -> Result<Vec<String>> {
        let folder = folder.into();
        let depth = folder.segments().len();
        let deeper = self.select(&folder, |path| path.segments().len() > depth + 1)?;
        let mut names: Vec<String> =
            deeper.iter().map(|entry| entry.path.segments()[depth].clone()).collect();
        names.dedup();
        Ok(names)
    }

    /// The objects whose paths match a glob, such as `slots/*/hero` or `**/auto-[0-9]`, sorted.
    pub fn search(&self, pattern: &str) -> Result<Vec<StorageEntry>> {
        let glob = GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build();
        let set = glob.and_then(|glob| globset::GlobSet::builder().add(glob).build());
        let set = set.map_err(|error| StorageError::BadPath {
            path: pattern.into(),
            reason: error.kind().to_string(),
        })?;
        self.select(&StoragePath::default(), |path| set.is_match(path.to_string()))
    }

    fn select(
        &self,
        folder: &StoragePath,
        wanted: impl Fn(&StoragePath) -> bool,
    ) -> Result<Vec<StorageEntry>> {
        self.with(|store| {
            Ok(store.index.below(folder).filter(|entry| wanted(&entry.path)).cloned().collect())
        })
    }

    pub(crate) fn raw(&self, key: &StorageKey, which: fn(Uuid) -> Name) -> Result<Option<Raw>> {
        let Some((entry, file)) = self.with(|store| store.open(key, which))? else {
            return Ok(None);
        };
        check_size(&entry.path, entry.size)?;
        let mut bytes = Vec::with_capacity(entry.size.min(64 << 20) as usize);
        let read = file.into_content().and_then(|mut content| content.read_to_end(&mut bytes));
        at(&self.folder.location(which(entry.id)), read)?;
        Ok(Some(Raw { path: entry.path, version: entry.version, bytes }))
    }

    pub(crate) fn put(&self, operations: Vec<Operation>) -> Result<Uuid> {
        self.apply(operations).map(Option::unwrap_or_default)
    }

    fn apply(&self, operations: Vec<Operation>) -> Result<Outcome> {
        self.with(|store| store.commit(operations))
    }

    /// Runs `work` alone among all threads and processes.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let mut store = self.store.lock().unwrap_or_else(|poisoned| {
            self.store.clear_poison();
            let mut store = poisoned.into_inner();
            *store = Store::new(self.folder.clone());
            store
        });
        let _lock = store.enter()?;
        work(&mut store)
    }
}

impl std::fmt::Debug for Storage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Storage").field(&self.dir()).finish()
    }
}
