//! What is known of an object without reading it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::object::Summary;
use crate::path::StoragePath;

/// An object in a listing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StorageEntry {
    pub(crate) id: Uuid,
    pub(crate) path: StoragePath,
    pub(crate) version: u32,
    pub(crate) saved_at: u64,
    pub(crate) size: u64,
}

impl StorageEntry {
    pub(crate) fn new(id: Uuid, path: StoragePath, summary: &Summary) -> Self {
        Self { id, path, version: summary.version, saved_at: summary.saved_at, size: summary.size }
    }

    /// The UUID, which stays when the object is overwritten or moved.
    pub fn id(&self) -> Uuid {
        self.id
    }

    /// Where it is.
    pub fn path(&self) -> &StoragePath {
        &self.path
    }

    /// The size of the content in bytes, before compression.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// When the content was saved. Moving the object or copying the folder does not change it.
    pub fn modified(&self) -> SystemTime {
        UNIX_EPOCH + Duration::from_nanos(self.saved_at)
    }

    /// The [`Versioned::VERSION`](crate::Versioned::VERSION) of the data; 1 for any other.
    pub fn version(&self) -> u32 {
        self.version
    }
}
