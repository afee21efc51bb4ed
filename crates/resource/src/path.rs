//! Resource paths, and their one normal form: `a/b.png`.

use std::borrow::Cow;

use crate::error::{ResourceError, Result};

/// A path below the data folder: text such as `"a/b.png"`, or segments such as `["a", "b.png"]`.
///
/// `\` counts as `/`, and `.` and `..` work as long as the path stays inside.
pub trait ResourcePath {
    /// The path as one text.
    fn joined(&self) -> Cow<'_, str>;
}

impl ResourcePath for str {
    fn joined(&self) -> Cow<'_, str> {
        Cow::Borrowed(self)
    }
}

impl ResourcePath for String {
    fn joined(&self) -> Cow<'_, str> {
        Cow::Borrowed(self)
    }
}

impl<S: AsRef<str>> ResourcePath for [S] {
    fn joined(&self) -> Cow<'_, str> {
        Cow::Owned(self.iter().map(AsRef::as_ref).collect::<Vec<&str>>().join("/"))
    }
}

impl<S: AsRef<str>, const N: usize> ResourcePath for [S; N] {
    fn joined(&self) -> Cow<'_, str> {
        self.as_slice().joined()
    }
}

impl<P: ResourcePath + ?Sized> ResourcePath for &P {
    fn joined(&self) -> Cow<'_, str> {
        (**self).joined()
    }
}

/// The normal form of a path. One that is normal already is not copied.
pub(crate) fn normal(path: &(impl ResourcePath + ?Sized)) -> Result<Cow<'_, str>> {
    let path = path.joined();
    let plain = |segment: &str| !matches!(segment, "" | "." | "..") && !has_drive(segment);
    if !path.contains('\\') && path.split('/').all(plain) {
        return Ok(path);
    }
    resolve("", &path).map(Cow::Owned)
}

/// Follows `relative` from the normal path `folder`.
pub(crate) fn resolve(folder: &str, relative: &str) -> Result<String> {
    let outside = || ResourceError::OutsideRoot { path: relative.to_owned() };
    let mut segments: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for segment in relative.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => {
                segments.pop().ok_or_else(outside)?;
            }
            _ if has_drive(segment) => return Err(outside()),
            _ => segments.push(segment),
        }
    }
    Ok(segments.join("/"))
}

/// Windows would take `C:` for another root, so no system accepts it.
fn has_drive(segment: &str) -> bool {
    matches!(segment.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// The folder and the name of a normal path.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
