//! Text and lists that components can hold, since copying them allocates nothing.

use std::{fmt, ops::Deref, sync::Arc};

use engine_core::codec::Node;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Text that never changes and is copied without allocating. It dereferences to `str`.
#[derive(Clone)]
pub struct Label(Storage);

#[derive(Clone)]
enum Storage {
    Static(&'static str),
    Shared(Arc<str>),
}

impl Label {
    /// From a literal.
    pub const fn new(text: &'static str) -> Self {
        Self(Storage::Static(text))
    }

    /// From any text, which is copied once.
    pub fn copy_of(text: &str) -> Self {
        Self(Storage::Shared(text.into()))
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::new("")
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            Storage::Static(text) => text,
            Storage::Shared(text) => text,
        }
    }
}

impl From<&'static str> for Label {
    fn from(text: &'static str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self(Storage::Shared(text.into()))
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Label {}

impl PartialEq<&str> for Label {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

/// A list that never changes and is copied without allocating. It dereferences to a slice. In
/// YAML, one item needs no brackets.
#[derive(Debug, PartialEq)]
pub struct List<T>(Option<Arc<[T]>>);

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Some(items.into_iter().collect::<Arc<[T]>>()).filter(|items| !items.is_empty()))
    }
}

impl<T, const N: usize> From<[T; N]> for List<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: de::DeserializeOwned> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Ok(Vec::deserialize(deserializer)?.into_iter().collect());
        }
        let node = Node::deserialize(deserializer)?;
        let items = node.items().unwrap_or(std::slice::from_ref(&node));
        let read = items.iter().map(|item| item.read_strict()).collect::<Result<Self, _>>();
        // Only the message passes through serde, which then blames the whole list.
        read.map_err(|error| match error.line().filter(|&line| line != node.line()) {
            Some(line) => de::Error::custom(format_args!("line {line}: {}", error.message())),
            None => de::Error::custom(error.message()),
        })
    }
}
