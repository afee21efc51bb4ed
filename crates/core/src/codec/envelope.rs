//! What can be wrapped around YAML, from the inside out: a digest line, zstd, Base64.

use std::{borrow::Cow, fmt::Display, io::Read};

use base64::Engine as _;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::{CodecError, CodecErrorKind, Limits, Node, decode_text, to_yaml};

const DIGEST_LINE: &str = "# digest v1 sha256 ";
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// Turns values into bytes and back: plain YAML, unless options are turned on.
///
/// ```
/// use engine_core::codec::Codec;
///
/// let share_code = Codec::new().digest(true).zstd(true).base64(true);
/// let bytes = share_code.encode(&["laser", "shield"])?;
/// assert_eq!(share_code.decode::<Vec<String>>(&bytes, "the pasted code")?, ["laser", "shield"]);
/// # Ok::<(), engine_core::codec::CodecError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Codec {
    digest: bool,
    zstd: bool,
    base64: bool,
    strict: bool,
    limits: Limits,
}

impl Codec {
    /// Plain YAML within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes a SHA-256 digest in a first comment line, and demands a right one when reading.
    /// It notices damage; anyone can recompute it, so it does not stop cheating.
    pub fn digest(self, digest: bool) -> Self {
        Self { digest, ..self }
    }

    /// Compresses when writing. Compressed input is recognised whether or not this is on.
    pub fn zstd(self, zstd: bool) -> Self {
        Self { zstd, ..self }
    }

    /// Writes and reads Base64 text.
    pub fn base64(self, base64: bool) -> Self {
        Self { base64, ..self }
    }

    /// Makes unknown fields an error.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Reads within other limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Writes a value. One too large to be read back is refused.
    pub fn encode<T: Serialize + ?Sized>(&self, value: &T) -> Result<Vec<u8>, CodecError> {
        let mut text = to_yaml(value)?;
        if self.digest {
            text = format!("{DIGEST_LINE}{}\n{text}", sha256_hex(text.as_bytes()));
        }
        if text.len() > self.limits.size {
            let message =
                format!("the value is larger than the limit of {} bytes", self.limits.size);
            return Err(CodecError::new(CodecErrorKind::Limit, message));
        }
        let bytes = if self.zstd { compress(text.as_bytes())? } else { text.into_bytes() };
        Ok(if self.base64 { to_base64(&bytes).into_bytes() } else { bytes })
    }

    /// Reads a value; `file` names the source in errors.
    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8], file: &str) -> Result<T, CodecError> {
        let mut bytes = Cow::Borrowed(bytes);
        if self.base64 {
            bytes = from_base64(&bytes, file)?.into();
        }
        if bytes.starts_with(&ZSTD_MAGIC) {
            bytes = decompress(&bytes, file, &self.limits)?.into();
        }
        if self.digest {
            check_digest(&decode_text(&bytes, file)?, file)?;
        }
        let node = Node::parse_within(&bytes, file, &self.limits)?;
        if self.strict { node.read_strict() } else { node.read() }
    }
}

fn check_digest(text: &str, file: &str) -> Result<(), CodecError> {
    match text.strip_prefix(DIGEST_LINE).and_then(|rest| rest.split_once('\n')) {
        Some((digest, body)) if digest == sha256_hex(body.as_bytes()) => Ok(()),
        Some(_) => {
            Err(damaged(file, "the content does not match its digest: it was changed or damaged"))
        }
        None => Err(damaged(file, "the digest line is missing, or is from a newer version")),
    }
}

fn damaged(file: &str, message: impl Display) -> CodecError {
    CodecError::new(CodecErrorKind::Damaged, message).at(file, 0, 0)
}

/// Compresses into one zstd frame.
pub fn compress(bytes: &[u8]) -> Result<Vec<u8>, CodecError> {
    let compressed =
        zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL).and_then(|mut zstd| {
            zstd.include_checksum(true)?;
            zstd.compress(bytes)
        });
    compressed.map_err(|error| {
        CodecError::new(CodecErrorKind::Write, format!("cannot compress: {error}"))
    })
}

/// Decompresses zstd frames, stopping at [`Limits::decompressed_size`].
pub fn decompress(bytes: &[u8], file: &str, limits: &Limits) -> Result<Vec<u8>, CodecError> {
    let most = limits.decompressed_size;
    let mut plain = Vec::new();
    zstd::Decoder::with_buffer(bytes)
        .and_then(|zstd| zstd.take((most as u64).saturating_add(1)).read_to_end(&mut plain))
        .map_err(|error| damaged(file, format!("the compressed data is damaged: {error}")))?;
    if plain.len() > most {
        let message = format!("the data decompresses to more than the limit of {most} bytes");
        return Err(CodecError::new(CodecErrorKind::Limit, message).at(file, 0, 0));
    }
    Ok(plain)
}

/// Standard Base64 with padding, on one line.
pub fn to_base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// Decodes Base64 as it arrives by mail or chat: wrapped, unpadded or URL-safe.
pub fn from_base64(text: &[u8], file: &str) -> Result<Vec<u8>, CodecError> {
    let mut symbols = decode_text(text, file)?.replace('-', "+").replace('_', "/");
    symbols.retain(|c| !c.is_whitespace());
    base64::engine::general_purpose::STANDARD_NO_PAD
        .decode(symbols.trim_end_matches('='))
        .map_err(|error| damaged(file, format!("this is not whole Base64 text: {error}")))
}

/// The SHA-256 digest.
pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    Sha256::digest(bytes).into()
}

/// The SHA-256 digest in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    sha256(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
