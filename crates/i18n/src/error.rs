//! What can go wrong with translations.

use std::path::PathBuf;

use engine_core::codec::CodecError;

/// What can go wrong with translations. Looking a text up never fails.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum I18nError {
    /// A file is not in a translation layout; the message gives the place.
    #[error(transparent)]
    Format(#[from] CodecError),
    /// A file cannot be read or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// `read` or `write`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The game's data cannot be read.
    #[error(transparent)]
    Resource(#[from] engine_resource::ResourceError),
    /// No such language.
    #[error("there is no language `{code}`; the languages are: {}", known.join(", "))]
    #[non_exhaustive]
    UnknownLanguage {
        /// What was asked for.
        code: String,
        /// The codes that exist.
        known: Vec<String>,
    },
    /// No such key.
    #[error("there is no key `{0}`")]
    UnknownKey(String),
    /// An edit would replace this key or language.
    #[error("`{0}` exists already")]
    Exists(String),
    /// An edit is not possible, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// A spreadsheet cannot be imported.
    #[error("{file}:{line}: {reason}")]
    #[non_exhaustive]
    Csv {
        /// The name of the source.
        file: String,
        /// The line, from 1.
        line: u64,
        /// What is wrong.
        reason: String,
    },
}

pub(crate) type Result<T = ()> = std::result::Result<T, I18nError>;
