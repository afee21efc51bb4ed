//! Saves that survive a crash, a power cut and a full disk.
//!
//! A [`Storage`] is a folder of objects, each with a path and a UUID. It works alone;
//! [`StorageModule`] puts one into a game, as [`cx.storage()`](StorageCx::storage), with saving in
//! the background and the player's settings.
//!
//! ```
//! use engine_storage::Storage;
//!
//! # let dir = tempfile::tempdir()?;
//! let storage = Storage::open(&dir)?;
//! let id = storage.store(["scores", "Ada"], &[1200, 950])?;
//!
//! assert_eq!(storage.load("scores/Ada")?, Some([1200, 950]));
//! assert_eq!(storage.list("scores")?[0].id(), id);
//! # engine_core::Result::<()>::Ok(())
//! ```

mod compression;
pub mod disk;
mod entry;
mod error;
mod module;
mod object;
mod path;
mod storage;
mod store;
mod stream;
mod transaction;
mod verify;
mod versioned;
mod wire;

pub use entry::StorageEntry;
pub use error::StorageError;
pub use module::{SaveFailed, Saved, Saves, StorageCx, StorageModule};
pub use path::{StorageKey, StoragePath};
pub use storage::{MAX_OBJECT_SIZE, Storage};
pub use stream::{ObjectReader, ObjectWriter};
pub use transaction::Transaction;
pub use verify::{Problem, Verification};
pub use versioned::{OldSave, Versioned};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{OldSave, SaveFailed, Saved, StorageCx, StorageError, Transaction, Versioned};
}
