//! What can go wrong when reading game data.

use std::fmt::Write;
use std::io;
use std::path::PathBuf;

/// Why a resource could not be read or understood.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// No layer has the file or folder.
    #[error("{}", describe_missing(path, searched, nearest.as_deref()))]
    #[non_exhaustive]
    NotFound {
        /// What was asked for.
        path: String,
        /// Every place that was tried, topmost layer first.
        searched: Vec<PathBuf>,
        /// The existing path that was probably meant.
        nearest: Option<String>,
    },
    /// The path, or a link on it, leads out of the data folder.
    #[error("`{path}` leads out of the data folder; move the file into it, or add a layer")]
    #[non_exhaustive]
    OutsideRoot {
        /// What was asked for.
        path: String,
    },
    /// The file is larger than [`MAX_FILE_SIZE`](crate::MAX_FILE_SIZE).
    #[error("`{path}` has {size} bytes, over the limit of 1 GiB; store it unpacked and stream it")]
    #[non_exhaustive]
    TooLarge {
        /// The file.
        path: String,
        /// Its size in bytes.
        size: u64,
    },
    /// A layer is neither a folder nor a sound zip archive.
    #[error("cannot use {} as game data: {reason}", location.display())]
    #[non_exhaustive]
    Layer {
        /// The folder or archive.
        location: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused to read the file.
    #[error("cannot read {}: {cause}", location.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        location: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The file's content is not what its loader expects.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// The file.
        path: String,
        /// The loader's complaint, with the file's name.
        reason: String,
    },
}

impl ResourceError {
    /// Blames `path`, unless the complaint starts with it already.
    pub(crate) fn invalid(path: &str, complaint: impl std::fmt::Display) -> Self {
        let mut reason = format!("{complaint:#}");
        if !reason.trim_start_matches('`').starts_with(path) {
            reason = format!("{path}: {reason}");
        }
        Self::Invalid { path: path.to_owned(), reason }
    }
}

fn describe_missing(path: &str, searched: &[PathBuf], nearest: Option<&str>) -> String {
    let mut text = format!("`{path}` was not found");
    for (n, place) in searched.iter().enumerate() {
        let _ = write!(text, "{} {}", if n == 0 { " in" } else { " or" }, place.display());
    }
    if searched.is_empty() {
        text.push_str(": there is no data folder; is resource.enabled false?");
    }
    if let Some(nearest) = nearest {
        let _ = write!(text, "; did you mean `{nearest}`?");
        if nearest.to_lowercase() == path.to_lowercase() {
            text.push_str(" Letter case matters on every system.");
        }
    }
    text
}

pub(crate) type Result<T = ()> = std::result::Result<T, ResourceError>;
