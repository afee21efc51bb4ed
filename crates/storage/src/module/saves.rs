//! Storage as a game sees it.

use engine_core::{Cx, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::background::Audience;
use super::{SaveQueue, Shared};
use crate::entry::StorageEntry;
use crate::error::StorageError;
use crate::path::{StorageKey, StoragePath};
use crate::storage::Storage;
use crate::store::Name;
use crate::transaction::Transaction;
use crate::versioned::{Raw, Versioned};

/// Saves on the context. Needs the [`StorageModule`](crate::StorageModule).
pub trait StorageCx: sealed::Sealed {
    /// The player's saves.
    fn storage(&mut self) -> Saves<'_>;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

impl StorageCx for Cx {
    fn storage(&mut self) -> Saves<'_> {
        Saves { background: self.stock::<SaveQueue>().0.clone(), cx: self }
    }
}

/// The player's saves, from [`cx.storage()`](StorageCx::storage).
///
/// The `save` methods return at once, and end in a [`Saved`](crate::Saved) or
/// [`SaveFailed`](crate::SaveFailed) event. The others are those of [`Storage`]: they wait for the
/// disk, and see every save started before them. Their results are recorded, and a replay gets
/// them back without touching the player's saves.
///
/// To tell errors apart, use `error.downcast_ref::<StorageError>()`.
pub struct Saves<'a> {
    cx: &'a mut Cx,
    background: Shared,
}

engine_core::opaque_debug!(Saves<'_>);

impl Saves<'_> {
    /// Saves a value in the background.
    pub fn save<T: Serialize + ?Sized>(
        &mut self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result {
        let mut transaction = Transaction::new();
        transaction.store(path, value)?;
        self.save_all(transaction);
        Ok(())
    }

    /// Saves a value with its version, in the background.
    pub fn save_versioned<T: Versioned>(
        &mut self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result {
        let mut transaction = Transaction::new();
        transaction.store_versioned(path, value)?;
        self.save_all(transaction);
        Ok(())
    }

    /// Commits a transaction in the background.
    pub fn save_all(&mut self, transaction: Transaction) {
        let simulated = self.cx.journal().is_open() && !self.cx.owner().is_presentation();
        let audience = if simulated { Audience::Simulation } else { Audience::Frame };
        self.background.borrow_mut().start(transaction, audience);
    }

    /// See [`Storage::store`].
    pub fn store<T: Serialize + ?Sized>(
        &mut self,
        path: impl Into<StoragePath>,
        value: &T,
    ) -> Result {
        self.observe("storage.store", |storage| storage.store(path, value).map(drop))
    }

    /// See [`Storage::commit`].
    pub fn commit(&mut self, transaction: Transaction) -> Result {
        self.observe("storage.commit", |storage| storage.commit(transaction))
    }

    /// See [`Storage::delete`].
    pub fn delete(&mut self, key: impl Into<StorageKey>) -> Result<bool> {
        self.observe("storage.delete", |storage| storage.delete(key))
    }

    /// See [`Storage::rename`].
    pub fn rename(&mut self, key: impl Into<StorageKey>, to: impl Into<StoragePath>) -> Result {
        self.observe("storage.rename", |storage| storage.rename(key, to))
    }

    /// See [`Storage::restore_previous`].
    pub fn restore_previous(&mut self, key: impl Into<StorageKey>) -> Result {
        self.observe("storage.restore", |storage| storage.restore_previous(key))
    }

    /// See [`Storage::load`].
    pub fn load<T: DeserializeOwned>(&mut self, key: impl Into<StorageKey>) -> Result<Option<T>> {
        Ok(self.raw(key.into())?.map(|raw| raw.plain()).transpose()?)
    }

    /// The stored value, else its previous version if it is damaged, else the default.
    ///
    /// For data such as high scores, whose loss should not stop the game. Trouble is logged. A
    /// damaged file is kept for good, and a value that does not fit `T` for one more save.
    pub fn load_or_default<T: DeserializeOwned + Default>(
        &mut self,
        key: impl Into<StorageKey>,
    ) -> Result<T> {
        let key = key.into();
        let warn = |error: &StorageError| tracing::warn!("{error}");
        let raw = self.observe("storage.load", |storage| {
            let read = |which| storage.raw(&key, which).inspect_err(warn);
            Ok(match read(Name::Current) {
                Err(StorageError::Damaged { .. }) => read(Name::Previous).unwrap_or(None),
                other => other.unwrap_or(None),
            })
        })?;
        Ok(raw.and_then(|raw| raw.plain().inspect_err(warn).ok()).unwrap_or_default())
    }

    /// See [`Storage::load_versioned`].
    pub fn load_versioned<T: Versioned>(
        &mut self,
        key: impl Into<StorageKey>,
    ) -> Result<Option<T>> {
        Ok(self.raw(key.into())?.map(|raw| raw.versioned()).transpose()?)
    }

    /// See [`Storage::load_bytes`].
    pub fn load_bytes(&mut self, key: impl Into<StorageKey>) -> Result<Option<Vec<u8>>> {
        Ok(self.raw(key.into())?.map(|raw| raw.bytes))
    }

    /// See [`Storage::entry`].
    pub fn entry(&mut self, key: impl Into<StorageKey>) -> Result<Option<StorageEntry>> {
        self.observe("storage.entry", |storage| storage.entry(key))
    }

    /// See [`Storage::previous_entry`].
    pub fn previous_entry(&mut self, key: impl Into<StorageKey>) -> Result<Option<StorageEntry>> {
        self.observe("storage.previous", |storage| storage.previous_entry(key))
    }

    /// See [`Storage::exists`].
    pub fn exists(&mut self, key: impl Into<StorageKey>) -> Result<bool> {
        self.observe("storage.exists", |storage| storage.exists(key))
    }

    /// See [`Storage::list`].
    pub fn list(&mut self, folder: impl Into<StoragePath>) -> Result<Vec<StorageEntry>> {
        self.observe("storage.list", |storage| storage.list(folder))
    }

    /// See [`Storage::list_all`].
    pub fn list_all(&mut self, folder: impl Into<StoragePath>) -> Result<Vec<StorageEntry>> {
        self.observe("storage.list", |storage| storage.list_all(folder))
    }

    /// See [`Storage::folders`].
    pub fn folders(&mut self, folder: impl Into<StoragePath>) -> Result<Vec<String>> {
        self.observe("storage.folders", |storage| storage.folders(folder))
    }

    /// See [`Storage::search`].
    pub fn search(&mut self, pattern: &str) -> Result<Vec<StorageEntry>> {
        self.observe("storage.list", |storage| storage.search(pattern))
    }

    /// The storage itself, for streams and for jobs on other threads, once earlier saves are done.
    ///
    /// What is read through it is not recorded, and in a replay it is empty.
    pub fn unrecorded(&mut self) -> Storage {
        self.background.borrow_mut().flushed().clone()
    }

    fn raw(&mut self, key: StorageKey) -> Result<Option<Raw>> {
        self.observe("storage.load", |storage| storage.raw(&key, Name::Current))
    }

    fn observe<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        work: impl FnOnce(&Storage) -> crate::error::Result<T>,
    ) -> Result<T> {
        let background = &self.background;
        Ok(self.cx.journal_mut().observe(name, || work(background.borrow_mut().flushed()))??)
    }
}
