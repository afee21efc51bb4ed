//! The name by which an asset is known.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::path::{ResourcePath, normal};
use crate::source::{self, Asset};

/// Names an asset of type `T`.
///
/// It is a hash of the asset's path, so it is the same in every run and on every machine: it can
/// sit in a component, a save or a packet. It does not keep the asset loaded.
///
/// In YAML it is written as a path from the data folder, or from the file if it starts with `./`
/// or `../`. A handle that is read while an asset loads is loaded with that asset.
pub struct Handle<T> {
    id: u64,
    asset: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// Names nothing.
    pub const NONE: Self = Self::from_id(0);

    /// The handle that the asset with this path has, whether or not it is loaded.
    pub fn of(path: impl ResourcePath) -> Self {
        Self::from_id(id_of(&normal(&path).unwrap_or_else(|_| path.joined())))
    }

    /// The handle with this [`id`](Self::id).
    pub const fn from_id(id: u64) -> Self {
        Self { id, asset: PhantomData }
    }

    /// The handle as a number: the 64-bit FNV-1a hash of the path.
    pub const fn id(self) -> u64 {
        self.id
    }

    /// Whether this is [`NONE`](Self::NONE).
    pub const fn is_none(self) -> bool {
        self.id == 0
    }
}

/// Saves and packets hold these numbers, so the function can never change.
pub(crate) fn id_of(path: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    path.bytes().fold(0xcbf2_9ce4_8422_2325, mix).max(1)
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Handle({:016x})", self.id)
    }
}

/// Marks a handle's number in text, where a path could stand too.
const ID_PREFIX: &str = "asset:";

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{ID_PREFIX}{:016x}", self.id))
        } else {
            serializer.serialize_u64(self.id)
        }
    }
}

impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(HandleVisitor(PhantomData))
        } else {
            deserializer.deserialize_u64(HandleVisitor(PhantomData))
        }
    }
}

struct HandleVisitor<T>(PhantomData<T>);

impl<T: Asset> de::Visitor<'_> for HandleVisitor<T> {
    type Value = Handle<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the path of an asset")
    }

    fn visit_u64<E: de::Error>(self, id: u64) -> Result<Handle<T>, E> {
        Ok(Handle::from_id(id))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Handle<T>, E> {
        match text.strip_prefix(ID_PREFIX).map(|digits| u64::from_str_radix(digits, 16)) {
            Some(id) => id.map(Handle::from_id).map_err(E::custom),
            None if text.is_empty() => Ok(Handle::NONE),
            None => source::mention(text).map_err(E::custom),
        }
    }
}
