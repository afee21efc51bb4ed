//! Why configuration was refused.

use std::path::PathBuf;

use crate::codec::CodecError;

/// Why configuration was refused. Each message names the file, variable or flag at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// The file cannot be read.
    #[error("cannot read the configuration file {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// Bad YAML, an unknown section or key, or a value of the wrong type.
    #[error(transparent)]
    Invalid(#[from] CodecError),
}
