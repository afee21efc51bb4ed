//! Game data whose shape changes from release to release.

use engine_core::codec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Result, StorageError};
use crate::path::StoragePath;

/// Data that carries a version, and knows how to read the older ones.
///
/// Keep the old type, and write one step from it; it has the step from the one before.
///
/// ```
/// use engine_storage::{OldSave, Storage, Versioned};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct HeroV1 { gold: u32 }
/// impl Versioned for HeroV1 { const VERSION: u32 = 1; }
///
/// #[derive(Serialize, Deserialize)]
/// struct Hero { coppers: u32 }
/// impl Versioned for Hero {
///     const VERSION: u32 = 2;
///     fn migrate(old: &OldSave) -> engine_core::Result<Self> {
///         Ok(Self { coppers: old.read::<HeroV1>()?.gold * 100 })
///     }
/// }
///
/// let storage = Storage::in_memory();
/// storage.store("hero", &HeroV1 { gold: 3 })?;
/// assert_eq!(storage.load_versioned::<Hero>("hero")?.map(|hero| hero.coppers), Some(300));
/// # engine_core::Result::<()>::Ok(())
/// ```
pub trait Versioned: Serialize + DeserializeOwned {
    /// From 1 up. What is stored with no version has version 1.
    const VERSION: u32;

    /// Makes a value from a save of a lower version. The file stays as it is until it is saved over.
    fn migrate(old: &OldSave) -> engine_core::Result<Self> {
        let _ = old;
        Err(engine_core::Error::msg("the game has no `migrate` step for it"))
    }
}

/// An object's content with its version, as it was read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Raw {
    pub(crate) path: StoragePath,
    pub(crate) version: u32,
    pub(crate) bytes: Vec<u8>,
}

impl Raw {
    fn parse<T: DeserializeOwned>(&self, known: u32) -> Result<T> {
        let path = self.path.to_string();
        if self.version > known {
            return Err(StorageError::Newer { path, found: self.version, known });
        }
        codec::from_yaml(&self.bytes, &path).map_err(|error| StorageError::value(path, error))
    }

    pub(crate) fn plain<T: DeserializeOwned>(&self) -> Result<T> {
        self.parse(1)
    }

    pub(crate) fn versioned<T: Versioned>(&self) -> Result<T> {
        if self.version >= T::VERSION {
            return self.parse(T::VERSION.max(1));
        }
        T::migrate(&OldSave { raw: self, wanted: T::VERSION }).map_err(|error| {
            let doing = format!("from version {} to {}", self.version, T::VERSION);
            StorageError::value(&self.path, error.context(doing))
        })
    }
}

/// A save of an earlier version, given to [`Versioned::migrate`].
pub struct OldSave<'a> {
    raw: &'a Raw,
    wanted: u32,
}

engine_core::opaque_debug!(OldSave<'_>);

impl OldSave<'_> {
    /// The version that it was saved with.
    pub fn version(&self) -> u32 {
        self.raw.version
    }

    /// The save as an earlier type, which migrates in turn if the save is older still.
    pub fn read<Earlier: Versioned>(&self) -> Result<Earlier> {
        if Earlier::VERSION >= self.wanted {
            let complaint = "`migrate` must read a type with a lower `VERSION`";
            return Err(StorageError::value(&self.raw.path, complaint));
        }
        self.raw.versioned()
    }

    /// The save as any type that fits it, whatever its version.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.raw.parse(self.raw.version)
    }
}
