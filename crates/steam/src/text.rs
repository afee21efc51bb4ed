//! Text as Steam takes it.

use std::ffi::CStr;
use std::fmt::{self, Display, Write};

use crate::error::{Result, SteamError};

/// A C string on the stack, in a buffer of the size that Valve's headers give for it. The size
/// counts the final NUL.
#[derive(Clone)]
pub(crate) struct CText<const SIZE: usize> {
    bytes: [u8; SIZE],
    length: usize,
}

impl<const SIZE: usize> CText<SIZE> {
    pub(crate) fn new(what: &'static str, text: impl Display) -> Result<Self> {
        let mut new = Self { bytes: [0; SIZE], length: 0 };
        if write!(new, "{text}").is_err() {
            let problem = format!("is longer than Steam's limit of {} bytes", SIZE - 1);
            return Err(SteamError::invalid(what, problem));
        }
        if new.bytes[..new.length].contains(&0) {
            return Err(SteamError::invalid(what, "has a NUL character, which Steam cannot take"));
        }
        Ok(new)
    }

    /// For a name or a key, which may not be empty.
    pub(crate) fn name(what: &'static str, text: &str) -> Result<Self> {
        if text.is_empty() {
            return Err(SteamError::invalid(what, "is empty"));
        }
        Self::new(what, text)
    }

    pub(crate) fn as_c_str(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.bytes).unwrap_or_default()
    }
}

impl<const SIZE: usize> Write for CText<SIZE> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let end = self.length + piece.len();
        if end >= SIZE {
            return Err(fmt::Error);
        }
        self.bytes[self.length..end].copy_from_slice(piece.as_bytes());
        self.length = end;
        Ok(())
    }
}
