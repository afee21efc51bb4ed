//! What can go wrong with saves.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Why something could not be saved or loaded.
// Replays hold these by their number: add new variants at the end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StorageError {
    /// The disk has no room. The old save is whole.
    #[error("cannot write {file}: the disk is full; free some space and save again")]
    #[non_exhaustive]
    Full {
        /// The file that was being written.
        file: String,
    },
    /// The folder is read-only, or belongs to someone else. The old save is whole.
    #[error("cannot use {file}: {reason}; make it writable, or choose a folder with --storage")]
    #[non_exhaustive]
    ReadOnly {
        /// The file or folder.
        file: String,
        /// The system's words.
        reason: String,
    },
    /// The disk failed in another way.
    #[error("cannot use {file}: {reason}")]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        file: String,
        /// The system's words.
        reason: String,
    },
    /// The object's file is not as it was written. It is kept, also when the object is saved again.
    #[error(
        "`{path}` is damaged: {reason} ({file}); {}",
        if *has_previous { "its previous version is whole and can be restored" } else { "it has no previous version" }
    )]
    #[non_exhaustive]
    Damaged {
        /// The object.
        path: String,
        /// Its file.
        file: String,
        /// What is wrong.
        reason: String,
        /// Whether [`restore_previous`](crate::Storage::restore_previous) will work.
        has_previous: bool,
    },
    /// A newer game or engine wrote the object. It is left untouched.
    #[error(
        "`{path}` has version {found}, and this game knows only up to {known}; update the game"
    )]
    #[non_exhaustive]
    Newer {
        /// The object.
        path: String,
        /// The version in the file.
        found: u32,
        /// The highest version that is understood.
        known: u32,
    },
    /// The value cannot be written as YAML, or the stored one does not fit the wanted type.
    #[error("{reason}")]
    #[non_exhaustive]
    Value {
        /// The object.
        path: String,
        /// What is wrong, and where.
        reason: String,
    },
    /// There is no such object to move or restore.
    #[error("`{key}` is not in the storage")]
    #[non_exhaustive]
    NotFound {
        /// The path or UUID.
        key: String,
    },
    /// An object cannot be moved onto another.
    #[error("`{path}` exists; delete it first, in the same transaction if need be")]
    #[non_exhaustive]
    Exists {
        /// The path that is taken.
        path: String,
    },
    /// A path is empty or too long, or a search pattern is malformed.
    #[error("cannot use `{path}`: {reason}")]
    #[non_exhaustive]
    BadPath {
        /// The path or pattern.
        path: String,
        /// What is wrong.
        reason: String,
    },
    /// The object is larger than [`MAX_OBJECT_SIZE`](crate::MAX_OBJECT_SIZE).
    #[error("`{path}` has {size} bytes, over the limit of 1 GiB for memory; use a stream")]
    #[non_exhaustive]
    TooLarge {
        /// The object.
        path: String,
        /// Its size in bytes.
        size: u64,
    },
}

impl StorageError {
    pub(crate) fn io(file: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let (file, reason) = (file.display().to_string(), error.to_string());
        match error.kind() {
            StorageFull | QuotaExceeded => Self::Full { file },
            PermissionDenied | ReadOnlyFilesystem => Self::ReadOnly { file, reason },
            _ => Self::Io { file, reason },
        }
    }

    pub(crate) fn value(path: impl ToString, complaint: impl std::fmt::Display) -> Self {
        let (path, mut reason) = (path.to_string(), format!("{complaint:#}"));
        if !reason.starts_with(&path) {
            reason = format!("{path}: {reason}");
        }
        Self::Value { path, reason }
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, StorageError>;
