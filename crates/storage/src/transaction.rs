//! Changes that happen together or not at all.

use engine_core::codec::{self, Node};
use serde::Serialize;

use crate::compression;
use crate::error::{Result, StorageError};
use crate::object::Summary;
use crate::path::{StorageKey, StoragePath};
use crate::storage::check_size;
use crate::store::{Content, Operation};
use crate::versioned::Versioned;

/// A list of changes for [`Storage::commit`](crate::Storage::commit). They apply in order.
///
/// ```
/// use engine_storage::{Storage, Transaction};
///
/// let storage = Storage::in_memory();
/// let mut trade = Transaction::new();
/// trade.store("hero/gold", &0)?.store("hero/items", &["sword"])?.delete("shop/sword");
/// storage.commit(trade)?;
/// # Ok::<(), engine_storage::StorageError>(())
/// ```
#[derive(Debug, Default)]
#[must_use = "nothing is saved until it is committed"]
pub struct Transaction {
    changes: Vec<Change>,
}

#[derive(Debug)]
enum Change {
    Value { path: StoragePath, yaml: String, version: u32 },
    Bytes(StoragePath, Vec<u8>),
    Delete(StorageKey),
    Rename(StorageKey, StoragePath),
}

impl Transaction {
    /// No changes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores a value as it is now.
    pub fn store<T: Serialize + ?Sized>(
        &mut self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result<&mut Self> {
        self.value(path.into(), value, 1)
    }

    /// Stores a value with its version.
    pub fn store_versioned<T: Versioned>(
        &mut self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result<&mut Self> {
        self.value(path.into(), value, T::VERSION.max(1))
    }

    /// Stores bytes as they are.
    pub fn store_bytes(
        &mut self,
        path: impl Into<StoragePath>,
        bytes: impl Into<Vec<u8>>,
    ) -> &mut Self {
        self.push(Change::Bytes(path.into(), bytes.into()))
    }

    /// Deletes an object, if it exists.
    pub fn delete(&mut self, key: impl Into<StorageKey>) -> &mut Self {
        self.push(Change::Delete(key.into()))
    }

    /// Moves an object to a path that is free.
    pub fn rename(&mut self, key: impl Into<StorageKey>, to: impl Into<StoragePath>) -> &mut Self {
        self.push(Change::Rename(key.into(), to.into()))
    }

    fn value<T: Serialize + ?Sized>(
        &mut self,
        path: StoragePath,
        value: &T,
        version: u32,
    ) -> Result<&mut Self> {
        path.check()?;
        let yaml = codec::to_yaml(value).map_err(|error| StorageError::value(&path, error))?;
        Ok(self.push(Change::Value { path, yaml, version }))
    }

    fn push(&mut self, change: Change) -> &mut Self {
        self.changes.push(change);
        self
    }

    /// The paths that it names, in order.
    pub(crate) fn paths(&self) -> Vec<StoragePath> {
        let path = |change: &Change| match change {
            Change::Value { path, .. } | Change::Bytes(path, _) | Change::Rename(_, path) => {
                Some(path.clone())
            }
            Change::Delete(StorageKey::Path(path)) => Some(path.clone()),
            Change::Delete(StorageKey::Id(_)) => None,
        };
        self.changes.iter().filter_map(path).collect()
    }

    /// Does the slow work that needs no lock.
    pub(crate) fn pack(self) -> Result<Vec<Operation>> {
        let pack = |change| match change {
            Change::Value { path, yaml, version } => put_yaml(path, yaml.as_bytes(), Some(version)),
            Change::Bytes(path, bytes) => put(path, &bytes, Some(1)),
            Change::Delete(key) => Ok(Operation::Delete(key)),
            Change::Rename(key, to) => Ok(Operation::Rename(key, to)),
        };
        self.changes.into_iter().map(pack).collect()
    }
}

/// Refuses a text that could not be read back, such as one past the codec's limits.
pub(crate) fn put_yaml(path: StoragePath, yaml: &[u8], version: Option<u32>) -> Result<Operation> {
    Node::parse(yaml, &path.to_string()).map_err(|error| StorageError::value(&path, error))?;
    put(path, yaml, version)
}

/// With no `version`, the object keeps the one that it has.
pub(crate) fn put(path: StoragePath, bytes: &[u8], version: Option<u32>) -> Result<Operation> {
    path.check()?;
    check_size(&path, bytes.len() as u64)?;
    let frames = compression::pack(bytes).map_err(|error| StorageError::value(&path, error))?;
    let mut summary = Summary::new(version.unwrap_or(1));
    summary.append(bytes.len(), &frames);
    let (content, keep_version) = (Content::Frames(frames), version.is_none());
    Ok(Operation::Put { path, summary, content, keep_version })
}
