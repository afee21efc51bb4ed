//! YAML to and from serde values, with optional compression, Base64 and a digest.
//!
//! A scalar is read by the type that is wanted, so `no` and `1.10` stay text in a `String`.
//! Errors give the file, line, column and field.
//!
//! ```
//! use engine_core::codec::from_yaml;
//!
//! #[derive(Debug, serde::Deserialize)]
//! struct Wave { name: String, count: u32 }
//!
//! let wave: Wave = from_yaml(b"name: 1.10\ncount: 8", "wave.yaml")?;
//! assert_eq!((wave.name.as_str(), wave.count), ("1.10", 8));
//!
//! let error = from_yaml::<Wave>(b"name: a\ncount: many", "wave.yaml").unwrap_err();
//! assert_eq!(error.to_string(), "wave.yaml:2:8: count: expected a whole number, found `many`");
//! # Ok::<(), engine_core::codec::CodecError>(())
//! ```

mod envelope;
mod error;
mod limits;
mod node;
mod node_serde;
mod read;
mod repair;
mod scalar;
mod spaces;
mod text;
mod yaml;

pub use envelope::{Codec, compress, decompress, from_base64, sha256, sha256_hex, to_base64};
pub use error::{CodecError, CodecErrorKind};
pub use limits::Limits;
pub use node::{Node, Style};
pub use scalar::same_name;
pub use spaces::odd_space_hint;
pub use text::{TextEncoding, decode_text};

use serde::{Serialize, de::DeserializeOwned};

/// Reads a value from YAML; `file` names the source in errors.
///
/// Unknown fields are skipped unless the type denies them, as is usual with serde.
pub fn from_yaml<T: DeserializeOwned>(bytes: &[u8], file: &str) -> Result<T, CodecError> {
    Node::parse(bytes, file)?.read()
}

/// Like [`from_yaml`], but any unknown field is an error: for files that people type.
pub fn from_yaml_strict<T: DeserializeOwned>(bytes: &[u8], file: &str) -> Result<T, CodecError> {
    Node::parse(bytes, file)?.read_strict()
}

/// Writes a value as YAML.
pub fn to_yaml<T: Serialize + ?Sized>(value: &T) -> Result<String, CodecError> {
    yaml::write(&value)
}
