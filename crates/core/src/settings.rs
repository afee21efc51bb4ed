//! The player's settings, in memory.

use std::collections::{HashMap, HashSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Owner, Result, Service, codec};

/// Where settings are kept between runs. Values are YAML text.
pub trait SettingsStore: 'static {
    /// The text stored at this path, if any.
    fn read(&mut self, path: &[&str]) -> Result<Option<String>>;

    /// Stores a text, without making the caller wait for a disk.
    fn write(&mut self, path: &[&str], yaml: &str);

    /// Says that the stored text cannot be understood, so that it is kept aside before the next
    /// write replaces it.
    fn reject(&mut self, path: &[&str]) {
        let _ = path;
    }
}

/// Options that the player chose, such as volume and key bindings. They are outside the
/// simulation, and last between runs once a [`SettingsStore`] is attached.
#[derive(Default)]
pub struct Settings {
    values: HashMap<Vec<String>, Option<String>>,
    /// Paths at which the store holds what a newer game wrote.
    newer: HashSet<Vec<String>>,
    store: Option<(Owner, Box<dyn SettingsStore>)>,
    borrower: Owner,
}

crate::opaque_debug!(Settings);

impl Settings {
    /// Empty, and kept nowhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the settings in `store`, for as long as the calling module lasts.
    pub fn attach(&mut self, store: impl SettingsStore) {
        self.values.retain(|_, value| value.is_some());
        self.store = Some((self.borrower, Box::new(store)));
    }

    /// The setting at this path. A damaged one is reported in the log and counts as absent.
    ///
    /// The first call for a path may read the disk, so make it in `load`.
    pub fn get<T: DeserializeOwned>(&mut self, path: &[&str]) -> Option<T> {
        let name = path.join("/");
        let mut store = self.store.as_mut().map(|(_, store)| store);
        let text = self.values.entry(key(path)).or_insert_with(|| {
            let read = store.as_mut()?.read(path);
            read.inspect_err(|error| tracing::warn!("using the defaults for {name}: {error}"))
                .ok()?
        });
        match codec::from_yaml(text.as_ref()?.as_bytes(), &name) {
            Ok(value) => Some(value),
            Err(error) => {
                tracing::warn!("using the default settings: {error}");
                if let Some(store) = store {
                    store.reject(path);
                }
                None
            }
        }
    }

    /// As [`get`](Self::get), for a map with a field `version`. One whose version is above `known`
    /// counts as absent and stays in the store untouched: changes to it last only for this run.
    pub fn get_versioned<T: DeserializeOwned>(&mut self, path: &[&str], known: u32) -> Option<T> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(default)]
            version: u32,
        }
        let Versioned { version } = self.get(path)?;
        if version <= known {
            return self.get(path);
        }
        if self.newer.insert(key(path)) {
            tracing::warn!(
                "using the defaults for {}: it has version {version}, and this game reads up to \
                 {known}; update the game",
                path.join("/")
            );
        }
        None
    }

    /// Changes a setting. Setting it to what it is already writes nothing.
    pub fn set<T: Serialize>(&mut self, path: &[&str], value: &T) -> Result {
        let text = codec::to_yaml(value)?;
        let known = self.values.entry(key(path)).or_default();
        if known.as_ref() != Some(&text) {
            if let Some((_, store)) = &mut self.store
                && !self.newer.contains(&key(path))
            {
                store.write(path, &text);
            }
            *known = Some(text);
        }
        Ok(())
    }
}

fn key(path: &[&str]) -> Vec<String> {
    path.iter().map(|&segment| segment.to_owned()).collect()
}

impl Service for Settings {
    fn borrowed_by(&mut self, owner: Owner) {
        self.borrower = owner;
    }

    fn release(&mut self, owner: Owner) {
        self.store.take_if(|(known, _)| *known == owner);
    }
}
