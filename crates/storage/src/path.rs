//! The two ways to name an object: its path and its UUID.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Result, StorageError};

/// The most bytes in a path, counting one for each segment.
const MAX_LENGTH: usize = 4096;
/// How an empty segment is shown.
const EMPTY: &str = "%_";

/// Where an object is stored: a list of segments, each any text at all.
///
/// It converts from `"slots/1"`, which is split at each `/`, and from `["slots", name]`, which is
/// not: use that form for what players type. Segments never become file names.
///
/// `Display` writes `/`, `%` and control characters inside a segment as `%XX`, and
/// [`parse`](str::parse) reads that back.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StoragePath(Vec<String>);

impl StoragePath {
    /// The segments, outermost first.
    pub fn segments(&self) -> &[String] {
        &self.0
    }

    /// The last segment.
    pub fn name(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    /// This path with one more segment.
    pub fn join(&self, segment: impl Into<String>) -> Self {
        Self(self.0.iter().cloned().chain([segment.into()]).collect())
    }

    /// Whether this is `folder` or lies below it.
    pub fn starts_with(&self, folder: &Self) -> bool {
        self.0.starts_with(&folder.0)
    }

    pub(crate) fn check(&self) -> Result {
        let length: usize = self.0.iter().map(|segment| segment.len() + 1).sum();
        let reason = match length {
            0 => "it is empty".to_owned(),
            1..=MAX_LENGTH => return Ok(()),
            _ => format!("it has {length} bytes, and the limit is {MAX_LENGTH}"),
        };
        Err(StorageError::BadPath { path: self.to_string().chars().take(60).collect(), reason })
    }
}

impl fmt::Display for StoragePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        for (n, segment) in self.0.iter().enumerate() {
            text.push_str(if n > 0 { "/" } else { "" });
            text.push_str(if segment.is_empty() { EMPTY } else { "" });
            for character in segment.chars() {
                if matches!(character, '/' | '%') || character.is_ascii_control() {
                    write!(text, "%{:02X}", u32::from(character))?;
                } else {
                    text.push(character);
                }
            }
        }
        formatter.pad(&text)
    }
}

impl FromStr for StoragePath {
    type Err = Infallible;

    fn from_str(text: &str) -> std::result::Result<Self, Infallible> {
        Ok(Self(Self::from(text).0.iter().map(|segment| unescape(segment)).collect()))
    }
}

fn unescape(segment: &str) -> String {
    if segment == EMPTY {
        return String::new();
    }
    let mut pieces = segment.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let digits = piece.get(..2).filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).filter(u8::is_ascii) {
            Some(byte) => text.extend([char::from(byte)].into_iter().chain(piece[2..].chars())),
            None => text.extend(['%'].into_iter().chain(piece.chars())),
        }
    }
    text
}

impl From<&str> for StoragePath {
    fn from(text: &str) -> Self {
        Self(text.split('/').filter(|segment| !segment.is_empty()).map(str::to_owned).collect())
    }
}

impl From<String> for StoragePath {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for StoragePath {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&StoragePath> for StoragePath {
    fn from(path: &StoragePath) -> Self {
        path.clone()
    }
}

impl<S: AsRef<str>> From<&[S]> for StoragePath {
    fn from(segments: &[S]) -> Self {
        Self(segments.iter().map(|segment| segment.as_ref().to_owned()).collect())
    }
}

impl<S: AsRef<str>, const N: usize> From<&[S; N]> for StoragePath {
    fn from(segments: &[S; N]) -> Self {
        segments.as_slice().into()
    }
}

impl<S: AsRef<str>, const N: usize> From<[S; N]> for StoragePath {
    fn from(segments: [S; N]) -> Self {
        segments.as_slice().into()
    }
}

impl From<Vec<String>> for StoragePath {
    fn from(segments: Vec<String>) -> Self {
        Self(segments)
    }
}

/// Names an object. Any path and any [`Uuid`] converts into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StorageKey {
    /// The object that is at this path now.
    Path(StoragePath),
    /// The object with this UUID, which it keeps when it is overwritten or moved.
    Id(Uuid),
}

impl<P: Into<StoragePath>> From<P> for StorageKey {
    fn from(path: P) -> Self {
        Self::Path(path.into())
    }
}

impl From<Uuid> for StorageKey {
    fn from(id: Uuid) -> Self {
        Self::Id(id)
    }
}

impl fmt::Display for StorageKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(formatter),
            Self::Id(id) => id.fmt(formatter),
        }
    }
}
