//! How a background save ends.

use crate::error::StorageError;
use crate::path::StoragePath;

/// A background save is on the disk for good.
#[derive(Clone, Debug)]
pub struct Saved {
    pub(super) paths: Vec<StoragePath>,
}

impl Saved {
    /// The path that was saved; for a transaction, each that it named.
    pub fn paths(&self) -> &[StoragePath] {
        &self.paths
    }

    /// Whether the save included this path.
    pub fn is(&self, path: impl Into<StoragePath>) -> bool {
        self.paths.contains(&path.into())
    }
}

/// A background save, or the saving of a setting, has failed. Tell the player.
#[derive(Clone, Debug)]
pub struct SaveFailed {
    pub(super) paths: Vec<StoragePath>,
    pub(super) error: StorageError,
}

impl SaveFailed {
    /// The path that was to be saved; for a transaction, each that it named.
    pub fn paths(&self) -> &[StoragePath] {
        &self.paths
    }

    /// Whether the save included this path.
    pub fn is(&self, path: impl Into<StoragePath>) -> bool {
        self.paths.contains(&path.into())
    }

    /// Why it failed.
    pub fn error(&self) -> &StorageError {
        &self.error
    }
}
