use std::fmt;

use engine_core::{Error, Result};
use engine_resource::{Asset, Handle, Source};
use parley::fontique::{Blob, Collection, CollectionOptions};

/// A TrueType or OpenType font (`.ttf`, `.otf`, `.ttc`), loaded as an asset.
#[derive(Clone)]
pub struct Font {
    pub(super) data: Blob<u8>,
}

impl Font {
    /// Noto Sans, which is built in: Latin, Greek and Cyrillic, with bold and italic.
    pub const SANS: Handle<Self> = Handle::from_id(1);
    /// A built-in pixel font for Latin scripts. Its size is rounded to a multiple of 10, at which
    /// capitals are 7 pixels tall.
    pub const PIXEL: Handle<Self> = Handle::from_id(2);

    /// A font from the bytes of its file.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let data = Blob::from(bytes.into());
        if data.data().starts_with(b"wOF") {
            return Err(Error::msg("this is a web font (WOFF); use its .ttf or .otf file"));
        }
        let font = swash::FontRef::from_index(data.data(), 0);
        let whole = font.is_some_and(|_| tables_are_whole(data.data()));
        if !whole || empty_collection().register_fonts(data.clone(), None).is_empty() {
            return Err(Error::msg("this is not a TrueType or OpenType font, or it is cut short"));
        }
        Ok(Self { data })
    }
}

impl Asset for Font {
    fn load(file: &mut Source) -> Result<Self> {
        Self::from_bytes(file.bytes()?)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.data.len())
    }
}

pub(super) fn empty_collection() -> Collection {
    Collection::new(CollectionOptions { shared: false, system_fonts: false })
}

/// Whether every table of the first face lies inside the file. A cut font would draw blanks.
fn tables_are_whole(bytes: &[u8]) -> bool {
    let long = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let check = || {
        let face = if bytes.starts_with(b"ttcf") { long(12)? } else { 0 };
        (0..long(face + 4)? >> 16).try_for_each(|table| {
            let record = face + 12 + 16 * table;
            (long(record + 8)?.checked_add(long(record + 12)?)? <= bytes.len()).then_some(())
        })
    };
    check().is_some()
}
