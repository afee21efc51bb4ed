//! Why a mod cannot be used.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use engine_core::codec::CodecError;
use engine_resource::ResourceError;

/// Why a mod cannot be read or loaded. What goes wrong while it runs is a
/// [`ModStopped`](crate::ModStopped).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModError {
    /// Its folder or archive, or a file in it, cannot be read.
    #[error(transparent)]
    Files(#[from] ResourceError),
    /// Its manifest is malformed, or its code is not the text that it should be.
    #[error(transparent)]
    Text(#[from] CodecError),
    /// It breaks a rule or a limit, or does not fit the game.
    #[error("{}{}: {reason}", location.display(), place.map(describe).unwrap_or_default())]
    #[non_exhaustive]
    Refused {
        /// The mod, or the file in it.
        location: PathBuf,
        /// The line and column, from 1.
        place: Option<(u32, u32)>,
        /// What is wrong.
        reason: String,
    },
    /// No mod has this id.
    #[error("there is no mod `{id}`; {advice}")]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        id: String,
        /// Which mods there are.
        advice: String,
    },
}

fn describe((line, column): (u32, u32)) -> String {
    format!(":{line}:{column}")
}

impl ModError {
    pub(crate) fn refused(location: &Path, reason: impl Display) -> Self {
        Self::Refused { location: location.into(), place: None, reason: reason.to_string() }
    }
}

/// The known name that was probably meant, or else all of them.
pub(crate) fn advice<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    match engine_core::nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("there are: {}", known.join(", ")),
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, ModError>;
