//! Keeping core's settings in the storage.

use std::collections::HashSet;

use engine_core::{Result, SettingsStore};

use super::Shared;
use super::background::Audience;
use crate::path::StoragePath;
use crate::transaction::Transaction;

pub(super) struct StoredSettings {
    background: Shared,
    /// Paths whose text is to be kept when it is first replaced.
    rejected: HashSet<StoragePath>,
}

impl StoredSettings {
    pub(super) fn new(background: Shared) -> Self {
        Self { background, rejected: HashSet::new() }
    }
}

impl SettingsStore for StoredSettings {
    fn read(&mut self, path: &[&str]) -> Result<Option<String>> {
        let Some(bytes) = self.background.borrow_mut().flushed().load_bytes(path)? else {
            return Ok(None);
        };
        let text = engine_core::codec::decode_text(&bytes, &path.join("/"));
        Ok(Some(text.inspect_err(|_| self.reject(path))?.into_owned()))
    }

    fn write(&mut self, path: &[&str], yaml: &str) {
        let (path, mut transaction) = (StoragePath::from(path), Transaction::new());
        if self.rejected.remove(&path) {
            let saved_at = crate::object::Summary::new(1).saved_at;
            let kept = ["unreadable".to_owned(), saved_at.to_string()];
            transaction.rename(&path, [&kept, path.segments()].concat());
        }
        transaction.store_bytes(path, yaml);
        self.background.borrow_mut().start(transaction, Audience::Settings);
    }

    fn reject(&mut self, path: &[&str]) {
        self.rejected.insert(path.into());
    }
}
